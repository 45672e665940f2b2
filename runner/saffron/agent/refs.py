"""From the agent's refs and descriptions to the targets that a recording stores."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_type_hints

from playwright.async_api import Page
from pydantic import ValidationError

from saffron.agent.by_place import name_by_place, name_by_surroundings
from saffron.agent.row_values import by_row_value
from saffron.agent.tools.definitions import Act, Click, Description, OnElement
from saffron.agent.tools.page_view import PageView
from saffron.agent.tools.tool import invalid, parse
from saffron.nearest import did_you_mean
from saffron.record.hints import hints_for
from saffron.record.naming import frames_of
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.snapshot import FIELD_ROLES, Node, Snapshot
from saffron_schema import migrate
from saffron_schema.target import Target


class Pointer:
    """Serves one call. It reads the page afresh, as Playwright's refs hold only until the next snapshot."""

    def __init__(self, recorder: Recorder, view: PageView) -> None:
        self._recorder, self._view = recorder, view
        self._snapshot: Snapshot | None = None

    async def element(self, call: OnElement, *, by_place: bool = False) -> Target | None:
        """With `by_place`, the element's own text is not used to name it."""
        if call.ref and call.target:
            raise Refusal("the call has both a ref and a target", "Give one. A target's `within` can be a ref.")
        if call.target:
            target = await self._described(call.target)
            acts = isinstance(call, Click | Act)
            return await by_row_value(self._recorder, await self._with_hints(target)) if acts else target
        if not call.ref:
            return None
        if isinstance(call, Click | Act):
            return await by_row_value(self._recorder, await self.named(call.ref))
        return (
            await name_by_place(self._recorder, await self._node(call.ref)) if by_place else await self.named(call.ref)
        )

    async def part(self, given: str | Mapping[str, Any]) -> Target:
        """A ref or a description of something whose text changes."""
        if not isinstance(given, str):
            return await self._described(given)
        return (await name_by_place(self._recorder, await self._node(given))).replace(seen=None)

    async def named(self, ref: str) -> Target:
        node = await self._node(ref)
        try:
            return await self._recorder.name(node)
        except Refusal as refusal:
            if target := await name_by_surroundings(self._recorder, node):
                return target
            hint = "Describe it with `target`: {role, name, within} or, if the step names a position, {role, nth}."
            raise Refusal(refusal.message, hint) from None

    async def _node(self, ref: str) -> Node:
        return self._view.node(self._recorder.execution.page, await self._page(), ref)

    async def _page(self) -> Snapshot:
        self._snapshot = self._snapshot or await self._recorder.snapshot()
        return self._snapshot

    async def _with_hints(self, target: Target) -> Target:
        """What the healer needs, which a ref's target has by itself."""
        name = target.name
        roles = {target.role} if target.role else FIELD_ROLES
        found = [node for node in (await self._page()).root.walk() if node.name == name and node.role in roles]
        if len(found) != 1 or found[0].ref is None:
            return target
        return target.replace(seen=hints_for(self._recorder.execution, found[0], await self._recorder.read(found[0])))

    async def _described(self, given: Mapping[str, Any]) -> Target:
        words = parse(Description, "a target", given)
        if words.role is not None and words.role not in _roles():
            raise Refusal(
                f'there is no role "{words.role}".{did_you_mean(words.role, _roles())}',
                "Use a role from the snapshot. A box has none: find it by its text, or use its ref.",
            )
        if words.css and re.search(r"aria-ref|internal:|saffron=", words.css):
            raise Refusal("that selector would not work in a later run", "Pass the ref as `ref`.")
        fields = words.model_dump(by_alias=True, exclude_none=True, exclude={"css", "within"})
        if words.css:
            if fields.keys() - {"hasText", "match", "nth"}:
                raise Refusal("css does not combine with a role, a label or a text", "Use hasText or within with it.")
            fields["fallbackSelectors"] = [words.css]
        if words.kind == "text" and words.name:
            fields["text"] = fields.pop("name")
        if "text" in fields or words.has_text:
            fields.setdefault("match", "words")
        try:
            target = Target.from_json(migrate.target(fields))
        except migrate.MigrationError as error:
            raise Refusal(error.reason.rstrip(".")) from None
        except ValidationError as error:
            raise invalid("a target", error, fields) from None
        return await self._within(target, words.within) if words.within else target

    async def _within(self, target: Target, within: str | Mapping[str, Any]) -> Target:
        if not isinstance(within, str):
            scope = await self._described(within)
        elif (node := await self._node(within)).role == "iframe":
            return target.replace(frame=await frames_of(self._recorder.execution, Node("generic", parent=node)))
        else:
            try:
                scope = await name_by_place(self._recorder, node)
            except Refusal:
                scope = await self.named(within)
        return target.replace(within=scope.replace(frame=None, seen=None), frame=scope.frame)


@cache
def _roles() -> tuple[str, ...]:
    return tuple(role for role in get_args(get_type_hints(Page.get_by_role)["role"]) if role != "generic")
