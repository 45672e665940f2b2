"""The page's accessibility tree, frames and open shadow roots included."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from saffron.locators.selector_engine import script
from saffron_schema import roles

MASK = "••••••"

# Playwright leaves out a name that only repeats the element's content.
_NAMED_BY_CONTENT = frozenset({*roles.CONTROLS, "heading", "cell", "gridcell"})
FIELD_ROLES = frozenset(roles.VALUE_FIELDS)
_PASSWORDS = script("passwords")


@dataclass(eq=False)
class Node:
    role: str
    name: str = ""
    ref: str | None = None
    """None for what cannot be pointed at, such as the options of a `<select>`. Valid until the next snapshot."""
    props: dict[str, Any] = field(default_factory=dict)
    """The rest of what Playwright says: `checked`, `disabled`, `expanded`, `level`, `url`, `placeholder`, `cursor`…"""
    content: list["Node | str"] = field(default_factory=list, repr=False)
    """Child nodes and text, in order. A field's text is its value."""
    parent: "Node | None" = field(default=None, repr=False)

    @property
    def children(self) -> list["Node"]:
        return [child for child in self.content if isinstance(child, Node)]

    @property
    def text(self) -> str:
        """Its own text, without that of its child nodes."""
        return " ".join(child for child in self.content if isinstance(child, str))

    @property
    def all_text(self) -> str:
        """Everything that reads as text in and under it. Fields add nothing."""
        if self.role in FIELD_ROLES - {"listbox"}:
            return ""
        parts = (child if isinstance(child, str) else child.all_text for child in self.content)
        return " ".join(filter(None, parts)) or self.name

    def walk(self) -> Iterator["Node"]:
        """Itself, then all under it in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def ancestors(self) -> Iterator["Node"]:
        """From its parent outwards."""
        node = self.parent
        while node:
            yield node
            node = node.parent


@dataclass(frozen=True)
class Snapshot:
    url: str
    root: Node

    def by_ref(self, ref: str) -> Node | None:
        return next((node for node in self.root.walk() if node.ref == ref), None)


async def take_snapshot(page: Page, timeout_ms: float) -> Snapshot:
    """What is typed in a password field is masked. Declared secrets are not: mask what leaves the process."""
    root = Node("document")
    root.content = [_parse(child, root) for child in await page.aria_snapshot_json(mode="ai", timeout=timeout_ms)]
    if any(node.role == "textbox" and node.text for node in root.walk()):
        _mask(root, await _passwords(page))
    for node in root.walk():
        if not node.name and node.role in _NAMED_BY_CONTENT and not node.props.get("ariaHidden"):
            node.name = node.all_text
    return Snapshot(page.url, root)


def _parse(raw: dict[str, Any] | str, parent: Node) -> Node | str:
    if isinstance(raw, str):
        return raw
    props = {key: value for key, value in raw.items() if key not in ("role", "name", "ref", "text", "children")}
    if raw.get("role") == "text":
        return str(raw.get("text", ""))
    node = Node(raw.get("role", "generic"), raw.get("name", ""), raw.get("ref"), props, parent=parent)
    node.content = [raw["text"]] if raw.get("text") else [_parse(child, node) for child in raw.get("children", [])]
    return node


async def _passwords(page: Page) -> set[str]:
    found: set[str] = set()
    for frame in page.frames:
        if frame.url:  # a lazy frame that has not loaded would never answer
            with contextlib.suppress(PlaywrightError):  # the frame has gone
                found.update(await frame.locator("input[type=password]").evaluate_all(_PASSWORDS))
    return {" ".join(value.split()) for value in found if value.strip()}


def _mask(root: Node, passwords: set[str]) -> None:
    for node in root.walk():
        if node.role == "textbox" and (password := node.text) in passwords:
            node.content = [MASK]
            for around in node.ancestors():  # a row or cell is named after the fields in it
                around.name = around.name.replace(password, MASK)
