"""Searches in a snapshot of the accessibility tree."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from saffron.builtin.grounding.names import folded, spelling
from saffron.record.snapshot import Node
from saffron.wording.english.kinds import CONTROLS, FIELDS, TICKABLES

_REPEATED = ("row", "listitem", "article")
_PAGE_WIDE = ("document", "main", "iframe")


def with_role(nodes: Iterable[Node], roles: Collection[str]) -> list[Node]:
    return [node for node in nodes if node.role in roles and not node.props.get("ariaHidden")]


def innermost(nodes: Sequence[Node]) -> list[Node]:
    """A menu item and the link in it are one thing."""
    around = {ancestor for node in nodes for ancestor in node.ancestors()}
    return [node for node in dict.fromkeys(nodes) if node not in around]


def named(nodes: Sequence[Node], name: str) -> list[Node]:
    """Those with this accessible name, or else those that show it as their text or placeholder."""
    wanted = folded(name)
    ways: tuple[Callable[[Node], str], ...] = (
        lambda node: node.name,
        lambda node: str(node.props.get("placeholder", "")),
        lambda node: "" if node.role in FIELDS else node.all_text,
    )
    for way in ways:
        if found := [node for node in nodes if folded(way(node)) == wanted]:
            return innermost(found)
    return []


def _reading_order(node: Node) -> Iterator[Node | str]:
    for child in node.content:
        if isinstance(child, str) or child.role in (*FIELDS, *CONTROLS):
            yield child
        else:
            yield from _reading_order(child)


def label_beside(root: Node, name: str) -> dict[Node, str]:
    """The fields that have this text just before them, or after them for a checkbox, and no label of their own."""
    order = [item for item in _reading_order(root) if not isinstance(item, str) or re.search(r"\w", item)]
    found = {}
    for at, field in enumerate(order):
        if isinstance(field, str) or field.role not in FIELDS or (field.name and field.role in TICKABLES):
            continue
        beside = at + 1 if field.role in TICKABLES else at - 1
        text = order[beside] if 0 <= beside < len(order) else None
        if isinstance(text, str) and folded(text) == folded(name):
            found[field] = text
    return found


def saying(nodes: Iterable[Node], name: str) -> list[Node]:
    """The innermost nodes whose name, or one of whose texts, is all of `name`."""
    wanted = folded(name)
    return innermost(
        [
            node
            for node in nodes
            if node.role not in (*FIELDS, "option")
            and any(isinstance(text, str) and folded(text) == wanted for text in (node.name, *node.content))
        ]
    )


def holding(nodes: Sequence[Node], name: str) -> list[Node]:
    """Those with a cell, heading or other part that is `name`; or else those whose text has it as whole words."""
    having = [node for node in nodes if spelling(name, node.all_text) or folded(node.name) == folded(name)]
    return innermost([node for node in having if saying(node.walk(), name)] or having)


def is_title(node: Node) -> bool:
    """A heading, a caption, or the summary of a `<details>`."""
    first_in_group = node.parent is not None and node.parent.role == "group" and node.parent.content[0] is node
    return node.role in ("heading", "caption") or (node.role == "generic" and first_in_group)


def under_title(title: Node) -> list[Node]:
    """What a title is the title of: the box that it opens, or else what follows it up to the next title."""
    level, box, found = title.props.get("level", 0), title.parent, None

    def is_peer(node: Node) -> bool:
        return node is not title and node.role == "heading" and node.props.get("level", 0) <= level

    if box is None:
        return []
    while box and box.role not in _PAGE_WIDE and not any(map(is_peer, box.walk())):
        if not box.all_text.startswith(title.all_text) and box.role == "generic":
            break
        found = box
        # A box with no more than the title and its buttons is the head of a larger one.
        if box.role not in ("generic", "banner") or any(
            isinstance(part, str) or part.role not in ("heading", "button", "img") for part in box.content
        ):
            break
        box = box.parent
    if found:
        return [found]
    siblings = title.parent.children if title.parent else []
    following = siblings[siblings.index(title) + 1 :]
    end = next((at for at, node in enumerate(following) if any(map(is_peer, node.walk()))), len(following))
    return following[:end]


def unit_around(node: Node) -> Node | None:
    """The row, item or card that `node` belongs to."""
    chain = [node, *node.ancestors()]
    repeated = next((around for around in chain if around.role in _REPEATED), None)
    if repeated:
        return repeated
    for around in chain[:3]:
        if around.role in _PAGE_WIDE:
            break
        if around.role in ("generic", "group", "paragraph") and (around is not node or around.children):
            return around
    return None


def is_data_row(row: Node) -> bool:
    return any(cell.role in ("cell", "gridcell") for cell in row.children)


def frame_of(node: Node) -> Node | None:
    return next((around for around in node.ancestors() if around.role == "iframe"), None)


def describe(node: Node) -> str:
    """For messages: `button "Edit" in row "Bob Admin"`."""
    around = next((one for one in node.ancestors() if one.role in _REPEATED or one.name), None)
    where = f' in {around.role} "{_short(around.name or around.all_text)}"' if around else ""
    return f'{node.role} "{_short(node.name or node.all_text)}"{where}'


def _short(text: str) -> str:
    # Cut between words: half of a secret would not be masked.
    words = text.split()
    return " ".join(words[:8]) + " …" * (len(words) > 8)
