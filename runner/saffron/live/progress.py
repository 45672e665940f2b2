"""How far a live page has come in a scenario's present text. Needs no browser, so the editor can ask too."""

import hashlib
from collections.abc import Sequence
from difflib import SequenceMatcher

from saffron.language.model import Scenario, Step


def signature(step: Step) -> str:
    """The same for two steps that do the same, wherever they stand."""
    meaning = (step.text, step.kind, step.table, step.doc_string, step.session)
    return hashlib.sha256(ascii(meaning).encode()).hexdigest()[:16]


def common_prefix(ran: Sequence[str], steps: Sequence[Step]) -> int:
    """How many of the first steps are the ones that ran."""
    differing = (index for index, (was, step) in enumerate(zip(ran, steps, strict=False)) if was != signature(step))
    return next(differing, min(len(ran), len(steps)))


def position_after_edits(before: Sequence[str], after: Sequence[str], position: int) -> int:
    """The place after the first `position` items of `before`, in `after`. What was added just there stays below it."""
    for _, since, to, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if since < position <= to:
            return min(end, start + position - since)
    return 0


def line_of(step: Step) -> int:
    """In the scenario's own file."""
    return (step.call or step.location).line


def steps_up_to(scenario: Scenario, line: int) -> int:
    """How many steps stand on that line or above it. The scenario's own line means all of them."""
    if line == scenario.line:
        return len(scenario.steps)
    return sum(step.background or line_of(step) <= line for step in scenario.steps)
