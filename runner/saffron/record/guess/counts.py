"""What `3 boats` counts: the elements that the markup calls so, or the items of a list that is. Never by how many."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from saffron.language.wording import in_quotes
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE
from saffron.locators.main_list import main_list
from saffron.locators.matching import TIE, Match, leaders
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate, prominence, salience
from saffron.record.guess.phrases import literal, shared_marks
from saffron.values.tokens import quote
from saffron.wording import intents as i
from saffron.wording.loose.descriptions import ANYTHING, Description, nested
from saffron.wording.loose.likeness import RELATED, likeness, overlap, terms_of_identifier, terms_of_name
from saffron.wording.loose.reading import SEE, Reading
from saffron_schema import roles

_PARTS = ("row", "item", "card", "element")
_ONE_OF_MANY = (*_PARTS, "entry", "tile", "box", "block", "widget", "link")
_MOST = 6
_Counted = tuple[Candidate, int | None]
"""With how many it would count, where that is known."""


def count_candidates(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    subject = reading.subject
    scope = nested(subject.scopes) if subject.scopes else None
    regions = page.regions_like(scope) if scope else []
    scope = None if scope and not regions and page.is_whole_page(scope) else scope
    if subject.position is not None or (scope and not regions):
        return
    placed, things = replace(reading, subject=scope or subject), replace(subject, scopes=())
    places: list[Match | None] = [*leaders(regions)[:_MOST]] or [None]
    found = [one for region in places for one in _in(page, placed, things, region)]
    if found or scope:
        yield from _agreed(found)
    else:
        yield from _as_text(page, reading, subject) or _agreed(_in_main_list(page, placed, things))


def only_candidates(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """`only "Milk" is listed` counts the records that are like the one with that name."""
    records = [one.node for one in leaders(page.regions(reading.subject)) if "margin" not in one.node.flags]
    for record in records if len(records) == 1 else ():
        whole = next((one for one in record.ancestors[:3] if record in one.items), None)
        if whole:
            yield _items_of(whole, replace(reading, subject=ANYTHING), 1)[0]
        else:
            yield from (Candidate(reading, phrase=_in_the_plural(phrase)) for _, phrase in shared_marks(record)[:1])


def lists_of_that_length(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """To offer, where nothing is called as the step says. The largest comes first."""
    lists = (one for one in page.nodes if len(one.items) == getattr(reading.intent, "count", None) and one.items)
    for whole in sorted(lists, key=lambda one: -len(one.descendants))[:2]:
        yield replace(_items_of(whole, replace(reading, subject=ANYTHING), 0)[0], is_doubtful=True)


def _in(page: Ranking, reading: Reading, things: Description, region: Match | None) -> list[_Counted]:
    nodes = [node for node in page.nodes if region is None or region.holds(node)]
    weight, within, kind = salience(region.node) if region else 0, " in " if region else "", things.kind
    is_plain = kind and not things.words and kind.name not in _PARTS and any(one.role in kind.roles for one in nodes)
    if things.name is not None or is_plain:
        name = in_quotes(things.name) if things.name else ""
        counted = Candidate(reading, 1 + weight, region, "scope", f"{name} {things.noun}".strip() + within)
        return [(counted, None)] if region and not things.words else []
    found: list[_Counted] = []
    for mark, members in _marked(page, things, nodes).items():
        score = members[0].score + prominence(members[0].node) + weight
        found.append((Candidate(reading, score, region, "scope", mark + within), len(members)))
    for holder in page.regions(things) if things.words or things.noun.endswith("results") else ():
        if holder.is_head and (region is None or region.holds(holder.node)) and len(lists := holder.lists) == 1:
            found.append(_items_of(lists[0], reading, holder.score - TIE + weight))
    # `the basket should have 3 boats`, where nothing in it is called a boat.
    lists = region.lists if region and not found and len(things.words) + bool(things.noun) == 1 else []
    if len(lists) == 1 and not _tells_items_apart(things, lists[0]):
        found.append(_items_of(lists[0], reading, 0.6 + weight))
    return found


def _in_main_list(page: Ranking, reading: Reading, things: Description) -> list[_Counted]:
    """`3 issues` on a page that is about issues are the rows of its table."""
    lists = main_list(page, things, loosely=True) if things.name is None else []
    return [_items_of(one.node, reading, 0.6) for one in lists if not _tells_items_apart(things, one.node)]


def _items_of(whole: Node, reading: Reading, score: float) -> _Counted:
    if whole.is_anonymous:  # each item may still have a button of the same name
        buttons = [[one.name for one in item.controls if one.role == "button" and one.names] for item in whole.items]
        for name in next(iter(buttons), []):
            if all(each.count(name) == 1 for each in buttons):
                return Candidate(reading, score + salience(whole), phrase=f"{literal(name)} buttons"), len(buttons)
    parts = "rows" if whole.role in roles.TABLES else "items"
    return Candidate(reading, score + salience(whole), Match(whole, 1), "scope", f"{parts} in "), len(whole.items)


def _tells_items_apart(things: Description, whole: Node) -> bool:
    """Where only some rows say "failure", `3 failures` are not its three rows."""
    return len({overlap(things.terms, terms_of_name(item.text), RELATED) for item in whole.items}) > 1


def _marked(page: Ranking, subject: Description, nodes: list[Node]) -> dict[str, list[Match]]:
    """By the words that count them, the sets of elements whose class or test id ends in the step's noun."""
    said = terms_of_name(" ".join(subject.all_words))
    telling = [term for term in said if term not in VAGUE] or list(said)
    sets = defaultdict(list)
    for match in page.matches(subject, nodes):
        for identifier, phrase in shared_marks(match.node):
            terms = terms_of_identifier(identifier)
            own = terms[:-1] if terms[-1:] != (telling[-1],) and terms[-1:] and terms[-1] in _ONE_OF_MANY else terms
            is_one = own and not identifier.endswith("s") and likeness(telling[-1], own[-1]) >= RELATED
            # `2 open issues` are those that are marked so, or all that are in a place called so.
            if is_one and all(term not in match.own or any(likeness(term, one) for one in terms) for term in telling):
                sets[_in_the_plural(phrase)].append(match)
    return {phrase: members for phrase, members in sets.items() if all(map(_is_countable, members))}


def _is_countable(match: Match) -> bool:
    is_an_icon = not match.node.text and (match.node.tag == "svg" or match.node.control)
    return not match.missing and not is_an_icon


def _in_the_plural(phrase: str) -> str:
    noun = "element with" if phrase.startswith("the element") else "element"
    before, _, after = phrase.removeprefix("the ").rpartition(noun)
    return f"{before}{noun.replace('element', 'elements')}{after}"


def _agreed(found: list[_Counted]) -> list[Candidate]:
    """Two ways to count that give the same number are no rivals."""
    kept: dict[int, Candidate] = {}
    for at, (candidate, length) in enumerate(sorted(found, key=lambda pair: -pair[0].score), 1):
        kept.setdefault(-at if length is None else length, candidate)
    return list(kept.values())[:_MOST]


def _as_text(page: Ranking, reading: Reading, subject: Description) -> list[Candidate]:
    """`I should see 3 items left`, on a page that says so of some number."""
    intent, said = reading.intent, " ".join(subject.all_words)
    if not isinstance(intent, i.Count) or intent.bound or subject.name is not None or not said:
        return []
    pattern = re.compile(rf"\b\d+ {re.escape(said.removesuffix('s'))}", re.IGNORECASE)
    if not any(pattern.search(node.text) for node in page.nodes):
        return []
    phrase = in_quotes(f"{intent.count} {quote(said)}")
    return [Candidate(replace(reading, intent=SEE), phrase=phrase)]
