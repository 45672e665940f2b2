"""A suite that is recorded on the sound application, and then run against each change of tests/field/changes."""

import shutil

from tests.field.build import SUITES, Project, scenarios_in, why
from tests.field.changes import changeable, load
from tests.field.releases import APPS, applications

CHANGED_APPS = [*APPS, "jupyterlab"]
_MOST_REWORDED = 3


def measure_changes(measurement, names, stage, kind, judge_for):
    """`judge_for(project, app, green scenarios)` gives a function from a change to its outcome and the reason."""
    for name in applications(names, among=CHANGED_APPS):
        changes = {change.name: change for change in load(kind, name)}
        if not (chosen := measurement.choose(stage, name, changes)):
            continue
        with changeable(name) as site:
            project, green = _recorded(measurement, name, site.app, stage)
            green = [scenario for scenario in green if any(changes[each].scenario == scenario for each in chosen)]
            judge = judge_for(project, site.app, green)
            for change in map(changes.get, chosen):
                if change.scenario not in green:
                    measurement.add(stage, name, change.name, "not measured", "its scenario is not green when sound")
                    continue
                site.app.reset()
                with site.changed(change) as use:
                    outcome, detail = judge(change)
                outcome = outcome if use.applied else "not measured"
                measurement.add(stage, name, change.name, outcome, detail, side=change.side)


def run_scenario(project, change, *arguments):
    (result,) = project.run(scenarios_in(project.root)[change.scenario], *arguments)
    return result


def forget_proposals(project):
    shutil.rmtree(project.root / ".saffron/proposals", ignore_errors=True)


def _record_taking_offers(project):
    """As a tester would, it writes the first step that is offered in place of one that cannot be recorded."""
    results = project.run()
    proved = project.accept(results)
    for _ in range(_MOST_REWORDED):
        stuck = [result for result in results if result not in proved and result["suggestions"]]
        if not stuck:
            break
        for result in stuck:
            step = result["steps"][result["failedStepIndex"]]
            lines = (file := project.root / step["file"]).read_text(encoding="utf-8").split("\n")
            lines[step["line"] - 1] = f"    {result['suggestions'][0]}"
            file.write_text("\n".join(lines), encoding="utf-8")
        results = project.run(*(scenarios_in(project.root)[result["name"]] for result in stuck))
        proved += project.accept(results)
    return proved


def _recorded(measurement, name, app, stage):
    """A project with accepted recordings, and the scenarios that replay green. The stages share the recording run."""
    build, shelf = measurement.build, f"changes/{name}-{measurement.commit}"
    sound = Project(build, build.folder / shelf)
    listed = sound.root / "green.txt"
    if not listed.exists():
        sound = build.project(shelf, SUITES / name)
        sound.use(app)
        proved = _record_taking_offers(sound)
        replays = sound.run("--no-agent", *(scenarios_in(sound.root)[one["name"]] for one in proved)) if proved else []
        for result in replays:
            if result["status"] != "green":
                print(f"not green on the sound {name}: {result['name']}\n    {why(result)}", flush=True)
        forget_proposals(sound)
        listed.write_text("\n".join(result["name"] for result in replays if result["status"] == "green"))
    project = build.project(f"{stage}/{name}", sound.root)
    project.use(app)
    return project, listed.read_text().splitlines()
