"""The last resort, which knows no grammar: the element around which the step's words and values are found.

A word that the page lacks is the user's own, and is let pass. One that names another place on the page rules it out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from saffron.language.wording import in_quotes
from saffron.locators.context import belongs_with, cell_of, has_own_relation, is_caption, record_of, showing
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE, fit_of_kind
from saffron.locators.matching import Match, says
from saffron.locators.ranking import Ranking
from saffron.record.guess.actions import suits, use_of
from saffron.record.guess.candidate import Candidate, prominence
from saffron.record.guess.forms import is_search_box
from saffron.values.tokens import quote
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.english.terms import VERBS
from saffron.wording.english.vocabulary import NEGATIONS, QUALIFIERS, VALUES
from saffron.wording.loose.descriptions import IDLE_WORDS, PLACES, Description
from saffron.wording.loose.likeness import MISSPELT, likeness, terms_of_name
from saffron.wording.loose.reading import OPEN, Reading
from saffron_schema import roles

_OWN, _CAPTION, _AROUND, _BESIDE = 1, 0.8, 0.6, 0.5
"""What a word is worth, by where it is found."""
_COMING_AND_GOING = ("dialog", "modal", "popup", "menu", "dropdown", "row", "card", "suggestion")
_UNMISTAKABLE = ("link", "field", "tab")
_CLAIMING = QUALIFIERS | VALUES | NEGATIONS | {"bold", "italic", "red", "green", "highlight", "highlighted", "crossed"}
_NOTICES = ("banner", "message", "notice", "alert", "toast", "notification")
"""Any of these may be what the page calls another."""
_MOST = 40
_LONGEST_CAPTION = 3
"""In words."""


def acted_on(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    subject, use = reading.subject, use_of(reading.intent)
    parts = [subject, *subject.all_scopes] if subject else []
    if subject is None or any(part.position is not None for part in parts) or subject.is_outside_its_scope:
        return
    if any(part.side and part.name is None for part in parts):
        return
    name = terms_of_name(page.resolve(subject.name)) if subject.name else ()
    if subject.name and not name:
        return  # a sign, such as "…"
    said = [
        term for term in _terms(parts) if term not in VAGUE and term not in _terms([Description(noun=subject.noun)])
    ]
    usable = [one for one in page.nodes if (one.control is one or "pointer" in one.flags) and suits(one, use, reading)]
    found = page.matches(Description(subject.name, tuple(said)), usable)
    if use in ("enter", "choose"):  # a field may be called only by the title above it
        found = found or [Match(one, 0) for one in usable]
    for match in found[:_MOST]:
        node = match.node
        anchors = [_worth_of_value(page, part.name, node) for part in parts[1:] if part.name is not None]
        worth = {term: _worth(page, term, node) for term in said}
        # The page need not mark its "toolbar" as one.
        missing = {
            term for term in said if not worth[term] and (term not in BY_NOUN or term in _COMING_AND_GOING)
        } - IDLE_WORDS
        is_named = bool(match.own - VAGUE) or (node.is_field and max(worth.values(), default=0) >= _AROUND)
        is_named &= match.own.issuperset((*name, *said[:1]) if reading.needs == "name" else name)
        is_of_its_kind = subject.kind is None or subject.kind.name not in _UNMISTAKABLE or fit_of_kind(subject, node)
        lacks_too_much = 2 * len(missing) > len(said) + len(name) + len(anchors)
        lacks_too_much |= not missing.isdisjoint(_CLAIMING.union(_COMING_AND_GOING))
        is_other = lacks_too_much or _is_for_something_else(match, reading, missing)
        if is_named and is_of_its_kind and all(anchors) and not is_other:
            worths = [*worth.values(), *anchors, *[_OWN] * len(name)]
            score = 0.4 + 0.45 * sum(worths) / len(worths) + 0.15 * (not match.extra) + 0.1 * fit_of_kind(subject, node)
            yield Candidate(reading, score + prominence(node) + reading.weight / 2, match, use)


def _is_for_something_else(match: Match, reading: Reading, missing: set[str]) -> bool:
    """Its own name says so. `missing` are the step's words that nothing around it bears out."""
    node, extra = match.node, set(match.extra)
    is_another_deed = bool(missing and extra and (missing | match.own) & VERBS)
    is_the_opposite = bool(extra & NEGATIONS and match.own & VERBS)
    is_renamed = match.is_paraphrase and bool(node.text or node.names)
    is_no_entry = reading.needs == "entry" and is_search_box(node)
    return is_another_deed or is_the_opposite or is_renamed or is_no_entry or bool(extra & QUALIFIERS)


def seen_together(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """`"Milk" carries the "urgent" badge`: a place where the value stands with the step's other values and words."""
    subject = reading.subject
    if subject is None or subject.name is None:
        return
    said = [term for term in terms_of_name(" ".join(subject.words)) if term not in VAGUE and subject.words]
    if not PLACES.isdisjoint(said):
        return
    others = [(part.name, showing(page, part.name)) for part in subject.scopes if part.name is not None]
    found, verb = list[Candidate](), terms_of_name(reading.goal) if reading.goal else ()
    for node in showing(page, subject.name)[:_MOST]:
        anchors = [
            next((one for one in nodes if one is not node and belongs_with(one, node)), None) for _, nodes in others
        ]
        with_it = [node, *filter(None, anchors)]
        worth = {term: max(_worth(page, term, one, beside=False) for one in with_it) for term in said}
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
        if is_placed and not any(term in _CLAIMING or _names_a_place(page, term) for term in unmet):
            named = [(name, anchor) for (name, _), anchor in zip(others, anchors, strict=True) if anchor]
            score = 0.65 + 0.3 * sum(worth.values()) / (len(said) or 1) + prominence(node)
            found += _sighting(page, reading, node, named, [term for term in said if worth[term]], score)
    yield from sorted(found, key=lambda one: -one.score)[:1]  # the step is true of any of them


def _sighting(
    page: Ranking, reading: Reading, node: Node, named: list[tuple[str, Node]], said: list[str], score: float
) -> Iterator[Candidate]:
    """In the narrowest place that the step speaks of."""
    value = reading.subject.name or "" if reading.subject else ""
    keys = [Description(name) for name, anchor in named if anchor.role != "columnheader" and not anchor.is_field]
    if node.is_field:
        holds = reading.intent if isinstance(reading.intent, i.Holds) else i.Holds(OPEN, value, "words")
        yield Candidate(Reading(holds, Description()), score, Match(node, score), "read")
        return
    cell = cell_of(node)
    is_column_said = any(anchor.role == "columnheader" for _, anchor in named)
    if cell and keys and (is_column_said or any(page.own_worth(cell, term) > MISSPELT for term in said)):
        phrase = f"the {in_quotes(quote(cell.names[-1]))} column in the {in_quotes(keys[0].name or '')} row"
        yield Candidate(Reading(i.Holds(OPEN, value, "words"), Description()), score, phrase=phrase)
        return
    bearers = [anchor for _, anchor in named] or [
        one for term in said for one in _bearers(page, term) if one.holds(node) or is_caption(one, node)
    ]
    boxes = (
        box
        for box in (node, *node.ancestors[:-1])
        if (not box.control or (named and box.control is box)) and box.role not in roles.CELLS
    )
    if term := next((one for one in bearers if one.tag == "dt" and not named), None):  # its list has other values too
        phrase = f"the {in_quotes(quote(term.text.rstrip(': ')))}"
        yield Candidate(Reading(i.Holds(OPEN, value, "words"), Description()), score, phrase=phrase)
        return
    enough = all if named else any
    if box := next((one for one in boxes if enough(one.holds(bearer) for bearer in bearers)), None):
        box = next((part for part in record_of(node)[:1] if named and part.holds(box)), box)
        placed = Reading(i.See(OPEN), keys[0] if keys else Description(words=tuple(said)))
        match = Match(box, score, own=frozenset(said))
        yield Candidate(placed, score, match, "scope", f"{in_quotes(value)} in ", saying=None if keys else value)


def _terms(parts: Sequence[Description]) -> list[str]:
    said = (" ".join((*part.words, part.noun)).strip() for part in parts)
    return list(dict.fromkeys(term for words in said if words for term in terms_of_name(words)))


@lru_cache(maxsize=16)
def _bearers(page: Ranking, term: str) -> list[Node]:
    kind = Description(noun=term)
    return [one for one in page.nodes if page.own_worth(one, term) > MISSPELT or fit_of_kind(kind, one) == 1]


def _worth(page: Ranking, term: str, node: Node, *, beside: bool = True) -> float:
    def worth(bearer: Node) -> float:
        if not beside and bearer.holds(node) and _says(bearer, term):
            return 0  # a sentence may say it of something else
        if bearer is node or (bearer.holds(node) and bearer.text == node.text):
            return _OWN
        if bearer.holds(node):
            return _AROUND * (beside or (bearer.role != "main" and 2 * len(bearer.descendants) < len(page.nodes)))
        if not _says(bearer, term) or (bearer in page.headings and not beside):
            return 0
        return _CAPTION if is_caption(bearer, node) else _BESIDE * (beside and belongs_with(bearer, node))

    return max(map(worth, _bearers(page, term)), default=0)


def _says(node: Node, term: str) -> bool:
    return "text" in node.flags and any(likeness(term, one) > MISSPELT for one in terms_of_name(node.text))


def _worth_of_value(page: Ranking, value: str, node: Node) -> float:
    near = [one for one in showing(page, value) if belongs_with(one, node)]
    return _OWN if any(is_caption(one, node) for one in near) else _AROUND * bool(near)


def _names_a_place(page: Ranking, term: str) -> bool:
    """A column, a field, a title or a region is called so, and the value is not in it."""
    if term in _NOTICES:
        return False
    places = (
        one for one in _bearers(page, term) if one not in page.headings and not (one.control and not one.is_field)
    )
    return any(
        one.is_field or one.role in roles.CELLS or one.section or (one.text and "text" not in one.flags)
        for one in places
    )


def _is_said_otherwise(page: Ranking, verb: str, subject: Description) -> bool:
    """The page has the verb as the caption of another value, or in a sentence of its own about these values."""
    values = [page.resolve(part.name) for part in (subject, *subject.all_scopes) if part.name]
    saying = (one for one in page.nodes if not one.control and one not in page.headings and _says(one, verb))
    return any(len(one.text.split()) <= _LONGEST_CAPTION or any(says(one, value) for value in values) for one in saying)


def _is_one_of_many(page: Ranking, term: str, node: Node) -> bool:
    """Of several statuses, the step does not say which one it means."""
    bearers = _bearers(page, term)
    own = [one for one in bearers if one.holds(node) and one.role not in roles.CELLS]
    return any(
        other.is_like(one) and other.text != one.text and not other.is_nested_with(one)
        for one in own
        for other in bearers
    )


def _is_idle(page: Ranking, term: str) -> bool:
    """It is a kind of element, or what the whole page is about."""
    return term in BY_NOUN or any(page.own_worth(one, term) > MISSPELT for one in page.headings)


def _may_be_another_column(page: Ranking, cell: Node, term: str, is_verb: bool) -> bool:
    columns = {tuple(one.names) for one in _bearers(page, term) if one.role in roles.CELLS and one.names}
    return len(columns) > 1 or (is_verb and columns != {tuple(cell.names)})
