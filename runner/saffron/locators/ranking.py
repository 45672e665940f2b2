"""Ranks the elements of a page against a description in the user's own words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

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
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.terms import words
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, likeness, terms_of_name

_NEARBY, _FURTHER_OUT, _IN_HEADING = 0.6, 0.5, 0.4
"""What a word is worth when it is not on the element itself."""
_BORNE_OUT = 0.37
_ALSO_MEANT = 0.25
_NEAR_LEVELS = 3
_MOST_KINDS = 30
_ELLIPSES = ("...", "…", "⋮", "⋯")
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
    heads = (one for one in ranked if one.score > ranked[0].score - _ALSO_MEANT and one.is_head and not one.missing)
    for head in islice(heads, _MOST_KINDS):
        alike = leaders([one for one in ranked if one.node.is_like(head.node) and one.score <= head.score + TIE])
        if len(alike) > 1:
            return alike[position:][:1]
    best, *others = leaders(ranked)
    # `the first result` is an item of the results.
    if not others and description.noun not in ("table", "list") and len(best.lists) == 1 and not best.node.control:
        return [replace(best, node=item, parts=(), is_head=True) for item in best.lists[0].items][position:][:1]
    return [best, *others][position:][:1]


class Ranking:
    """One look at a page. `resolve` gives a template's value."""

    def __init__(self, nodes: Sequence[Node], resolve: Callable[[str], str]) -> None:
        self.nodes = [node for node in nodes if "hidden" not in node.flags and "behind" not in node.flags]
        self.hidden = [node for node in nodes if "hidden" in node.flags]
        headings = [
            node for node in self.nodes if node.tag in ("h1", "h2") and node.text and "margin" not in node.flags
        ]
        self.headings = [node for node in headings if node.tag == "h1"] or headings[:1]
        """Those that name the page."""
        self.resolve = resolve
        self.node_at = {node.ref: node for node in nodes}.get
        self._labels = cache(labels_of)
        self._own = cache(self._own_worth)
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
            ranked = [one for one in ranked if not scope.side or all(one.node is not box.node for box in regions)]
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
        found = [one for one in self.placed(replace(scope, position=None), boxes) if not one.missing and not one.lost]
        if scope.name is not None:
            records = [] if scope.kind is BY_NAME["column"] else list(self._records(scope))
            for outer in (one for one in scope.scopes if one.name is not None):
                records = [one for one in records if any(box.holds(one.node) for box in self.regions(outer))]
            found = [*(one for one in found if not one.extra or one.node.titles), *records]
        elif scope.noun not in ("link", "button", "tab"):
            found = [one for one in found if not _only_leads_there(one.node) and not one.is_only_said]
            found = [
                one for one in found if one.node.role not in ("cell", "gridcell") or one.is_marked or scope.scopes
            ]  # by its column
        if scope.name is None and scope.kind is BY_NAME["heading"]:  # the title itself, and not what it is the title of
            found = [one for one in found if one.node.role == "heading" or one.is_marked]
        else:
            found = best_first(map(_with_its_section, found))
        return _at_position(found, scope) if found and scope.position is not None else found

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
                is_wider = node.record and box.node.holds(node.record[0]) and box.node is not node.record[0]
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
        own = {term: self._own(node, term) for term in (*name, *said, *noun)}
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
        precision, extra, is_head = self._precision(node, list(own), [*name, *said, *noun])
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

    def _precision(self, node: Node, wanted: list[str], in_order: list[str]) -> tuple[float, tuple[str, ...], bool]:
        """How much of its best label the description says, what it leaves out of its name, and `Match.is_head`."""
        head = next((term for term in reversed(in_order) if term not in VAGUE), in_order[-1] if in_order else "")
        best, is_head, extras = 0.0, False, []
        for label in self._labels(node):
            vague = VAGUE if label.worth == IN_NAME else SHAPES
            telling = [term for term in label.terms if term not in vague or term in wanted] or list(label.terms)
            unsaid = [term for term in telling if not any(likeness(one, term) > MISSPELT for one in wanted)]
            if len(unsaid) == len(telling):
                continue
            ends_in_it = likeness(head, telling[-1]) >= RELATED
            share = 1 - len(unsaid) / len(telling)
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
            if (worth := self._own(around, term)) > MISSPELT:
                return min(worth / IN_MARKUP, 1) * (_NEARBY if level < _NEAR_LEVELS else _FURTHER_OUT)
        is_of_page = "margin" not in node.flags and any(self._own(one, term) > MISSPELT for one in self.headings)
        return _IN_HEADING * is_of_page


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
