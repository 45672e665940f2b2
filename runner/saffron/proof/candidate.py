"""A recording on its way to becoming a proposal. Each check has a `notes` function that takes one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from saffron.baseline.rows import ByRow, with_baselines
from saffron.language.model import Row, Scenario
from saffron.printable import shortened
from saffron.project.project import Project
from saffron.review.diff.pairing import identity
from saffron.values.parameters import texts_of
from saffron.values.scope import Values
from saffron.values.tokens import TokenError, split
from saffron.wording.english.written_dates import WRITTEN_DATE, numbers
from saffron_schema.actions import Action
from saffron_schema.proposal import FeatureEdit, Mode, Note
from saffron_schema.recording import Recording

if TYPE_CHECKING:  # reading a recording loads no Playwright
    from saffron.replay.player import Stop

TOKEN_MARK = "\ufffc"


@dataclass(frozen=True)
class Candidate:
    project: Project
    scenario: Scenario
    row: Row | None
    """The Examples row that it was recorded on."""
    mode: Mode
    recording: Recording
    committed: Recording | None
    """What it would replace, valid or stale."""
    values: Values
    """Those of the execution that recorded it."""

    def with_baselines(self, baselines: ByRow) -> "Candidate":
        return replace(self, recording=with_baselines(self.recording, self.scenario, baselines))

    def hold(self, kind: str, step: int, message: str) -> Note:
        return self.scenario.note(step, kind, message, held=True)

    def advise(self, kind: str, step: int, message: str) -> Note:
        return self.scenario.note(step, kind, message, held=False)

    def healed_steps(self) -> Iterator[tuple[int, list[Action], list[Action]]]:
        """For a heal, each step that it changed, with its committed actions and its new ones."""
        if self.mode == "heal" and self.committed:
            for index, (old, new) in enumerate(zip(self.committed.steps, self.recording.steps, strict=True)):
                if [*map(identity, old.actions)] != [*map(identity, new.actions)]:
                    yield index, old.actions, new.actions

    @cached_property
    def new_steps(self) -> frozenset[int]:
        """The steps under review. What a heal left alone has been accepted before."""
        if self.mode == "heal":
            return frozenset(index for index, _, _ in self.healed_steps())
        return frozenset(range(len(self.recording.steps)))

    def resolved(self, text: str, step: int) -> str:
        """`text` as it read while recording, or as it is written when a token has no value."""
        try:
            return self.values.resolve(text, step)
        except TokenError:
            return text

    def spells_out(self, text: str) -> bool:
        """Whether the scenario has `text` in its own words, which makes it the writer's choice."""
        return text.casefold() in self._own_words

    def spells_out_date(self, written: str) -> bool:
        """In any format: the step may say 2027-01-05 where the calendar says January 5, 2027."""
        own = (numbers(found[0]) for found in WRITTEN_DATE.finditer(self._own_words))
        return self.spells_out(written) or any(numbers(written) <= each or each <= numbers(written) for each in own)

    def excerpt(self, text: str) -> str:
        """Masked before it is cut: half of a secret would not be recognised."""
        return shortened(self.project.masker().mask(text), 120)

    @cached_property
    def _own_words(self) -> str:
        return "\n".join(literal(text) for step in self.scenario.steps for text in texts_of(step)).casefold()


@dataclass(frozen=True)
class Verdict:
    verified: bool | None
    """None when no proof ran."""
    error: str | None = None
    stop: "Stop | None" = None
    """Where the proof replay failed."""
    notes: tuple[Note, ...] = ()
    edits: tuple[FeatureEdit, ...] = ()
    server_error: "Stop | None" = None
    """The 5xx answer that the failed proof met."""
    recording: Recording | None = None
    """The candidate, with the baselines on which its own run and the proofs agree."""


def literal(template: str) -> str:
    """What is the same in every execution: `template` with a mark in place of each token."""
    return "".join(part if isinstance(part, str) else TOKEN_MARK for part in split(template))
