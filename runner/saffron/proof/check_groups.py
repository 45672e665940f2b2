"""Which checks of a recording speak about which action."""

from dataclasses import dataclass

from saffron.proof.targets import role_of
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.recording import RecordedStep, Recording

ActionIndex = tuple[int, int]
"""A step's index, and an action's place in that step."""


@dataclass(frozen=True)
class CheckGroup:
    """The checks that stand between one action and the next."""

    start: int
    """The first step after the previous group."""
    cause: int
    """The last step before them that does something."""
    checks: dict[ActionIndex, a.Action]
    form: range
    """When `cause` only enters values, the steps right before it that do so too. Together they fill in one form."""

    @property
    def steps(self) -> list[int]:
        return sorted({step for step, _ in self.checks})


def check_groups(recording: Recording) -> list[CheckGroup]:
    """A check under `Given` or `When` with an action still to come is a precondition, and meant to hold already."""
    causes = [index for index, step in enumerate(recording.steps) if _is_cause(step)]
    found: list[CheckGroup] = []
    for cause, end in zip(causes, [*causes[1:], len(recording.steps)], strict=False):
        checks = {
            (index, position): action
            for index in range(cause + 1, end)
            if recording.steps[index].kind == "assertion" or cause == causes[-1]
            for position, action in enumerate(recording.steps[index].actions)
            if action.is_check and not (isinstance(action, a.ExpectDialog) and recording.steps[index].kind == "action")
        }
        if checks:
            start, first = found[-1].steps[-1] + 1 if found else 0, cause
            while first > start and all(map(_only_enters, recording.steps[first - 1 : first + 1])):
                first -= 1
            found.append(CheckGroup(start, cause, checks, range(first, cause)))
    return found


def _is_cause(step: RecordedStep) -> bool:
    return step.kind == "action" and any(map(does_something, step.actions))


def _only_enters(step: RecordedStep) -> bool:
    """A custom list is opened with a click, and its option is picked with another."""
    last = step.actions[-1] if step.actions else None
    if isinstance(last, a.Click):
        return role_of(last.target) in ("option", "radio", "checkbox", "switch")
    return last is not None and does(last, Effect.ENTERS)


def does_something(action: a.Action) -> bool:
    """Waiting, scrolling, reading and closing a banner that may not be there are not what a check is about."""
    return does(action, Effect.ACTS) and (isinstance(action, a.Request) or not action.optional)
