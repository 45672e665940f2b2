"""The result of `saffron accept`, and its messages."""

from dataclasses import dataclass, field

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.review.diff.diff_text import note_text
from saffron.review.lines import Line, lines
from saffron.review.pending import Pending
from saffron_schema.diff import EditPreview


class Refused(SaffronError):
    exit_code = 1


@dataclass(frozen=True, slots=True)
class Propagated:
    """Another scenario's recording that took a fix."""

    file: str
    scenario: str
    changes: list[str]


@dataclass(slots=True)
class Accepted:
    pending: Pending
    recording_file: str
    edits: list[EditPreview] | None = None
    """None unless feature edits were asked for."""
    synced: list[str] = field(default_factory=list)
    """Other recordings whose step text followed an edit."""
    reached: list[Propagated] | None = None
    """None unless propagation was asked for."""
    withheld: list[str] = field(default_factory=list)
    """Each fix that was not propagated, with the reason."""
    old_checks: list[str] = field(default_factory=list)
    """Each check that still names a control that the heal renamed. Propagation never changes a check."""

    def lines(self) -> list[Line]:
        found = [*lines("good", f"{self.pending.name}  ->  {self.recording_file}", "accepted  ")]
        for warning in self.warnings:
            found += lines("warning", warning, "  warning: ")
        proposed = self.pending.proposal.feature_edits if self.pending.proposal else []
        if self.edits is None and proposed:
            found += lines("faint", f"{counted(len(proposed), 'feature edit')} not applied (--with-feature-edit)", "  ")
        for edit in self.edits or ():
            where = f"{edit.file}:{edit.line}" if edit.file else f"step {edit.step + 1}"
            shared = f' in the StepSet "{edit.step_set}"' if edit.step_set else ""
            if edit.skipped:
                found += lines("warning", f"skipped the edit of {where}: {edit.skipped}", "  ")
            elif not edit.before:
                found += lines("plain", f"added to {edit.file}: {edit.after}", "  ")
            else:
                found += lines("plain", f"edited {where}{shared}: {edit.after}", "  ")
        found += [line for file in self.synced for line in lines("plain", f"kept {file} in step", "  ")]
        for other in self.reached or ():
            found += lines("plain", f"propagated to {other.scenario}  ({other.file})", "  ")
            found += [line for change in other.changes for line in lines("faint", change, "    ")]
        found += [line for reason in self.withheld for line in lines("warning", reason, "  not propagated: ")]
        found += [
            line for check in self.old_checks for line in lines("warning", check, "  still names the old control: ")
        ]
        if self.old_checks:
            found += lines("faint", "Checks are never changed for you. Write the new name in those steps.", "  ")
        if self.reached == [] and not self.withheld and not self.old_checks:
            found += lines("faint", "no other recording needs a fix from this one", "  ")
        return found

    @property
    def warnings(self) -> list[str]:
        proposal = self.pending.proposal
        if proposal is None:
            return []
        proof = [] if proposal.verified else [proof_doubt(proposal.verified, proposal.proof_error)]
        return [*proof, *(f"it was held for {note_text(note)}" for note in proposal.notes if note.held)]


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


def proof_doubt(verified: bool | None, error: str | None) -> str:
    if verified is None:
        return "not checked: no proof replay ran"
    return f"UNVERIFIED: {error or 'its proof replay failed'}"
