"""The gallery's checks, recorded on one library and run on each other one that has the same widget."""

import json
import shutil

from tests.field.build import is_suggested, why
from tests.gallery.checks import all_checks, write_scenario
from tests.gallery.site import Gallery, built

SETTINGS = {"workers": 3, "retries": 0, "reuseSteps": False}


def measure(measurement, library, add):
    group, checks = f"{library} to other libraries", all_checks()
    own = {check.name for check in checks if check.library == library}
    moves = {
        f"{check.name}, from {library} to {check.library}": check
        for check in checks
        if check.name in own and check.library != library
    }
    moves = {name: moves[name] for name in measurement.choose("drift", group, moves)}
    if not moves:
        return
    with Gallery(built()) as gallery:
        project = measurement.build.project(f"drift/{library}-{measurement.part[0]}")
        project.configure(baseURL=gallery.url, **SETTINGS)
        paths = {name: f"/{at}" for at, name in enumerate(dict.fromkeys(check.name for check in moves.values()))}
        for check in {check.name: check for check in moves.values()}.values():
            stored = '\nThen I should see "All changes stored"' * check.is_action
            write_scenario(project.root, paths[check.name][1:], check.name, paths[check.name], check.steps + stored)
            _show(gallery, paths[check.name], library, check)
        results = [result for result in project.run() if _received(gallery, paths, moves, result["name"])]
        recorded = {result["name"]: result["feature"] for result in project.accept(results)}
        for other in dict.fromkeys(check.library for check in moves.values()):
            ready = {c.name: name for name, c in moves.items() if c.library == other and c.name in recorded}
            for name in ready.values():
                _show(gallery, paths[moves[name].name], other, moves[name])
            shutil.rmtree(project.root / ".saffron/proposals", ignore_errors=True)
            for result in project.run(*map(recorded.get, ready)) if ready else ():
                outcome = {"yellow": "healed"}.get(result["status"], result["status"])
                outcome, detail = "suggested" if is_suggested(result) else outcome, why(result)
                if outcome != "red" and not _received(gallery, paths, moves, result["name"]):
                    outcome = "wrong" if outcome == "green" else "wrong heal"
                    detail = f"the app received {json.dumps(gallery.saved.get(paths[result['name']]))} | {detail}"
                add(group, ready[result["name"]], outcome, detail)
        if left := set(paths) - set(recorded):
            print(f"not recorded on {library}, so not moved: {'; '.join(sorted(left))}", flush=True)


def _show(gallery, path, library, check):
    gallery.saved.pop(path, None)
    gallery.show(path, library, {**check.start, "saves": True} if check.is_action else check.true)


def _received(gallery, paths, moves, name):
    """Whether the app received just what the check asks for."""
    check = next(check for check in moves.values() if check.name == name)
    return gallery.saved.get(paths[name]) == check.receives
