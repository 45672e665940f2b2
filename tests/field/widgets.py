"""The gallery's widget checks, each classed as right, declined, falsely red or wrong."""

import json
import subprocess

from tests.field.build import ENVIRONMENT, ROOT
from tests.gallery.checks import all_checks
from tests.gallery.site import LIBRARIES


def measure(measurement, names):
    """`names` may hold libraries. If it holds only applications, there is nothing to do."""
    libraries = [library for library in LIBRARIES if not names or library in names or "gallery" in names]
    chosen = []
    for library in libraries:
        # A state check's two verdicts come together, so its last one stands for both.
        checks = {
            check.name + ("" if check.is_action else ", false"): check
            for check in all_checks()
            if check.library == library
        }
        chosen += [f"{library} {checks[name].name}" for name in measurement.choose("widgets", library, checks)]
    if not chosen:
        return
    command = [measurement.build.python, "-m", "tests.gallery.judge", *chosen]
    with subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as judge:
        for line in judge.stdout:
            library, name, outcome, why = json.loads(line)
            measurement.add("widgets", library, name, "falsely red" if outcome == "red" else outcome, why)
    if judge.returncode:
        raise RuntimeError("the gallery's judge failed")
