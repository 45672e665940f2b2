"""What a target's `seen` says about an element and its surroundings, for the healer."""

import hashlib
import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from saffron.locators.element_state import Reading
from saffron.locators.generator import generate
from saffron.locators.resolver import by_ref, root_of
from saffron.locators.text_match import plain
from saffron.record.snapshot import FIELD_ROLES, Node, node_of
from saffron.replay.dry_run import is_dry_run
from saffron.replay.execution import Execution
from saffron.values.operands import resolve_target
from saffron_schema import roles
from saffron_schema.target import Seen, Target

ITEM_ROLES = frozenset(roles.ITEMS)
DIALOG_ROLES = frozenset(roles.DIALOGS)
MARGIN_ROLES = frozenset(roles.MARGINS)
PRESSED_ROLES = frozenset(roles.PRESSED)
TICKED_ROLES = frozenset(roles.CHECKBOXES)
MAX_RIVALS = 12
"""A list this long may have left some out."""
LONGEST = 80
_MAX_LOOKALIKES = 6
_FAMILIES = (PRESSED_ROLES, TICKED_ROLES, FIELD_ROLES, frozenset(roles.RADIOS))


class Container(NamedTuple):
    """Where an element is: in a row, dialog or form, in the page's margins, or else `near` a heading, field or text."""

    role: str
    label: str = ""
    node: Node | None = None

    def __str__(self) -> str:
        return f"{self.role} {shortened(self.label)}".strip()


def shortened(text: str) -> str:
    """A long text stands as its digest. Cutting it could leave half of a secret, which nothing would mask."""
    return text if len(text) <= LONGEST else f"#{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


def family(role: str) -> frozenset[str]:
    """The roles that can do the same job."""
    return next((one for one in _FAMILIES if role in one), frozenset({role}))


def container_of(node: Node) -> Container:
    arounds = _up_to_frame(node)
    for around in arounds:
        if around.role in ITEM_ROLES and (texts := texts_in(around, node)):  # a menu's bare <li> is no item
            return Container(around.role, texts[0], around)
        if around.role in DIALOG_ROLES:
            return Container(around.role, around.name or next(iter(texts_in(around, node)), ""), around)
        if around.role in MARGIN_ROLES or (around.role in ("form", "search") and around.name):
            return Container(around.role, around.name, around)
    # A form without a name is not in the tree, so it is known by what else is in it.
    for around in arounds:
        nodes = [other for other in around.walk() if other is node or is_anchor(other)]
        if len(nodes) > 1:
            at = nodes.index(node)
            return Container("near", nodes[at - 1 if at else 1].name, around)
        # Nor are rows and cards that are made of <div>s.
        is_part = node.role in PRESSED_ROLES and around.parent and around.parent.role not in ("document", "iframe")
        links = {other.name for other in around.walk() if other.role == "link"}
        if is_part and (texts := [text for text in texts_in(around, node) if text not in links]):
            return Container("near", texts[0], around)
    return Container("page")


def is_anchor(node: Node) -> bool:
    return bool(node.name) and (node.role == "heading" or node.role in FIELD_ROLES)


def texts_in(around: Node, besides: Node) -> list[str]:
    """What a row, card or dialog says apart from its controls. Headings come first, as they tell which one it is."""
    own = {besides, *besides.walk()}
    controls = {inner for node in around.walk() if node.role in FIELD_ROLES | {"button"} for inner in node.walk()}
    nodes = [node for node in around.walk() if node not in own and node not in controls]
    nodes.sort(key=lambda node: node.role not in ("heading", "rowheader"))
    texts = (text for node in nodes for text in node.content or [node.name] if isinstance(text, str))
    return list(dict.fromkeys(text for text in texts if re.search(r"\w", text) and text != besides.name))


def neighbours_of(node: Node) -> list[Node]:
    """The other named controls of its kind, nearest first."""
    alike, arounds = family(node.role), _up_to_frame(node)
    if not arounds:
        return []
    levels = {around: level for level, around in enumerate(arounds)}
    peers = [other for other in arounds[-1].walk() if other is node or (other.role in alike and other.name)]
    at = peers.index(node)
    distances = {
        other: (next(levels[around] for around in other.ancestors() if around in levels), abs(index - at))
        for index, other in enumerate(peers)
        if other is not node
    }
    return sorted(distances, key=distances.__getitem__)


def rivals_of(node: Node) -> list[str]:
    """The names of its nearest neighbours, then of those further off that could be taken for it.

    Its own name is among them only if a control of another role has it, as a menu's link to the form does.
    """
    others = [other for other in neighbours_of(node) if (other.name, other.role) != (node.name, node.role)]
    nearest = list(dict.fromkeys(shortened(other.name) for other in others))[:MAX_RIVALS]
    words, url = _words(node.name), node.props.get("url")
    alike = [other for other in others if words & _words(other.name) or (url and other.props.get("url") == url)]
    alike.sort(key=lambda other: len(words ^ _words(other.name)))
    further = dict.fromkeys(name for other in alike if (name := shortened(other.name)) not in nearest)
    return nearest + list(further)[:_MAX_LOOKALIKES]


def query_of(href: str) -> str | None:
    """Enough to tell `?id=1` from `?id=2`, and too little to recover a value."""
    pairs = sorted(parse_qsl(href.partition("#")[0].partition("?")[2]))
    digests = (f"{key}={hashlib.sha256(value.encode(errors='replace')).hexdigest()[:4]}" for key, value in pairs)
    query = "&".join(each for each in digests if re.fullmatch(r"[A-Za-z_.\[\]-]{1,20}=\w+", each))
    return query if 0 < len(query) <= LONGEST else None


def hints_for(execution: Execution, node: Node | None, reading: Reading) -> Seen:
    """The snapshot has no node for some elements, such as an input that is styled away."""
    attributes, role = reading.attributes, node.role if node else reading.role
    text = plain(reading.text) if role not in FIELD_ROLES else ""
    # A query may hold a session's keys, so its values are not kept.
    href = "".join(attributes.get("href", "").partition("?")[:2])
    return Seen(
        role=None if role == "generic" else role,
        tag=reading.tag,
        type="submit" if reading.submits else attributes.get("type"),
        html_name=attributes.get("name"),
        id=attributes.get("id"),
        test_id=attributes.get(execution.config.test_id_attribute),
        href=href if 0 < len(href) <= LONGEST else None,
        query=query_of(attributes.get("href", "")),
        text=text if text != (node.name if node else reading.name) and 0 < len(text) <= LONGEST else None,
        container=str(container_of(node)) if node else None,
        rivals=rivals_of(node) if node else None,
    )


async def with_hints(execution: Execution, target: Target, reading: Reading) -> Target:
    """For a target that was not named from a snapshot, what a healer will want to know."""
    if is_dry_run():  # nothing is stored
        return target
    root = root_of(execution.page, resolve_target(execution.values, target, execution.step))
    node = await node_of(execution.page, by_ref(root, reading.ref), execution.config.action_timeout_ms)
    seen = hints_for(execution, node, reading).replace(name=target.seen.name if target.seen else None)
    generated = (
        await generate(root, reading.ref, execution.deadline()) if reading.marks and not target.meaning else None
    )
    return target.replace(seen=seen.replace(icon=generated.icon if generated else None))


def _up_to_frame(node: Node) -> list[Node]:
    arounds = []
    for around in node.ancestors():
        arounds.append(around)
        if around.role == "iframe":
            break
    return arounds


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
