"""The elements that an action could be meant for: by their markup, their place on the screen, or the words near."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from saffron.locators.element_state import CHOOSERS
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE, fit_of_kind, has_many_lines
from saffron.locators.layout import nearest
from saffron.locators.matching import Match
from saffron.locators.proximity import AROUND, OWN, worth_of_value, worth_of_word
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.targets import Use
from saffron.record.guess.candidate import Candidate, prominence
from saffron.record.guess.forms import buttons_for
from saffron.record.guess.guards import TRANSIENT, fits_poorly, harms_of, is_for_something_else
from saffron.values.tokens import quote
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.english.terms import VERBS
from saffron.wording.english.vocabulary import VAGUE_NOUNS
from saffron.wording.loose.descriptions import IDLE_WORDS, Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, SYNONYM, overlap, terms_of_name
from saffron.wording.loose.reading import TICK, Reading
from saffron_schema import roles

_MOST = 40


def by_markup(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    subject, use, among = reading.subject, use_of(reading.intent), suited(page, reading)
    for description in dict.fromkeys((subject, subject.flattened())):
        found = page.placed(description, among)[:_MOST]
        is_record = description.name is None and (description.kind is None or description.kind.container)
        if use == "click" and is_record and description.position is not None:
            records = [one for one in page.regions_like(description) if not one.node.section]
            if records:
                found = [replace(one, score=max(one.score, 0.8)) for one in records if not reading.needs]
        if use == "enter" and description.name:  # `I replace "old" with "new"`
            value = page.resolve(description.name)
            found += [Match(one, 0.8, own=frozenset(terms_of_name(value))) for one in among if one.value == value]
        for match in found:
            for one in _candidates(page, reading, description, match):
                yield replace(one, is_doubtful=True) if subject.is_outside_its_scope else one


def by_layout(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    for description in dict.fromkeys((reading.subject, reading.subject.flattened())):
        if match := nearest(page, description, suited(page, reading)):
            yield from _candidates(page, reading, description, match)


def by_words_near(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """It knows no grammar. A word that the page lacks is the user's own, and is let pass."""
    subject, use = reading.subject, use_of(reading.intent)
    parts, name = [subject, *subject.all_scopes], page.name_terms(subject)
    is_placed = any(part.position is not None or (part.side and part.name is None) for part in parts)
    if is_placed or subject.is_outside_its_scope or (subject.name and not name):
        return
    terms = dict.fromkeys(term for part in parts for term in terms_of_name(" ".join(part.all_words)))
    said = [term for term in terms if term not in VAGUE and term not in terms_of_name(subject.noun)]
    usable = [one for one in suited(page, reading) if one.is_clickable]
    found = page.matches(Description(subject.name, tuple(said)), usable)
    if use in ("enter", "choose"):  # a field may be called only by the title above it
        found = found or [Match(one, 0) for one in usable]
    for match in found[:_MOST]:
        node = match.node
        anchors = [worth_of_value(page, part.name, node) for part in parts[1:] if part.name is not None]
        worth = {term: worth_of_word(page, term, node) for term in said}
        # The page need not mark its "toolbar" as one.
        missing = {term for term in said if not worth[term] and (term not in BY_NOUN or term in TRANSIENT)} - IDLE_WORDS
        is_named = bool(match.own - VAGUE) or (node.is_field and max(worth.values(), default=0) >= AROUND)
        is_named &= match.own.issuperset((*name, *said[:1]) if reading.needs == "name" else name)
        worths = [*worth.values(), *anchors, *[OWN] * len(name)]
        if is_named and all(anchors) and 2 * len(missing) <= len(worths):
            score = 0.4 + 0.45 * sum(worths) / len(worths) + 0.15 * (not match.extra) + 0.1 * fit_of_kind(subject, node)
            if not is_for_something_else(match, reading, missing):
                score += prominence(node) + reading.weight / 2
                for one, is_other in _with_its_option(page, reading, node):
                    yield Candidate(one, score, match, use, is_doubtful=is_other)


def _candidates(page: Ranking, reading: Reading, description: Description, match: Match) -> Iterator[Candidate]:
    node, use = match.node, use_of(reading.intent)
    score = match.score + reading.weight + _aptness(node, use, match)
    score += prominence(node) if "front" in node.flags or not harms_of(node) else 0
    score += 0.15 * (bool(reading.verb) and node.is_field and bool(buttons_for(page, node, reading.verb)))
    score -= 0.1 * (use == "click" and node.widget == "tick" and not fit_of_kind(description, node))
    score += 0.25 * (use == "tick" and not description.words and not description.name and _says_select(node))
    found = Candidate(reading, score, match, use, is_doubtful=fits_poorly(match, description, reading))
    if _opens_by_its_link(node, reading):
        yield replace(found, score=score + 0.1, use="scope", phrase="the first link in ")
    elif reading.needs == "name" and node.role == "checkbox":  # `I accept the terms`
        yield replace(found, reading=replace(reading, intent=TICK), use="tick")
    else:
        for one, is_other in _with_its_option(page, reading, node):
            yield replace(found, reading=one, score=score - 0.1 * is_other, is_doubtful=found.is_doubtful or is_other)


def use_of(intent: i.Intent) -> Use:
    match intent:
        case i.Put() | i.Press():
            return "enter"
        case i.Choose() | i.ChooseAt() | i.Deselect():
            return "choose"
        case i.Upload():
            return "upload"
        case i.Handle("check" | "uncheck"):
            return "tick"
        case i.Click():
            return "click"
    return "point"


def suited(page: Ranking, reading: Reading) -> list[Node]:
    """The elements that can take the action."""
    use = use_of(reading.intent)
    return [node for node in page.nodes if _suits(node, use, reading)]


def _suits(node: Node, use: Use, reading: Reading) -> bool:
    match use, reading.needs:
        case "enter", _:
            is_emptied = getattr(reading.intent, "value", None) == ""
            return node.is_field and node.widget not in ("tick", "file", *(("native",) if is_emptied else ()))
        case "choose", _:
            return node.widget in CHOOSERS
        case "tick", "selector":
            return node.role in ("checkbox", "radio") and ("captioned" in node.flags or _says_select(node))
        case "tick", _:
            return node.widget == "tick"
        case "upload", _:
            return node.widget == "file"
        case _, "link":
            return node.role in roles.PRESSED or ("pointer" in node.flags and node.control is None and node.tag == "a")
        case _, "submitter":
            return "submits" in node.flags
        case _, "button":
            return node.role in ("button", "menuitem", "tab")
        case _, "name" | "opener":
            return node.is_control or "pointer" in node.flags or (not node.text and _stands_alone(node))
    return node.control is node or _stands_alone(node)


def _says_select(node: Node) -> bool:
    """Of a row's checkboxes, it is the one that selects the row."""
    return overlap(["select"], terms_of_name(node.name), SYNONYM)


def _stands_alone(node: Node) -> bool:
    """It is in no control, or it is an icon of its own in one, as the cross in a tab is."""
    around = node.control
    return around is None or (around.role in ("tab", "treeitem", "option") and bool(around.text) and not node.text)


def _opens_by_its_link(node: Node, reading: Reading) -> bool:
    """A click on `the first result` is meant for its title."""
    is_plain = isinstance(reading.intent, i.Click) and not reading.intent.double and not reading.intent.button
    is_idle = node.control is None and "pointer" not in node.flags
    return (
        is_plain
        and reading.subject.position is not None
        and is_idle
        and any(one.role == "link" for one in node.descendants)
    )


def _aptness(node: Node, use: Use, match: Match) -> float:
    if use in ("enter", "choose"):
        is_the_text = has_many_lines(node) and not match.own.isdisjoint(("text", "content"))
        return 0.15 * ("focus" in node.flags or is_the_text) - 0.2 * ("disabled" in node.flags)
    is_other_action = bool(match.extra) and match.extra[0] in VERBS - VAGUE_NOUNS
    if node.is_control or "pointer" in node.flags:
        begins_so = bool(node.names) and overlap(match.own, terms_of_name(node.name)[:1], RELATED)
        return 0.1 - 0.1 * is_other_action - 0.07 * (len(match.extra) > 2 and not begins_so)
    if node.role in ("cell", "gridcell") and not match.is_marked and not match.is_only_said:
        return -0.25  # it is called so only by its column
    return -0.1 if node.controls or node.role == "heading" else 0


def _begins_with(terms: tuple[str, ...], start: tuple[str, ...]) -> bool:
    return start in (terms[: len(start)], tuple(dropwhile(str.isdecimal, terms))[: len(start)])


def _with_its_option(page: Ranking, reading: Reading, node: Node) -> Iterator[tuple[Reading, bool]]:
    """A list that lacks the option may have one that begins with it, after any number. Any other is only offered."""
    intent = reading.intent
    if isinstance(intent, i.Put) and node.widget == "native":
        reading = replace(reading, intent=(intent := i.Choose(intent.value, intent.element)))
    if not isinstance(intent, i.Choose) or not isinstance(intent.option, str) or not node.options:
        yield reading, reading.needs == "option"
        return
    said = terms_of_name(page.resolve(intent.option))
    if any(terms_of_name(option) == said for option in node.options):
        yield reading, False
        return
    longer = [option for option in node.options if said and _begins_with(terms_of_name(option), said)]
    similar = [one for one in node.options if len(node.options) <= 3 or overlap(said, terms_of_name(one), MISSPELT)]
    similar.sort(key=lambda option: -sum(overlap([term], terms_of_name(option), MISSPELT) for term in said))
    for option in longer or similar[:3]:
        yield replace(reading, intent=replace(intent, option=quote(option))), len(longer) != 1
