"""Saffron against hand-written Playwright Test and a bare Playwright script, on the same scenarios.

    python -m tests.bench.speed [demo] [scale] [gitea] [--rounds 3] [--latency 0 150]

Needs npm, to install @playwright/test into a temporary folder. Every time is of a whole process, with the same
browser and app. The contenders take turns, and each tool runs at the worker count that was quickest for it.
Saffron also runs with `--workers auto`, and that is the figure that the Gitea stage is judged on.
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from saffron.browser.executables import find_browser
from saffron_schema.config import Config
from tests.bench import speed_gitea
from tests.bench.example_project import accept_all, expect
from tests.field.apps import running
from tests.harness.demo_app import demo_app
from tests.harness.project import SAFFRON, ProjectFolder

SUITE = Path(__file__).with_name("speed_suite")
ROWS = json.loads((SUITE / "rows.json").read_text())
WORKERS = (1, 2, 3, 4, 6, 8)
STAGES = ("demo", "scale", "gitea")
CPU_TIME = """
import atexit, pathlib, runpy, time
atexit.register(lambda: pathlib.Path("cpu-seconds").write_text(str(time.process_time())))
runpy.run_module("saffron", run_name="__main__")
"""


class Contenders:
    def __init__(self, root):
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_"))
        }
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        self.env["SAFFRON_BROWSER_PATH"] = str(find_browser(Config(), root) or "")
        self.by_hand = shutil.copytree(SUITE, root / "by-hand")
        subprocess.run(
            [shutil.which("npm") or "npm", "install", "--silent", "--no-audit", "--no-fund"],
            cwd=self.by_hand,
            check=True,
        )
        self.root = root

    def record_demo(self):
        self.project = ProjectFolder(self.root / "saffron")
        self.project.configure(provider="builtin", rowProofs=0)
        self.project.write("features/shop.feature", (SUITE / "shop.feature").read_bytes())
        self.repeat_rows(1)
        with demo_app() as app:
            expect(self.project, "yellow", "--base-url", app.url, "--workers", "auto")
        accept_all(self.project)

    def repeat_rows(self, times):
        for name, rows in ROWS.items():
            self.project.write(f"data/{name}.json", rows * times)
        (self.by_hand / "rows.json").write_text(json.dumps({name: rows * times for name, rows in ROWS.items()}))

    def saffron(self, url, workers, program=SAFFRON, *selection):
        arguments = ["run", *selection, "--no-agent", "--base-url", url, "--workers", str(workers)]
        return self._start([*program, *arguments], self.project.root, url)

    def playwright_test(self, url, workers, specs="shop.spec.js"):
        program = ["node", "node_modules/@playwright/test/cli.js", "test"]
        return self._start([*program, specs, f"--workers={workers}"], self.by_hand, url)

    def python_cpu(self, url, *selection):
        """The CPU seconds of Saffron's own process, and how many results its run had."""
        self.saffron(url, "auto", [sys.executable, "-c", CPU_TIME], *selection)()
        return float(self.project.read("cpu-seconds")), self.project.report["totals"]["scenarios"]

    def floor(self, url):
        return self._start([sys.executable, "floor.py"], self.by_hand, url)

    def _start(self, command, folder, url):
        return lambda **options: measure(command, folder, {**self.env, "BASE_URL": url}, **options)


def measure(command, folder, env, *, memory=False):
    """The seconds that a passing run took. With `memory`, also its peak in MB, the browser's included."""
    peak = 0
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
        while memory and process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.5)
        code = process.wait()
        seconds = time.perf_counter() - start
        if code:
            output.seek(0)
            raise SystemExit(f"{' '.join(command)} failed:\n{output.read().decode()}")
    return (seconds, peak) if memory else seconds


def megabytes(pid):
    """Pages that the browser's processes share are counted once."""
    total = 0
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                usage = each.memory_full_info()
                total += getattr(usage, "pss", usage.uss)
    return total / 2**20


def best_workers(name, start):
    """Tries more workers until two counts in a row have brought nothing."""
    times = {}
    for count in WORKERS:
        times[count] = start(count)()
        if len(times) - list(times).index(min(times, key=times.get)) > 2:
            break
    print(f"  {name} by workers: " + ", ".join(f"{count}: {seconds:.1f} s" for count, seconds in times.items()))
    return min(times, key=times.get)


def take_turns(runs, rounds):
    times = [[run() for run in runs.values()] for _ in range(rounds)]
    for name, column in zip(runs, zip(*times, strict=True), strict=True):
        print(f"  {name}: {statistics.median(column):.1f} s")
    return times


def on_gitea(contenders, rounds, rows):
    """Each run starts from the same data."""
    with running("gitea") as app:
        contenders.project = ProjectFolder(contenders.root / "saffron-gitea")
        speed_gitea.prepare(contenders.project, contenders.by_hand, app.url, rows)

        def fresh(run):
            return lambda: (app.reset(), run())[1]

        def peer(count):
            return fresh(contenders.playwright_test(app.url, count, "--config=gitea/playwright.config.js"))

        theirs = best_workers("Playwright Test", peer)
        runs = {
            "Saffron, auto": fresh(contenders.saffron(app.url, "auto")),
            f"Playwright Test, {theirs} workers": peer(theirs),
        }
        times = take_turns(runs, rounds)
        app.reset()
        cpu_share(contenders, app.url)
    return [judge("of Playwright Test, with auto", [ours / other for ours, other in times], 0.8)]


def cpu_share(contenders, url):
    """One process has one core, so it can feed as many cores as the machine's work is a multiple of its own."""

    def used(*selection):
        before = psutil.cpu_times()
        own, count = contenders.python_cpu(url, *selection)
        after = psutil.cpu_times()
        return own, after.user + after.system - before.user - before.system, count

    # A run of the sign-in alone is all start-up.
    pairs = zip(used(), used("features/gitea.feature:Sign in"), strict=True)
    own, machine, count = (whole - start_up for whole, start_up in pairs)
    print(f"  Python: {1000 * own / count:.0f} ms of CPU a scenario, of {1000 * machine / count:.0f} ms in all")
    print(f"  => one process can feed about {machine / own:.0f} cores")


def compare(contenders, url, rounds):
    ours = best_workers("Saffron", lambda count: contenders.saffron(url, count))
    theirs = best_workers("Playwright Test", lambda count: contenders.playwright_test(url, count))
    runs = {
        f"Saffron, {ours} workers": contenders.saffron(url, ours),
        f"Playwright Test, {theirs} workers": contenders.playwright_test(url, theirs),
        "Saffron, one worker": contenders.saffron(url, 1),
        "Bare script": contenders.floor(url),
        "Saffron, auto": contenders.saffron(url, "auto"),
    }
    times = take_turns(runs, rounds)
    return [
        judge("of Playwright Test, with auto", [row[4] / row[1] for row in times], 0.85),
        judge("of Playwright Test", [row[0] / row[1] for row in times], 0.85),
        judge("of the bare script, with one worker", [row[2] / row[3] for row in times], 1.15),
    ]


def scale(contenders, url):
    small = contenders.saffron(url, "auto")(memory=True)
    contenders.repeat_rows(10)
    large = contenders.saffron(url, "auto")(memory=True)
    print(f"  32 scenarios: {small[0]:.1f} s, {small[1]:.0f} MB; 320: {large[0]:.1f} s, {large[1]:.0f} MB")
    peer = min(contenders.playwright_test(url, count)() for count in (2, 3))
    print(f"  Playwright Test on those 320, at the quicker of 2 and 3 workers: {peer:.1f} s")
    # Watching the memory takes time of its own.
    unwatched = contenders.saffron(url, "auto")()
    return [
        judge("times as long", [large[0] / small[0]], 10.5),
        judge("times the memory", [large[1] / small[1]], 1.5),
        judge("of Playwright Test on 320 scenarios, with auto", [unwatched / peer], 0.85),
    ]


def judge(what, ratios, target):
    median = statistics.median(ratios)
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}; " if len(ratios) > 1 else ""
    print(f"  => {median:.2f} {what} ({spread}target at most {target}){'' if median <= target else ' MISSED'}")
    return median <= target


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--latency", type=int, nargs="*", default=[0, 150], help="milliseconds added to each answer")
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; all by default")
    parser.add_argument("--rows", type=int, default=speed_gitea.ROWS, help="gitea: rows of each of its four Outlines")
    options = parser.parse_args()
    if not set(stages := options.stages or STAGES) <= set(STAGES):
        parser.error(f"the stages are {', '.join(STAGES)}")
    met = []
    with tempfile.TemporaryDirectory() as root:
        contenders = Contenders(Path(root))
        if {"demo", "scale"} & set(stages):
            contenders.record_demo()
        for latency in options.latency if "demo" in stages else ():
            print(f"With {latency} ms of latency")
            with demo_app(latency_ms=latency) as app:
                met += compare(contenders, app.url, options.rounds)
        if "scale" in stages:
            print("Ten times the scenarios")
            with demo_app() as app:
                met += scale(contenders, app.url)
        if "gitea" in stages:
            print(f"On Gitea, {4 * options.rows} scenarios")
            met += on_gitea(contenders, options.rounds, options.rows)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
