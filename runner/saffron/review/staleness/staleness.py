"""Whether a committed recording still says what its scenario says."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from saffron.language.model import Scenario, Step
from saffron.project.project import Project
from saffron.project.store import Unreadable
from saffron.review.staleness.stale_values import Stale, changed_arguments, changed_columns, changed_data, step_fits
from saffron.wording.parse import opens_as_action, reads_as_action
from saffron_schema.actions import Action, Call
from saffron_schema.recording import RecordedStep, Recording

__all__ = ["RecordingState", "Stale", "recording_state", "staleness", "step_fits", "step_staleness"]

# What `I accept the alert`, `I save "id" from the response` and `I expand "Details"` record to show that they worked.
_CONFIRMING = ("expectDialog", "expectJson", "expectState")


@dataclass(frozen=True, slots=True)
class RecordingState:
    state: Literal["valid", "stale", "invalid", "missing"]
    recording: Recording | None = None
    problem: str | None = None
    step: int | None = None
    """The index of the scenario's step that the problem is about."""
    fault: Unreadable | None = None


def recording_state(project: Project, scenario: Scenario) -> RecordingState:
    try:
        recording = project.store.read_recording(scenario.key)
    except Unreadable as error:
        return RecordingState("invalid", problem=error.message, fault=error)
    if recording is None:
        return RecordingState("missing")
    if stale := staleness(project, scenario, recording):
        return RecordingState("stale", recording, stale.reason, stale.step)
    return RecordingState("valid", recording)


def staleness(project: Project, scenario: Scenario, recording: Recording) -> Stale | None:
    return (
        step_staleness(scenario, recording)
        or changed_data(project, scenario, recording)
        or changed_columns(scenario, recording)
    )


def step_staleness(scenario: Scenario, recording: Recording) -> Stale | None:
    """The part of staleness that the feature file's steps alone decide."""
    steps, recorded = scenario.steps, recording.steps
    for index, (step, was) in enumerate(zip(steps, recorded, strict=False)):
        if not same_text(step.text, was.gherkin):
            return _reworded(scenario, recording, index)
        if not calls_fit(step, was.actions):
            now = f"now calls {step.function.location}" if step.function else "no longer has a Python step"
            return Stale(index, f"this step {now}: {_written(was)}")
        if step.kind != was.kind and not _is_action_under_then(step, was):
            now, then = ("a check", "an action") if step.kind == "assertion" else ("an action", "a check")
            return Stale(index, f"this step is now {now}, but was recorded as {then}: {_written(was)}")
        if step.session != was.session and was.session is not None:
            return Stale(index, f'this step was recorded as "{was.session}": {_written(was)}')
    if len(steps) != len(recorded):
        return _reworded(scenario, recording, min(len(steps), len(recorded)))
    return changed_arguments(scenario, recording)


def calls_fit(step: Step, actions: Sequence[Action]) -> bool:
    """Whether the actions call the step's Python step, or none if it has none."""
    called = [action.definition for action in actions if isinstance(action, Call)]
    return called == ([step.function.pattern] if step.function else [])


def same_text(one: str, other: str) -> bool:
    return one == other or unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def _is_action_under_then(step: Step, was: RecordedStep) -> bool:
    """`Then I click "Next"` is recorded as an action. A `Then` that claims something is never let off its check."""
    return (
        step.kind == "assertion"
        and step.keyword == was.keyword
        and bool(was.actions)
        and all(not action.is_check or action.action in _CONFIRMING for action in was.actions)
        and (reads_as_action(step) or (opens_as_action(step) and not any(action.is_check for action in was.actions)))
    )


def _reworded(scenario: Scenario, recording: Recording, index: int) -> Stale:
    steps, recorded = scenario.steps[index:], recording.steps[index:]
    if len(steps) > len(recorded) and (not recorded or any(same_text(s.text, recorded[0].gherkin) for s in steps)):
        return Stale(index, f"a step was added: {steps[0].keyword} {steps[0].text}")
    if len(steps) < len(recorded) and (not steps or any(same_text(steps[0].text, was.gherkin) for was in recorded)):
        nearest = min(index, len(scenario.steps) - 1) if scenario.steps else None
        return Stale(nearest, f"a step was removed: {_written(recorded[0])}")
    return Stale(index, f"step {index + 1} changed; it was: {_written(recorded[0])}")


def _written(step: RecordedStep) -> str:
    return f"{step.keyword.strip()} {step.gherkin}"
