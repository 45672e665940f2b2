"""Tries a step's words against the open page without acting on it."""

from dataclasses import dataclass, field, replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.errors import SaffronError
from saffron.failure import translate
from saffron.language.model import Step
from saffron.locators.resolver import by_ref, locator_for, root_of
from saffron.record.builtin.dispatch import record_intents
from saffron.record.builtin.elements.view import Several, Unclear
from saffron.record.recorder import Recorder
from saffron.replay.assertions.screenshots import Screenshots
from saffron.replay.engine import perform
from saffron.replay.execution import Execution
from saffron.values.operands import resolve_target
from saffron.wording.parse import read
from saffron_schema import actions as a
from saffron_schema.target import Target

_AT_ONCE_MS = 1
"""Two looks: one for a plain fit, and one for a loose one."""
_CALL_MS = 5000


@dataclass(frozen=True)
class Trial:
    problem: SaffronError | None = None
    """Why the step does not fit the page as it is. Its texts may hold secrets."""
    elements: list[Locator] = field(default_factory=list)
    """What it would act on or has checked; or all that fit, when too many do."""


class _WouldActError(Exception):
    pass


class _Glance(Deadline):
    """It has run out at once, and still gives each single call to the browser its time."""

    @property
    def ms(self) -> float:
        return _CALL_MS


class _HurriedExecution(Execution):
    def deadline(self, timeout_ms: float | None = None) -> Deadline:
        return _Glance(_AT_ONCE_MS)


class _Rehearsal(Recorder):
    """Judges checks once, and stops at the first thing that would touch the page."""

    targets: list[Target]

    async def record(self, action: a.Action, *, timeout_ms: float | None = None) -> None:
        self.targets += filter(None, [a.target_of(action)])
        if not action.is_check:
            raise _WouldActError
        await perform(self.execution, action)

    async def arm(self, answer: a.Dialog) -> None:
        pass  # the step's action comes after it

    def withdraw_dialog(self) -> None:
        raise _WouldActError


async def try_step(recorder: Recorder, wording: str | None = None) -> Trial:
    """The current step, or other words in its place. Nothing is waited for, recorded or done."""
    step = recorder.step if wording is None else _reworded(recorder, wording)
    if (intents := read(step)) is None:
        return Trial(Unclear("the built-in recorder does not know this wording"))
    rehearsal = _rehearsal_of(recorder)
    problem = None
    try:
        await record_intents(rehearsal, intents)
    except _WouldActError:
        pass
    except Several as several:
        roots = [(root_of(recorder.execution.page, _resolved(recorder, one.target)), one) for one in several.found]
        return Trial(several, [by_ref(root, spot.reading.ref) for root, spot in roots])
    except SaffronError as error:
        problem = error
    except PlaywrightError as error:
        problem = translate(error, "look at the page")
    targets = [_resolved(recorder, target) for target in rehearsal.targets] if problem is None else []
    return Trial(problem, [locator_for(root_of(recorder.execution.page, target), target) for target in targets])


def _reworded(recorder: Recorder, wording: str) -> Step:
    step = recorder.step
    return replace(step, text=step.text.removesuffix(step.wording) + wording, wording=wording)


def _rehearsal_of(recorder: Recorder) -> _Rehearsal:
    rehearsal = _Rehearsal.__new__(_Rehearsal)
    vars(rehearsal).update(vars(recorder))
    rehearsal.targets = []
    rehearsal.execution = _HurriedExecution.__new__(_HurriedExecution)
    vars(rehearsal.execution).update(vars(recorder.execution))
    rehearsal.execution.performed = []
    rehearsal.execution.screenshots = Screenshots(takes_firsts=True)
    rehearsal.config = rehearsal.execution.config = recorder.config.replace(action_timeout_ms=_AT_ONCE_MS)
    return rehearsal


def _resolved(recorder: Recorder, target: Target) -> Target:
    return resolve_target(recorder.values, target, recorder.index)
