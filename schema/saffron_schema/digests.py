"""The part of a recording that a proposal is bound to, and its digest. Hints are no part of it."""

import hashlib
import json
from collections.abc import Sequence

from saffron_schema.actions import Action, targets_of
from saffron_schema.proposal import FeatureEdit
from saffron_schema.recording import RecordedStep, Recording
from saffron_schema.target import Target


def digest(value: object) -> str:
    """Of a value, not of bytes, so reformatting and line ends move nothing."""
    return "sha256:" + hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def committed_digest(recording: Recording) -> str:
    return digest(_bound(recording))


def proposed_digest(recording: Recording, edits: Sequence[FeatureEdit]) -> str:
    return digest([_bound(recording), [[edit.step, edit.original, edit.text, edit.keyword] for edit in edits]])


def step_digest(step: RecordedStep) -> str:
    """Of what the step is told to do, whatever it did."""
    return digest(_bound_step(step).replace(baseline=None).to_json())


def without_advice(action: Action) -> Action:
    """`action` without its hints for the healer and for waiting."""
    targets = {name: without_hints(target) for name, target in targets_of(action).items()}
    return action.replace(sets_off=None, **targets)


def without_hints(target: Target) -> Target:
    return target.replace(seen=None, within=without_hints(target.within) if target.within else None)


def _bound_step(step: RecordedStep) -> RecordedStep:
    return step.replace(actions=[without_advice(action) for action in step.actions])


def _bound(recording: Recording) -> object:
    return recording.replace(steps=[_bound_step(step) for step in recording.steps]).to_json()
