"""The part of the page that a step names: a row, a card, a form, a dialog, a section."""

from collections.abc import AsyncIterator

from saffron.builtin.declined import Declined
from saffron.builtin.grounding import names, tree
from saffron.builtin.grounding.view import Missing, Spot, View, at_position, inside, missing, several
from saffron.record.naming import frames_of
from saffron.record.snapshot import Node
from saffron.replay.matching import plain
from saffron.values.tokens import quote
from saffron.wording.english.elements import looks_like_selector
from saffron.wording.english.kinds import BY_NAME, DIALOGS, TABLES, Kind
from saffron.wording.intents import Element
from saffron_schema.target import Target

TABLE_ROWS = "tbody > tr:has(> td)"
GRID_ROWS = "[role=row]:has([role=cell], [role=gridcell])"
_BY_CONTENT = ("row", "item", "card", "cell", "alert", "status", "tooltip", "dialog")
_BOXES = ("section", "card", "form", "menu", "sidebar", "calendar", "dialog", "banner")
_CONFIRMATION = ("confirm", "confirmation", "modal")
_AROUND = tuple(f"ancestor-or-self::{{tag}}[{number}]" for number in (1, 2, 3))
_AFTER = (
    "following-sibling::*[1][self::{tag}]",
    *(f"following-sibling::*[{number}]/descendant-or-self::{{tag}}" for number in (1, 2, 3)),
    "..//{tag}",
    "../..//{tag}",
)
# What pages use when they give these no role.
_MARKUP = {
    "form": "form",
    "dialog": ".modal, .dialog, .popup",
    "card": ".card",
    "sidebar": "aside, .sidebar, #sidebar",
    "header": "header, #header",
    "footer": "footer, #footer",
    "menu": ".menu, #menu",
    "alert": ".alert",
    "banner": "[id*=banner i], [class$=banner i], .banner, [aria-label*=banner i]",
    "calendar": ".calendar, #calendar, .datepicker",
}


async def scope_of(view: View, element: Element) -> Spot | None:
    return await find_box(view, element.scope) if element.scope else None


async def find_box(view: View, element: Element) -> Spot:
    """The one container that `element` names."""
    for reading in (*element.rather, element):
        try:
            if spot := await _box(view, reading, await scope_of(view, reading)):
                return spot
        except Missing:
            if reading is element:
                raise
    roles = element.kind.roles if element.kind else ()
    raise missing(view, element, [node for node in view.root.walk() if node.role in roles or tree.is_title(node)])


async def _box(view: View, element: Element, outer: Spot | None) -> Spot | None:
    if spot := await by_locator(view, element, outer):
        return spot
    if element.by in ("selector", "testId") or (element.kind and not element.kind.container and not element.name):
        return None
    nodes = await view.those_in(outer, boxes(view, element, await view.nodes(outer)))
    if not nodes and element.name and element.kind in (None, BY_NAME["frame"]):
        nodes = [frame for frame in await view.nodes(outer, ("iframe",)) if await _is_called(view, frame, element.name)]
    if element.position is not None:
        return await _positioned(view, element, nodes, outer)
    if len(nodes) > 1:
        raise several(element, nodes)
    return await _spot(view, element, nodes[0], outer) if nodes else await _by_markup(view, element, outer)


async def _is_called(view: View, frame: Node, name: str) -> bool:
    """The snapshot gives frames no name."""
    attributes = (await view.recorder.read(frame)).attributes if frame.ref else {}
    known = [names.folded(attributes.get(key, "")) for key in ("title", "aria-label", "name", "id")]
    said = view.resolved(name)
    return any(one in known for one in (names.folded(said), *names.slugs(said)))


async def by_locator(view: View, element: Element, outer: Spot | None) -> Spot | None:
    """An element that the step gives by selector or test id."""
    target = locator_of(view, element)
    found = await view.matches(target.replace(nth=element.position), outer) if target else []
    if len(found) > 1:
        raise several(element, [reading for _, reading in found])
    for placed, reading in found:
        if reading.tag == "iframe":
            for frame in await view.nodes(outer, ("iframe",)):
                if await view.finds(placed, frame):
                    return await _spot(view, element, frame, outer)
        return Spot(placed)
    return None


def locator_of(view: View, element: Element) -> Target | None:
    if not element.name:
        return None
    if element.by == "testId":
        return Target(test_id=element.name)
    if element.by == "placeholder":
        return Target(placeholder=element.name)
    wordy = element.kind is not None and element.kind.name in ("text", "message")
    guessed = element.by == "name" and element.quoted and not wordy and looks_like_selector(view.resolved(element.name))
    return Target(fallback_selectors=[element.name]) if guessed or element.by == "selector" else None


def boxes(view: View, element: Element, nodes: list[Node]) -> list[Node]:
    """The containers among `nodes` that fit the element's kind and name."""
    kind = element.kind if element.kind and element.kind.container else BY_NAME["section"]
    name = view.resolved(element.name) if element.name else None
    if element.by == "neighbour" and name:
        anchors = tree.saying(nodes, name) or tree.holding(nodes, name)
        return tree.innermost([unit for anchor in anchors if (unit := tree.unit_around(anchor))])
    for roles in (kind.roles, kind.lookalikes):
        of_kind = tree.with_role(nodes, roles)
        if name is None:
            found = [node for node in of_kind if node.role != "row" or tree.is_data_row(node)]
        else:
            found = _called(element, kind, name, of_kind, nodes)
        if found:
            return found
    if name is None:
        return []
    titled = [box for title in _titles(nodes, name) for box in tree.under_title(title)] if kind.name in _BOXES else []
    if titled or kind.name not in ("row", "item", "card"):
        return titled or ([] if element.kind else tree.holding(tree.with_role(nodes, ("row", "listitem")), name))
    return [
        unit for anchor in tree.saying(nodes, name) if (unit := tree.unit_around(anchor)) and unit.role == "generic"
    ]


def _called(element: Element, kind: Kind, name: str, of_kind: list[Node], nodes: list[Node]) -> list[Node]:
    if element.by == "content":
        return tree.holding(of_kind, name)
    wanted = {names.folded(name), names.folded(f"{name} {element.said.split()[-1]}")}
    if found := [node for node in of_kind if node.role != "row" and names.folded(node.name) in wanted]:
        return tree.innermost(found)
    if kind.name in _BY_CONTENT:
        sole = kind.name == "dialog" and not element.quoted and name.lower() in _CONFIRMATION
        return tree.holding(of_kind, name) or [node for node in of_kind if sole and node.role in DIALOGS]
    titled = [box for title in _titles(nodes, name) for box in tree.under_title(title)]
    if kind.name == "section":
        return [box for box in titled if box in of_kind and len(titled) == 1 and box.role in kind.roles]
    # A table or a list takes its name from the heading above it, even when that heads the whole page.
    return list(dict.fromkeys(node for box in titled for node in box.walk() if node in of_kind and not node.name))


def _titles(nodes: list[Node], name: str) -> list[Node]:
    wanted = names.folded(name)
    return [node for node in nodes if tree.is_title(node) and names.folded(node.name or node.all_text) == wanted]


async def _positioned(view: View, element: Element, nodes: list[Node], outer: Spot | None) -> Spot | None:
    for node in at_position(element, nodes):
        rows = [Target(fallback_selectors=[selector]) for selector in (TABLE_ROWS, GRID_ROWS) if node.role == "row"]
        for kind in (*rows, Target(role=node.role)):
            target = await view.placed(_with_text(view, kind, element, node).replace(nth=element.position), node, outer)
            if await view.finds_only(target, node):
                return Spot(target, node)
        raise Declined(f"{element.said} cannot be counted off on this page", "Name it by a text in it instead.")
    return None


def _with_text(view: View, target: Target, element: Element, node: Node) -> Target:
    text = names.spelling(view.resolved(element.name), node.all_text) if element.name else None
    return target.replace(has_text=view.written(element.name or "", text), match="words") if text else target


async def _spot(view: View, element: Element, node: Node, outer: Spot | None) -> Spot:
    if node.role == "iframe":
        chain = await frames_of(view.recorder.execution, Node("document", parent=node))
        return Spot(Target(fallback_selectors=["body"], frame=chain), node)
    async for candidate in _targets(view, element, node):
        if await view.finds_only(target := await view.placed(candidate, node, outer), node):
            return Spot(target, node)
    raise Declined(
        f"{element.said} cannot be told from its surroundings in a way that would last",
        "Give it an aria-label or a test id, or name it by selector.",
    )


async def _targets(view: View, element: Element, node: Node) -> AsyncIterator[Target]:
    """Each keeps the step's words in the target, so that no other row or card can ever stand in."""
    has_role = node.role != "generic"
    if has_role and node.name and node.role not in ("row", "listitem") and element.name and element.by == "name":
        yield Target(role=node.role, name=view.written(element.name, node.name))
    told = _with_text(view, Target(role=node.role), element, node)
    if has_role and (told.has_text or not element.name or (node.role in DIALOGS and not element.quoted)):
        yield told
    reading = await view.recorder.read(node)
    if told.has_text and not has_role:
        classes = [name for name in reading.attributes.get("class", "").split()[:1] if name.replace("-", "").isalpha()]
        for selector in [f"{reading.tag}.{name}" for name in classes] + [reading.tag] * (reading.tag != "div"):
            yield told.replace(role=None, fallback_selectors=[selector])
    name = view.resolved(element.name or "")
    nearby = node.parent.walk() if node.parent else node.walk()
    for anchor in tree.saying(node.walk(), name) or _titles(list(view.root.walk()), name) or tree.saying(nearby, name):
        text = view.written(element.name or "", plain(anchor.name or anchor.text))
        by_role = anchor.name and anchor.role != "generic"
        start = Target(role=anchor.role, name=text) if by_role else Target(text=text, match="exact")
        # Never plain `following::`, which would take the next table on the page once this one is gone.
        for path in _AROUND if anchor in node.walk() else _AFTER:
            yield Target(fallback_selectors=["xpath=" + path.format(tag=reading.tag)], within=start)


async def _by_markup(view: View, element: Element, outer: Spot | None) -> Spot | None:
    """A container that only its tag, class, id or test id gives away."""
    kind, name = element.kind, view.resolved(element.name or "")
    tries = [Target(fallback_selectors=[_MARKUP[kind.name]])] if kind and kind.name in _MARKUP and not name else []
    noun = [f"{name} {kind.name}"] if kind else []
    for slug in (slug for words in (*noun, name) for slug in names.slugs(words) if name and slug[0].isalpha()):
        tries += [Target(test_id=slug), Target(fallback_selectors=[f"#{slug}"])]
    if kind and name and kind.name in ("form", "dialog", "card", "banner", "alert"):
        marked = Target(fallback_selectors=[_MARKUP[kind.name]])
        texts = [names.spelling(name, reading.text) for _, reading in await view.matches(marked, outer)]
        tries += [marked.replace(has_text=quote(text), match="words") for text in dict.fromkeys(texts) if text]
    for target in tries:
        found = (await view.recorder.look(placed := inside(target, outer))).readings
        if len(found) > 1:
            raise several(element, found)
        if found and _may_be(kind, found[0].tag):
            return Spot(placed)
    return None


def _may_be(kind: Kind | None, tag: str) -> bool:
    if kind and kind.roles == TABLES:
        return tag in ("table", "tbody")
    return tag not in ("input", "select", "textarea", "button", "a")
