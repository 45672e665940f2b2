"""The digests that tie a proposal to what it was filed against."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence

from saffron.language.model import Scenario
from saffron_schema.actions import Action
from saffron_schema.proposal import Binding, FeatureEdit, Proposal
from saffron_schema.recording import RecordedStep, Recording
from saffron_schema.target import Target


def bind(
    scenario: Scenario, base: Recording | None, recording: Recording, edits: Sequence[FeatureEdit] = ()
) -> Binding:
    """Digests are of values, not of bytes, so reformatting and line ends move nothing."""
    steps = [
        [step.keyword, step.text, step.kind, step.table, step.doc_string, step.from_step_set, step.background]
        for step in scenario.steps
    ]
    changes = [[edit.step, edit.original, edit.text, edit.keyword] for edit in edits]
    return Binding(
        scenario=digest(unicodedata.normalize("NFC", json.dumps(steps, ensure_ascii=False))),
        base=digest(_bound(base)) if base else None,
        recording=digest([_bound(recording), changes]),
    )


def what_moved(scenario: Scenario, base: Recording | None, proposal: Proposal) -> str | None:
    filed, now = proposal.binding, bind(scenario, base, proposal.recording, proposal.feature_edits)
    if filed.scenario != now.scenario:
        return "the scenario's steps changed since the proposal was filed"
    if filed.base != now.base:
        change = "was deleted" if base is None else "was added" if filed.base is None else "changed"
        return f"the committed recording {change} since the proposal was filed"
    if filed.recording != now.recording:
        edits = " or its feature edits" if proposal.feature_edits else ""
        return f"the proposal's own recording{edits} changed since it was filed"
    return None


def digest(value: object) -> str:
    return "sha256:" + hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def without_advice(action: Action) -> Action:
    """`action` without its fingerprint, its healing hints and what it learned about the app."""
    targets = {name: without_hints(value) for name, value in action.__dict__.items() if isinstance(value, Target)}
    action = action.replace(sets_off=None, landmarks=None, despite=None, on_error_page=action.on_error_page or None)
    return action.replace(page_fingerprint=None, **targets)


def without_hints(target: Target) -> Target:
    return target.replace(seen=None, within=without_hints(target.within) if target.within else None)


def _bound_step(step: RecordedStep) -> RecordedStep:
    return step.replace(actions=[without_advice(action) for action in step.actions], other_fingerprints=None)


def step_digest(step: RecordedStep) -> str:
    return digest(_bound_step(step).to_json())


def _bound(recording: Recording) -> object:
    return recording.replace(steps=[_bound_step(step) for step in recording.steps]).to_json()
