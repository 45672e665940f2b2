"""One run of `saffron demo` for all the tests that need it, also across xdist's workers."""

import dataclasses
import json
import os

from filelock import FileLock

from tests.harness.project import Outcome, ProjectFolder


def toured(tmp_path_factory):
    """What the tour printed, and the folder of its project. Copy that before you change it."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tour"
    printed = shared / "outcome.json"
    with FileLock(shared.with_suffix(".lock")):
        if not printed.exists():
            outcome = ProjectFolder(shared).saffron("demo", "my demo")
            printed.write_text(json.dumps(dataclasses.asdict(outcome)))
    outcome = Outcome(**json.loads(printed.read_text()))
    assert outcome.code == 0, outcome.output
    return outcome, shared / "my demo"
