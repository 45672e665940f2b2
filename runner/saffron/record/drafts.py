"""What a Recorder has so far. These are values: only the Recorder makes new ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from saffron.language.model import Step
from saffron_schema.actions import Action, Dialog
from saffron_schema.proposal import FeatureEdit, Note
from saffron_schema.recording import Kind, RecordedStep


@dataclass(frozen=True, slots=True)
class Draft:
    """What has been recorded for one step."""

    kind: Kind
    actions: tuple[Action, ...] = ()
    read_as: str | None = None

    def recorded(self, step: Step) -> RecordedStep:
        return RecordedStep(
            gherkin=step.text,
            read_as=self.read_as,
            keyword=step.keyword,
            kind=self.kind,
            table=[list(row) for row in step.table] if step.table is not None else None,
            doc_string=step.doc_string,
            from_step_set=step.from_step_set,
            session=step.session,
            actions=list(self.actions),
        )


@dataclass(frozen=True, slots=True)
class Armed:
    """What waits in one person's session for a dialog or a file chooser, each with the step that armed it."""

    dialogs: tuple[tuple[int, Dialog], ...] = ()
    upload: tuple[int, Path] | None = None


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a Recorder can go back to. The page and the app's data are no part of it."""

    step: int
    drafts: tuple[Draft, ...]
    notes: tuple[Note, ...]
    edits: tuple[FeatureEdit, ...]
    adaptations: tuple[str, ...]
    captured: Mapping[str, str]
    replies: int
    armed: Mapping[str | None, Armed]
    withdrawn: int
