"""Tries a step's words against the open page without acting on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator

from saffron.describe.target import describe_target
from saffron.errors import SaffronError
from saffron.failure import translate
from saffron.language.model import Step
from saffron.locators.resolver import by_ref, locator_for, root_of
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.dispatch import record_intents
from saffron.record.builtin.elements.view import Several, Unclear
from saffron.record.recorder import Recorder
from saffron.replay.dry_run import dry_run
from saffron.replay.find_element import look
from saffron.wording.intents import Choose, Click, Handle, Intent, Put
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
        if targets and wording is not None:
            await _refuse_hopeless(recorder, intents, targets[-1])
    except Several as several:
        return Trial(several, [by_ref(recorder.root_of(spot.target), spot.reading.ref) for spot in several.found])
    except SaffronError as error:
        return Trial(error)
    except PlaywrightError as error:
        return Trial(translate(error, "look at the page"))
    return Trial(None, [locator_for(root_of(recorder.execution.page, target), target) for target in targets])


async def _refuse_hopeless(recorder: Recorder, intents: Sequence[Intent], target: Target) -> None:
    """A dry run stops before the action, so the element of a step that is offered must look able to take it."""
    if not all(isinstance(intent, Click | Put | Choose) or _ticks(intent) for intent in intents):
        return
    for reading in (await look(recorder.execution, target)).readings[:1]:
        if "disabled" in reading.states:
            raise Declined(f"{describe_target(target)} is disabled")
        # A plain button may open a list. The step's writer can know that, and an offer cannot.
        if target.kind == "dropdown" and reading.widget is None:
            raise Declined(f"{describe_target(target)} does not say that it has options")


def _ticks(intent: Intent) -> bool:
    return isinstance(intent, Handle) and intent.verb in ("check", "uncheck")


def _reworded(recorder: Recorder, wording: str) -> Step:
    step = recorder.step
    return replace(step, text=step.text.removesuffix(step.wording) + wording, wording=wording)
