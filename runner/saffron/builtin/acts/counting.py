"""Checks on how many there are of something."""

from saffron.builtin.acts.presence import as_said, like, visible
from saffron.builtin.declined import Declined
from saffron.builtin.grounding import controls
from saffron.builtin.grounding.scopes import GRID_ROWS, TABLE_ROWS, boxes, find_box, locator_of, scope_of
from saffron.builtin.grounding.view import Missing, Spot, View, ground, inside
from saffron.record.recorder import Recorder
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.intents import Count, Element
from saffron_schema import actions as a
from saffron_schema.target import Target


async def count(recorder: Recorder, intent: Count) -> None:
    async def checks(view: View) -> list[a.Action]:
        scope = await scope_of(view, intent.element)
        target, scope = await _counted(view, intent.element, scope)
        counting = a.ExpectCount(action="expectCount", target=target, count=intent.count, bound=intent.bound)
        may_be_none = intent.bound == "atMost" or not isinstance(intent.count, int) or intent.count == 0
        return [visible(scope.target), counting] if scope and may_be_none else [counting]

    for check in await ground(recorder, checks):
        await recorder.record(check)


async def _counted(view: View, element: Element, scope: Spot | None) -> tuple[Target, Spot | None]:
    kind, name = element.kind, element.name
    if target := locator_of(view, element):
        return inside(target, scope), scope
    if kind is None or not kind.roles:
        if not name or not element.quoted:
            raise Declined(
                f"{element.said} does not say what to count", 'Count by kind or selector: `3 ".error" elements`.'
            )
        return inside(Target(text=name, match="words"), scope), scope
    if scope is None and name is None and kind.name in ("row", "item"):
        whole = "table" if kind.name == "row" else "list"
        scope = await find_box(view, Element(kind=BY_NAME[whole], said=f"the {whole} that has the {element.said}"))
    nodes = (
        boxes(view, element, await view.nodes(scope))
        if kind.container
        else await controls.candidates(view, element, "state", scope)
    )
    nodes = await view.those_in(scope, nodes)
    if any(node.ref is None and node.role == "option" for node in nodes) or len({node.role for node in nodes}) > 1:
        raise Declined(f"{element.said} cannot be counted on this page", 'Count by selector: `3 ".result" elements`.')
    if name is None and (nodes[0].role if nodes else kind.roles[0]) == "row":
        in_grid = await view.count(inside(Target(fallback_selectors=[GRID_ROWS]), scope))
        rows = "> tr:has(> td)" if scope and (await view.reading(scope)).tag == "tbody" else TABLE_ROWS
        return inside(Target(fallback_selectors=[GRID_ROWS if in_grid else rows]), scope), scope
    if nodes:
        return await like(view, element, nodes, scope), scope
    if name is None and kind.name == "card":
        return inside(Target(fallback_selectors=[".card"]), scope), scope
    if name and not element.quoted:
        raise Missing(f"nothing on the page fits {element.said}")
    return await as_said(view, element) if name else inside(Target(role=kind.roles[0]), scope), scope
