"""A snapshot as the short text that an agent reads: one line for each row, card or control."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from saffron.record.snapshot import FIELD_ROLES, Node

PAGE_CHARS = 12_000
_LINE_CHARS = 320
_TEXT_CHARS = 1000
_NEIGHBOURS = 8
_WRAPPERS = frozenset({"generic", "rowgroup", "document"})
# Their text says all that there is to say.
_PLAIN = _WRAPPERS | {"paragraph", "cell", "gridcell", "strong", "emphasis", "code", "time", "caption", "listitem"}
_ITEMS = frozenset({"row", "rowgroup", "listitem", "article", "iframe"})
_CELLS = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
_MERE_BOX = re.compile(r"box( e\d+)?")
_FLAGS = ("checked", "pressed", "selected", "expanded", "disabled", "invalid", "required")


@dataclass(frozen=True)
class Line:
    depth: int
    text: str


@dataclass(frozen=True)
class Outliner:
    ref: Callable[[Node], str | None]
    safe: Callable[[str], str]
    """Applied to page text before it is cut into lines, as half of a secret would not be recognised."""
    address: Callable[[str], str] | None = None
    """Given when links are to show where they lead."""

    def lines(self, node: Node) -> list[Line]:
        """The node itself is always named, so that a region can be used as a scope."""
        return self._content(node) if node.role == "document" else self._block(node, self._content(node))

    def _node(self, node: Node) -> list[Line]:
        inner = self._content(node)
        if _is_bare(node) and (not node.text or (node.children and len(inner) == 1)):
            alone = node.parent is None or len(node.parent.content) == 1
            if node.role in _WRAPPERS and (alone or len(inner) < 2 or node.role == "rowgroup"):
                return inner
            if node.role in _PLAIN | _CELLS and len(inner) == 1:
                return inner
        return self._block(node, inner)

    def _content(self, node: Node) -> list[Line]:
        lines: list[Line] = []
        content = node.content
        for at, child in enumerate(content):
            if _only_labels(child, [*content[max(at - 1, 0) : at], *content[at + 1 : at + 2]]):
                continue
            lines += self._text(child) if isinstance(child, str) else self._node(child)
        return lines

    def _block(self, node: Node, inner: list[Line]) -> list[Line]:
        name, only_text = node.name, bool(node.text) and not node.children
        if only_text and node.role not in FIELD_ROLES and name in ("", node.text) and len(inner) == 1:
            name, inner = node.text, []
        elif node.children and node.role not in FIELD_ROLES and name == _spoken(node):
            name = name if node.role in ("button", "link") else ""
            inner = [] if name and not any(map(_is_control, list(node.walk())[1:])) else inner
        elif node.children and node.role in _CELLS and _repeats_content(node):
            name = ""
        elif only_text and node.role not in FIELD_ROLES and node.text in name:
            inner = []
        head = self._head(node, name)
        if not inner:
            return [Line(0, head)]
        if only_text and node.role in FIELD_ROLES and len(inner) == 1:
            return [Line(0, f"{head} = {inner[0].text}")]
        joined = " | ".join(line.text for line in inner)
        nested = any(line.depth for line in inner) or any(child.role in _ITEMS for child in node.children)
        if not nested and len(joined) <= _LINE_CHARS:
            return [Line(0, f"{head} ({joined})")]
        return [Line(0, head), *(Line(line.depth + 1, line.text) for line in inner)]

    def _head(self, node: Node, name: str) -> str:
        props, role = node.props, "box" if node.role == "generic" else node.role
        clickable = node.role in _PLAIN and props.get("cursor") == "pointer"
        words = ["" if name and node.role in _PLAIN - {"listitem"} else role, name and f'"{self.safe(name)}"']
        words += [self.ref(node) or "", "clickable" * clickable]
        words += [f"{flag}=mixed" if props[flag] == "mixed" else flag for flag in _FLAGS if props.get(flag)]
        if (hint := props.get("placeholder")) and hint != name:
            words.append(f'placeholder="{self.safe(hint)}"')
        if icon := props.get("icon"):
            words.append(f'icon="{self.safe(icon)}"')
        if self.address and "url" in props:
            words.append(f"href={self.address(props['url'])}")
        return " ".join(filter(None, words))

    def _text(self, text: str) -> list[Line]:
        text = self.safe(text)
        return [Line(0, f'"{text[at : at + _TEXT_CHARS]}"') for at in range(0, len(text), _TEXT_CHARS)]


def _is_bare(node: Node) -> bool:
    unnamed = not node.name or node.name == _spoken(node) or (node.role in _CELLS and _repeats_content(node))
    return unnamed and node.props.get("cursor") != "pointer" and not any(node.props.get(flag) for flag in _FLAGS)


def _repeats_content(node: Node) -> bool:
    said = " ".join(f"{each.name if each is not node else ''} {each.text}" for each in node.walk())
    return set(node.name.split()) <= set(said.split())


def _is_control(node: Node) -> bool:
    return node.role not in _PLAIN | {"img", "heading"}


def _spoken(node: Node) -> str:
    """The name that its content would give it."""
    parts = (child if isinstance(child, str) else child.name or _spoken(child) for child in node.content)
    return " ".join(filter(None, parts))


def _only_labels(child: Node | str, neighbours: Sequence[Node | str]) -> bool:
    """Whether it is a field's label, which the field's own name repeats."""
    if isinstance(child, Node) and (child.role != "generic" or child.children or child.name):
        return False
    text = child if isinstance(child, str) else child.text
    fields = FIELD_ROLES | {"checkbox", "radio", "switch"}
    return any(isinstance(other, Node) and other.role in fields and other.name == text for other in neighbours)


def matching(lines: Sequence[Line], search: str) -> list[Line]:
    """The lines that hold `search`, each with its small surroundings and the lines that it stands under."""
    parents: list[int | None] = []
    ends = list(range(1, len(lines) + 1))
    path: list[int] = []
    for at, line in enumerate(lines):
        del path[line.depth :]
        parents.append(path[-1] if path else None)
        for above in path:
            ends[above] = at + 1
        path.append(at)
    kept: set[int] = set()
    wanted = " ".join(search.casefold().split())
    for found in (at for at, line in enumerate(lines) if wanted in line.text.casefold()):
        around: int | None = found
        while around is not None:
            if ends[around] - around <= _NEIGHBOURS:
                kept.update(range(around, ends[around]))
            elif around == found or not _MERE_BOX.fullmatch(lines[around].text):
                kept.add(around)
            around = parents[around]
    return [lines[at] for at in sorted(kept)]


def one_page(lines: Sequence[Line], offset: int = 0) -> tuple[str, int | None]:
    """As many lines from `offset` as fit, and the offset of the rest."""
    shown: list[str] = []
    size = 0
    for at in range(offset, len(lines)):
        text = " " * lines[at].depth + lines[at].text[: PAGE_CHARS // 2]
        size += len(text) + 1
        if size > PAGE_CHARS:
            return "\n".join(shown), at
        shown.append(text)
    return "\n".join(shown), None
