"""How many of the demo benchmark's defects do the ejected suites still catch?

    python -m tests.bench.ejected [--to python|typescript] [--only WORDS] [--jobs N]

The demo suite is recorded on the sound app and ejected. Each entry of defects.toml then gets an app of its own, and
the test of its scenario runs against that. The exit code is 1 if a test is red on the sound app.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from saffron.demo.app.shop import PASSWORD
from saffron.eject.names import words_of
from tests.bench.example_project import example_project, expect
from tests.bench.false_green import Defect, read_defects
from tests.harness.demo_app import demo_app
from tests.harness.ejected import LANGUAGES, Ejected, failures


def try_version(defect, suites):
    """What failed, in each language."""
    file, _, name = defect.scenario.partition(":")
    stem = words_of(Path(file).stem)
    selections = {
        "python": [f"test_{stem}.py::test_{words_of(name)}"],
        "typescript": [f"tests/{stem.replace('_', '-')}.spec.ts", "--grep", re.escape(name)],
    }
    with demo_app(*defect.edits) as app:
        variables = {"BASE_URL": app.url, "SHOP_PASSWORD": PASSWORD}
        return {one.language: failures(one.run(*selections[one.language], **variables)) for one in suites}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--to", choices=LANGUAGES, help="the default is both")
    parser.add_argument("--only", default="", metavar="WORDS", help="only defects whose kind or name holds these")
    parser.add_argument("--jobs", type=int, default=3 * os.cpu_count(), help="versions tried at once")
    options = parser.parse_args()
    defects = [defect for defect in read_defects() if options.only in f"{defect.kind}: {defect.name}"]
    if not defects:
        parser.error(f"no defect matches {options.only!r}")
    languages, selection = [options.to] if options.to else LANGUAGES, {f"features/{one.scenario}" for one in defects}
    # A machine too busy to pass anything would catch every defect, so sound versions run among the broken ones.
    versions = []
    for index, defect in enumerate(defects):
        versions += [defect, *[Defect("control", "nothing is broken", defect.scenario)] * (index % 10 == 0)]

    red = Counter()
    with tempfile.TemporaryDirectory() as root:
        with demo_app() as app:
            recorded = example_project(Path(root) / "demo", app)
            expect(recorded, "yellow", "--no-verify", *selection)
            recorded.saffron("accept", "--all", "--include-unverified")
        suites = [Ejected(recorded, language, *selection) for language in languages]
        for suite in suites:
            if "will fail" in suite.outcome.output:  # it would catch everything
                raise SystemExit(suite.outcome.output)
        with ThreadPoolExecutor(options.jobs) as pool:
            for version, failed in zip(versions, pool.map(lambda one: try_version(one, suites), versions), strict=True):
                red.update((version.kind, language) for language in languages if failed[language])
                mark = "ok  " if all(bool(failed[one]) == bool(version.edits) for one in languages) else "MISS"
                colours = " ".join("red  " if failed[one] else "green" for one in languages)
                print(f"{mark} {colours} {version.kind}: {version.name}", flush=True)
                for error in list(failed[languages[0]].values())[:1]:
                    print(f"{'':11}{error.splitlines()[0][:140]}")

    print(f"\n| Defect | Versions | {' | '.join(f'Caught in {one}' for one in languages)} |")
    print("|---|--:|" + "--:|" * len(languages))
    kinds = Counter(defect.kind for defect in defects)
    for label, group in [*((kind, [kind]) for kind in kinds), ("all", list(kinds))]:
        caught = [str(sum(red[kind, language] for kind in group)) for language in languages]
        print(f"| {label} | {sum(kinds[kind] for kind in group)} | {' | '.join(caught)} |")
    controls, wrong = len(languages) * (len(versions) - len(defects)), sum(red["control", one] for one in languages)
    print(f"\n{controls - wrong} of {controls} runs of the sound app among them were green.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
