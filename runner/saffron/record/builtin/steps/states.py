"""Checks on a control's state, on what a select has chosen, on a field's error and on a text's formatting."""

from dataclasses import replace
from typing import Literal

from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_chooser, find_first, find_holder
from saffron.record.builtin.elements.targets import Use, inside, text
from saffron.record.builtin.elements.view import Located, Missing, Several, Unclear, View, ground
from saffron.record.builtin.steps import presence
from saffron.record.recorder import Recorder
from saffron.wording.english.elements import named
from saffron.wording.intents import Chosen, Element, Formatted, HasError, InState, See
from saffron_schema import actions as a
from saffron_schema.target import Target


def state_of(target: Target, state: a.State, negated: bool = False) -> a.ExpectState:
    return a.ExpectState(action="expectState", target=target, state=state, negated=negated or None)


async def see(recorder: Recorder, intent: See) -> None:
    await (presence.see if intent.present else presence.see_none)(recorder, intent.element)
    kind = intent.element.kind
    if intent.is_open and (kind is None or (kind.container and kind.name != "dialog")):
        await _is_expanded(recorder, intent.element)


async def _is_expanded(recorder: Recorder, element: Element) -> None:
    """Asks the control of that name, if it can tell. A row without one is "open" in the app's own sense."""
    if element.name:
        try:
            header = await find(View(recorder, late=False), replace(element, kind=None, tried_first=()), "click")
        except Unclear as unclear:
            if isinstance(unclear, Several) and any(map(_can_expand, unclear.found)):
                raise
        else:
            if _can_expand(header):
                await recorder.record(state_of(header.target.replace(form=None), "expanded"))
                return
    if element.kind and element.kind.name in ("row", "item", "card"):
        hint = f'Write `I should see "Open" in {element.said}`, or `I should see {element.said}`.'
        raise Declined(f"{element.said} does not say whether it is open", hint)


def _can_expand(control: Located) -> bool:
    return not {"expanded", "collapsed"}.isdisjoint(control.reading.states)


async def in_state(recorder: Recorder, intent: InState) -> None:
    element, state = intent.element, intent.state
    use: Use = "click" if state in ("expanded", "collapsed") else "state"
    likeliest: Use = "tick" if state in ("checked", "unchecked") and not element.kind else use

    async def check(view: View) -> a.Action:
        spot = await find_first(view, (element, likeliest), (element, use))
        target, ticks = spot.target.replace(form=None), spot.reading.widget == "tick"
        if state == "unchecked" and not ticks and spot.reading.role in ("option", "tab", "treeitem", "row"):
            tabs = (await view.look(Target(kind="tab"), Purpose.ALL)).readings if spot.reading.role == "tab" else ()
            if tabs and not any("selected" in tab.states or "aria-selected" in tab.attributes for tab in tabs):
                raise Declined("the page does not say which of its tabs is selected", "Check what the tab shows.")
            return state_of(target, "selected", negated=True)
        if state in ("checked", "unchecked") and not ticks:
            raise Declined(f"{element.said} is not something that can be checked")
        return state_of(target, "checked" if state == "selected" and ticks else state)

    await recorder.record(await ground(recorder, check))


async def chosen(recorder: Recorder, intent: Chosen) -> None:
    if field := await ground(recorder, find_chooser, intent.element):
        await has_chosen(recorder, field.target.replace(form=None), intent.option, negated=False)
    else:
        await in_state(recorder, InState(named(intent.option, scope=intent.element), "selected"))


async def has_chosen(recorder: Recorder, field: Target, option: str, negated: bool) -> None:
    (reading,) = (await recorder.look(field, Purpose.ONE)).readings or (None,)
    # A plain field with suggestions has no choice but its text.
    reads: Literal["choice"] | None = None if reading and reading.widget == "text" else "choice"
    await recorder.record(
        a.ExpectContent(action="expectValue", target=field, value=option, reads=reads, negated=negated or None)
    )


async def has_error(recorder: Recorder, intent: HasError) -> None:
    element, message, present = intent.element, intent.message, intent.present
    field = (await ground(recorder, find, element, "enter")).target.replace(form=None)
    error = inside(Target(kind="error"), field)
    if present and message:
        await recorder.record(a.ExpectContent(action="expectText", target=error, value=message, match="words"))
    else:
        said = error.replace(has_text=message, match="words") if message else error
        await presence.expect_part(recorder, field, said, present=present)


async def formatted(recorder: Recorder, intent: Formatted) -> None:
    async def find_words(view: View) -> Target:
        if found := await view.matches(text(intent.text), await find_holder(view, intent.element), Purpose.ALL):
            return found[0].target
        raise Missing(f'"{intent.text}" is not on the page')

    await recorder.record(state_of(await ground(recorder, find_words), intent.style, intent.negated))
