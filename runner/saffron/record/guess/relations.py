"""Checks that relate a value to a record or a caption, in whatever grammar: `"Milk" carries the "urgent" badge`.

A word that the page lacks is the user's own, and is let pass. One that names another place on the page rules it out.
"""

from collections.abc import Iterator

from saffron.language.wording import in_quotes
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE
from saffron.locators.matching import Match, says
from saffron.locators.proximity import (
    belongs_with,
    cell_of,
    has_own_relation,
    is_caption,
    record_of,
    says_word,
    worth_of_word,
)
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate, prominence
from saffron.record.guess.phrases import literal
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.loose.descriptions import CLAIMING, PLACES, Description
from saffron.wording.loose.likeness import terms_of_name
from saffron.wording.loose.reading import OPEN, SEE, Reading
from saffron_schema import roles

_NOTICES = ("banner", "message", "notice", "alert", "toast", "notification")
"""Any of these may be what the page calls another."""
_MOST = 40
_LONGEST_CAPTION = 3
"""In words."""


def seen_together(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """A place where the value stands with the step's other values and words."""
    subject = reading.subject
    said = [term for term in subject.terms if term not in VAGUE]
    if subject.name is None or not PLACES.isdisjoint(said):
        return
    others = [(part.name, page.showing(part.name)) for part in subject.scopes if part.name is not None]
    found, verb = list[Candidate](), terms_of_name(reading.verb)
    for node in page.showing(subject.name)[:_MOST]:
        near = ((one for one in nodes if one is not node and belongs_with(one, node)) for _, nodes in others)
        anchors = [next(each, None) for each in near]
        with_it = [node, *filter(None, anchors)]
        worth = {term: max(worth_of_word(page, term, one, strictly=True) for one in with_it) for term in said}
        unmet = [term for term in said if not worth[term]]
        if anchors:  # in a column, the step's verb may be the name of another
            is_placed = all(anchors) and not (
                (cell := cell_of(node)) and any(_may_be_another_column(page, cell, term, term in verb) for term in said)
            )
        else:
            is_placed = len(unmet) < len(said) and all(term in verb or _is_idle(page, term) for term in unmet)
            is_placed &= not any(_is_one_of_many(page, term, node) for term in said)
        is_placed &= not (anchors and set(verb) & set(unmet) and has_own_relation(page, subject.name))
        is_placed &= not any(_is_said_otherwise(page, term, subject) for term in unmet if term in verb)
        if is_placed and not any(term in CLAIMING or _names_a_place(page, term) for term in unmet):
            named = [(name, anchor) for (name, _), anchor in zip(others, anchors, strict=True) if anchor]
            score = 0.65 + 0.3 * sum(worth.values()) / (len(said) or 1) + prominence(node)
            found += _sighting(page, reading, node, named, [term for term in said if worth[term]], score)
    yield from sorted(found, key=lambda one: -one.score)[:1]  # the step is true of any of them


def _sighting(
    page: Ranking, reading: Reading, node: Node, named: list[tuple[str, Node]], said: list[str], score: float
) -> Iterator[Candidate]:
    """In the narrowest place that the step speaks of."""
    value = reading.subject.name or ""
    keys = [Description(name) for name, anchor in named if anchor.role != "columnheader" and not anchor.is_field]
    if node.is_field:
        holds = reading.intent if isinstance(reading.intent, i.Holds) else i.Holds(OPEN, value, "words")
        yield Candidate(Reading(holds), score, Match(node, score), "read")
        return
    cell = cell_of(node)
    is_column_said = any(anchor.role == "columnheader" for _, anchor in named)
    if cell and keys and (is_column_said or any(page.has_word(cell, term) for term in said)):
        phrase = f"the {literal(cell.names[-1])} column in the {in_quotes(keys[0].name or '')} row"
        yield Candidate(Reading(i.Holds(OPEN, value, "words")), score, phrase=phrase)
        return
    bearers = [anchor for _, anchor in named] or [
        one for term in said for one in page.called(term) if one.holds(node) or is_caption(one, node)
    ]
    boxes = (
        box
        for box in (node, *node.ancestors[:-1])
        if (not box.control or (named and box.control is box)) and box.role not in roles.CELLS
    )
    if term := next((one for one in bearers if one.tag == "dt" and not named), None):  # its list has other values too
        phrase = f"the {literal(term.text.rstrip(': '))}"
        yield Candidate(Reading(i.Holds(OPEN, value, "words")), score, phrase=phrase)
        return
    enough = all if named else any
    if box := next((one for one in boxes if enough(one.holds(bearer) for bearer in bearers)), None):
        box = next((part for part in record_of(node)[:1] if named and part.holds(box)), box)
        placed = Reading(SEE, keys[0] if keys else Description(words=tuple(said)))
        match = Match(box, score, own=frozenset(said))
        yield Candidate(placed, score, match, "scope", f"{in_quotes(value)} in ", saying=None if keys else value)


def _names_a_place(page: Ranking, term: str) -> bool:
    """A column, a field, a title or a region is called so, and the value is not in it."""
    if term in _NOTICES:
        return False
    places = (one for one in page.called(term) if one not in page.headings and not (one.control and not one.is_field))
    return any(
        one.is_field or one.role in roles.CELLS or one.section or (one.text and "text" not in one.flags)
        for one in places
    )


def _is_said_otherwise(page: Ranking, verb: str, subject: Description) -> bool:
    """The page has the verb as the caption of another value, or in a sentence of its own about these values."""
    values = [page.resolve(part.name) for part in (subject, *subject.all_scopes) if part.name]
    saying = (one for one in page.nodes if not one.control and one not in page.headings and says_word(one, verb))
    return any(len(one.text.split()) <= _LONGEST_CAPTION or any(says(one, value) for value in values) for one in saying)


def _is_one_of_many(page: Ranking, term: str, node: Node) -> bool:
    """Of several statuses, the step does not say which one it means."""
    bearers = page.called(term)
    own = [one for one in bearers if one.holds(node) and one.role not in roles.CELLS]
    return any(
        other.is_like(one) and other.text != one.text and not other.is_nested_with(one)
        for one in own
        for other in bearers
    )


def _is_idle(page: Ranking, term: str) -> bool:
    """It is a kind of element, or what the whole page is about."""
    return term in BY_NOUN or page.is_about(term)


def _may_be_another_column(page: Ranking, cell: Node, term: str, is_verb: bool) -> bool:
    columns = {tuple(one.names) for one in page.called(term) if one.role in roles.CELLS and one.names}
    return len(columns) > 1 or (is_verb and columns != {tuple(cell.names)})
