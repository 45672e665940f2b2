"""One run of `saffron demo`, installed from a wheel, for all the tests that need it, also across xdist's workers."""

import os

from filelock import FileLock

from tests.harness.installed import install, repository_in, run, wheel_of


def toured(tmp_path_factory):
    """What the tour printed, and the folder of its project. Copy that before you change it."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tour"
    printed = shared / "printed.txt"
    with FileLock(shared.with_suffix(".lock")):
        if not printed.exists():
            saffron, _ = install(wheel_of(repository_in(shared / "source")), shared / "env")
            printed.write_text(run(saffron, "demo", "my demo", cwd=shared), encoding="utf-8")
    return printed.read_text(encoding="utf-8"), shared / "my demo"
