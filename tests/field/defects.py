"""One-line defects in Django's admin and Wagtail, each run against the scenario that looks at it, with healing on."""

import json
from dataclasses import replace
from pathlib import Path

from tests.field.apps import running
from tests.field.build import is_suggested, why
from tests.field.releases import applications, release_of
from tests.field.suite import Step, place, recordings, suite

FOUND = Path(__file__).with_name("found")
TIMEOUT_MS = 1500
A_RUN = 12
"""Defects in one `saffron run`. Results are kept after each."""


def found(app):
    path = FOUND / f"{app}.jsonl"
    defects = map(json.loads, path.read_text(encoding="utf-8").splitlines()) if path.exists() else ()
    ordered = sorted(defects, key=lambda defect: (defect["scenario"], defect["file"], defect["line"]))
    return {f"{one['scenario']}: {one['kind']} in {one['file']}:{one['line']}": one for one in ordered}


def switch_to(defect):
    """The address that puts this defect into the site. None makes the site sound."""
    change = defect and {key: defect[key] for key in ("file", "line", "before", "after")}
    return f"/__field/use/{json.dumps(change).encode().hex()}"


def measure(measurement, names):
    for name in applications(names):
        defects = found(name)
        if chosen := measurement.choose("defects", name, defects):
            scenarios = suite(name)
            needed = dict.fromkeys(scenarios[defects[one]["scenario"]] for one in chosen)
            recorded = recordings(measurement.build, release_of(name), needed)
            with running(name) as app:
                for at in range(0, len(chosen), A_RUN):
                    batch = {one: defects[one] for one in chosen[at : at + A_RUN]}
                    _run(measurement, app, name, batch, scenarios, recorded)


def _run(measurement, app, group, defects, scenarios, recorded):
    """Each defect gets a copy of its scenario whose first step puts the defect in."""
    project = measurement.build.project(f"defects/{group}-{list(found(group)).index(next(iter(defects)))}")
    project.use(app, actionTimeoutMs=TIMEOUT_MS, retries=0)

    def copy(file, name, defect):
        url = switch_to(defect)
        first = {"gherkin": f'I open "{url}"', "keyword": "Given", "kind": "action"}
        steps = [{**first, "actions": [{"action": "goto", "url": url}]}, *recorded[name]["steps"]]
        scenario = replace(scenarios[name], steps=(Step("Given", first["gherkin"]), *scenarios[name].steps))
        return place(project, file, scenario, {**recorded[name], "steps": steps})

    # The sound site is run too, so that a machine too busy to pass anything cannot score.
    names = {defect["scenario"] for defect in defects.values()} & set(recorded)
    controls = {name: copy(f"a-sound-{scenarios[name].slug}", name, None) for name in names}
    features = {
        name: copy(f"defect-{at:02}", defect["scenario"], defect)
        for at, (name, defect) in enumerate(defects.items())
        if defect["scenario"] in recorded
    }
    results = {result["feature"]: result for result in project.run()} if features else {}
    for name, defect in defects.items():
        change = f"`{defect['before']}` became `{defect['after']}`, which breaks: {defect['step']}"
        if name not in features:
            measurement.add("defects", group, name, "not measured", "its scenario was not recorded")
        elif (control := results[controls[defect["scenario"]]])["status"] != "green":
            measurement.add("defects", group, name, "not measured", f"the sound site is not green: {why(control)}")
        else:
            result = results[features[name]]
            measurement.add("defects", group, name, _outcome(result), f"{why(result)} | {change}".lstrip(" |"))


def _outcome(result):
    if result["status"] != "red":
        return result["status"]
    if not result.get("failedStepIndex"):  # the step that puts the defect in, or no step at all
        return "not measured"
    return "wrong heal suggested" if is_suggested(result) else "caught"
