"""The built-in recorder: reads a step with the grammar, and records what it asks for on the live page."""

from collections.abc import Sequence
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError

from saffron.failure import Failure, translate
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.dispatch import record_intents
from saffron.record.builtin.elements.view import Missing, Unclear
from saffron.record.builtin.steps import dialogs
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.wording import intents as i
from saffron.wording.parse import read
from saffron_schema import actions as a


async def record_step(recorder: Recorder, wording: str | None = None) -> None:
    """Records the current step, or a plain wording in its place.

    Raises `Declined` when the words or the page leave a doubt, and `Failure` when an action fails or a check is false.
    """
    step = recorder.step
    intents = read(replace(step, wording=wording or step.wording))
    if intents is None:
        raise Declined("the built-in recorder does not know this wording")
    checks = [i.is_check(intent) for intent in intents]
    if step.kind == "assertion" and any(checks) and not all(checks):
        raise Declined("this step both acts and checks", "Put the action in a `When` step of its own.")
    acts_under_then = step.kind == "assertion" and not any(checks)
    start, before = len(recorder.draft.actions), recorder.checkpoint()
    if acts_under_then:
        recorder.as_action()
    try:
        await record_intents(recorder, intents)
    except (Declined, Refusal) as declined:
        masker = recorder.execution.masker
        masked = Declined(masker.mask(declined.message), declined.hint and masker.mask(declined.hint))
        masked.is_misnamed, masked.has_waited = isinstance(declined, Unclear), isinstance(declined, Missing)
        if all(action.is_check or isinstance(action, a.Dialog) for action in recorder.draft.actions[start:]):
            recorder.rollback(before)
        elif isinstance(declined, Declined) and declined.done:
            masked.done = declined.done
        else:
            raise Failure(masked.message, masked.hint) from None
        raise masked from None
    except PlaywrightError as error:
        raise translate(error, "look at the page") from None
    _advise(recorder, intents, acts_under_then)


async def arm_dialog(recorder: Recorder) -> None:
    """Record the answers to the dialogs that the next steps speak of, so that they stand before this step's action."""
    intents = read(recorder.step)
    if not recorder.execution.has_browser or not recorder.step.wording:
        return
    if intents is None and recorder.step.kind == "assertion":
        return
    if intents and (all(map(i.is_check, intents)) or any(map(dialogs.is_about_dialog, intents))):
        return  # a step that answers a dialog itself arms all the answers, in their order
    wanted = dialogs.answers(list(dialogs.following(recorder)))
    for answer in wanted[len(recorder.execution.session.armed_dialogs) :]:
        await recorder.arm(answer)


def _advise(recorder: Recorder, intents: Sequence[i.Intent], acts_under_then: bool) -> None:
    step = recorder.step
    if acts_under_then:
        recorder.note("action under then", f"This step acts, but it stands under `Then`. Write `When {step.text}`.")
        recorder.edit(step.text, keyword="When", reason="action under then")
    if any(isinstance(intent, i.Ready) and isinstance(intent.action, a.Wait) for intent in intents):
        recorder.note(
            "fixed wait",
            'A pause is slow when it is too long and flaky when it is too short. Write `I wait for "…" to appear`.',
        )
