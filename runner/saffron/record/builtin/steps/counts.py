"""Checks on how many there are of something, and on their order."""

from itertools import pairwise
from typing import Literal

from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find_all, find_box, find_first, scope_of
from saffron.record.builtin.elements.targets import inside, locator_of, meanings, text
from saffron.record.builtin.elements.view import Missing, View, ground
from saffron.record.builtin.steps.presence import is_text, see_none, visible, widely
from saffron.record.recorder import Recorder
from saffron.wording.english.elements import the
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.intents import Count, Element, InOrder, Sorted
from saffron_schema import actions as a
from saffron_schema.target import Target


async def count(recorder: Recorder, intent: Count) -> None:
    if intent.count == 0 and intent.bound != "atLeast" and is_text(intent.element) and intent.element.quoted:
        await see_none(recorder, intent.element)  # which looks into frames too
        return

    async def checks(view: View) -> list[a.Action]:
        target = await _counted(view, intent.element)
        may_be_none = intent.bound == "atMost" or not isinstance(intent.count, int) or intent.count == 0
        await view.look(target, Purpose.NONE if may_be_none else Purpose.ALL)  # declines what cannot be counted
        target = await widely(view, target) if target.name and may_be_none else target
        counting = a.ExpectCount(action="expectCount", target=target, count=intent.count, bound=intent.bound)
        # A list with no items takes no room, and is found all the same.
        box = [visible(target.within.replace(frame=target.frame))] if target.within and may_be_none else []
        return [*box, counting]

    for check in await ground(recorder, checks):
        await recorder.record(check)


async def _counted(view: View, element: Element) -> Target:
    kind, name, scope = element.kind, element.name, await scope_of(view, element)
    if target := locator_of(element, view.resolved(name)):
        return inside(target, scope)
    if is_text(element):
        if not name or not element.quoted:
            raise Declined(
                f"{element.said} does not say what to count", 'Count by kind or selector: `3 ".error" elements`.'
            )
        return inside(text(name), scope)
    if scope is None and name is None and kind and kind.name in ("row", "item"):
        whole = "table" if kind.name == "row" else "list"
        scope = await find_box(view, Element(kind=BY_NAME[whole], said=f"the {whole} that has the {element.said}"))
    if name and not element.quoted:
        return (await find_all(view, element, "state", Purpose.ALL))[0].target
    return inside(meanings(element, "state", view.resolved(name))[0], scope)


async def is_sorted(recorder: Recorder, intent: Sorted) -> None:
    element, by = intent.element, intent.by
    # A step that gives no direction means the usual one.
    order: Literal["ascending", "descending"] = "descending" if intent.descending else "ascending"

    async def check(view: View) -> a.Action:
        box = await _list_of(view, element)
        parts = [Target(kind="cell", name=by), Target(kind="value", name=by)] if by else [Target(kind="item")]
        for target in (inside(one, box) for one in parts):
            if (await view.look(target, Purpose.ALL)).count:
                return a.ExpectSorted(action="expectSorted", target=target, order=order)
        raise Missing(f'there is no column "{by}"' if by else "the list has no items")

    await recorder.record(await ground(recorder, check))


async def _list_of(view: View, element: Element | None) -> Target:
    """The table or list that the step names, or whose rows it does. Otherwise the page's only one."""
    if element and element.kind in (BY_NAME["row"], BY_NAME["item"]) and not element.name:
        element = element.scope
    if element:
        return await find_box(view, element)
    return (await find_first(view, (the("table"), "scope"), (the("list"), "scope"))).target


async def in_order(recorder: Recorder, intent: InOrder) -> None:
    scope = await ground(recorder, find_box, intent.element) if intent.element else None
    for one, other in pairwise(inside(text(words), scope) for words in intent.texts):
        await recorder.record(a.ExpectBefore(action="expectBefore", target=one, later=other))
