"""What the Recorder will not record."""

import re
from collections.abc import Sequence

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.language.wording import shape
from saffron.locators.text_match import plain
from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.values.operands import resolve_target
from saffron.wording.english import cues
from saffron_schema import actions as a
from saffron_schema.appearance import Appearance, ExpectPicture
from saffron_schema.effects import Effect, does


class Refusal(SaffronError):
    """Nothing was done to the page. The hint says what to do instead."""

    exit_code = 1


async def refuse_misuse(execution: Execution, step: Step, action: a.Action, *, is_check_step: bool) -> None:
    if action.optional and (action.is_check or not cues.CONDITION.search(step.wording)):
        raise Refusal('only an action of a step that says "if" can be optional', "Record it without `optional`.")
    words = shape(step.wording)[0]
    if does(action, Effect.ARRANGES) and not re.search(cues.ASKS_FOR[action.action], words, re.IGNORECASE):
        raise Refusal(
            f"this step does not ask for {action.action}, and a test must meet the real app unless it says otherwise",
            "Do the step on the app as it is. If the app fails, the step fails.",
        )
    if isinstance(action, Appearance):
        _refuse_unasked(step, action)
    if is_check_step and not action.is_check and await _acts(execution, action):
        raise Refusal(
            f"a `{step.keyword}` step only checks, so it cannot {action.action}: a check must not make itself true",
            "Check the page as it is. If the step is meant to act, write it with `When`.",
        )


def refuse_second_picture(action: a.Action, earlier: Sequence[a.Action]) -> None:
    if isinstance(action, ExpectPicture) and any(isinstance(each, ExpectPicture) for each in earlier):
        raise Refusal("a step can compare only one picture", "Give each visual check a step of its own.")


def _refuse_unasked(step: Step, check: Appearance) -> None:
    """Only the step's own words can make one of these checks lenient."""
    words, hint = shape(step.wording)[0], "Check all that the step asks for. If the page fails, the step fails."
    if check.ignoring and not cues.LEAVES_OUT.search(words):
        raise Refusal("this step leaves nothing out, so its check cannot have `ignoring`", hint)
    if isinstance(check, ExpectPicture):
        if not cues.ASKS_FOR_A_PICTURE.search(words):
            raise Refusal("this step does not ask how the page looks, and a first picture always passes", hint)
    elif check.impact not in (None, "minor") and not cues.NAMES_AN_IMPACT.search(step.wording):
        raise Refusal("this step names no impact, so every violation counts", hint)
    elif check.skip_rules and not cues.LEAVES_OUT.search(words):
        raise Refusal("this step leaves nothing out, so its check cannot skip a rule", hint)


async def _acts(execution: Execution, action: a.Action) -> bool:
    """A check may look around: open what it checks, wait for it, or ask the server."""
    if not isinstance(action, a.Click):
        return not does(action, Effect.LOOKS)
    found = await look(execution, resolve_target(execution.values, action.target, execution.step))
    return any(
        reading.submits
        or (
            reading.tag != "summary"
            and cues.SUBMITS.search(reading.attributes.get("aria-label") or plain(reading.text))
        )
        for reading in found.readings
    )
