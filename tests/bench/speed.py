"""Saffron against hand-written Playwright Test, on the same scenarios.

    python -m tests.bench.speed [STAGE[:WORKERS] ...] [--rounds 3] [--size 0.1]

Needs npm, to install @playwright/test into a temporary folder. Every time is of a whole process, with the same
browser and app, and the contenders take turns. Saffron runs with `--workers auto`, and Playwright Test at the worker
count that was quickest for it, or at the one that follows the stage's name, as in `gitea:3`.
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
from functools import partial
from pathlib import Path

import psutil

from saffron.browser.executables import find_browser
from saffron_schema.config import Config
from tests.bench.example_project import accept_all, expect
from tests.bench.speed_apps import BY_NAME, SUITES
from tests.harness.project import SAFFRON, ProjectFolder

WORKERS = (2, 3, 4, 6, 8)
TABLE = ("gitea", "demo", "demo-320", "jupyterlab", "memory")
STAGES = (*TABLE, "demo-latency", "bare-script")
NEW_CONTEXTS_TARGET = 0.95
PLAYWRIGHT_TEST = ("node", "node_modules/@playwright/test/cli.js", "test")


class Contenders:
    """Each of their methods runs the suite that is `serving`, from the same data, and gives the seconds."""

    def __init__(self, root, size):
        self.root, self.size = root, size
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_"))
        }
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        self.env["SAFFRON_BROWSER_PATH"] = str(find_browser(Config(), root) or "")
        self.by_hand = shutil.copytree(SUITES, root / "by-hand")
        install = [shutil.which("npm") or "npm", "install", "--silent", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=self.by_hand, check=True)

    @contextlib.contextmanager
    def serving(self, suite):
        with suite.serve() as (url, self.reset):
            self.env |= {"BASE_URL": url, "SUITE": suite.folder}
            self.project = ProjectFolder(self.root / suite.folder)
            self.project.configure(provider="builtin", rowProofs=0, baseURL=url, workers="auto", **suite.settings)
            if not self.project.files(".saffron/cache/*/*.json"):
                self._record(suite)
            self._write_rows(suite, self.size)
            measure([*PLAYWRIGHT_TEST, "--list"], self.by_hand, self.env)  # it compiles its tests once, untimed
            yield

    def _record(self, suite):
        for feature in (SUITES / suite.folder).glob("*.feature"):
            self.project.write(f"features/{feature.name}", feature.read_bytes())
        self._write_rows(suite, 0)
        expect(self.project, "yellow")
        accept_all(self.project)

    def _write_rows(self, suite, size):
        tables = suite.rows_at(size)
        for name, rows in tables.items():
            self.project.write(f"data/{name}.json", rows)
        (self.by_hand / suite.folder / "rows.json").write_text(json.dumps(tables))

    def saffron(self, isolation="auto", workers="auto", *, memory=False):
        self.project.configure(isolation=isolation, workers=workers)
        return self._run([*SAFFRON, "run", "--no-agent"], self.project.root, memory=memory)

    def playwright_test(self, workers, *, reuse_context=False):
        return self._run([*PLAYWRIGHT_TEST, f"--workers={workers}"], self.by_hand, REUSE_CONTEXT="1" * reuse_context)

    def bare_script(self):
        return self._run([sys.executable, "floor.py"], self.by_hand / "demo")

    def _run(self, command, folder, *, memory=False, **env):
        self.reset()
        return measure(command, folder, self.env | env, memory=memory)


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


def best_workers(run):
    """Tries more workers until two counts in a row have brought nothing."""
    times = {}
    for count in WORKERS:
        times[count] = run(count)
        if len(times) - list(times).index(min(times, key=times.get)) > 2:
            break
    print("  Playwright Test by workers: " + ", ".join(f"{count}: {each:.1f} s" for count, each in times.items()))
    return min(times, key=times.get)


def take_turns(runs, rounds):
    """The times of each run, in the order of `runs`."""
    columns = list(zip(*([run() for run in runs.values()] for _ in range(rounds)), strict=True))
    for name, column in zip(runs, columns, strict=True):
        print(f"  {name}: {statistics.median(column):.1f} s")
    return columns


def ratios(ours, theirs):
    return [own / other for own, other in zip(ours, theirs, strict=True)]


def judge(what, ratios, target=None):
    median = statistics.median(ratios)
    is_met = target is None or median <= target
    spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if len(ratios) > 1 else ""
    verdict = "" if target is None else f"; target at most {target}{'' if is_met else ' MISSED'}"
    print(f"  => {median:.2f}{spread} {what}{verdict}", flush=True)
    return is_met


def compare(contenders, suite, workers, rounds):
    with contenders.serving(suite):
        workers = workers or best_workers(contenders.playwright_test)
        runs = {
            f"Playwright Test, {workers} workers": partial(contenders.playwright_test, workers),
            "Saffron": contenders.saffron,
            "Playwright Test with reuseContext": partial(contenders.playwright_test, workers, reuse_context=True),
            'Saffron with "isolation": "context"': partial(contenders.saffron, "context"),
        }
        peer, ours, peer_reusing, new_contexts = take_turns(runs, rounds)
    print(
        f"  {contenders.project.report['totals']['scenarios']} scenarios, with any sign-in. Of Playwright Test's time:"
    )
    return [
        judge("Saffron", ratios(ours, peer), suite.target),
        judge('Saffron with "isolation": "context"', ratios(new_contexts, peer), NEW_CONTEXTS_TARGET),
        judge("Playwright Test with reuseContext", ratios(peer_reusing, peer)),
    ]


def peak_memory(contenders):
    """In runs of its own, because watching the memory takes time."""
    peaks = []
    for name in ("demo", "demo-320"):
        with contenders.serving(BY_NAME[name]):
            peaks.append(contenders.saffron(memory=True)[1])
        print(f"  {contenders.project.report['totals']['scenarios']} scenarios: {peaks[-1]:.0f} MB")
    return [judge("times the memory", [peaks[1] / peaks[0]], 1.5)]


def overhead(contenders, rounds):
    with contenders.serving(BY_NAME["demo"]):
        runs = {"Saffron": partial(contenders.saffron, "context", 1), "Bare script": contenders.bare_script}
        return [judge("of the bare script, with one worker and new contexts", ratios(*take_turns(runs, rounds)), 1.15)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; the first {len(TABLE)} by default")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--size", type=float, default=1, metavar="SHARE", help="of each suite's rows, for a quick try")
    options = parser.parse_args()
    stages = [each.partition(":")[::2] for each in options.stages or TABLE]
    if not all(stage in STAGES and (workers.isdecimal() or not workers) for stage, workers in stages):
        parser.error(f"the stages are {', '.join(STAGES)}")
    met = []
    with tempfile.TemporaryDirectory() as root:
        contenders = Contenders(Path(root), options.size)
        for stage, workers in stages:
            print(stage, flush=True)
            if stage == "memory":
                met += peak_memory(contenders)
            elif stage == "bare-script":
                met += overhead(contenders, options.rounds)
            else:
                met += compare(contenders, BY_NAME[stage], workers, options.rounds)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
