"""The gallery's checks, recorded on one library and run on each other one that has the same widget.

The libraries take turns at being the one that a check is recorded on. If it cannot be recorded there, it is left out.
"""

import json
import shutil

from tests.field.build import is_suggested, why
from tests.gallery.checks import all_checks, write_scenario
from tests.gallery.site import Gallery, built

GROUP = "one library to another"
SETTINGS = {"workers": 2, "retries": 0, "reuseSteps": False}


def all_moves():
    """By its name, the check as it is recorded and as it is then run."""
    families = {}
    for check in all_checks():
        families.setdefault(check.name, []).append(check)
    return {
        f"{new.name}, from {old.library} to {new.library}": (old, new)
        for turn, checks in enumerate(families.values())
        for old in [checks[turn % len(checks)]]
        for new in checks
        if new is not old
    }


def measure(measurement, libraries, add, is_wanted):
    moves = {name: move for name, move in all_moves().items() if move[0].library in libraries}
    wanted = [name for name, (old, _) in moves.items() if is_wanted(old.name)]
    moves = {name: moves[name] for name in measurement.choose("drift", GROUP, wanted)}
    if not moves:
        return
    olds = {old.name: old for old, _ in moves.values()}
    paths = {name: f"/{at}" for at, name in enumerate(olds)}
    with Gallery(built()) as gallery:

        def show(check):
            gallery.saved.pop(paths[check.name], None)
            start = {**check.start, "saves": True} if check.is_action else check.true
            gallery.show(paths[check.name], check.library, start)

        def is_received(result):
            return gallery.saved.get(paths[result["name"]]) == olds[result["name"]].receives

        project = measurement.build.project(f"drift/gallery-{measurement.part[0]}")
        project.configure(baseURL=gallery.url, **SETTINGS)
        for check in olds.values():
            stored = '\nThen I should see "All changes stored"' * check.is_action
            write_scenario(project.root, paths[check.name][1:], check.name, paths[check.name], check.steps + stored)
            show(check)
        recorded = {one["name"]: one["feature"] for one in project.accept([*filter(is_received, project.run())])}
        for name in olds.keys() - recorded.keys():
            print(f"not recorded on {olds[name].library}, so not moved: {name}", flush=True)
        waiting = [name for name, (old, _) in moves.items() if old.name in recorded]
        while turn := {moves[name][1].name: name for name in waiting}:  # a run has each scenario once
            for name in turn.values():
                show(moves[name][1])
                waiting.remove(name)
            shutil.rmtree(project.root / ".saffron/proposals", ignore_errors=True)
            for result in project.run(*map(recorded.get, turn)):
                outcome = "suggested" if is_suggested(result) else {"yellow": "healed"}.get(result["status"])
                outcome, detail = outcome or result["status"], why(result)
                if outcome != "red" and not is_received(result):
                    outcome = "wrong" if outcome == "green" else "wrong heal"
                    detail = f"the app received {json.dumps(gallery.saved.get(paths[result['name']]))} | {detail}"
                add(GROUP, turn[result["name"]], outcome, detail, family=result["name"])
