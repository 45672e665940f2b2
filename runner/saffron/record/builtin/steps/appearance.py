"""Visual and accessibility checks, on the page or on the element that a step names."""

from saffron.locators.query import Purpose
from saffron.record.builtin.elements.lookup import find, find_all, find_first, scope_of
from saffron.record.builtin.elements.view import Missing, View, ground
from saffron.record.recorder import Recorder
from saffron.wording.intents import Accessible, Element, LooksAsBefore
from saffron_schema.appearance import ExpectAccessible, ExpectPicture
from saffron_schema.target import Target


async def appearance(recorder: Recorder, intent: LooksAsBefore | Accessible) -> None:
    target = await ground(recorder, _subject, intent.element) if intent.element else None
    ignoring = [await ground(recorder, _part, part) for part in intent.ignoring] or None
    if isinstance(intent, LooksAsBefore):
        await recorder.record(ExpectPicture(action="expectPicture", target=target, ignoring=ignoring))
    else:
        check = ExpectAccessible(action="expectAccessible", target=target, ignoring=ignoring, impact=intent.impact)
        await recorder.record(check.replace(skip_rules=list(intent.skip_rules) or None))


async def _subject(view: View, element: Element) -> Target:
    """A name with no noun is first the box of that name: `"Orders"` is more than its heading."""
    if element.kind is None or element.kind.container:
        try:
            return (await find(view, element, "scope")).target
        except Missing:
            if element.kind or not view.late:
                raise
    return (await find_first(view, (element, "state"), (element, "read"), (element, "point"))).target


async def _part(view: View, element: Element) -> Target:
    """All that fit. `"Clock"` is the value beside that term, as that is what changes."""
    if element.kind and element.kind.name == "column" and element.name:
        cells = Target(kind="cell", name=element.name)
        if found := await view.matches(cells, await scope_of(view, element), Purpose.ALL):
            return found[0].target
    try:
        found = await find_all(view, element, "read", Purpose.ALL)
    except Missing:
        if not view.late:
            raise
        found = await find_all(view, element, "point", Purpose.ALL)
    return found[0].target
