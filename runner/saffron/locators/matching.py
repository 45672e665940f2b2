"""Scores an element by how well its labels, and those around it, bear out the words of a description."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from saffron.locators.evidence import LONGEST_LABEL, Node
from saffron.locators.labels import IN_MARKUP, IN_NAME, SHAPES, VAGUE, fit_of_kind, labels_of, placing_words
from saffron.locators.text_match import matches
from saffron.wording.english.terms import words
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, likeness, overlap, terms_of_name

_NEARBY, _FURTHER_OUT, _IN_HEADING = 0.6, 0.5, 0.4
"""What a word is worth when it is not on the element itself."""
_BORNE_OUT = 0.37
NEAR_LEVELS = 3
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
    def is_whole(self) -> bool:
        return not self.missing and not self.lost

    @property
    def is_only_said(self) -> bool:
        """It has the words in its text, which does not make it the thing."""
        said = terms_of_name(self.node.text[:LONGEST_LABEL])
        is_said = all(overlap([term], said) for term in self.own)
        return bool(self.own) and is_said and "text" in self.node.flags and not (self.node.titles or self.is_marked)

    def holds(self, node: Node) -> bool:
        return any(part.holds(node) for part in self.parts or (self.node,))

    @property
    def lists(self) -> list[Node]:
        """The outermost lists and tables that it is or holds."""
        found: list[Node] = []
        for node in self._nodes:
            if node.is_list and not any(one.holds(node) for one in found):
                found.append(node)
        return found

    def says(self, text: str) -> bool:
        return any(says(node, text) for node in self._nodes)

    @property
    def _nodes(self) -> list[Node]:
        return [node for part in self.parts or (self.node,) for node in (part, *part.descendants)]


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


class Matcher:
    """One look at a page. `resolve` gives a template's value."""

    def __init__(self, nodes: Sequence[Node], resolve: Callable[[str], str], title: str) -> None:
        self.title = title
        self.nodes = [node for node in nodes if "hidden" not in node.flags and "behind" not in node.flags]
        self.nodes = [node for node in self.nodes if node.role != "button" or node.box[0] + node.box[2] >= 0]
        self.hidden = [node for node in nodes if "hidden" in node.flags]
        self.titles = [one for one in self.nodes if one.tag in ("h1", "h2") and one.text and "margin" not in one.flags]
        self.headings = [node for node in self.titles if node.tag == "h1"] or self.titles[:1]
        """Those that name the page."""
        self.resolve = resolve
        self.node_at = {node.ref: node for node in nodes}.get
        self._labels = cache(labels_of)
        self.own_worth = cache(self._own_worth)
        self._around = cache(self._worth_around)

    def matches(self, description: Description, among: Iterable[Node]) -> list[Match]:
        """The best first, leaving its scopes and its position aside."""
        name, said = self.name_terms(description), description.terms
        if description.name and not name:  # a sign, such as "★"
            sign = self.resolve(description.name)
            if sign in _ELLIPSES and not any(node.text == sign for node in self.nodes):
                return self.matches(replace(description, name=None, words=("more", *description.words)), among)
            among = [node for node in among if sign in (node.text, *node.names)]
        return best_first(filter(None, (self._match(node, description, name, said) for node in among)))

    def name_terms(self, description: Description) -> tuple[str, ...]:
        return terms_of_name(self.resolve(description.name)) if description.name else ()

    def has_word(self, node: Node, term: str) -> bool:
        """In one of its own labels."""
        return self.own_worth(node, term) > MISSPELT

    def is_about(self, term: str) -> bool:
        return any(self.has_word(one, term) for one in self.headings)

    def _match(self, node: Node, description: Description, name: Sequence[str], said: Sequence[str]) -> Match | None:
        noun = words(description.noun)[-1:]
        telling = [*name, *(term for term in said if term not in VAGUE)]
        fit = fit_of_kind(description, node)
        own = {term: self.own_worth(node, term) for term in (*name, *said, *noun)}
        # A field under a legend and a list under a heading may have no word of their own.
        is_called_by_place = (
            fit == 1 and not (node.is_control or name) and all(self._around(node, one) for one in telling)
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
        marks = [found for label in self._labels(node) if label.worth < IN_NAME for found in label.terms]
        needed = [*telling, *(term for term in noun if term not in VAGUE)]
        return Match(
            node,
            0.7 * (coverage if own else 1) + 0.3 * (precision if telling else max(precision, fit)),
            missing=tuple(term for term in needed if worth[term] < _BORNE_OUT or own[term] == worth[term] <= MISSPELT),
            own=frozenset(term for term in own if own[term] > MISSPELT),
            extra=extra,
            is_paraphrase=is_paraphrase,
            is_marked=overlap(telling or own, marks, RELATED),
            is_head=is_head or (fit == 1 and not telling) or is_called_by_place,
        )

    def _precision(self, node: Node, name: Sequence[str], wanted: list[str]) -> tuple[float, tuple[str, ...], bool]:
        """How much of its best label the description says, what it leaves out of its name, and `Match.is_head`."""
        head = next((term for term in reversed(wanted) if term not in VAGUE), wanted[-1] if wanted else "")
        best, is_head, extras = 0.0, False, []
        labels = self._labels(node)
        with_name = [label for label in labels if not set(name).isdisjoint(label.terms)]
        marks = [label for label in labels if label.worth < IN_NAME and not node.control]
        for label in with_name + marks if with_name else labels:
            vague = VAGUE if label.worth == IN_NAME else SHAPES
            telling = [term for term in label.terms if term not in vague or term in wanted] or list(label.terms)
            unsaid = [term for term in telling if not overlap(wanted, [term])]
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
                return min(worth / IN_MARKUP, 1) * (_NEARBY if level < NEAR_LEVELS else _FURTHER_OUT)
        return _IN_HEADING * ("margin" not in node.flags and self.is_about(term))
