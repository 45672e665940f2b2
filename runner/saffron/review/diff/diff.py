"""A proposal against the committed recording, field by field."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from saffron.describe.action import describe_action
from saffron.describe.target import describe_fallbacks
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.review.accept.feature_edits import plan_edits
from saffron.review.diff.baseline_lines import baseline_lines, baseline_words
from saffron.review.diff.field_words import shows_in_words
from saffron.review.diff.pairing import pair_actions, pair_steps
from saffron.review.pending import Pending
from saffron.review.pictures import picture_changes
from saffron_schema.actions import Action, target_of
from saffron_schema.diff import (
    ActionDiff,
    ActionSide,
    BaselineLine,
    Change,
    Counts,
    FieldChange,
    ProposalDiff,
    StepDiff,
    Summary,
)
from saffron_schema.digests import without_advice
from saffron_schema.recording import RecordedStep, Recording
from saffron_schema.target import Target

_ABSENT: Any = object()
_PROVENANCE = ("steps", "recordedAt", "recordedBy", "feature", "scenario")


def diff_of(project: Project, pending: Pending) -> ProposalDiff:
    proposal, scenario, base = pending.proposal, pending.scenario, pending.base
    steps = diff_steps(base, proposal.recording, scenario) if proposal else []
    return ProposalDiff(
        file=pending.file,
        revision=pending.revision,
        feature=scenario.feature if scenario else proposal.recording.feature if proposal else None,
        scenario=pending.name,
        line=scenario.line if scenario else None,
        mode=proposal.mode if proposal else None,
        verified=proposal.verified if proposal else None,
        proof_error=proposal.proof_error if proposal else None,
        stale=pending.stale,
        held=pending.held,
        first=proposal is not None and not project.store.recording_path(pending.key).exists(),
        narrative=proposal.narrative if proposal else "",
        adaptations=proposal.adaptations if proposal else [],
        notes=pending.notes,
        summary=summarise(steps),
        fields=_of_recording(base, proposal.recording) if base and proposal else [],
        steps=steps,
        feature_edits=[edit.preview for edit in plan_edits(project, pending)],
        pictures=picture_changes(project, pending.key, base, proposal.recording) if proposal else [],
    )


def diff_steps(old: Recording | None, new: Recording, scenario: Scenario | None = None) -> list[StepDiff]:
    olds = old.steps if old else []
    before, after = baseline_words(old, scenario) if old else [], baseline_words(new, scenario)
    steps = [
        _step(olds, new.steps, i, j, baseline_lines([] if i is None else before[i], [] if j is None else after[j]))
        for i, j in pair_steps(olds, new.steps)
    ]
    if any(step.has_another_baseline for step in steps):
        return steps
    return [_with_baseline_fields(step, olds, new.steps) for step in steps]


def _with_baseline_fields(step: StepDiff, olds: Sequence[RecordedStep], news: Sequence[RecordedStep]) -> StepDiff:
    """For a change of baseline that does not show in its words."""
    was = None if step.before is None else olds[step.before].baseline
    if was is None or was.unobserved or step.after is None:
        return step
    now = news[step.after].baseline
    fields = list(_fields(was.to_json(), now.to_json() if now else _ABSENT, "baseline"))
    return step.replace(change="changed", fields=[*step.fields, *fields]) if fields else step


def summarise(steps: Sequence[StepDiff]) -> Summary:
    actions = [action for step in steps for action in step.actions]
    return Summary(
        steps=_count(step.change for step in steps),
        actions=_count(action.change for action in actions if not action.check),
        checks=_count(action.change for action in actions if action.check),
        locators=sum(action.locator and not action.check for action in actions),
    )


def _step(
    olds: Sequence[RecordedStep],
    news: Sequence[RecordedStep],
    i: int | None,
    j: int | None,
    baseline: list[BaselineLine],
) -> StepDiff:
    old, new = None if i is None else olds[i], None if j is None else news[j]
    actions = [_action(*pair) for pair in pair_actions(old.actions if old else [], new.actions if new else [])]
    fields = list(_fields(_outside_actions(old), _outside_actions(new))) if old and new else []
    does_otherwise = any(line.change != "same" for line in baseline)
    shown = new or old
    assert shown is not None
    return StepDiff(
        change=_change(old, new, bool(fields) or does_otherwise or any(action.change != "same" for action in actions)),
        before=i,
        after=j,
        keyword=shown.keyword.strip(),
        text=shown.gherkin,
        kind=shown.kind,
        fields=fields,
        actions=actions,
        baseline=baseline,
    )


def _action(old: Action | None, new: Action | None) -> ActionDiff:
    before, after = _side(old), _side(new)
    fields = list(_fields(before.action, after.action)) if before and after else []
    if old and new:
        fields = [field.replace(in_words=shows_in_words(field, old, new)) for field in fields]
    roots = {field.path.partition(".")[0] for field in fields}
    return ActionDiff(
        change=_change(old, new, bool(fields)),
        check=any(action.is_check for action in (old, new) if action),
        locator=bool(fields)
        and all(isinstance(getattr(side, root, None), Target) for root in roots for side in (old, new)),
        before=before,
        after=after,
        fields=fields,
    )


def _side(action: Action | None) -> ActionSide | None:
    if action is None:
        return None
    target = target_of(action)
    return ActionSide(
        text=describe_action(action),
        alternatives=describe_fallbacks(target) if target else [],
        action=without_advice(action).to_json(),
    )


def _fields(old: Any, new: Any, path: str = "") -> Iterator[FieldChange]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _fields(old.get(key, _ABSENT), new.get(key, _ABSENT), f"{path}.{key}" if path else key)
    elif path in ("checks", "table") and isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _fields(pair[0], pair[1], f"{path}[{index}]")
    elif old is _ABSENT:
        yield FieldChange(path=path, change="added", before=None, after=new)
    elif new is _ABSENT:
        yield FieldChange(path=path, change="removed", before=old, after=None)
    elif json.dumps(old, sort_keys=True) != json.dumps(new, sort_keys=True):
        yield FieldChange(path=path, change="changed", before=old, after=new)


def _outside_actions(step: RecordedStep) -> dict[str, Any]:
    return step.replace(actions=[], baseline=None).to_json()


def _of_recording(old: Recording, new: Recording) -> list[FieldChange]:
    """Every heal of a hand-written recording ends its `checksOnly`, which only makes it stricter."""
    fields = _fields(_outside_steps(old), _outside_steps(new))
    return [field for field in fields if field.path != "checksOnly" or new.checks_only]


def _outside_steps(recording: Recording) -> dict[str, Any]:
    stored = recording.replace(steps=[]).to_json()
    if recording.baseline_rows:
        stored["baselineRows"] = len(recording.baseline_rows)
    return {key: value for key, value in stored.items() if key not in _PROVENANCE}


def _change(old: object, new: object, differs: bool) -> Change:
    return "added" if old is None else "removed" if new is None else "changed" if differs else "same"


def _count(changes: Iterable[Change]) -> Counts:
    found = list(changes)
    return Counts(changed=found.count("changed"), added=found.count("added"), removed=found.count("removed"))
