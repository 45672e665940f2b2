"""From the agent's refs and descriptions to the targets that a recording stores."""

from collections.abc import Mapping
from typing import Any

from saffron.agent.tools.definitions import Act, Click, Description, OnElement
from saffron.agent.tools.descriptions import as_meaning, described
from saffron.agent.tools.page_view import PageView
from saffron.agent.tools.row_values import by_row_value
from saffron.agent.tools.tool import parse
from saffron.locators.generator import Use
from saffron.record.frames import frames_of
from saffron.record.hints import with_hints
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node, Snapshot
from saffron_schema.target import Target


class TargetResolver:
    """Serves one call. It reads the page afresh, as Playwright's refs hold only until the next snapshot."""

    def __init__(self, recorder: Recorder, view: PageView) -> None:
        self._recorder, self._view = recorder, view
        self._snapshot: Snapshot | None = None

    async def element(self, call: OnElement, *, reads: bool = False) -> Target | None:
        """With `reads`, the element's own text is not used to name it."""
        if call.ref and call.target:
            raise Refusal("the call has both a ref and a target", "Give one. A target's `within` can be a ref.")
        acts = isinstance(call, Click | Act)
        if call.target:
            target = await self._described(call.target)
            target = await self._with_hints(target) if acts else target
        elif call.ref:
            target = await self.named(call.ref, "act" if acts else "read" if reads else "see")
        else:
            return None
        return await by_row_value(self._recorder, target) if acts else target

    async def part(self, given: str | Mapping[str, Any]) -> Target:
        """A ref or a description of something whose text changes."""
        if not isinstance(given, str):
            return await self._described(given)
        return (await self.named(given, "read")).replace(seen=None)

    async def named(self, ref: str, use: Use = "act") -> Target:
        return await self._recorder.name(await self._node(ref), use=use)

    async def _node(self, ref: str) -> Node:
        self._snapshot = self._snapshot or await self._recorder.snapshot()
        return self._view.node(self._recorder.execution.page, self._snapshot, ref)

    async def _with_hints(self, target: Target) -> Target:
        """What the healer needs, which a ref's target has by itself."""
        readings = (await self._recorder.look(target)).readings
        return await with_hints(self._recorder.execution, target, readings[0]) if len(readings) == 1 else target

    async def _described(self, given: Mapping[str, Any]) -> Target:
        words = parse(Description, "a target", given)
        target = described(words)
        return await as_meaning(self._recorder, await self._within(target, words.within) if words.within else target)

    async def _within(self, target: Target, within: str | Mapping[str, Any]) -> Target:
        if not isinstance(within, str):
            scope = await self._described(within)
        elif (node := await self._node(within)).role == "iframe":
            return target.replace(frame=await frames_of(self._recorder.execution, Node("generic", parent=node)))
        else:
            try:
                scope = await self._recorder.name(node, use="read")
            except Refusal:
                scope = await self.named(within)
        return target.replace(within=scope.replace(frame=None, seen=None), frame=scope.frame)
