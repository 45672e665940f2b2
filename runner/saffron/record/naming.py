"""Names an element as a person would, and proves that the name finds that one element."""

import re
from collections.abc import Iterator

from playwright.async_api import Locator

from saffron.locators.element_state import Found, Reading, read
from saffron.locators.inventory import pointed_at
from saffron.locators.query import Purpose
from saffron.locators.resolver import Root, locator_for, root_of
from saffron.locators.text_match import plain
from saffron.record.frames import frame_selector
from saffron.record.hints import hints_for
from saffron.record.identifiers import stable, with_attribute
from saffron.record.pinning import pinned, with_key_column
from saffron.record.refusal import Refusal
from saffron.record.snapshot import FIELD_ROLES, Node
from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.values.operands import resolve_target
from saffron.values.tokens import quote
from saffron_schema.target import Target

_SCOPE_ROLES = frozenset(
    {"row", "listitem", "article", "dialog", "alertdialog", "form", "search", "group", "radiogroup", "region", "figure"}
    | {"navigation", "menu", "toolbar", "tabpanel", "table", "grid", "list", "listbox", "main", "banner", "contentinfo"}
    | {"complementary"}
)
_NO_ROLE = frozenset({"generic", "iframe", "document"})
_LONGEST_NAME = 120


async def name_node(
    execution: Execution, node: Node, *, within: Target | None = None, nth: int | None = None
) -> Target:
    """`within` is a scope that the step names, and `nth` a position that it names.

    With `nth`, the name is one that the element shares with its like. Without, scopes are added until it is unique.
    The target is a meaning wherever a step could name the element, and else a route.
    """
    naming = _Naming(execution, node, await frames_of(execution, node))
    reading = await naming.read(node)
    scope = within and within.replace(frame=None, seen=None)
    if meaning := await naming.meaning(reading, scope, nth):
        return meaning.replace(seen=hints_for(execution, node, reading))
    for bare in _names(execution, node, reading, positional=nth is not None):
        target = bare.replace(within=scope, nth=nth)
        found = (
            await naming.narrowed(target)
            if nth is None
            else target
            if await naming.finds(target) == (True, 1)
            else None
        )
        if found:
            return found.replace(frame=naming.frame, seen=hints_for(execution, node, reading))
    raise Refusal(
        f'nothing but its position tells {node.role} "{node.name or node.all_text}" from others like it',
        "Name its position or its surroundings in the step, or give it a label or a test id.",
    )


async def frames_of(execution: Execution, node: Node) -> str | list[str] | None:
    """The `frame` of a target for `node`."""
    selectors: list[str] = []
    root: Root = execution.page
    for frame in reversed([around for around in node.ancestors() if around.role == "iframe"]):
        reading = await _read(execution, root, frame)
        if (selector := await frame_selector(execution, root, reading)) is None:
            raise Refusal("the frame that holds the element cannot be told from other frames", "Give it a title.")
        selectors.append(quote(selector))
        root = root.locator(selector).filter(visible=True).content_frame
    return selectors[0] if len(selectors) == 1 else selectors or None


async def read_node(execution: Execution, node: Node) -> Reading:
    return await _Naming(execution, node, await frames_of(execution, node)).read(node)


class _Naming:
    def __init__(self, execution: Execution, node: Node, frame: str | list[str] | None) -> None:
        self.execution, self.node, self.frame = execution, node, frame
        self.root = root_of(execution.page, self._resolved(Target(kind="role", role="document", frame=frame)))

    def _resolved(self, target: Target) -> Target:
        return resolve_target(self.execution.values, target, self.execution.step)

    async def read(self, node: Node) -> Reading:
        return await _read(self.execution, self.root, node)

    async def look(self, target: Target, purpose: Purpose = Purpose.ACT) -> Found:
        return await look(self.execution, self._resolved(target), purpose=purpose)

    async def meaning(self, reading: Reading, scope: Target | None, nth: int | None) -> Target | None:
        pointed = await pointed_at(_by_ref(self.root, self.node), self.execution.deadline())
        plainest = pointed.control.target if pointed and pointed.is_control_itself else None
        if plainest is None or not plainest.name:
            return None
        asked = plainest.replace(within=scope, nth=nth)
        # A position is stored only when the step names one.
        for target in (asked, *([plainest] if scope is None and nth is None and plainest.nth is None else [])):
            target = target.replace(frame=self.frame)
            if [one.ref for one in (await self.look(target)).readings] == [reading.ref]:
                return await pinned(self.look, await with_key_column(self.look, target), reading, Purpose.ACT)
        return None

    async def finds(self, target: Target) -> tuple[bool, int]:
        """Whether the element is among the target's matches, and how many there are."""
        locator = locator_for(self.root, self._resolved(target))
        element = _by_ref(self.root, self.node)
        if target.text is not None and target.role is None:  # text is found in the innermost element that has it
            element = element.or_(element.locator("*"))
        return (True, await locator.count()) if await locator.and_(element).count() else (False, 0)

    async def narrowed(self, target: Target) -> Target | None:
        fits, count = await self.finds(target)
        if not fits or count == 1:
            return target if fits else None
        for around in self.node.ancestors():
            if around.role == "iframe":
                break
            for scope in await self._scopes(around):
                if await self.finds(scoped := target.replace(within=scope.replace(within=target.within))) == (True, 1):
                    return scoped
        for text in _telling_texts(self.node, None) if target.name is None and target.text is None else ():
            if await self.finds(told := target.replace(has_text=quote(text), match="words")) == (True, 1):
                return told
        return None

    async def _scopes(self, around: Node) -> list[Target]:
        if around.role in _SCOPE_ROLES:
            bare = Target(kind="role", role=around.role)
            named = [bare.replace(name=quote(around.name))] if around.name and around.role != "row" else []
            # A row is one of many, even while it is the only one.
            kinds = [bare]
            first = named + ([] if around.role in ("row", "listitem", "article") else kinds)
        elif around.role == "generic" and around.ref and around.parent and around.parent.role != "document":
            reading = await self.read(around)
            first = [Target(kind="selector", selector=f"#{name}") for name in stable(reading.attributes.get("id", ""))]
            kinds = (
                [Target(kind="testId", test_id=quote(test_id))]
                if (test_id := _test_id(self.execution, reading))
                else []
            )
            kinds += [
                Target(kind="selector", selector=f"{reading.tag}.{name}")
                for name in stable(reading.attributes.get("class", ""))[:1]
            ]
        else:
            return []
        texts = _telling_texts(around, self.node)
        return first + [kind.replace(has_text=quote(text), match="words") for text in texts for kind in kinds]


def _telling_texts(around: Node, besides: Node | None) -> list[str]:
    """The few texts most likely to say which row or card this is: headings, then what comes first."""
    inside = set(besides.walk()) if besides else set()
    nodes = [
        node for node in around.walk() if node not in inside and node.role not in FIELD_ROLES | {"button", "option"}
    ]
    nodes.sort(key=lambda node: node.role not in ("heading", "rowheader"))
    texts = (text for node in nodes for text in node.content or [node.name] if isinstance(text, str))
    return list(dict.fromkeys(text for text in texts if 0 < len(text) <= 60 and re.search(r"\w", text)))[:4]


def _names(execution: Execution, node: Node, reading: Reading, *, positional: bool) -> Iterator[Target]:
    """From the most telling to the least."""
    has_role, attributes = node.role not in _NO_ROLE, reading.attributes
    text = "" if node.role in FIELD_ROLES else plain(reading.text)
    if positional and has_role and node.role in ("row", "listitem", "article", "option", "cell", "paragraph"):
        yield Target(kind="role", role=node.role)
    if has_role:
        yield from (
            Target(kind="role", role=node.role, name=quote(name))
            for name in dict.fromkeys((node.name, text))
            if node.name and 0 < len(name) <= _LONGEST_NAME
        )
    yield from (
        Target(kind="label", name=quote(label)) for label in (*reading.labels, attributes.get("aria-label")) if label
    )
    if 0 < len(text) <= _LONGEST_NAME:
        yield Target(kind="literalText", text=quote(text), match="exact")
    if test_id := _test_id(execution, reading):
        yield Target(kind="testId", test_id=quote(test_id))
    if attributes.get("placeholder"):
        yield Target(kind="placeholder", name=quote(attributes["placeholder"]))
    yield from (Target(kind="selector", selector=quote(selector)) for selector in _selectors(reading))
    if has_role:
        yield Target(kind="role", role=node.role)
    yield from (
        Target(kind="selector", selector=f"{reading.tag}.{name}") for name in stable(attributes.get("class", ""))[:3]
    )


def _selectors(reading: Reading) -> Iterator[str]:
    attributes = reading.attributes
    if attributes.get("name"):
        yield with_attribute(reading.tag, "name", attributes["name"])
    yield from (f"#{name}" for name in stable(attributes.get("id", "")))
    yield from (with_attribute(reading.tag, key, attributes[key]) for key in ("title", "alt") if attributes.get(key))


def _test_id(execution: Execution, reading: Reading) -> str | None:
    return reading.attributes.get(execution.config.test_id_attribute) or None


def _by_ref(root: Root, node: Node) -> Locator:
    if node.ref is None:
        raise Refusal(f'{node.role} "{node.name}" is not shown, or cannot be pointed at')
    return root.locator(f"aria-ref={node.ref}")


async def _read(execution: Execution, root: Root, node: Node) -> Reading:
    found = await read(root, _by_ref(root, node), execution.deadline())
    if not found.readings:
        raise Refusal(f'{node.role} "{node.name}" is no longer on the page', "Take a new snapshot.")
    return found.readings[0]
