"""What the Recorder will not record."""

import re

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.language.wording import shape
from saffron.replay.execution import Execution
from saffron.replay.finding import look
from saffron.replay.matching import plain
from saffron.values.operands import resolve_target
from saffron.wording.english import cues
from saffron.wording.english.surroundings import ASKS_FOR
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does


class Refusal(SaffronError):
    """Nothing was done to the page. The hint says what to do instead."""

    exit_code = 1


async def refuse_misuse(execution: Execution, step: Step, action: a.Action, *, is_check_step: bool) -> None:
    if action.optional and (action.is_check or not cues.CONDITION.search(step.wording)):
        raise Refusal('only an action of a step that says "if" can be optional', "Record it without `optional`.")
    if does(action, Effect.ARRANGES) and not re.search(ASKS_FOR[action.action], shape(step.wording)[0], re.IGNORECASE):
        raise Refusal(
            f"this step does not ask for {action.action}, and a test must meet the real app unless it says otherwise",
            "Do the step on the app as it is. If the app fails, the step fails.",
        )
    if is_check_step and not action.is_check and await _acts(execution, action):
        raise Refusal(
            f"a `{step.keyword}` step only checks, so it cannot {action.action}: a check must not make itself true",
            "Check the page as it is. If the step is meant to act, write it with `When`.",
        )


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
