"""A recording that cannot be right, whatever its proof says. It is filed unverified."""

from collections.abc import Iterator

from saffron.describe.target import describe_target
from saffron.language.model import Step
from saffron.language.wording import shape
from saffron.proof.candidate import Candidate
from saffron.values.operands import operands
from saffron.values.parameters import parameters
from saffron.values.tokens import find_tokens
from saffron.wording.english import cues
from saffron_schema.actions import Enter
from saffron_schema.recording import RecordedStep


def faults(candidate: Candidate) -> Iterator[tuple[int, str]]:
    """Each step at fault, and why."""
    for index, (step, recorded) in enumerate(zip(candidate.scenario.steps, candidate.recording.steps, strict=True)):
        is_check = recorded.kind == "assertion" or (step.kind == "assertion" and not recorded.actions)
        if is_check and not any(action.is_check and not action.optional for action in recorded.actions):
            yield index, "this step is a check, but its recording checks nothing"
        elif (fill := _empty_fill(recorded)) and (value := _unused_value(candidate, index, step, recorded)):
            yield (
                index,
                f'the step passes "{value}", but its recording types nothing into {describe_target(fill.target)}',
            )


def _empty_fill(recorded: RecordedStep) -> Enter | None:
    """One that does not just clear the field for what is typed next."""
    entries = [action for action in recorded.actions if isinstance(action, Enter) and action.action != "selectOption"]
    last = {describe_target(action.target): action for action in entries}
    return next((action for action in last.values() if not action.value), None)


def _unused_value(candidate: Candidate, index: int, step: Step, recorded: RecordedStep) -> str | None:
    form, quoted = shape(step.wording)
    if cues.EMPTIES.search(form) or "" in quoted:
        return None
    written = [text for action in recorded.actions for text, _ in operands(action) if text]
    used = [candidate.resolved(text, index).casefold() for text in written]
    for value in (*quoted, *(token.text for token in find_tokens(form)), *parameters(step).values()):
        given = candidate.resolved(value, index).strip().casefold()
        if given and not any(given in text or given.strip("#.:* ") in text for text in used):
            return value
    return None
