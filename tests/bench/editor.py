"""Does the language server, and `saffron status`, stay quick in a large project?

python -m tests.bench.editor [--files 1000] [--samples 40] [--starts 9]

Every figure is a ratio within this run: to a project of 100 scenarios, or to only parsing the same files.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from lsprotocol import types

from saffron.project.project import Project
from tests.harness.editor import Editor
from tests.harness.project import SAFFRON, ProjectFolder
from tests.harness.stored import recording_of

SCENARIOS_IN_A_FILE = 10
PAUSE_S = 0.15
"""Between samples. The server indexes after 0.1 s of silence, so each sample interrupts it."""
ONLY_PARSE = """
import json, pathlib
from gherkin.parser import Parser
for path in pathlib.Path("features").rglob("*.feature"):
    Parser().parse(path.read_text("utf-8"))
for path in pathlib.Path(".saffron/cache").rglob("*.json"):
    json.loads(path.read_bytes())
"""


def generate(root, files):
    folder = ProjectFolder(root)
    folder.write("features/sets.saffron", 'StepSet: I sign in\n  When I click "Account"\n  And I click "Sign in"\n')
    for number in range(files):
        scenarios = "".join(
            f'\n  @area{number % 20}\n  Scenario: Order {number}-{each}\n    When I click "Product {number}-{each}"\n'
            f'    And I click "Add to cart"\n    And I click "Check out"\n    Then I should see "Order {each}"\n'
            for each in range(SCENARIOS_IN_A_FILE)
        )
        text = f"Feature: Shop {number}\n  Background:\n    Given I sign in\n{scenarios}"
        folder.write(f"features/area{number % 20}/shop{number}.feature", text)
    project = Project.open(root)
    for scenario in project.scenarios():
        recording = recording_of(scenario).to_json()
        for action in (action for step in recording["steps"] for action in step["actions"]):
            action["setsOff"] = {"requests": ["GET /orders/*/lines"]}
            if action["action"] == "click":
                action["target"]["seen"] = {"tag": "button", "container": "form", "rivals": ["Back", "Help"]}
        folder.write(project.store.cache_file(scenario.key), recording)
    return root


async def timed(work):
    start = time.perf_counter()
    result = await work
    return time.perf_counter() - start, result


async def session(root, samples, figures):
    def add(name, value):
        figures.setdefault(name, []).append(value)

    launched = time.perf_counter()
    async with Editor.started([root.as_uri()]) as editor:
        seconds, page = await timed(editor.open(root / "features/area0/shop0.feature"))
        add("first diagnostics, from opening", seconds)
        add("first diagnostics, from launch", time.perf_counter() - launched)
        saved = page.text
        await asyncio.sleep(0.5)  # indexing starts
        for sample in range(samples):
            await asyncio.sleep(PAUSE_S)
            if sample % 2:
                seconds, text = await timed(page.hover('When I click "Product 0-5"'))
                assert 'click button "Product 0-5"' in text
                # Both ends build their converters for the first. Mixed in, those would be exactly the slowest 5%.
                add("hover" if sample > 1 else "first hover", seconds)
            else:
                add("edit to diagnostics", (await timed(page.type(saved.replace("Order 3", f"Order x{sample}"))))[0])
                assert [code for code, _ in page.codes] == ["stale"]
        if samples:
            # How long this waits shows whether the samples were taken while indexing was unfinished.
            add("left", (await timed(editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("x"))))[0])
            await editor.client.protocol.send_request_async("saffron/status", {})
            add("memory", psutil.Process(editor.client._server.pid).memory_info().rss / 2**20)


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def seconds_of(command, root):
    start = time.perf_counter()
    subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=40, help="edits and hovers after each start")
    parser.add_argument("--starts", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        roots = [
            generate(Path(scratch).resolve() / name, files) for name, files in (("small", 10), ("large", options.files))
        ]
        small, large = {}, {}
        for _ in range(options.starts):
            for root, figures in zip(roots, (small, large), strict=True):
                await session(root, options.samples, figures)
        commands = ([sys.executable, "-c", ONLY_PARSE], [*SAFFRON, "status", "--json"])
        rounds = [[seconds_of(command, roots[1]) for command in commands] for _ in range(min(options.starts, 5))]

    print(f"{'':44}{'100 scenarios':>15}{options.files * SCENARIOS_IN_A_FILE:>10,}{'ratio':>8}{'target':>8}")
    for name in (name for name in small if name not in ("left", "memory")):
        label, measure = ("median", statistics.median) if name.startswith("first") else ("p95", p95)
        one, other = measure(small[name]) * 1000, measure(large[name]) * 1000
        print(f"{f'{name} ({label})':44}{one:>12.1f} ms{other:>7.1f} ms{other / one:>8.2f}{1.5:>8}")
    print(f"indexing left after the samples: {statistics.median(large['left']):.1f} s")
    print(f"memory once indexed: {max(large['memory']):.0f} MB (target: under 300)")
    parsing, status = (statistics.median(column) for column in zip(*rounds, strict=True))
    print(f"status --json: {status:.2f} s, only parsing: {parsing:.2f} s, ratio {status / parsing:.2f} (target: 2)")


if __name__ == "__main__":
    asyncio.run(main())
