"""Tries a step's words against the open page without acting on it."""

from dataclasses import dataclass, field, replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator

from saffron.errors import SaffronError
from saffron.failure import translate
from saffron.language.model import Step
from saffron.locators.resolver import by_ref, locator_for, root_of
from saffron.record.builtin.dispatch import record_intents
from saffron.record.builtin.elements.view import Several, Unclear
from saffron.record.recorder import Recorder
from saffron.replay.dry_run import dry_run
from saffron.values.operands import resolve_target
from saffron.wording.parse import read
from saffron_schema.target import Target


@dataclass(frozen=True)
class Trial:
    problem: SaffronError | None = None
    """Why the step does not fit the page as it is. Its texts may hold secrets."""
    elements: list[Locator] = field(default_factory=list)
    """What it would act on or has checked; or all that fit, when too many do."""


async def try_step(recorder: Recorder, wording: str | None = None) -> Trial:
    """The current step, or other words in its place. Nothing is waited for, recorded or done."""
    step = recorder.step if wording is None else _reworded(recorder, wording)
    if (intents := read(step)) is None:
        return Trial(Unclear("the built-in recorder does not know this wording"))
    try:
        with dry_run() as targets:
            await record_intents(recorder, intents)
    except Several as several:
        roots = [(root_of(recorder.execution.page, _resolved(recorder, one.target)), one) for one in several.found]
        return Trial(several, [by_ref(root, spot.reading.ref) for root, spot in roots])
    except SaffronError as error:
        return Trial(error)
    except PlaywrightError as error:
        return Trial(translate(error, "look at the page"))
    return Trial(None, [locator_for(root_of(recorder.execution.page, target), target) for target in targets])


def _reworded(recorder: Recorder, wording: str) -> Step:
    step = recorder.step
    return replace(step, text=step.text.removesuffix(step.wording) + wording, wording=wording)


def _resolved(recorder: Recorder, target: Target) -> Target:
    return resolve_target(recorder.values, target, recorder.index)
