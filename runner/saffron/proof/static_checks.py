"""The checks that only read a recording. They need no browser, and load no Playwright."""

from collections.abc import Callable, Iterable

from saffron.proof import (
    acting_checks,
    behavior_change,
    choice_openers,
    clock,
    data_values,
    doubtful_pages,
    duplicate_wording,
    requirements,
    volatile_locators,
    weakened_checks,
)
from saffron.proof.candidate import Candidate
from saffron_schema.proposal import Note

CHECKS: tuple[Callable[[Candidate], Iterable[Note]], ...] = (
    behavior_change.notes,
    requirements.notes,
    weakened_checks.notes,
    acting_checks.notes,
    volatile_locators.notes,
    clock.notes,
    data_values.notes,
    choice_openers.notes,
    doubtful_pages.notes,
    duplicate_wording.notes,
)


def read_notes(candidate: Candidate) -> list[Note]:
    return [note for check in CHECKS for note in check(candidate) if note.step in candidate.new_steps]
