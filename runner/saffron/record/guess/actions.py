"""The elements that an action could be meant for, and the guards against acting on another."""

from collections.abc import Iterator
from dataclasses import replace

from saffron.locators.element_state import CHOOSERS
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE, fit_of_kind, has_many_lines
from saffron.locators.layout import nearest
from saffron.locators.matching import Match
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.targets import Use
from saffron.record.guess.candidate import Candidate, prominence
from saffron.record.guess.forms import buttons_for, is_search_box
from saffron.record.guess.guards import harms_of
from saffron.values.tokens import quote
from saffron.wording import intents as i
from saffron.wording.english.terms import VERBS
from saffron.wording.english.vocabulary import NEGATIONS, QUALIFIERS, VAGUE_NOUNS, VALUES
from saffron.wording.loose.descriptions import IDLE_WORDS, Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, SYNONYM, likeness, terms_of_name
from saffron.wording.loose.reading import OPEN, Reading
from saffron_schema import roles

_MOST = 30
_MOST_IN_A_RECORD = 6
_COME_AND_GO = ("dialog", "menu", "dropdown", "suggestion", "option", "row", "card", "item")
"""A step that names one of these expects it to be there."""


def action_candidates(page: Ranking, reading: Reading, *, by_layout: bool = False) -> Iterator[Candidate]:
    subject, use = reading.subject, use_of(reading.intent)
    assert subject is not None
    among = [node for node in page.nodes if suits(node, use, reading)]
    for description in dict.fromkeys((subject, subject.flattened())):
        found = [nearest(page, description, among)] if by_layout else page.placed(description, among)[:_MOST]
        is_record = description.name is None and (description.kind is None or description.kind.container)
        if use == "click" and is_record and description.position is not None and not by_layout:
            records = [one for one in page.regions_like(description) if not one.node.section]
            found = (
                [replace(one, score=max(one.score, 0.8)) for one in records if reading.needs == ""]
                if records
                else found
            )
        if use == "enter" and description.name and not by_layout:  # `I replace "old" with "new"`
            found += [
                Match(one, 0.8, own=frozenset(terms_of_name(one.value)))
                for one in among
                if one.value == page.resolve(description.name)
            ]
        for match in filter(None, found):
            node = match.node
            score = match.score + reading.weight + _aptness(node, use, match)
            score += prominence(node) if "front" in node.flags or not harms_of(node) else 0
            score += 0.2 * (reading.needs == "submitter" and "form" in node.flags)
            score += 0.15 * (bool(reading.goal) and node.is_field and bool(buttons_for(page, node, reading.goal)))
            score -= 0.1 * (use == "click" and node.widget == "tick" and not fit_of_kind(description, node))
            score += 0.25 * (use == "tick" and not description.words and not description.name and _says_select(node))
            doubtful = _is_doubtful(match, description, reading) or (subject.is_outside_its_scope and not by_layout)
            doubtful |= reading.needs == "entry" and is_search_box(node)
            if use == "click" and _opens_by_its_link(node, reading):
                yield Candidate(reading, score + 0.1, match, "scope", "the first link in ", doubtful)
                continue
            if reading.needs == "name" and node.role == "checkbox":  # `I accept the terms`
                yield Candidate(replace(reading, intent=i.Handle("check", OPEN)), score, match, "tick", "", doubtful)
                continue
            for one, is_other in _with_its_option(page, reading, node):
                yield Candidate(one, score - 0.1 * is_other, match, use, is_doubtful=doubtful or is_other)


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


def suits(node: Node, use: Use, reading: Reading) -> bool:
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
        case _, "deed":
            return node.role in ("button", "menuitem", "tab")
        case _, "name" | "opener":
            return node.is_control or "pointer" in node.flags or (not node.text and _stands_alone(node))
    return node.control is node or _stands_alone(node)


def _says_select(node: Node) -> bool:
    """Of a row's checkboxes, it is the one that selects the row."""
    return any(likeness("select", term) >= SYNONYM for name in node.names[:1] for term in terms_of_name(name))


def _stands_alone(node: Node) -> bool:
    """It is in no control, or it is an icon of its own in one, as the cross in a tab is."""
    around = node.control
    return around is None or (around.role in ("tab", "treeitem", "option") and bool(around.text) and not node.text)


def _opens_by_its_link(node: Node, reading: Reading) -> bool:
    """A click on `the first result` is meant for its title."""
    is_plain = isinstance(reading.intent, i.Click) and not reading.intent.double and not reading.intent.button
    is_record = reading.subject is not None and reading.subject.position is not None
    is_idle = node.control is None and "pointer" not in node.flags
    return is_plain and is_record and is_idle and any(one.role == "link" for one in node.descendants)


def _aptness(node: Node, use: Use, match: Match) -> float:
    if use in ("enter", "choose"):
        is_the_text = has_many_lines(node) and not match.own.isdisjoint(("text", "content"))
        return 0.15 * ("focus" in node.flags or is_the_text) - 0.2 * ("disabled" in node.flags)
    is_other_deed = bool(match.extra) and match.extra[0] in VERBS - VAGUE_NOUNS
    if node.is_control or "pointer" in node.flags or use == "tick":
        begins_so = any(
            likeness(one, term) >= RELATED
            for name in node.names[:1]
            for term in terms_of_name(name)[:1]
            for one in match.own
        )
        return 0.1 - 0.1 * is_other_deed - 0.07 * (len(match.extra) > 2 and not begins_so)
    if node.role in ("cell", "gridcell") and not match.is_marked and not match.is_only_said:
        return -0.25  # it is called so only by its column
    controls = sum(one.control is one for one in node.descendants)
    return -0.25 if controls > _MOST_IN_A_RECORD else -0.1 if controls or node.role == "heading" else 0


def _is_doubtful(match: Match, description: Description, reading: Reading) -> bool:
    node, extra = match.node, set(match.extra)
    if extra & NEGATIONS or (reading.needs == "link" and reading.weight < 0 and not match.is_whole):
        return True
    verb = terms_of_name(" ".join(reading.subject.words))[:1] if reading.subject and reading.needs == "name" else ()
    if not match.own.issuperset(verb):
        return True
    if (reading.needs == "deed" and any(map(str.isalpha, extra))) or (
        match.is_paraphrase and (node.text or _has_digit(description))
    ):
        return True
    is_used = node.control is not None or "pointer" in node.flags
    if not is_used and (len(extra) > 1 or not (match.is_head or description.name)):
        return True  # a word in a sentence, or a box around the thing
    is_usable = (is_used or (description.is_name_with_noun and not extra)) and not (
        node.is_field and node.widget != "tick" and isinstance(reading.intent, i.Click)
    )
    return not match.is_whole and not (is_usable and _is_clear_without(match, description))


def _has_digit(description: Description) -> bool:
    """A number in the markup is seldom the one on the screen."""
    return any(map(str.isdigit, description.name or ""))


def _is_clear_without(match: Match, description: Description) -> bool:
    """The page has no "toolbar" and no "blue", but it has one control whose whole name the step says."""
    name = terms_of_name(description.name or "")
    is_value = any(
        term in (*name, *VALUES, *NEGATIONS, *_COME_AND_GO[:4]) or not term.isalpha() for term in match.missing
    )
    is_expected = any(one.name or (one.kind and one.kind.name in _COME_AND_GO) for one in match.lost)
    is_risky = bool(harms_of(match.node)) and bool(match.lost or QUALIFIERS & set(match.missing) - IDLE_WORDS)
    is_headless = (
        not name
        and match.missing[:1] == terms_of_name(" ".join(description.words) or " ")[:1]
        and len(description.words) == 1
    )
    is_named = not is_headless and bool(match.own - VAGUE) and (VAGUE_NOUNS.issuperset(match.extra) or bool(name))
    is_only_its_kind = not name and not match.node.text and not match.node.names and not match.is_head
    return is_named and not (is_value or is_expected or is_risky or is_only_its_kind) and len(match.missing) <= 2


def _with_its_option(page: Ranking, reading: Reading, node: Node) -> Iterator[tuple[Reading, bool]]:
    """A list that lacks the option may have one that begins with it. Any other is only offered."""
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

    def closeness(option: str) -> float:
        worths = [max((likeness(one, other) for other in terms_of_name(option)), default=0) for one in said]
        return sum(worths) / (len(worths) or 1)

    longer = [option for option in node.options if said and terms_of_name(option)[: len(said)] == said]
    for option in longer or sorted(node.options, key=closeness, reverse=True)[:3]:
        if longer or closeness(option) >= MISSPELT or len(node.options) <= 3:
            is_sure = len(longer) == 1 and closeness(option) >= SYNONYM
            yield replace(reading, intent=replace(intent, option=quote(option))), not is_sure
