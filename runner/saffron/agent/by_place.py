"""Names an element by its place and not by its text, for a check or a capture that is about that text.

"The element that says $45.00 says $45.00" would pass on any other $45.00, and a capture would find nothing tomorrow.
"""

import re
from collections.abc import AsyncIterator, Iterator

from saffron.locators.element_state import Reading
from saffron.locators.inventory import pointed_at
from saffron.locators.resolver import locator_for, root_of
from saffron.record.hints import hints_for
from saffron.record.naming import frames_of
from saffron.record.pinning import with_key_column
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.snapshot import FIELD_ROLES, Node
from saffron.values.operands import resolve_target
from saffron.values.tokens import quote
from saffron_schema.target import Target

_ITEMS = frozenset({"row", "listitem", "article"})
_UNNAMED = frozenset({"generic", "iframe", "document", "rowgroup"})
_CHOSEN_BY_A_PERSON = re.compile(r"(?!css-|sc-)[A-Za-z][A-Za-z_-]*")
_NEAREST = 5


async def name_by_place(recorder: Recorder, node: Node) -> Target:
    frame = await frames_of(recorder.execution, node)
    reading = await recorder.read(node)
    if meaning := await _meaning(recorder, node, frame):
        return meaning
    names = list(_names(recorder, node, reading))
    # A lone paragraph is so by chance, so a plain role or tag counts only inside something that has a name.
    kinds = [*_kinds(node, reading), Target(kind="selector", selector=reading.tag)]
    landmark = node.role in ("alert", "status", "dialog", "alertdialog", "main", "table", "heading")

    async def finds(target: Target) -> int:
        return await _matches(recorder, node, target.replace(frame=frame))

    for target in [*names, *kinds[:landmark], *_captioned(node, reading)]:
        if await finds(target) == 1:
            return target.replace(frame=frame)
    async for scope in _scopes(recorder, node):
        for kind in [*names, *kinds]:
            if await finds(scoped := kind.replace(within=scope)) == 1:
                return scoped.replace(frame=frame)
        if node.role in ("cell", "gridcell") and node.parent and scope.role == "row":  # a column is a place
            column = [cell for cell in node.parent.children if cell.role == node.role].index(node)
            if await finds(
                cell := Target(kind="role", role=node.role, nth=column, within=scope)
            ) == 1 and await _is_one(recorder, scope.replace(frame=frame)):
                return cell.replace(frame=frame)
    raise Refusal(
        "only its own text tells this element from others, and that text is what is to be read",
        "Use the ref of the box around it, or a `target` such as {role, within, nth} or {text: its fixed words}.",
    )


async def _meaning(recorder: Recorder, node: Node, frame: str | list[str] | None) -> Target | None:
    """A field by its name, a cell by its column and row, a value by its term."""
    execution = recorder.execution
    pointed = await pointed_at(execution.page.get_by_ref(node.ref or ""), execution.deadline())
    if pointed and pointed.is_control_itself and pointed.control.widget:
        return (await recorder.name(node)).replace(seen=None)
    if pointed is None or pointed.holder is None:
        return None
    return await with_key_column(recorder.look, pointed.holder.replace(frame=frame))


async def name_by_surroundings(recorder: Recorder, node: Node) -> Target | None:
    """For one of several controls with the same name, when the Recorder's own scopes do not tell them apart."""
    if not node.name or node.role in _UNNAMED:
        return None
    bare = Target(kind="role", role=node.role, name=quote(node.name), frame=await frames_of(recorder.execution, node))
    async for scope in _scopes(recorder, node):
        if await _matches(recorder, node, target := bare.replace(within=scope)) == 1:
            return target.replace(seen=hints_for(recorder.execution, node, await recorder.read(node)))
    return None


async def _matches(recorder: Recorder, node: Node, target: Target) -> int:
    """How many elements the target finds, when the node is among them."""
    resolved = resolve_target(recorder.values, target, recorder.index)
    root = root_of(recorder.execution.page, resolved)
    locator = locator_for(root, resolved)
    return await locator.count() if await locator.and_(root.locator(f"aria-ref={node.ref}")).count() else 0


async def _is_one(recorder: Recorder, target: Target) -> bool:
    return (await recorder.look(target)).count == 1


def _names(recorder: Recorder, node: Node, reading: Reading) -> Iterator[Target]:
    attributes = reading.attributes
    labelled = node.role in FIELD_ROLES or "aria-label" in attributes or node.name not in node.all_text
    if (
        node.name
        and node.role not in _UNNAMED
        and (labelled or node.role in ("table", "list", "region", "form", "group"))
    ):
        yield Target(kind="role", role=node.role, name=quote(node.name))
    yield from (Target(kind="label", name=quote(label)) for label in reading.labels if label)
    if test_id := attributes.get(recorder.config.test_id_attribute):
        yield Target(kind="testId", test_id=quote(test_id))
    if _CHOSEN_BY_A_PERSON.fullmatch(attributes.get("id", "")):
        yield Target(kind="selector", selector=f"#{attributes['id']}")


def _kinds(node: Node, reading: Reading) -> Iterator[Target]:
    if node.role not in _UNNAMED:
        yield Target(kind="role", role=node.role)
    for name in filter(_CHOSEN_BY_A_PERSON.fullmatch, reading.attributes.get("class", "").split()[:2]):
        yield Target(kind="selector", selector=f"{reading.tag}.{name}")


def _captioned(node: Node, reading: Reading) -> Iterator[Target]:
    """A row by its header, and a definition by its term."""
    if node.role in _ITEMS:
        yield from (
            Target(kind="role", role=node.role, has_text=quote(text), match="words")
            for text in _captions(node, None)[:1]
        )
    if reading.tag == "dd" and node.parent and (at := node.parent.children.index(node)):
        term = re.sub(r'["\\]', r"\\\g<0>", node.parent.children[at - 1].all_text)
        yield Target(kind="selector", selector=quote(f'dt:text-is("{term}") + dd'))


async def _scopes(recorder: Recorder, node: Node) -> AsyncIterator[Target]:
    for around in list(node.ancestors())[:_NEAREST]:
        if around.role in ("iframe", "document"):
            return
        if around.ref is None or around.role == "rowgroup":
            continue
        reading = await recorder.read(around)
        for name in _names(recorder, around, reading):
            yield name
        for kind in _kinds(around, reading):
            if around.role in _ITEMS | {"generic", "paragraph", "group"}:
                for text in _captions(around, node):
                    yield kind.replace(has_text=quote(text), match="words")
            if around.role not in _ITEMS:
                yield kind


def _captions(around: Node, besides: Node | None) -> list[str]:
    """The texts that say which row or card this is: headers first, and figures last."""
    inside = set(besides.walk()) if besides else set()
    nodes = [node for node in around.walk() if node not in inside and node.role not in FIELD_ROLES | {"button"}]
    nodes.sort(key=lambda node: node.role not in ("heading", "rowheader"))
    texts = (text for node in nodes for text in node.content or [node.name] if isinstance(text, str))
    # An arrow or a bullet before a text is often drawn by a style, and is then not in the page's text.
    texts = (re.sub(r"^[^\w\s]+\s+|\s+[^\w\s]+$", "", text) for text in texts)
    telling = dict.fromkeys(text for text in texts if len(text) <= 60 and re.search(r"\w", text))
    return sorted(telling, key=lambda text: not re.search(r"[^\W\d]", text))[:2]
