"""Recordings, proposals and results for a project's scenarios, made without a browser."""

from saffron.language.wording import shape
from saffron.project.project import Project
from saffron.review.binding import bind
from saffron_schema.migrate import read_recording
from saffron_schema.proposal import FeatureEdit, Proposal
from saffron_schema.report import ScenarioResult, StepResult


def recording_of(scenario, renamed=None):
    """Each action step clicks, and each check sees, its first quoted value; or what `renamed` makes of that."""
    steps = []
    for step in scenario.steps:
        name = next(iter(shape(step.wording)[1]), step.wording)
        click = {"action": "click", "target": {"role": "button", "name": (renamed or {}).get(name, name)}}
        action = click if step.kind == "action" else {"action": "expectVisible", "target": {"text": name}}
        steps.append({"gherkin": step.text, "keyword": step.keyword, "kind": step.kind, "actions": [action]})
    head = {"version": 1, "feature": scenario.feature, "scenario": scenario.name, "recordedBy": "builtin"}
    return read_recording({**head, "recordedAt": "2026-01-02T03:04:05.000Z", "steps": steps})


def _named(folder, name):
    project = Project.open(folder.root)
    return project, next(each for each in project.scenarios() if each.name == name)


def commit(folder, name, renamed=None):
    project, scenario = _named(folder, name)
    return folder.write(project.store.cache_file(scenario.key), recording_of(scenario, renamed).to_json())


def propose(folder, name, renamed=None, **fields):
    project, scenario = _named(folder, name)
    base, recording = project.store.read_recording(scenario.key), recording_of(scenario, renamed)
    edits = [FeatureEdit.from_json(edit) for edit in fields.get("featureEdits", ())]
    proposal = {"version": 2, "mode": "heal" if base else "record", "createdAt": "2026-01-03T00:00:00.000Z"}
    proposal |= {"verified": True, "binding": bind(scenario, base, recording, edits).to_json()}
    proposal |= {"recording": recording.to_json(), **fields}
    return project.store.write_proposal(scenario.key, Proposal.from_json(proposal))


def fail(folder, name, index, error):
    project, scenario = _named(folder, name)
    steps = [
        StepResult(keyword=step.keyword, text=step.text, file=scenario.feature, line=1, status="skipped")
        for step in scenario.steps
    ]
    result = ScenarioResult(
        feature=scenario.feature,
        scenario=name,
        name=name,
        line=scenario.line,
        cache_file=project.store.cache_file(scenario.key),
        status="red",
        mode="replay",
        error=error,
        failed_step=steps[index].text,
        failed_step_index=index,
        steps=steps,
    )
    project.store.save_results([result])


def note(kind, step, held=True):
    return {"kind": kind, "held": held, "step": step, "message": "look at this"}
