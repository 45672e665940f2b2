"""The plain words for an element that a guess has chosen. The built-in recorder must find that very element by them."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from itertools import islice

from saffron.failure import Failure
from saffron.language.wording import in_quotes
from saffron.locators.evidence import Node
from saffron.locators.generator import generate
from saffron.locators.matching import Match, says
from saffron.locators.proximity import are_apart
from saffron.locators.query import Purpose
from saffron.locators.ranking import Ranking
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_all
from saffron.record.builtin.elements.targets import Use
from saffron.record.builtin.elements.view import View
from saffron.record.guess.candidate import Candidate
from saffron.values.tokens import quote
from saffron.wording.english import elements
from saffron.wording.english.cues import AGE
from saffron.wording.english.phrases import ordinal, phrase_for
from saffron.wording.intents import Element, See, WaitFor, is_check
from saffron.wording.loose.descriptions import PLACES, Description
from saffron.wording.loose.likeness import RELATED, overlap, terms_of_identifier, terms_of_name
from saffron.wording.loose.reading import Reading
from saffron.wording.words import split
from saffron_schema import roles

_MOST_MARKS = 5
_MOST_SCOPES = 3
_LONGEST_NAME = 60


def literal(text: str) -> str:
    """A text of the page as a step quotes it."""
    return in_quotes(quote(text))


def position_word(position: int) -> str:
    return "last" if position == -1 else ordinal(position)


def element_for(phrase: str, *, plural: bool = False) -> Element | None:
    words = split(phrase)
    return (elements.several if plural else elements.element)(words) if words else None


async def phrase_of(view: View, page: Ranking, candidate: Candidate) -> str | None:
    """None when no plain words single its element out."""
    match = candidate.match
    if match is None:
        return candidate.phrase
    if "hidden" in match.node.flags:
        return next(iter(_marks(match)[0]), None)
    subject = candidate.reading.subject
    # A check goes on naming its record, even while the page has no other.
    kept = [one.name for one in subject.scopes if one.name] if is_check(candidate.reading.intent) else []
    if candidate.saying and not match.parts and not kept and (telling := _marks(match, shared=True)[0]):
        return f"{telling[0]} containing {in_quotes(candidate.saying)}"  # it holds whichever of them says it
    async for said in _phrases(view, page, candidate, match):
        phrase = said
        for name, value in view.recorder.values.unique.items():
            phrase = phrase.replace(value, f"{{unique:{name}}}")
        is_steady = view.recorder.masker.mask(phrase) == phrase and not AGE.search(phrase)
        is_whole = all(name.casefold() in phrase.casefold() for name in kept)
        if is_steady and is_whole and await _finds(view, page, phrase, candidate, match):
            return candidate.phrase + phrase
    return None


async def region_phrase(view: View, page: Ranking, reading: Reading, region: Match) -> str | None:
    """None for one that is known only by where it is, such as "the top"."""
    is_only_a_side = region.own and PLACES.issuperset(region.own)
    return None if is_only_a_side else await phrase_of(view, page, Candidate(reading, match=region, use="scope"))


def shared_marks(node: Node) -> list[tuple[str, str]]:
    """The classes and the test id that its like may have too, each with the words for it."""
    shared = ((name, target) for name, target in node.targets if (target.selector or ".").startswith((".", "[class")))
    return [(name, phrase_for(target)) for name, target in shared]


def _marks(match: Match, *, shared: bool = False) -> tuple[list[str], list[str]]:
    """Words for it by its markup: first those that have the step's words, as they say in the diff why it was chosen."""

    def fit(identifier: str) -> int:
        terms = terms_of_identifier(identifier)
        return sum(overlap([said], terms, RELATED) for said in match.own)

    found = shared_marks(match.node) if shared else [(name, phrase_for(target)) for name, target in match.node.targets]
    best = sorted(found, key=lambda mark: -fit(mark[0]))[:_MOST_MARKS]
    return [phrase for name, phrase in best if fit(name)], [phrase for name, phrase in best if not fit(name)]


async def _phrases(view: View, page: Ranking, candidate: Candidate, match: Match) -> AsyncIterator[str]:
    """What the step says comes first, so that the words keep its meaning and also serve for other values."""
    node, subject = match.node, candidate.reading.subject
    is_box = candidate.use in ("scope", "state", "read") and node.control is None
    telling, others = _marks(match)
    names = _box_names(match, subject, candidate.use) if is_box else _names(node, subject)
    if node.role in ("link", "button", "tab") and subject.name:
        names.append(f"the {in_quotes(subject.name)} {node.role}")
    if "captioned" in node.flags and not _shares_a_word(match, " ".join(node.names)):
        names = [*telling, *others[:1]]  # the words beside a field are often not about it
    if subject.position is not None:
        for phrase in _by_position(page, match, subject):
            yield phrase
    is_any_box = node.role == "checkbox" and subject.name is None and not subject.words
    boxes = ["the checkbox", "the first checkbox"] if is_any_box else []  # its name may change with its state
    async for place in _places(view, page, candidate, node):
        for phrase in [*boxes, *names, *telling] or others[:2]:
            yield f"{phrase} {place}"
    for phrase in (*names[:2], *(telling if is_box or not (node.names or node.text) else ())):
        yield phrase
    namesakes = [one for one in page.nodes if (one.role, one.text) == (node.role, node.text)]
    is_countable = node.role in ("link", "button") and node.text and node in namesakes
    by_order = f"the {ordinal(namesakes.index(node))} {literal(node.text)} {node.role}" if is_countable else ""
    if by_order and node.role == "button" and len(namesakes) == 2 and not (are_apart(*namesakes) or subject.scopes):
        yield by_order  # what tells twins apart in the markup is often a passing class
    execution, made = view.recorder.execution, None
    if "framed" not in node.flags:
        made = await generate(execution.page, node.ref, execution.deadline(), use="read" if is_box else "act")
    # A scope of the generator's own choosing may be a neighbour's words, so a mark that stands alone goes before it.
    for phrase in telling if made and made.target.within else ():
        yield phrase
    if made and made.target.kind not in ("text", "literalText", "value" if candidate.use == "scope" else ""):
        yield phrase_for(made.target)
        yield phrase_for(made.target, with_noun=True)
    if subject.name and says(node, view.resolved(subject.name)) and not is_box:
        rarest = sorted(shared_marks(node), key=lambda mark: sum(mark[0] in one.identifiers for one in page.nodes))
        for _, mark in rarest[:1]:
            yield f"{mark} containing {in_quotes(subject.name)}"
    ways = [*names, *telling, *others]
    for scope in ("", *(f" in {one}" for one in islice(_scopes(page, node), _MOST_SCOPES))):
        for phrase in ways:
            yield phrase + scope
    is_by_value = node.is_field and subject.name is not None and view.resolved(subject.name) == node.value
    if is_by_value or not any(one.name for one in (subject, *subject.scopes)):  # a position would not follow a name
        for phrase in _by_position(page, match, subject):
            yield phrase
    is_unplaced = not any(one.name for one in subject.scopes) or any(one.side for one in subject.scopes)
    if by_order and is_unplaced:
        yield by_order


def _shares_a_word(match: Match, name: str) -> bool:
    return overlap(match.own, terms_of_name(name), RELATED)


def _names(node: Node, subject: Description) -> list[str]:
    shown = [node.text] if 0 < len(node.text) <= _LONGEST_NAME and not node.is_field else []
    called = [quote(name.strip(" :*…")) for name in (*node.names, *shown)[:1]]
    # A whole card may be one link, and the rest of its text is apt to change.
    is_card = subject.name and node.role in ("link", "button") and node.has_several_texts
    partial = [f"the {node.role} containing {in_quotes(subject.name or '')}"] if is_card else []
    return [*map(in_quotes, filter(None, [subject.name])), *partial, *map(in_quotes, filter(None, called))]


def _box_names(match: Match, subject: Description, use: Use) -> list[str]:
    node, own = match.node, [in_quotes(subject.name)] if subject.name else []
    titles = [title for title in node.titles[:1] if use == "scope" and _shares_a_word(match, title)]
    titles = [] if node.role == "heading" and not match.parts else titles
    return [
        *(f"the {name} row" for name in own if node.role == "row"),
        *own,
        *(["the dialog"] if node.role in roles.DIALOGS else ["the table"] if node.role in roles.TABLES else []),
        *(f"the {literal(name)} column" for name in node.names[-1:] if node.role in roles.CELLS),
        *(f"the {literal(title)} section" for title in titles),
        *(f"{mark} containing {name}" for name in own if use == "scope" for _, mark in shared_marks(node)[:1]),
    ]


async def _places(view: View, page: Ranking, candidate: Candidate, node: Node) -> AsyncIterator[str]:
    """The step's own scope, in plain words."""
    subject = candidate.reading.subject
    for scope in subject.scopes[:1]:
        regions = [one for one in page.regions(scope) if one.holds(node) and one.node is not node]
        if scope.name and scope.position is None:
            name, row = in_quotes(scope.name), next((one for one in node.ancestors if one.role == "row"), None)
            if row and not any(one.role in roles.TABLES for one in row.descendants):  # or else it lays out the page
                yield f"in the {name} row"
                for around in islice(_scopes(page, row), _MOST_SCOPES):
                    yield f"in the {name} row in {around}"
            yield f"next to {name}"
            for _, mark in shared_marks(regions[0].node)[:2] if regions else ():
                yield f"in {mark} containing {name}"
        elif scope.link == "verb" and not is_check(candidate.reading.intent) and scope.position is None:
            return  # the "group" of `I give the group a name` is no place
        else:
            for region in [one for one in regions if one.is_head][:1]:
                if phrase := await region_phrase(view, page, replace(candidate.reading, subject=scope), region):
                    yield f"in {phrase}"


def _by_position(page: Ranking, match: Match, subject: Description) -> Iterator[str]:
    telling, others = _marks(match, shared=True)
    for name in match.node.names[:1] if match.node.is_field else ():
        namesakes = [node for node in page.nodes if node.is_field and node.names[:1] == [name]]
        position = "last" if subject.position == -1 else ordinal(namesakes.index(match.node))
        yield f"the {position} {literal(name)} field"
    siblings = [one for one in (match.node.parent.children if match.node.parent else ()) if one.is_like(match.node)]
    for phrase in (*telling, *others[:2]):
        alike = [one for one in page.nodes if one.is_like(match.node) and phrase in dict(shared_marks(one)).values()]
        position = "last" if subject.position == -1 else ordinal(alike.index(match.node))
        if all(one in alike for one in siblings):  # or else the class is a state
            yield phrase.replace("the ", f"the {position} ", 1)
            if "front" in match.node.flags:
                yield f"{phrase.replace('the ', f'the {position} ', 1)} in the dialog"
    if subject.position is not None:
        position = position_word(subject.position)
        for scope in islice(_scopes(page, match.node), _MOST_SCOPES):
            yield f"the {position} {'row' if match.node.role == 'row' else 'item'} in {scope}"


def _scopes(page: Ranking, node: Node) -> Iterator[str]:
    """The boxes around it that have a mark of their own, from the nearest."""
    for around in node.ancestors[:-1]:
        for mark, (_, target) in zip(around.marks, around.targets, strict=True):
            if sum(mark in one.marks for one in page.nodes) == 1:
                yield phrase_for(target)
                break


async def _finds(view: View, page: Ranking, phrase: str, candidate: Candidate, match: Match) -> bool:
    element = element_for(phrase)
    is_seen_itself = isinstance(candidate.reading.intent, See | WaitFor) and not candidate.phrase
    if element is None or (is_seen_itself and element.kind is None):  # a bare name would be looked for as a text
        return False
    try:
        if candidate.use == "state" and not match.node.control:
            spots = await find_all(view, replace(element, tried_first=()), "state", Purpose.ALL)
        else:
            # After `I should see "x" in`, a bare name is first taken for a value's.
            is_read = is_check(candidate.reading.intent) and candidate.use == "scope" and element.kind is None
            spots = [await find(view, element, "read" if is_read else candidate.use)]
    except (Declined, Failure):  # a name such as "[1]" reads as a selector
        return False
    node, found = match.node, page.node_at(spots[0].reading.ref)
    # A selector would find the box around a code editor, which takes no text.
    is_shell = candidate.use == "enter" and not spots[0].target.meaning and node.tag == "div"
    if found is None or len(spots) > 1 or (is_shell and "contenteditable" not in spots[0].reading.attributes):
        return False
    is_one_thing = found.is_nested_with(node) and found.text == node.text and bool(node.text or node.control)
    return found is node or is_one_thing or (node.errand != "" and found.errand == node.errand)
