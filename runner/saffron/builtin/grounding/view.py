"""One look at the page, and looking again until what a step names is there."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

from playwright.async_api import Locator

from saffron.builtin.declined import Declined
from saffron.builtin.grounding import names, tree
from saffron.record.hints import hints_for
from saffron.record.naming import frames_of
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node
from saffron.replay.locators import candidates, root_of
from saffron.replay.reading import Reading
from saffron.values.operands import resolve_target
from saffron.values.tokens import quote
from saffron.wording.intents import Element
from saffron_schema.target import Target

T = TypeVar("T")

_GRACE_MS = 1000
_REMEMBERED = 8
_earlier: WeakKeyDictionary[Recorder, dict[int, Node]] = WeakKeyDictionary()


class Missing(Declined):
    """Nothing fits, so far."""


class Several(Declined):
    """More than one element fits."""


@dataclass(frozen=True)
class Spot:
    """A place on the page. The snapshot has no node for some, such as a `<span>` in a sentence."""

    target: Target
    node: Node | None = None
    prefix: str = ""
    """The label that is part of its text, as in "Total: 5"."""


@dataclass(frozen=True)
class View:
    recorder: Recorder
    root: Node
    late: bool
    """The page has had a moment to render a better fit, so a looser one will do."""

    def resolved(self, template: str) -> str:
        return self.recorder.values.resolve(template, self.recorder.index)

    def written(self, template: str, on_page: str) -> str:
        """The step's own tokens when they give the page's spelling, and else that spelling."""
        return template if " ".join(self.resolved(template).split()) == on_page else quote(on_page)

    def earlier(self) -> list[Node]:
        """The pages on which the last few steps were recorded, latest first."""
        return [root for step, root in reversed(_earlier[self.recorder].items()) if step < self.recorder.index]

    def locator(self, target: Target, *, hidden_too: bool = False) -> Locator:
        resolved = resolve_target(self.recorder.values, target, self.recorder.index)
        root = root_of(self.recorder.execution.page, resolved)
        return candidates(root, resolved, hidden_too=hidden_too)[0].locator

    async def count(self, target: Target) -> int:
        return (await self.recorder.look(target)).count

    async def reading(self, spot: Spot) -> Reading:
        found = await self.recorder.look(spot.target)
        if not found.readings:
            raise Missing("the element went away while it was being read")
        return found.readings[0]

    async def finds(self, target: Target, node: Node) -> bool:
        if node.ref is None:
            return False
        root = root_of(self.recorder.execution.page, resolve_target(self.recorder.values, target, self.recorder.index))
        return bool(await self.locator(target).and_(root.locator(f"aria-ref={node.ref}")).count())

    async def finds_only(self, target: Target, node: Node) -> bool:
        return await self.finds(target, node) and await self.locator(target).count() == 1

    async def with_hints(self, target: Target, node: Node) -> Spot:
        """For a target that the Recorder did not name, what a healer will want to know."""
        return Spot(target.replace(seen=hints_for(node, await self.recorder.read(node))), node)

    async def placed(self, target: Target, node: Node, scope: Spot | None) -> Target:
        """`target`, in the scope and in the frame of `node`."""
        return inside(target, scope).replace(frame=await frames_of(self.recorder.execution, node))

    async def nodes(self, scope: Spot | None, roles: Sequence[str] | None = None) -> list[Node]:
        """All that is under the scope. For a scope with no node the browser has to be asked, so give `roles`."""
        found = list((scope.node if scope and scope.node else self.root).walk())[1:]
        return found if roles is None else tree.with_role(found, roles)

    async def those_in(self, scope: Spot | None, nodes: list[Node]) -> list[Node]:
        if scope is None or scope.node is not None:
            return nodes
        anything = inside(Target(fallback_selectors=["*"]), scope)
        return [node for node in nodes if await self.finds(anything, node)]

    async def everywhere(self, target: Target, scope: Spot | None) -> list[Target]:
        """`target` in the scope, or else on the page and in each of its frames."""
        if scope is not None:
            return [inside(target, scope)]
        found = [target]
        for frame in tree.with_role(self.root.walk(), ("iframe",)):
            with contextlib.suppress(Refusal):  # a frame that cannot be named cannot be recorded in either
                if frame.content:
                    chain = await frames_of(self.recorder.execution, Node("document", parent=frame))
                    found.append(target.replace(frame=chain))
        return found

    async def matches(self, target: Target, scope: Spot | None) -> list[tuple[Target, Reading]]:
        """Each match in any frame, with the target for that frame."""
        return [
            (placed, reading)
            for placed in await self.everywhere(target, scope)
            for reading in (await self.recorder.look(placed)).readings
        ]


def inside(target: Target, scope: Spot | None) -> Target:
    if scope is None:
        return target
    if scope.node is not None and scope.node.role == "iframe":
        return target.replace(frame=scope.target.frame)
    outer = scope.target.replace(frame=None, seen=None)
    if target.within:
        outer = inside(target.within, scope).replace(frame=None)
    return target.replace(within=outer, frame=scope.target.frame)


async def ground(recorder: Recorder, find: Callable[[View], Awaitable[T]], *, timeout_ms: float | None = None) -> T:
    """Tries `find` until it stops raising `Missing`. Ambiguity and other doubts get only a moment to go away."""
    deadline = recorder.execution.deadline(timeout_ms)
    grace = recorder.execution.deadline(min(_GRACE_MS, deadline.timeout_ms / 2))
    problem: Declined | None = None
    async for _ in deadline.attempts():
        view = await look(recorder, late=not grace.seconds)
        try:
            return await find(view)
        except Missing as missing:
            problem = missing
        except (Declined, Refusal) as doubt:
            problem = doubt if isinstance(doubt, Declined) else Declined(doubt.message, doubt.hint)
            if view.late:
                break
    assert problem is not None
    raise problem


async def look(recorder: Recorder, *, late: bool = True) -> View:
    recorder.execution.session.raise_surprise()
    root = (await recorder.snapshot()).root
    pages = _earlier.setdefault(recorder, {})
    pages[recorder.index] = root
    if len(pages) > _REMEMBERED:
        del pages[min(pages)]
    return View(recorder, root, late)


def missing(view: View, element: Element, among: Sequence[Node]) -> Missing:
    near = names.nearest_names(view.resolved(element.name or ""), (node.name or node.text for node in among))
    listed = ", ".join(f'"{name}"' for name in near)
    return Missing(f"nothing on the page fits {element.said}", f"The nearest names are {listed}." if near else None)


def several(element: Element, found: Sequence[Node | Reading]) -> Several:
    listed = "; ".join(tree.describe(one) if isinstance(one, Node) else str(one) for one in found[:5])
    return Several(
        f"{len(found)} elements fit {element.said}: {listed}",
        'Say which one: give its kind (`the "Save" button`), its scope (`in the "Bob" row`) or its position.',
    )


def at_position(element: Element, found: Sequence[T]) -> list[T]:
    if element.position is None:
        return list(found)
    return [found[element.position]] if -len(found) <= element.position < len(found) else []
