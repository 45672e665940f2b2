"""What a person reads together with an element: the caption before it, its column, its record and its box."""

import re
from collections.abc import Iterator

from saffron.locators.evidence import LONGEST_LABEL, Node
from saffron.locators.ranking import Ranking
from saffron.wording.loose.likeness import overlap, terms_of_name
from saffron_schema import roles

_SMALL_BOX, _LARGEST_RECORD = 30, 120
"""In elements."""
OWN, _CAPTION, AROUND, _BESIDE = 1, 0.8, 0.6, 0.5
"""What a word is worth, by where it is found."""


def worth_of_word(page: Ranking, term: str, node: Node, *, strictly: bool = False) -> float:
    """A check takes it `strictly`, for which the page's heading, its main box or a text beside it will not do."""

    def worth(bearer: Node) -> float:
        if strictly and bearer.holds(node) and says_word(bearer, term):
            return 0  # a sentence may say it of something else
        if bearer is node or (bearer.holds(node) and bearer.text == node.text):
            return OWN
        if bearer.holds(node):
            is_most_of_the_page = bearer.role == "main" or 2 * len(bearer.descendants) >= len(page.nodes)
            return 0 if strictly and is_most_of_the_page else AROUND
        if not says_word(bearer, term) or (strictly and bearer in page.headings):
            return 0
        return _CAPTION if is_caption(bearer, node) else _BESIDE * (not strictly and belongs_with(bearer, node))

    return max(map(worth, page.called(term)), default=0)


def worth_of_value(page: Ranking, value: str, node: Node) -> float:
    near = [one for one in page.showing(value) if belongs_with(one, node)]
    return OWN if any(is_caption(one, node) for one in near) else AROUND * bool(near)


def says_word(node: Node, term: str) -> bool:
    return "text" in node.flags and overlap([term], terms_of_name(node.text))


def has_own_relation(page: Ranking, value: str) -> bool:
    """The page says how the value belongs to its record, as in "Paid by Ada"."""
    relation = re.compile(rf"\w (?:by|to|for|from):? {re.escape(page.resolve(value))}", re.IGNORECASE)
    return any(relation.search(box.text) for one in page.showing(value) for box in (one, *one.ancestors[:1]))


def record_of(node: Node) -> list[Node]:
    """The parts of its row, card or item. A row that lays out the whole page is none."""
    boxes = (one for one in (node, *node.ancestors[:-1]) if one.text != node.text or one.role in roles.ITEMS)
    found = next((one for one in boxes if one.role in roles.ITEMS or one.is_item), None)
    parts = node.record or ([found] if found else [])
    return parts if sum(len(part.descendants) for part in parts) <= _LARGEST_RECORD else []


def cell_of(node: Node) -> Node | None:
    """The cell that it is in, if that has a column header."""
    return next((one for one in (node, *node.ancestors) if one.role in roles.CELLS and one.names), None)


def is_caption(caption: Node, node: Node) -> bool:
    """It is the element's column header, the title above it, or the words that lead straight to it."""
    if caption.role == "columnheader":
        return any(one.role in roles.CELLS and caption.text in one.names for one in (node, *node.ancestors))
    if any(part.holds(node) for part in caption.section):
        return True
    box = _common_box(caption, node)
    if box is None or caption.index >= node.index or len(caption.text) > LONGEST_LABEL or are_apart(caption, node):
        return False
    holder = next(one for one in (node, *node.ancestors) if one.parent is box)
    after_caption = caption.index - box.index + len(caption.descendants)
    between = box.descendants[after_caption : holder.index - box.index - 1]
    return not any("text" in one.flags for one in between) and len(holder.descendants) <= _LARGEST_RECORD


def belongs_with(other: Node, node: Node) -> bool:
    """A person would read the two as one: they share a record or a small box, or one is the other's caption."""
    if other.is_nested_with(node):
        return True
    if other.control and node.control and node.control is not node and other.control.is_like(node.control):
        return other.control is node.control  # a tab's badge is not the next tab's
    if is_caption(other, node) or (any(part.holds(node) for part in record_of(other)) and not are_apart(other, node)):
        return True
    box = _common_box(other, node)
    return box is not None and len(box.descendants) <= _SMALL_BOX and not are_apart(other, node)


def _common_box(one: Node, other: Node) -> Node | None:
    return next((box for box in one.ancestors if box.holds(other) and box is not other), None)


def are_apart(one: Node, other: Node) -> bool:
    """Each is in a record of its own."""
    box = _common_box(one, other)
    first, second = (next(_records_in(box, node), None) for node in (one, other))
    return first is not None and second is not None and first.is_like(second)


def _records_in(box: Node | None, node: Node) -> Iterator[Node]:
    for one in (node, *node.ancestors):
        if one is box:
            return
        is_repeated = one.is_item and one.role not in roles.CELLS
        if one.role in (*roles.ITEMS, *roles.MENU_ITEMS, "option") or (is_repeated and one.has_several_texts):
            yield one
