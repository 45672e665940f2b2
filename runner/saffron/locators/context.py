"""What surrounds an element: the caption before it, its column, its record, and the boxes that it is in."""

import re
from collections.abc import Iterator
from functools import lru_cache

from saffron.locators.evidence import Node
from saffron.locators.labels import LONGEST_LABEL
from saffron.locators.matching import says
from saffron.locators.ranking import Ranking
from saffron.locators.text_match import matches
from saffron_schema import roles

_SMALL_BOX, _LARGEST_RECORD = 30, 120
"""In elements."""


@lru_cache(maxsize=8)  # each candidate asks for the same few values
def showing(page: Ranking, value: str) -> list[Node]:
    """The innermost elements that say a step's value, and the fields that hold it or are called so."""
    text = page.resolve(value)
    saying = [one for one in page.nodes if says(one, text) and not any(says(child, text) for child in one.children)]
    fields = [one for one in page.nodes if one.is_field and one.widget != "tick"]
    fields = [
        one for one in fields if text in one.names or (one.value and matches(one.value, text, "words", alike=True))
    ]
    return [*fields, *(one for one in saying if one not in fields)]


def has_own_relation(page: Ranking, value: str) -> bool:
    """The page says how the value belongs to its record, as in "Paid by Ada"."""
    relation = re.compile(rf"\w (?:by|to|for|from):? {re.escape(page.resolve(value))}", re.IGNORECASE)
    return any(relation.search(box.text) for one in showing(page, value) for box in (one, *one.ancestors[:1]))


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
    box = common_box(caption, node)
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
    box = common_box(other, node)
    return box is not None and len(box.descendants) <= _SMALL_BOX and not are_apart(other, node)


def common_box(one: Node, other: Node) -> Node | None:
    return next((box for box in one.ancestors if box.holds(other) and box is not other), None)


def are_apart(one: Node, other: Node) -> bool:
    """Each is in a record of its own."""
    box = common_box(one, other)
    first, second = (next(_records_in(box, node), None) for node in (one, other))
    return first is not None and second is not None and first.is_like(second)


def _records_in(box: Node | None, node: Node) -> Iterator[Node]:
    for one in (node, *node.ancestors):
        if one is box:
            return
        is_repeated = one.is_item and one.role not in roles.CELLS
        if one.role in (*roles.ITEMS, *roles.MENU_ITEMS, "option") or (
            is_repeated and sum("text" in each.flags for each in one.descendants) > 1
        ):
            yield one
