"""The part of a recording that a proposal is bound to, and its digest. Hints and fingerprints are no part of it."""

import hashlib
import json
from collections.abc import Sequence

from saffron_schema.actions import Action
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
    return digest(_bound_step(step).to_json())


def without_advice(action: Action) -> Action:
    """`action` without its fingerprint, its healing hints and what it learned about the app."""
    targets = {name: without_hints(value) for name, value in action.__dict__.items() if isinstance(value, Target)}
    action = action.replace(sets_off=None, landmarks=None, despite=None, on_error_page=action.on_error_page or None)
    return action.replace(page_fingerprint=None, **targets)


def without_hints(target: Target) -> Target:
    return target.replace(seen=None, within=without_hints(target.within) if target.within else None)


def _bound_step(step: RecordedStep) -> RecordedStep:
    return step.replace(actions=[without_advice(action) for action in step.actions], other_fingerprints=None)


def _bound(recording: Recording) -> object:
    return recording.replace(steps=[_bound_step(step) for step in recording.steps]).to_json()
