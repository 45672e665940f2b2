"""The page as a tree of what a developer has left on each element: names, texts, ids, classes and icons."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page

from saffron.deadline import Deadline
from saffron.locators.element_state import Widget, ask
from saffron.locators.generator import as_template
from saffron.locators.query import verb
from saffron.wording.loose.likeness import terms_of_identifier, terms_of_name
from saffron_schema import roles
from saffron_schema.target import Target

_PAGE_WIDE = ("html", "body")
_LISTS = ("list", "listbox", "tree", "feed")
_SPOKEN = ("title", "alt", "aria-label")
LONGEST_LABEL = 80
_HASH = re.compile(r"^(css|sc|jss)-?\w+$|^(?=\w*\d[a-z])(?=\w*[a-z]\d)\w+$")
"""A generated class, whose letters are no words."""
_MOST_PARTS = 8


@dataclass(eq=False)
class Node:
    """One element. Its texts are the page's own, so mask what is shown."""

    ref: str
    tag: str
    index: int
    parent: "Node | None"
    role: str = "generic"
    widget: Widget | None = None
    text: str = ""
    value: str = ""
    """A field's, unless it is a password."""
    names: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    marks: list[dict[str, Any]] = field(default_factory=list)
    flags: Sequence[str] = ()
    """Its states, and those of `flagsOf` in injected/evidence.ts."""
    errand: str = ""
    """What a click does, where the page says so. Two elements with the same one are one control."""
    box: Sequence[float] = (0, 0, 0, 0)
    """Left, top, width and height, as parts of the window."""
    children: "list[Node]" = field(default_factory=list)
    record: "list[Node]" = field(default_factory=list)
    """If it says one of the step's values, the parts of its row, card or item."""
    section: "list[Node]" = field(default_factory=list)
    """If it is a title, the parts of what it is the title of."""
    titles: list[str] = field(default_factory=list)

    @property
    def is_control(self) -> bool:
        return self.role in roles.CONTROLS

    @property
    def is_field(self) -> bool:
        return self.role in roles.FIELDS or self.widget == "file"

    @property
    def is_clickable(self) -> bool:
        return self.control is self or "pointer" in self.flags

    @property
    def is_worded(self) -> bool:
        """It is a control with words on it, by which people call it."""
        return self.is_control and not self.is_field and sum(map(str.isalpha, self.text)) > 2

    @property
    def is_search_box(self) -> bool:
        said = [*map(terms_of_name, self.names), *map(terms_of_identifier, self.identifiers)]
        return self.role == "searchbox" or any("search" in terms or "filter" in terms for terms in said)

    @property
    def has_several_texts(self) -> bool:
        return sum("text" in one.flags for one in self.descendants) > 1

    @property
    def name(self) -> str:
        return next(iter(self.names), self.text)

    @property
    def controls(self) -> "list[Node]":
        return [one for one in self.descendants if one.control is one]

    @cached_property
    def ancestors(self) -> "tuple[Node, ...]":
        """From its parent outwards."""
        return (self.parent, *self.parent.ancestors) if self.parent else ()

    @cached_property
    def control(self) -> "Node | None":
        """The control or field that it is, or is a part of."""
        if self.is_control or (self.is_field and self.widget != "list"):
            return self
        return self.parent.control if self.parent else None

    @cached_property
    def descendants(self) -> "tuple[Node, ...]":
        return tuple(node for child in self.children for node in (child, *child.descendants))

    @cached_property
    def identifiers(self) -> list[str]:
        """Its id, its classes, its test id, the end of its address, and the like."""
        found = [*self.attributes.get("class", "").split(), *(mark["identifier"] for mark in self.marks)]
        for name, value in self.attributes.items():
            if name in ("href", "xlink:href", "src", "action") and not value.startswith(("data:", "blob:")):
                found += unquote(value).rstrip("/").rpartition("/")[2].replace("?", "&").split("&")
            elif name not in ("class", "href", "src", *_SPOKEN):
                found.append(value)
        return [one for one in dict.fromkeys(found) if 1 < len(one) <= LONGEST_LABEL and not _HASH.search(one)]

    @cached_property
    def targets(self) -> list[tuple[str, Target]]:
        """Its stable identifiers, each with a target for all the elements that have it."""
        return [(mark["identifier"], as_template(mark["target"])) for mark in self.marks]

    @cached_property
    def parts(self) -> "list[Node]":
        """What a person takes for one thing with a control: the icon in it, and the wrappers that hold only it."""
        if not (self.is_control or self.is_field or "pointer" in self.flags):
            return []
        is_tab = self.role in ("tab", "treeitem", "option") and self.text
        inner = [] if is_tab or self.is_field else list(self.descendants[:_MOST_PARTS])
        for wrapper in self.ancestors[:3]:
            others = (one for one in wrapper.controls if one is not self)
            if wrapper.tag in _PAGE_WIDE or len(wrapper.descendants) > 3 * _MOST_PARTS + len(self.descendants):
                break
            if any(one.is_field == self.is_field and self not in one.ancestors for one in others):
                break
            if not self.is_field and wrapper.text != self.text:
                break
            inner.append(wrapper)
        # An editor stands in for a hidden textarea.
        siblings = self.parent.children if self.parent and self.is_field else []
        return inner + [one for one in siblings if one.tag == "textarea" and "hidden" in one.flags]

    @cached_property
    def items(self) -> "list[Node]":
        """Its rows or items, if it is a table or a list. One template repeated is a list too."""
        if self.role in roles.TABLES:
            return [row for row in self.descendants if any(cell.role in ("cell", "gridcell") for cell in row.children)]
        shown = [child for child in self.children if child.text]
        is_repeated = len(shown) > 1 and all(one.is_like(shown[0]) and "class" in one.attributes for one in shown)
        return shown if is_repeated or self.role in _LISTS else []

    @cached_property
    def is_item(self) -> bool:
        """It is one of its parent's `items`."""
        return self.parent is not None and self in self.parent.items

    @property
    def is_list(self) -> bool:
        return bool(self.items) or self.role in (*_LISTS, *roles.TABLES)

    @property
    def is_anonymous(self) -> bool:
        """Its classes are generated, and nothing else names it."""
        return self.role == "generic" and not (self.marks or self.titles or self.names)

    def holds(self, other: "Node") -> bool:
        return self.index <= other.index <= self.index + len(self.descendants)

    def is_nested_with(self, other: "Node") -> bool:
        return self.holds(other) or other.holds(self)

    def is_like(self, other: "Node") -> bool:
        """One template has made both."""
        classes = [node.attributes.get("class", "").split()[:1] for node in (self, other)]
        return self.tag == other.tag and classes[0] == classes[1]


def _rows_under(cell: Node) -> list[Node]:
    """A cell that is alone in its row is the title of the rows that follow, up to the next of its like."""

    def is_title(row: Node) -> bool:
        return len(row.children) == 1 and row.children[0].is_like(cell)

    row = cell.parent
    if not (cell.role in roles.CELLS and row and row.parent and is_title(row) and 0 < len(cell.text) < LONGEST_LABEL):
        return []
    later = row.parent.children[row.parent.children.index(row) + 1 :]
    group = list(takewhile(lambda one: not is_title(one), later))
    return [row, *group] if group else []


async def evidence_of(page: Page, values: Sequence[str], deadline: Deadline) -> list[Node]:
    """Of the page and then of its visible frames, each in its order. `values` are the step's."""
    nodes = await _evidence_in(page.main_frame, values, deadline, 0)
    for frame in page.frames[1:]:
        with contextlib.suppress(PlaywrightError):  # it has gone
            if frame.url and await (await frame.frame_element()).is_visible():
                nodes += await _evidence_in(frame, values, deadline, nodes[-1].index + 1 if nodes else 0)
    return nodes


async def _evidence_in(root: Frame, values: Sequence[str], deadline: Deadline, first_index: int) -> list[Node]:
    """In one round trip. Empty while the document cannot be read."""
    said: list[dict[str, Any]] = await ask(root.locator(verb("evidence", list(values))), deadline) or []
    nodes: list[Node] = []
    for index, one in enumerate(said, first_index):
        parent = None if one["parent"] is None else nodes[one["parent"]]
        own = {key: value for key, value in one.items() if key not in ("parent", "record", "section")}
        nodes.append(Node(index=index, parent=parent, **own))
        if parent:
            parent.children.append(nodes[-1])
    by_ref = {node.ref: node for node in nodes}

    def known(refs: Sequence[str]) -> Iterator[Node]:
        return (by_ref[ref] for ref in refs if ref in by_ref and by_ref[ref].tag not in _PAGE_WIDE)

    for node, one in zip(nodes, said, strict=True):
        node.record, node.section = list(known(one.get("record", ()))), list(known(one.get("section", ())))
        for part in node.section[:1]:
            part.titles.append(node.text)
        if group := _rows_under(node):
            node.section = group
    return nodes[1:]
