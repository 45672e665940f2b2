"""Browser dialogs. One opens during a step and is answered by the next, which is not yet written."""

from dataclasses import dataclass

from saffron.failure import NotSent
from saffron.language.model import Step
from saffron.record.builtin.steps.dialogs import is_about_dialog
from saffron.record.recorder import Recorder
from saffron.wording.parse import read


@dataclass(frozen=True)
class Unanswered:
    kind: str
    message: str
    answers: list[str]
    """Whole steps, with a token for any secret in the message."""

    def __str__(self) -> str:
        return f'The page opened a dialog: "{self.message}". The next step has to answer it.'


class Dialogs:
    def __init__(self) -> None:
        self.unanswered: Unanswered | None = None
        """It has been dismissed, so that the page can go on."""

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


def _answers(step: Step) -> bool:
    return any(map(is_about_dialog, (read(step) or ())[:1]))
