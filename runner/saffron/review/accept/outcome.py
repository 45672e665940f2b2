"""The result of `saffron accept`, and its messages."""

from dataclasses import dataclass, field

from saffron.errors import SaffronError
from saffron.review.diff.diff_text import note_text
from saffron.review.lines import Line, Style, lines
from saffron.review.pending import GUESSED_STEP, SUGGESTED_CHECK, SUGGESTED_HEAL, Pending
from saffron_schema.proposal import Proposal

_ASKED_FOR = (GUESSED_STEP, SUGGESTED_HEAL, SUGGESTED_CHECK)
"""These are held so that a person says yes, which accepting them by name does."""


class Refused(SaffronError):
    exit_code = 1


@dataclass(slots=True)
class Accepted:
    pending: Pending
    proposal: Proposal
    recording_file: str
    remarks: list[Line] = field(default_factory=list)
    """What else was done, or left undone: feature edits, and fixes for other recordings."""

    def remark(self, style: Style, text: str, indent: str = "  ") -> None:
        self.remarks += lines(style, text, indent)

    def lines(self) -> list[Line]:
        proposal = self.proposal
        warnings = [] if proposal.verified else [proof_doubt(proposal)]
        doubts = (note for note in proposal.notes if note.held and note.kind not in _ASKED_FOR)
        warnings += [f"it was held for {note_text(note)}" for note in doubts]
        return [
            *lines("good", f"{self.pending.name}  ->  {self.recording_file}", "accepted  "),
            *(line for warning in warnings for line in lines("warning", warning, "  warning: ")),
            *self.remarks,
        ]


@dataclass(frozen=True, slots=True)
class NotAccepted:
    """A proposal that stays where it is."""

    name: str
    file: str
    reasons: list[str]
    hint: str
    refused: bool
    """It cannot be accepted at all, where a skipped one only waits for a person."""

    def lines(self) -> list[Line]:
        label = "refused   " if self.refused else "skipped   "
        found = lines("error" if self.refused else "warning", f"{self.name}  ({self.file})", label)
        return [
            *found,
            *(line for why in self.reasons for line in lines("plain", why, "  ")),
            *lines("faint", self.hint, "  "),
        ]


@dataclass(frozen=True, slots=True)
class Acceptance:
    accepted: list[Accepted]
    left: list[NotAccepted]
    written: list[str]
    """Each file that was changed or deleted."""

    @property
    def refused(self) -> bool:
        return any(each.refused for each in self.left)

    @property
    def summary(self) -> str:
        refused = sum(each.refused for each in self.left)
        others = {"skipped": len(self.left) - refused, "refused": refused}
        counts = [f"{len(self.accepted)} accepted", *(f"{count} {word}" for word, count in others.items() if count)]
        return f"{', '.join(counts)}.{' Commit .saffron/cache/ with your feature files.' if self.accepted else ''}"

    def lines(self) -> list[Line]:
        every: list[Accepted | NotAccepted] = [*self.accepted, *self.left]
        return [line for each in every for line in each.lines()]


def proof_doubt(proposal: Proposal) -> str:
    if proposal.verified is None:
        return "not checked: no proof replay ran"
    return f"UNVERIFIED: {proposal.proof_error or 'its proof replay failed'}"
