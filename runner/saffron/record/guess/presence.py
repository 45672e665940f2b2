"""Where a text or a thing is to be seen, or is not to be. An absence takes the widest reading of its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from saffron.language.wording import in_quotes
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE
from saffron.locators.matching import TIE, Match, leaders, says
from saffron.locators.proximity import has_own_relation
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate, salience
from saffron.record.guess.phrases import literal, position_word, shared_marks
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.terms import words
from saffron.wording.english.vocabulary import NEGATIONS
from saffron.wording.loose.descriptions import PLACES, Description, nested
from saffron.wording.loose.likeness import SYNONYM, likeness, overlap, terms_of_identifier, terms_of_name
from saffron.wording.loose.reading import OPEN, Reading
from saffron_schema import roles

_MOST = 12
_PLAUSIBLE = 0.2
"""An absence must hold in every region that is within this of the best."""
_BADGES = frozenset({"status", "state", "badge"})
_WORDY = ("text", "message", "element")


def presence_candidates(page: Ranking, reading: Reading, *, present: bool) -> Iterator[Candidate]:
    subject = reading.subject
    if subject.name is not None and (held := next(iter(subject.scopes), None)) and held.is_attribute and held.name:
        subject = held.inside([replace(subject, scopes=subject.scopes[1:])])  # `"Milk" with the tag "urgent"`
        reading = replace(reading, subject=subject)
    if subject.name is None:
        yield from _unnamed(page, reading, subject, present)
    elif reading.needs == "kind":
        if any(node.text.casefold() == page.resolve(subject.name).casefold() for node in page.nodes):
            yield from _thing(page, reading, subject, present)
    elif subject.words or subject.position is not None or (subject.kind and subject.kind.container):
        yield from _thing(page, reading, subject, present)
    else:
        yield from _text(page, reading, subject, present)


def state_candidates(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """`"Milk" should be done`: its record says just that, has a class that does, or has a box that is ticked."""
    state, (thing,) = reading.subject.terms, reading.subject.scopes

    def is_it(found: Sequence[str]) -> bool:
        return len(found) == len(state) and all(likeness(*pair) >= SYNONYM for pair in zip(state, found, strict=True))

    records = leaders(page.regions(thing)) if thing.is_specific else []
    if len(records) > 1 or (not records and thing.is_specific):
        return
    record, placed = next(iter(records), None), replace(reading, subject=thing)
    for node in (one for one in page.nodes if record is None or record.holds(one)):
        if "text" in node.flags and not node.control and is_it(terms_of_name(node.text)):
            text = literal(node.text)
            if record:
                yield Candidate(placed, 1, record, "scope", f"{text} in ")
            elif not any(one.is_list for one in node.ancestors[:4]):  # or else it is another record's
                marks = (phrase for name, phrase in shared_marks(node) if _BADGES & set(terms_of_identifier(name)))
                yield from (Candidate(reading, phrase=f"{text} in {mark}") for mark in islice(marks, 1))
        elif record and record.node.holds(node) and thing.name and says(node, page.resolve(thing.name)):
            for name in node.attributes.get("class", "").split():
                if is_it(terms_of_identifier(name.removeprefix("is-"))) and re.fullmatch(r"[\w-]+", name):
                    yield Candidate(reading, 0.9, phrase=f'the ".{name}" element containing {in_quotes(thing.name)}')
        elif record and node.role == "checkbox" and overlap(["done"], state, SYNONYM):
            box = Description(noun="checkbox").inside([thing])
            yield Candidate(Reading(i.InState(OPEN, "checked"), box), 0.8, Match(node, 1), "tick")


def _text(page: Ranking, reading: Reading, subject: Description, present: bool) -> Iterator[Candidate]:
    """`"Saw" in the toolbox`, or `the "Saw" link in the toolbox`."""
    name, kind = subject.name or "", subject.kind
    thing = in_quotes(name) if kind is None or kind.name in _WORDY else f"the {in_quotes(name)} {subject.noun}"
    if subject.scopes:
        yield from in_region(page, reading, nested(subject.scopes), name, present=present, thing=thing)
    else:
        yield Candidate(reading, phrase=thing)


def _thing(page: Ranking, reading: Reading, subject: Description, present: bool) -> Iterator[Candidate]:
    """`the "Saw" tool` is a tool that says "Saw". Where the page calls nothing a tool, it is the text alone."""
    name, things = subject.name or "", replace(subject, name=None)
    said = page.resolve(name)
    heads = [one for one in page.regions_like(things) if one.is_head]
    holders = [one for one in heads if one.says(said) and not _holds_several(one, heads)]
    if present and holders:
        best = min(holders, key=lambda one: len(one.node.descendants))
        if best.node.role in roles.CELLS and best.node.names:
            yield Candidate(Reading(i.Holds(OPEN, name, "words"), things), 1, best, "read")
            return
        saying = name if subject.position is None and not subject.scopes else None
        yield Candidate(replace(reading, subject=things), 1, best, "scope", f"{in_quotes(name)} in ", saying=saying)
        return
    is_vague = VAGUE.issuperset(words(" ".join(subject.all_words)))
    is_marked = any(one.is_head and not one.node.control for one in page.regions_like(replace(things, scopes=())))
    is_gone = not present and not page.shows(name)
    # `"Milk" is tagged "urgent"` says no more than that its record shows the word, unless it is in another column.
    is_attribute = len(subject.words) == 1 and subject.is_name_last and any(one.name for one in subject.scopes[:1])
    is_attribute &= not any(node.role in roles.CELLS and node.names and says(node, said) for node in page.nodes)
    is_noun = subject.is_name_with_noun or (is_attribute and not has_own_relation(page, name))
    if is_noun and (is_vague or is_gone or not (is_marked or reading.needs == "kind")):
        yield from _text(page, reading, replace(subject, words=(), noun=""), present)
    elif present:
        yield Candidate(reading, phrase=in_quotes(name), is_doubtful=True)
    else:
        yield from in_region(page, reading, things, name, present=False)


def _holds_several(box: Match, things: list[Match]) -> bool:
    """The page about projects is no project."""
    inner = sorted((one.node for one in things if box.holds(one.node)), key=lambda one: (len(one.ancestors), one.index))
    return any(one.parent is other.parent and one is not other and one.is_like(other) for one, other in pairwise(inner))


def in_region(
    page: Ranking,
    reading: Reading,
    scope: Description,
    value: str,
    *,
    present: bool,
    thing: str | None = None,
    for_field: Reading | None = None,
) -> Iterator[Candidate]:
    """`thing` names what says `value`, if that is more than a text. A field has a value where a region has text."""
    regions, said, text = page.regions_like(scope), page.resolve(value), in_quotes(value)
    thing = thing or text
    yield Candidate(reading, 0.3, phrase=thing, is_doubtful=True)
    if thing == text and (cell := _cell_phrase(scope)):
        yield Candidate(Reading(i.Holds(OPEN, value, "words", not present), scope), phrase=cell)
        return
    if not regions:
        if page.is_whole_page(scope):
            yield Candidate(reading, 0.7, phrase=thing)
        elif not present and not page.shows(value):  # wherever that place is, it is not there
            yield Candidate(reading, 0.6, phrase=thing)
        return
    tied = leaders(regions)
    if not present and any(one.holds(title) for one in tied for title in page.headings):
        yield Candidate(reading, 1.2, phrase=thing)  # the main heading is that of the whole page
        return
    if present:  # "in the table" is true of either of two tables
        chosen = sorted((one for one in tied if one.says(said)), key=lambda one: -salience(one.node))[:1] or tied
    else:
        cells = page.matches(scope, [node for node in page.nodes if node.role in roles.CELLS and says(node, said)])
        if any(not cell.missing for cell in cells):
            return  # it stands in a column of that name
        chosen = [one for one in _plausible(regions) if one.says(said)][:1] or tied
        if len(tied) > 1 and not page.shows(value):  # then it is absent from all of them
            best = max(one.score + salience(one.node) for one in regions)
            yield Candidate(reading, best + 2 * TIE, phrase=thing)
    saying = value if present and len(tied) > 1 and thing == text and scope.name is None and not scope.scopes else None
    for region in [*chosen, *(one for one in regions if one not in chosen)][:_MOST]:
        score, is_other = region.score + salience(region.node), region not in chosen or not _is_the_place(region, scope)
        # `Results for "kayak"` does not show that a kayak was found.
        is_in_its_title = any(said.casefold() in title.casefold() for title in region.node.titles)
        is_other |= present and is_in_its_title and not region.is_head
        if for_field and (region.node.is_field or scope.kind is BY_NAME["heading"]):
            yield Candidate(for_field, score, region, "read", is_doubtful=is_other)
        elif region.node.is_anonymous and region.node.items and not region.parts and thing == text:
            is_said = region.says(said) if present else page.shows(value)
            phrase = f"the {text} item" if present or is_said else text
            yield Candidate(reading, score, phrase=phrase, is_doubtful=is_other or (present and not is_said))
        else:
            placed, is_there = replace(reading, subject=scope), not present or region.says(said)
            yield Candidate(placed, score, region, "scope", f"{thing} in ", is_other, saying, is_there)


def _cell_phrase(scope: Description) -> str | None:
    """For a column, and a row that its name or its position alone singles out."""
    places = sorted((scope, *scope.scopes), key=lambda one: one.kind is not BY_NAME["column"])
    column, row = places[0], places[-1]
    header = in_quotes(column.name) if column.name else column.words and literal(" ".join(column.words))
    if len(places) != 2 or column.kind is not BY_NAME["column"] or not header or row.kind not in (None, BY_NAME["row"]):
        return None
    if row.name is not None and (row.is_name_with_noun or not row.words):
        return f"the {header} column in the {in_quotes(row.name)} row"
    if row.name is None and row.position is not None and not row.words:
        return f"the {header} column in the {position_word(row.position)} row"
    return None


def _is_the_place(region: Match, scope: Description) -> bool:
    """The "results header" is not the results, and the "Customer e-mail" field is not the customers."""
    is_given = scope.name is not None or (bool(scope.words) and PLACES.issuperset(scope.words))
    return is_given or region.is_head or (not region.node.is_field and bool(region.node.titles or region.lists))


def _plausible(regions: list[Match]) -> list[Match]:
    """All that the words may mean, but for what only surrounds the best of them."""
    best = leaders(regions)
    near = [one for one in regions if one.score > regions[0].score - _PLAUSIBLE]
    surrounding = [one for one in regions if one not in best and any(one.holds(each.node) for each in best)]
    return [one for one in regions if one.is_head or (one in near and one not in surrounding)]


def _unnamed(page: Ranking, reading: Reading, subject: Description, present: bool) -> Iterator[Candidate]:
    """`the login form`. For an absence, the page must show which one is meant, if only as a hidden one."""
    is_control = subject.kind is not None and not subject.kind.container and subject.kind.name not in _WORDY
    found = page.placed(subject, page.nodes) if is_control else page.regions_like(subject)
    found = [one for one in found if not one.missing and not one.lost and NEGATIONS.isdisjoint(one.extra)]
    found = [one for one in found if is_control or (one.is_head and not one.node.control and _has_content(one.node))]
    if not present and not found and not subject.scopes:
        found = [one for one in page.matches(subject, page.hidden) if one.is_head and not one.missing]
    for match in leaders(found)[: 1 if present else _MOST]:
        yield Candidate(reading, match.score, match, "state")


def _has_content(node: Node) -> bool:
    return any(one.text or one.is_field or one.tag in ("img", "svg", "canvas") for one in (node, *node.descendants))
