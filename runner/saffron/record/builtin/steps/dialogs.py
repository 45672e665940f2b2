"""Native dialogs. The answer has to be armed before the action that opens one, though its step comes after."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import takewhile

from saffron.locators.query import Purpose
from saffron.locators.text_match import matches
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find_box, hinted
from saffron.record.builtin.elements.view import Missing, View, ground
from saffron.record.builtin.steps import presence
from saffron.record.builtin.steps.clicks import closer
from saffron.record.recorder import Recorder
from saffron.wording.english.elements import the
from saffron.wording.english.page_words import ANSWERS
from saffron.wording.intents import Answer, Intent, SeeDialog
from saffron.wording.parse import read
from saffron_schema import actions as a
from saffron_schema.target import Target


def is_about_dialog(intent: Intent) -> bool:
    return isinstance(intent, Answer | SeeDialog)


def following(recorder: Recorder) -> Iterator[Intent]:
    """The dialog intents that come straight after the current step."""
    for step in recorder.scenario.steps[recorder.index + 1 :]:
        intents = read(step) or () if step.session == recorder.step.session else ()
        leading = list(takewhile(is_about_dialog, intents))
        yield from leading
        if not intents or len(leading) < len(intents):
            return


def answers(intents: Sequence[Intent]) -> list[a.Dialog]:
    """One for each dialog. A look at a dialog and the answer next to it are about the same one."""
    found = [intent for intent in intents if isinstance(intent, Answer)]
    if intents and isinstance(intents[-1], SeeDialog):
        # A dialog that is only looked at is an alert. After an answer, it is the alert that reports the outcome.
        found.append(Answer(True))
    return [a.Dialog(action="dialog", accept=one.accept, value=one.value, message=one.message) for one in found]


def _messages(recorder: Recorder) -> list[str]:
    """Those of the native dialogs so far, if the latest action has opened one."""
    opened = recorder.execution.session.dialog_messages
    return [text for _, text in opened] if any(step >= recorder.execution.trigger_step for step, _ in opened) else []


async def expect(recorder: Recorder, intent: Answer | SeeDialog, *, is_last: bool) -> None:
    """`is_last`: no later intent is about a dialog, so an answer that is still armed is one too many."""
    native = a.ExpectDialog(action="expectDialog", value=intent.message, match="words" if intent.message else None)

    async def find(view: View) -> a.Action:
        messages, said = _messages(recorder), view.resolved(intent.message)
        if messages and (not said or any(matches(text, said, "words") for text in messages)):
            return native
        return await (_seen_in_page(view, intent) if isinstance(intent, SeeDialog) else _answer_in_page(view, intent))

    try:
        action = await ground(recorder, find)
    except Missing:
        await recorder.record(native, timeout_ms=presence.WAITED_MS)
        return
    if action is not native or is_last:
        recorder.withdraw_dialogs()
    await recorder.record(action)


async def _seen_in_page(view: View, intent: SeeDialog) -> a.Action:
    for kind in ("alert", "dialog"):
        for spot in await view.matches(Target(kind=kind), None, Purpose.ONE):
            if intent.message is None:
                return presence.visible(spot.target)
            if matches(spot.reading.text, view.resolved(intent.message), "words", alike=True):
                return a.ExpectContent(action="expectText", target=spot.target, value=intent.message, match="words")
    if view.late and intent.message:  # pages often show what they call an alert without giving it the role
        return presence.visible(await presence.sighting_of_text(view, intent.message, None))
    raise Missing("no dialog has opened")


async def _answer_in_page(view: View, intent: Answer) -> a.Action:
    dialogs = await view.matches(Target(kind="dialog"), None, Purpose.ONE)
    if not dialogs and not intent.accept and not intent.message and view.late:
        with contextlib.suppress(Declined):
            await find_box(view, the("alert"))
            return a.Click(action="click", target=(await closer(view, the("alert"))).target)
    if not dialogs:
        raise Missing("no dialog has opened")
    buttons = [Target(kind="button", name=name) for name in ANSWERS[intent.accept]] if len(dialogs) == 1 else []
    found = [spot for button in buttons for spot in await view.matches(button, dialogs[0].target, Purpose.ACT)]
    if len(found) != 1 or intent.value is not None or intent.message:
        view.recorder.withdraw_dialogs()
        raise Declined("the dialog is part of the page", 'Name its button: `I click "Delete" in the dialog`.')
    return a.Click(action="click", target=await hinted(view.recorder, found[0]))
