"""Browser dialogs. One opens during a step and is answered by the next, which is not yet written."""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from playwright.async_api import Dialog
from playwright.async_api import Error as PlaywrightError

from saffron.failure import NotSent
from saffron.language.model import Step
from saffron.record.builtin.steps.dialogs import is_about_dialog
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.values.tokens import quote
from saffron.wording.english import writing
from saffron.wording.parse import read


@dataclass(frozen=True)
class Unanswered:
    kind: str
    message: str

    @property
    def answers(self) -> list[str]:
        return writing.dialog_answers(self.kind, quote(self.message))

    def __str__(self) -> str:
        return f'The page opened a dialog: "{self.message}". The next step has to answer it.'


@dataclass(frozen=True)
class Question:
    """A browser's dialog, put to the person. The answer is None for Cancel."""

    kind: str
    message: str
    default: str


class Dialogs:
    def __init__(self) -> None:
        self.unanswered: Unanswered | None = None
        """It has been dismissed, so that the page can go on."""
        self.by_hand: Callable[[Dialog], Awaitable[None]] | None = None
        """Answers those that a person's own click opens."""

    def listen(self, execution: Execution) -> None:
        for session in execution.sessions.values():
            session.on_unarmed_dialog = self._opened

    async def _opened(self, dialog: Dialog) -> None:
        with contextlib.suppress(PlaywrightError):  # its page may be gone
            if self.by_hand:
                await self.by_hand(dialog)
            else:
                self.unanswered = Unanswered(dialog.type, dialog.message)
                await dialog.dismiss()

    def opens_again(self, step: Step) -> bool:
        """Whether the step before has to be done again, with this one's answer ready. Dismissing only called it off."""
        return bool(self.unanswered and self.unanswered.kind != "alert" and _answers(step))

    def hand_over(self, recorder: Recorder, *, is_again: bool) -> bool:
        """Let the current step see the alert that it speaks of. Returns whether there was one."""
        dialog = self.unanswered
        if dialog and not is_again and not _answers(recorder.step):
            raise NotSent(f'the step before this one opened a dialog, which needs an answer first: "{dialog.message}"')
        self.unanswered = None
        if dialog and not is_again:
            recorder.execution.session.dialog_messages.append((recorder.index, dialog.message))
        return bool(dialog and not is_again)


async def answer_dialog(dialog: Dialog, ask: Callable[[Question], Awaitable[str | None]]) -> str:
    """Returns the step that gives the same answer."""
    answer = await ask(Question(dialog.type, dialog.message, dialog.default_value))
    await (dialog.dismiss() if answer is None else dialog.accept(answer))
    return writing.dialog_answer(dialog.type, answer and quote(answer))


def _answers(step: Step) -> bool:
    return any(map(is_about_dialog, (read(step) or ())[:1]))
