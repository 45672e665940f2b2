"""This checkout's replay against that of another build, on the 32 scenarios of the speed benchmark.

    python -m tests.bench.against_release PATH/.venv/bin/saffron [--rounds 5] [--workers 1 3]

Each build replays recordings of its own making, against the same instant app. They take turns.
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from tests.bench.speed import judge, measure
from tests.bench.speed_apps import DEMO_ROWS, SUITES
from tests.harness.demo_app import demo_app
from tests.harness.project import SAFFRON, ProjectFolder

ENV = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_", "PYTHONDONTWRITEBYTECODE"))
}


def recorded(command, root, url):
    project = ProjectFolder(root)
    project.configure(provider="builtin", rowProofs=0, baseURL=url)
    project.write("features/shop.feature", (SUITES / "demo/shop.feature").read_bytes())
    for name, rows in DEMO_ROWS.items():
        project.write(f"data/{name}.json", rows)
    measure([*command, "run", "--workers", "2"], root, ENV)
    measure([*command, "accept", *project.files(".saffron/proposals/*/*.json")], root, ENV)
    return lambda workers: measure([*command, "run", "--no-agent", "--workers", str(workers)], root, ENV)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("saffron", type=Path, help="the other build's command")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--workers", type=int, nargs="*", default=[1, 3])
    options = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as root, demo_app() as app:
        ours = recorded(SAFFRON, Path(root, "ours"), app.url)
        theirs = recorded([str(options.saffron.absolute())], Path(root, "theirs"), app.url)
        for workers in options.workers:
            times = [(ours(workers), theirs(workers)) for _ in range(options.rounds)]
            now, before = map(statistics.median, zip(*times, strict=True))
            print(f"With --workers {workers}: {now:.1f} s, and the other build {before:.1f} s")
            met.append(judge("of the other build", [one / other for one, other in times], 1.03))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
