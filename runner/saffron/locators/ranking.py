"""Ranks the elements of a page against a description in the user's own words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from saffron.locators.evidence import Node
from saffron.locators.labels import (
    IN_MARKUP,
    IN_NAME,
    LONGEST_LABEL,
    SHAPES,
    VAGUE,
    fit_of_kind,
    labels_of,
    placing_words,
)
from saffron.locators.text_match import matches
from saffron.wording.english.kinds import BY_NAME, BY_NOUN
from saffron.wording.english.terms import words
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, SYNONYM, likeness, terms_of_identifier, terms_of_name
from saffron_schema import roles

_NEARBY, _FURTHER_OUT, _IN_HEADING = 0.6, 0.5, 0.4
"""What a word is worth when it is not on the element itself."""
_BORNE_OUT = 0.37
_ALSO_MEANT = 0.25
_NEAR_LEVELS = 3
_MOST_KINDS = 30
_ELLIPSES = ("...", "…", "⋮", "⋯")
_WHOLES = ("list", "table", "grid", "results", "search results")
_ANY_RECORD = VAGUE | {"card", "row", "result", "search", "match", "hit", "record", "table", "grid"}
TIE = 0.06
"""Two scores that differ by less say nothing about which is meant."""


@dataclass(frozen=True)
class Match:
    node: Node
    score: float
    """About 1 for an element that is called just so."""
    missing: tuple[str, ...] = ()
    """The description's words that nothing on or around it bears out."""
    lost: tuple[Description, ...] = ()
    """The description's scopes that the page does not have."""
    own: frozenset[str] = frozenset()
    """The description's words that it bears out itself."""
    extra: tuple[str, ...] = ()
    """The words of its name that the description does not have."""
    is_head: bool = False
    """It is the thing described, as `search-results` is for "the results" and `results-header` is not."""
    is_marked: bool = False
    """Its markup has one of the words."""
    is_paraphrase: bool = False
    """It has a word of the quoted name only as a related one, or only in its markup."""
    parts: tuple[Node, ...] = ()
    """For a heading's section or a record that has no element of its own, what it is made of."""

    @property
    def is_whole(self) -> bool:
        return not self.missing and not self.lost

    @property
    def is_only_said(self) -> bool:
        """It has the words in its text, which does not make it the thing."""
        said = terms_of_name(self.node.text[:LONGEST_LABEL])
        is_said = all(any(likeness(term, one) > MISSPELT for one in said) for term in self.own)
        return bool(self.own) and is_said and "text" in self.node.flags and not (self.node.titles or self.is_marked)

    def holds(self, node: Node) -> bool:
        return any(part.holds(node) for part in self.parts or (self.node,))

    @property
    def lists(self) -> list[Node]:
        """The outermost lists and tables that it is or holds."""
        found: list[Node] = []
        for node in (node for part in self.parts or (self.node,) for node in (part, *part.descendants)):
            if node.is_list and not any(one.holds(node) for one in found):
                found.append(node)
        return found

    def says(self, text: str) -> bool:
        inside = (node for part in self.parts or (self.node,) for node in (part, *part.descendants))
        return any(says(node, text) for node in inside)


def says(node: Node, text: str) -> bool:
    longest = max(re.findall(r"[a-z0-9]+", text.casefold()), key=len, default="")
    return bool(node.text) and longest in node.text.casefold() and matches(node.text, text, "words", alike=True)


def best_first(found: Iterable[Match]) -> list[Match]:
    return sorted(found, key=lambda match: (-round(match.score, 3), match.node.index))


def leaders(ranked: Sequence[Match]) -> list[Match]:
    """Those that tie for the best, without any that is inside another of them."""
    tied = {one.node: one for one in reversed(ranked) if one.score > ranked[0].score - TIE}
    outer: list[Match] = []
    for node in sorted(tied, key=lambda one: one.index):
        if not (outer and outer[-1].holds(node)):
            outer.append(tied[node])
    return outer


def _at_position(ranked: Sequence[Match], description: Description) -> list[Match]:
    """`the first project` is one of several that are alike, though a lone link may be called "Projects"."""
    position = description.position
    heads = [one for one in ranked if one.score > ranked[0].score - _ALSO_MEANT and one.is_head and not one.missing]
    for head in heads[:_MOST_KINDS]:
        alike = leaders([one for one in ranked if one.node.is_like(head.node) and one.score <= head.score + TIE])
        if len(alike) > 1:
            return alike[position:][:1]
    best, *others = leaders([one for one in heads if one.is_marked and not one.node.titles] or ranked)
    # `the first result` is an item of the results.
    if not others and description.noun not in ("table", "list") and len(best.lists) == 1 and not best.node.control:
        return [replace(best, node=item, parts=(), is_head=True) for item in best.lists[0].items][position:][:1]
    return [best, *others][position:][:1]


class Ranking:
    """One look at a page. `resolve` gives a template's value."""

    def __init__(self, nodes: Sequence[Node], resolve: Callable[[str], str], title: str) -> None:
        self.title = title
        self.nodes = [node for node in nodes if "hidden" not in node.flags and "behind" not in node.flags]
        self.nodes = [node for node in self.nodes if node.role != "button" or node.box[0] + node.box[2] >= 0]
        self.hidden = [node for node in nodes if "hidden" in node.flags]
        headings = [
            node for node in self.nodes if node.tag in ("h1", "h2") and node.text and "margin" not in node.flags
        ]
        self.headings = [node for node in headings if node.tag == "h1"] or headings[:1]
        """Those that name the page."""
        self.resolve = resolve
        self.node_at = {node.ref: node for node in nodes}.get
        self._labels = cache(labels_of)
        self.own_worth = cache(self._own_worth)
        self._around = cache(self._worth_around)
        self.regions = cache(self._regions)

    def matches(self, description: Description, among: Iterable[Node]) -> list[Match]:
        """The best first, leaving its scopes and its position aside."""
        name = terms_of_name(self.resolve(description.name)) if description.name else ()
        said = terms_of_name(" ".join(description.words)) if description.words else ()
        if description.name and not name:  # a sign, such as "★"
            sign = self.resolve(description.name)
            if sign in _ELLIPSES and not any(node.text == sign for node in self.nodes):
                return self.matches(replace(description, name=None, words=("more", *description.words)), among)
            among = [node for node in among if sign in (node.text, *node.names)]
        return best_first(filter(None, (self._match(node, description, name, said) for node in among)))

    def placed(self, description: Description, among: Iterable[Node]) -> list[Match]:
        """The best first, of those that are in its scopes and at its position."""
        ranked = self.matches(description, among)
        for scope in description.scopes:
            regions = self.regions(scope)
            if not regions:
                ranked = [replace(one, lost=(*one.lost, scope), score=one.score - 2 * TIE) for one in ranked]
                continue
            ranked = [
                one
                for one in ranked
                if not scope.side or _has_icon(one.node) or all(one.node is not box.node for box in regions)
            ]
            inside = ((one, next((box for box in regions if box.holds(one.node)), None)) for one in ranked)
            ranked = [
                replace(one, score=one.score + 0.75 * (box.score - regions[0].score)) for one, box in inside if box
            ]
        ranked = best_first(ranked)
        if description.position is None or not ranked:
            return ranked
        return _at_position(ranked, description)

    def regions_like(self, description: Description) -> list[Match]:
        """For `the list of boats`, a list in the boats, or else a boat list."""
        return self.regions(description) or self.regions(description.flattened())

    def _regions(self, scope: Description) -> list[Match]:
        """The parts of the page that bear out all of its words, the best first."""
        boxes = [node for node in self.nodes if node.children or node.text or node.is_field]
        boxes = [
            node for node in boxes if node.control in (None, node) and (node.role != "link" or scope.noun == "link")
        ]
        found = [one for one in self.placed(replace(scope, position=None), boxes) if one.is_whole]
        if scope.name is not None:
            records = [] if scope.kind is BY_NAME["column"] else list(self._records(scope))
            for outer in (one for one in scope.scopes if one.name is not None):
                records = [one for one in records if any(box.holds(one.node) for box in self.regions(outer))]
            name = self.resolve(scope.name)
            is_titled = [
                one for one in found if any(matches(title, name, "words", alike=True) for title in one.node.titles)
            ]
            found = [*(one for one in found if one in is_titled or not (one.extra or one.node.titles)), *records]
        elif scope.noun not in ("link", "button", "tab"):
            found = [one for one in found if not _only_leads_there(one.node) and not one.is_only_said]
            found = [
                one for one in found if one.node.role not in ("cell", "gridcell") or one.is_marked or scope.scopes
            ]  # by its column
        if scope.name is None and scope.kind is BY_NAME["heading"]:  # the title itself, and not what it is the title of
            found = [one for one in found if one.node.role == "heading" or one.is_marked]
        else:
            found = best_first(map(_with_its_section, found))
        is_several = (
            scope.position is not None or scope.noun in _WHOLES or any(one.endswith("s") for one in scope.words)
        )
        if scope.name is None and is_several and (scope.kind is None or scope.kind.container):
            found = [
                one for one in found if not one.node.is_field and (one.node.text or one.lists or scope.position is None)
            ]
            is_marked = any(one.is_head and one.is_marked and "margin" not in one.node.flags for one in found)
            is_called = bool(scope.words) and any(one.is_head and one.lists for one in found)
            if not is_marked and (scope.position is not None or not is_called):
                found = self.main_list(scope, loosely=scope.position is not None) or found
        return _at_position(found, scope) if found and scope.position is not None else found

    def is_called(self, place: Description) -> bool:
        """The whole page is `the inbox`, by its main heading or by the link that is marked as the current one."""
        current = [one for one in self.nodes if one.is_control and "selected" in one.flags]
        said = terms_of_name(self.resolve(place.name) if place.name else " ".join(place.words) or " ")
        names = (tuple(filter(str.isalpha, terms_of_name(one.text))) for one in (*self.headings, *current) if one.text)
        return not (place.scopes or place.noun) and place.position is None and bool(said) and said in names

    def main_list(self, things: Description, *, loosely: bool = False) -> list[Match]:
        """`the studies`, on a page about studies whose markup does not say so: its largest list of records."""
        things = replace(things, scopes=tuple(one for one in things.scopes if one.words or one.noun not in _WHOLES))
        things = things.flattened()
        said = [term for term in words(" ".join((*things.words, things.noun))) if term not in _ANY_RECORD]
        lists = [one for one in self.nodes if _lists_records(one) and not things.scopes]
        lists = [
            one
            for one in lists
            if all(self._is_about(one, term) or (loosely and self._mentions(term)) for term in said)
        ]
        lists = sorted(
            (one for one in lists if not any(map(one.holds, set(lists) - {one})) or one.role in roles.TABLES), key=_area
        )
        is_clear = len(lists) == 1 or (lists and _area(lists[-1]) > 2 * _area(lists[-2]))
        return [Match(lists[-1], 0.7, is_head=True)] if is_clear else []

    def _mentions(self, term: str) -> bool:
        """It is in the page's title or its prose, and names no link, column or kind that would be another thing."""
        saying = [
            one
            for one in self.nodes
            if "text" in one.flags and any(likeness(term, each) >= SYNONYM for each in words(one.text))
        ]
        is_other = any((one.control or one.role in roles.CELLS) and len(one.text.split()) < 3 for one in saying)
        is_titled = any(likeness(term, one) >= SYNONYM for one in words(self.title))
        return (is_titled or bool(saying)) and not is_other and term not in BY_NOUN

    def _is_about(self, whole: Node, term: str) -> bool:
        """The page's heading or its search field has the word, or each item has it in an address or after a verb."""

        def has_it(node: Node) -> bool:
            names = (terms_of_name(name) for name in node.names if len(name.split()) == 2)
            found = (*(each[-1] for each in names), *terms_of_identifier(node.attributes.get("href", "")))
            return any(likeness(term, one) >= RELATED for one in found)

        speaking = [
            *whole.items[:1],
            *self.headings,
            *(one for one in self.nodes if one.is_field),
            *whole.ancestors[:-1],
            whole,
        ]
        is_on_page = any(self.own_worth(one, term) > MISSPELT for one in speaking)
        return is_on_page or all(any(map(has_it, item.descendants)) for item in whole.items)

    def _records(self, scope: Description) -> Iterable[Match]:
        """The rows, cards and tabs that say the scope's name."""
        name = self.resolve(scope.name or "")
        kind = replace(scope, name=None, position=None)
        for node in self.nodes:
            if "text" not in node.flags or not says(node, name):
                continue
            score = 0.6 + 0.3 * len(name) / max(len(node.text), len(name)) - TIE * 2 * ("margin" in node.flags)
            around = [node, *node.ancestors[: 2 * _NEAR_LEVELS]]
            called = [] if kind.says_nothing else [one for one in self.matches(kind, around) if not one.missing]
            if box := max(called, key=lambda one: (one.is_head, one.node.index), default=None):
                between = (
                    one for one in around if box.node.holds(one) and one is not box.node and one.text != node.text
                )
                is_wider = any(one.role in roles.ITEMS or (one.parent and one in one.parent.items) for one in between)
                is_wider |= box.node.is_list and box.node.role != "row" and not box.node.text.startswith(node.text)
                is_wider |= bool(node.record) and box.node.holds(node.record[0]) and box.node is not node.record[0]
                if not is_wider:
                    yield Match(box.node, score + 2 * TIE)
            if scope.side == "below" and (led := _headed_by(node)):
                yield Match(led, score + 2 * TIE)
            if node.record:
                yield Match(node.record[0], score, parts=tuple(node.record))

    def _match(self, node: Node, description: Description, name: Sequence[str], said: Sequence[str]) -> Match | None:
        noun = words(description.noun)[-1:]
        telling = [*name, *(term for term in said if term not in VAGUE)]
        fit = fit_of_kind(description, node)
        own = {term: self.own_worth(node, term) for term in (*name, *said, *noun)}
        # A field under a legend and a list under a heading may have no word of their own.
        is_called_by_place = (
            fit == 1 and not node.is_control and not name and all(self._around(node, term) for term in telling)
        )
        if not any(own[term] for term in telling or own) and not is_called_by_place and (telling or (own and not fit)):
            return None
        worth = {term: max(own[term], self._around(node, term)) for term in own}
        worth |= {term: max(own[term], fit, _NEARBY * self._around(node, term)) for term in noun}
        weights = {term: 0.3 if term in VAGUE and telling else 0.6 if name else 1 for term in (*said, *noun)}
        weights |= dict.fromkeys(name, 1)
        coverage = sum(worth[term] * weight for term, weight in weights.items()) / (sum(weights.values()) or 1)
        precision, extra, is_head = self._precision(node, name, [*name, *said, *noun])
        is_paraphrase = any(MISSPELT < own[term] <= IN_MARKUP for term in name)
        marks = (found for label in self._labels(node) if label.worth < IN_NAME for found in label.terms)
        needed = [*telling, *(term for term in noun if term not in VAGUE)]
        return Match(
            node,
            0.7 * (coverage if own else 1) + 0.3 * (precision if telling else max(precision, fit)),
            missing=tuple(term for term in needed if worth[term] < _BORNE_OUT or own[term] == worth[term] <= MISSPELT),
            own=frozenset(term for term in own if own[term] > MISSPELT),
            extra=extra,
            is_paraphrase=is_paraphrase,
            is_marked=any(likeness(term, found) >= RELATED for found in marks for term in telling or own),
            is_head=is_head or (fit == 1 and not telling) or is_called_by_place,
        )

    def _precision(self, node: Node, name: Sequence[str], wanted: list[str]) -> tuple[float, tuple[str, ...], bool]:
        """How much of its best label the description says, what it leaves out of its name, and `Match.is_head`."""
        head = next((term for term in reversed(wanted) if term not in VAGUE), wanted[-1] if wanted else "")
        best, is_head, extras = 0.0, False, []
        labels = self._labels(node)
        with_name = [label for label in labels if not set(name).isdisjoint(label.terms)]
        for label in (
            with_name + [one for one in labels if one.worth < IN_NAME and not node.control] if with_name else labels
        ):
            vague = VAGUE if label.worth == IN_NAME else SHAPES
            telling = [term for term in label.terms if term not in vague or term in wanted] or list(label.terms)
            unsaid = [term for term in telling if not any(likeness(one, term) > MISSPELT for one in wanted)]
            if len(unsaid) == len(telling):
                continue
            ends_in_it = likeness(head, telling[-1]) >= RELATED
            numbers = sum(map(str.isdigit, unsaid)) * bool(name)  # a count or a rank beside the name
            share = 1 - (len(unsaid) - numbers) / (len(telling) - numbers)
            if label.worth == IN_NAME:
                extras.append(tuple(unsaid))
            else:  # an identifier begins with the application's own prefixes
                is_its_deed = node.is_control and telling[-1] not in unsaid
                share = share / 2 + (ends_in_it or is_its_deed) / 2
            best, is_head = max(best, share * label.worth), is_head or ends_in_it
        return best, min(extras, key=len, default=()), is_head

    def _own_worth(self, node: Node, term: str) -> float:
        worths = [likeness(term, found) * label.worth for label in self._labels(node) for found in label.terms]
        return max([*worths, IN_MARKUP * (term in placing_words(node))])

    def _worth_around(self, node: Node, term: str) -> float:
        for level, around in enumerate(node.ancestors[:-1]):
            if (worth := self.own_worth(around, term)) > MISSPELT:
                return min(worth / IN_MARKUP, 1) * (_NEARBY if level < _NEAR_LEVELS else _FURTHER_OUT)
        is_of_page = "margin" not in node.flags and any(self.own_worth(one, term) > MISSPELT for one in self.headings)
        return _IN_HEADING * is_of_page


def _lists_records(node: Node) -> bool:
    is_rich = all(sum("text" in one.flags for one in item.descendants) > 1 for item in node.items)
    has_form = any(one.role == "table" or one.widget in ("text", "native") for one in node.descendants)
    return bool(node.items) and (is_rich or node.role in roles.TABLES) and not has_form and "margin" not in node.flags


def _has_icon(node: Node) -> bool:
    return node.is_control and any(not one.text for one in node.descendants)


def _area(node: Node) -> float:
    return node.box[2] * node.box[3]


def _headed_by(title: Node) -> Node | None:
    """The box that begins with it, though the markup may make no heading of it."""
    box = next((one for one in title.ancestors[:-1] if one.text != title.text and one.tag != "tbody"), None)
    return box if box and box.text.startswith(title.text) and box.role != "row" else None


def _only_leads_there(node: Node) -> bool:
    """The link to the cart is not the cart, and neither is the menu's entry around that link."""
    return any(
        one.role in ("link", "button", "tab", "menuitem") and one.text == node.text
        for one in (node, *node.descendants[:4])
    )


def _with_its_section(match: Match) -> Match:
    """A heading stands for what follows it, where no element holds just that."""
    node = match.node
    title = next(
        (one for one in (node, *node.descendants[:4]) if len(one.section) > 1 and one.section[0] is node), None
    )
    return replace(match, parts=tuple(title.section)) if title and not match.parts else match
