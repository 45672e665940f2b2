"""Ranks the elements of a page against a description, within the regions and at the position that it names."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from saffron.locators.evidence import Node
from saffron.locators.labels import fit_of_kind
from saffron.locators.main_list import WHOLES, main_list
from saffron.locators.matching import NEAR_LEVELS, TIE, Match, Matcher, best_first, leaders, says
from saffron.locators.text_match import matches
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_name
from saffron_schema import roles

_ALSO_MEANT = 0.25
_MOST_KINDS = 30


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


class Ranking(Matcher):
    """One look at a page, with its regions and its records."""

    def __init__(self, nodes: Sequence[Node], resolve: Callable[[str], str], title: str) -> None:
        super().__init__(nodes, resolve, title)
        self.regions = cache(self._regions)
        self.showing = cache(self._showing)
        self.called = cache(self._called)

    def shows(self, value: str) -> bool:
        """Whether any element says a step's value."""
        text = self.resolve(value)
        return any(says(node, text) for node in self.nodes)

    def _showing(self, value: str) -> list[Node]:
        """The innermost elements that say a step's value, and the fields that hold it or are called so."""
        text = self.resolve(value)
        saying = [one for one in self.nodes if says(one, text) and not any(says(child, text) for child in one.children)]
        fields = [one for one in self.nodes if one.is_field and one.widget != "tick"]
        fields = [one for one in fields if text in one.names or matches(one.value, text, "words", alike=True)]
        return [*fields, *(one for one in saying if one not in fields)]

    def _called(self, term: str) -> list[Node]:
        """The elements that have a step's word, or are of the kind that it names."""
        kind = Description(noun=term)
        return [one for one in self.nodes if self.has_word(one, term) or fit_of_kind(kind, one) == 1]

    def placed(self, description: Description, among: Iterable[Node]) -> list[Match]:
        """The best first, of those that are in its scopes and at its position."""
        ranked = self.matches(description, among)
        for scope in description.scopes:
            regions = self.regions(scope)
            if not regions:
                ranked = [replace(one, lost=(*one.lost, scope), score=one.score - 2 * TIE) for one in ranked]
                continue
            if scope.side:  # nothing is next to itself
                ranked = [one for one in ranked if all(one.node is not box.node for box in regions)]
            inside = ((one, next((box for box in regions if box.holds(one.node)), None)) for one in ranked)
            best = regions[0].score
            ranked = [replace(one, score=one.score + 0.75 * (box.score - best)) for one, box in inside if box]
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
        boxes = [one for one in boxes if one.control in (None, one) and (one.role != "link" or scope.noun == "link")]
        found = [one for one in self.placed(replace(scope, position=None), boxes) if one.is_whole]
        if scope.name is not None:
            found = self._called_by_name(scope, found)
        elif scope.noun not in ("link", "button", "tab"):
            found = [one for one in found if _is_a_place(one, scope)]
        if scope.name is None and scope.kind is BY_NAME["heading"]:  # the title itself, and not what it is the title of
            found = [one for one in found if one.node.role == "heading" or one.is_marked]
        else:
            found = best_first(map(_with_its_section, found))
        is_several = scope.position is not None or scope.noun in WHOLES or any(one.endswith("s") for one in scope.words)
        if scope.name is None and is_several and (scope.kind is None or scope.kind.container):
            found = self._as_a_collection(scope, found)
        return _at_position(found, scope) if found and scope.position is not None else found

    def _called_by_name(self, scope: Description, found: list[Match]) -> list[Match]:
        """Those of `found` that have the scope's name as their own or in their title, and the records that say it."""
        records = [] if scope.kind is BY_NAME["column"] else list(self._records(scope))
        for outer in (one for one in scope.scopes if one.name is not None):
            records = [one for one in records if any(box.holds(one.node) for box in self.regions(outer))]
        name = self.resolve(scope.name or "")
        titled = [one for one in found if any(matches(title, name, "words", alike=True) for title in one.node.titles)]
        return [*(one for one in found if one in titled or not (one.extra or one.node.titles)), *records]

    def _as_a_collection(self, scope: Description, found: list[Match]) -> list[Match]:
        """`the boats` are what the markup calls so, or else the page's main list."""
        has_position = scope.position is not None
        found = [one for one in found if not one.node.is_field and (one.node.text or one.lists or not has_position)]
        found = [one for one in found if not has_position or not _is_header_row(one.node)]
        is_marked = any(one.is_head and one.is_marked and "margin" not in one.node.flags for one in found)
        is_called = bool(scope.words) and not has_position and any(one.is_head and one.lists for one in found)
        return found if is_marked or is_called else main_list(self, scope, loosely=has_position) or found

    def is_whole_page(self, place: Description) -> bool:
        """The whole page is `the inbox`, by its main heading or by the link that is marked as the current one."""
        current = [one for one in self.nodes if one.is_control and "selected" in one.flags]
        said = self.name_terms(place) if place.name else place.terms
        names = (tuple(filter(str.isalpha, terms_of_name(one.text))) for one in (*self.headings, *current) if one.text)
        return not (place.scopes or place.noun) and place.position is None and bool(said) and said in names

    def _records(self, scope: Description) -> Iterable[Match]:
        """The rows, cards and tabs that say the scope's name."""
        name = self.resolve(scope.name or "")
        kind = replace(scope, name=None, position=None)
        for node in self.nodes:
            if "text" not in node.flags or not says(node, name):
                continue
            score = 0.6 + 0.3 * len(name) / max(len(node.text), len(name)) - TIE * 2 * ("margin" in node.flags)
            around = [node, *node.ancestors[: 2 * NEAR_LEVELS]]
            called = [] if kind.says_nothing else [one for one in self.matches(kind, around) if not one.missing]
            if box := max(called, key=lambda one: (one.is_head, one.node.index), default=None):
                between = (one for one in around[: around.index(box.node)] if one.text != node.text)
                is_wider = any(one.role in roles.ITEMS or one.is_item for one in between)
                is_wider |= box.node.is_list and box.node.role != "row" and not box.node.text.startswith(node.text)
                is_wider |= bool(node.record) and box.node.holds(node.record[0]) and box.node is not node.record[0]
                if not is_wider:
                    yield Match(box.node, score + 2 * TIE)
            if scope.side == "below" and (led := _headed_by(node)):
                yield Match(led, score + 2 * TIE)
            if node.record:
                yield Match(node.record[0], score, parts=tuple(node.record))


def _is_a_place(match: Match, scope: Description) -> bool:
    """And not a link to it, a mention of it, or a cell that only its column calls so."""
    is_any_cell = match.node.role in ("cell", "gridcell") and not match.is_marked and not scope.scopes
    return not (_only_leads_there(match.node) or match.is_only_said or is_any_cell)


def _is_header_row(node: Node) -> bool:
    return node.role == "row" and bool(node.children) and all(one.role == "columnheader" for one in node.children)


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
    sections = [one.section for one in (node, *node.descendants[:4]) if len(one.section) > 1 and one.section[0] is node]
    return replace(match, parts=tuple(sections[0])) if sections and not match.parts else match
