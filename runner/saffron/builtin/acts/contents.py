"""Checks on what an element says or holds, and captures of it."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from saffron.builtin.acts import counting, presence
from saffron.builtin.acts.entering import can_be_ticked, find_field, is_ticked, written_day
from saffron.builtin.declined import Declined
from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.readouts import cell_under, find_readout
from saffron.builtin.grounding.scopes import find_box, scope_of
from saffron.builtin.grounding.view import Missing, Spot, View, ground, inside, look
from saffron.record.recorder import Recorder
from saffron.replay.matching import matches, plain
from saffron.replay.reading import Reading
from saffron.values.amounts import the_amount
from saffron.values.tokens import only_token
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.intents import (
    Amount,
    Attribute,
    Capture,
    Chosen,
    Count,
    Day,
    Differs,
    Element,
    HasRows,
    Holds,
    InState,
    ListsEach,
)
from saffron_schema import actions as a
from saffron_schema.target import Match, Target


async def on_readout(recorder: Recorder, intent: Capture | Attribute | Differs | Amount | ListsEach) -> None:
    async def find(view: View) -> Spot:
        if isinstance(intent, Attribute) and intent.element.kind is None:
            return await controls.find(view, intent.element, "point")
        return await find_readout(view, intent.element)

    target = (await ground(recorder, find)).target
    action: a.Action
    match intent:
        case Capture():
            action = a.CaptureText(action="captureText", target=target, save_as=intent.name)
        case Attribute(_, name, value, match):
            action = a.ExpectAttribute(action="expectAttribute", target=target, name=name, value=value, match=match)
        case Differs():
            action = a.ExpectDiffers(action="expectDiffers", target=target, compare_to=intent.capture)
        case Amount():
            action = a.ExpectAmount(action="expectAmount", target=target, equals=intent.equals)
        case ListsEach():
            action = a.ExpectEach(action="expectEach", target=target, each=intent.each)
    await recorder.record(action)


async def holds(recorder: Recorder, intent: Holds) -> None:
    element, kind = intent.element, intent.element.kind
    unnamed = kind.name if kind and not element.name and element.position is None else None
    if unnamed in ("message", "text", "heading") and isinstance(intent.value, str) and intent.value:
        await _says(recorder, intent, intent.value)
        return
    if kind and kind.name in ("table", "list") and intent.value == "":
        await _is_empty(recorder, intent)
        return

    async def read(view: View) -> tuple[Spot, Reading]:
        spot = await find_readout(view, element)
        return spot, await view.reading(spot)

    spot, reading = await ground(recorder, read)
    value = written_day(intent.value, reading, element) if isinstance(intent.value, Day) else intent.value
    if can_be_ticked(reading) and reading.tag != "button" and intent.match is None:
        ticked = is_ticked(recorder.values.resolve(value, recorder.index), element) != intent.negated
        await recorder.record(_state(spot.target, "checked" if ticked else "unchecked"))
    elif intent.match is None and not intent.negated and spot.node and tree.with_role(spot.node.walk(), ("radio",)):
        await chosen(recorder, Chosen(value, element))
    elif reading.tag == "select" and intent.match == "words":
        await _offers(recorder, spot, reading, value, intent.negated)
    elif not intent.negated:
        await _has(recorder, replace(intent, value=value), spot, reading)
    elif reading.value is None and intent.match == "words":
        await presence.see_none(recorder, Element(value, BY_NAME["text"], quoted=True, said=f'"{value}"'), spot)
    else:
        text = names.as_pattern(spot.prefix + value)
        pattern = r"\S" if not value else f"^(?!.*{text})" if intent.match else f"^(?!{text}$)"
        await recorder.record(_content(reading, spot.target, pattern, "regex", by_label=True))


async def _says(recorder: Recorder, intent: Holds, value: str) -> None:
    """`the error message should be "…"` names no element, so it is about the text."""
    element = replace(intent.element, name=value, quoted=True, rather=(), said=f'"{value}"')
    if intent.negated or intent.match == "regex":
        raise Declined(f"{intent.element.said} does not say which one", f'Write `I should not see "{value}"`.')
    if element.kind is BY_NAME["heading"]:
        scope = await ground(recorder, partial(scope_of, element=element))
        target = inside(Target(role="heading"), scope)
        await recorder.record(
            a.ExpectContent(action="expectText", target=target, value=value, match=intent.match or "exact")
        )
    else:
        await presence.see(recorder, element)


async def _is_empty(recorder: Recorder, intent: Holds) -> None:
    parts = BY_NAME["row" if intent.element.kind is BY_NAME["table"] else "item"]
    element = Element(kind=parts, scope=intent.element, said=f"{parts.name}s")
    await counting.count(recorder, Count(element, 1, "atLeast") if intent.negated else Count(element, 0))


def _content(reading: Reading, target: Target, value: str, match: Match, *, by_label: bool = False) -> a.Action:
    is_field = reading.value is not None and not (by_label and reading.tag == "select")
    return a.ExpectContent(action="expectValue" if is_field else "expectText", target=target, value=value, match=match)


async def _has(recorder: Recorder, intent: Holds, spot: Spot, first: Reading) -> None:
    value, match = str(intent.value), intent.match or "exact"
    token = only_token(value)
    prefix = "" if match != "exact" or (token and token.kind == "captured") else spot.prefix
    as_said = _content(first, spot.target, prefix + value, match)
    said = recorder.values.resolve(prefix + value, recorder.index)
    if match == "regex" or first.value is not None or not said.strip() or matches(first.text, said, match):
        await recorder.record(as_said)
        return

    async def fitting(view: View) -> a.Action:
        text = (await view.reading(spot)).text
        if matches(text, said, match):
            return as_said
        variant = view.late and names.spelling(said, text)
        if variant and isinstance(as_said, a.ExpectContent) and matches(text, variant, match):
            return as_said.replace(value=presence.as_on_page(prefix + value, variant))
        number = view.resolved(value)
        if match == "exact" and re.fullmatch(r"-?\d+(\.\d+)?", number) and the_amount(plain(text)) == Decimal(number):
            return a.ExpectAmount(action="expectAmount", target=spot.target, equals=value)
        if match == "words":  # a field in the scope may hold it
            return await presence.sighting_of_text(view, value, spot)
        raise Missing("it does not say so yet")

    try:
        check = await ground(recorder, fitting)
    except Missing:
        await recorder.record(as_said, timeout_ms=presence.WAITED_MS)
    else:
        await recorder.record(check)


async def _offers(recorder: Recorder, spot: Spot, reading: Reading, value: str, negated: bool) -> None:
    """A `<select>` contains each of its options, and shows the chosen one."""
    said = plain(recorder.values.resolve(value, recorder.index))
    if said in (reading.options or []) and not negated:
        await recorder.record(a.ExpectContent(action="expectValue", target=spot.target, value=value, match="exact"))
        return
    if '"' in value or (negated and said not in reading.choices and names.spelling(said, " | ".join(reading.choices))):
        raise Declined(f'"{value}" is not the whole of an option', "Write the option as the list does.")
    having = inside(Target(fallback_selectors=[f'xpath=self::*[.//option[normalize-space()="{value}"]]']), spot)
    if negated:
        await recorder.record(presence.visible(spot.target))
    await recorder.record(a.ExpectPresence(action="expectHidden" if negated else "expectVisible", target=having))


def _state(target: Target, state: a.State) -> a.ExpectState:
    return a.ExpectState(action="expectState", target=target, state=state)


async def in_state(recorder: Recorder, intent: InState) -> None:
    async def check(view: View) -> a.Action:
        on_tickable = intent.state in ("checked", "unchecked") and intent.element.kind is None
        purpose: controls.Purpose = "click" if intent.state in ("expanded", "collapsed") else "state"
        try:
            spot = await controls.find(view, intent.element, "tick" if on_tickable else purpose)
        except Missing:
            spot = await controls.find(view, intent.element, purpose)
        node = spot.node
        if node and node.role == "option" and node.ref is None and node.parent and intent.state == "selected":
            select = next(around for around in node.ancestors() if around.ref)
            target = (await controls.spot_of(view, select, None)).target
            return a.ExpectContent(
                action="expectValue", target=target, value=view.written(intent.element.name or "", node.name)
            )
        ticks = can_be_ticked(await view.reading(spot))
        if intent.state in ("checked", "unchecked") and not ticks:
            raise Declined(f"{intent.element.said} is not something that can be checked")
        return _state(spot.target, "checked" if intent.state == "selected" and ticks else intent.state)

    await recorder.record(await ground(recorder, check))


async def chosen(recorder: Recorder, intent: Chosen) -> None:
    spot = await ground(recorder, partial(find_field, element=intent.element, purpose="choose"))
    reading = await (await look(recorder)).reading(spot)
    if reading.tag != "select" and spot.node and spot.node.role in ("group", "radiogroup", "listbox"):
        option = Element(intent.option, quoted=True, said=f'"{intent.option}"')
        scope = replace(intent.element, kind=BY_NAME["list" if spot.node.role == "listbox" else "section"], rather=())
        await in_state(recorder, InState(replace(option, scope=scope), "selected"))
    else:
        await recorder.record(
            a.ExpectContent(action="expectValue", target=spot.target, value=intent.option, match="exact")
        )


async def has_rows(recorder: Recorder, intent: HasRows) -> None:
    """Each record is a chain from cell to cell along one row, so every value is under its own header."""

    async def checks(view: View) -> list[a.Action]:
        table = await find_box(view, intent.element)
        cells = [cell_under(table.node or view.root, view.resolved(column)) for column in intent.columns]
        for column, cell in zip(intent.columns, cells, strict=True):
            if cell is None:
                raise Missing(
                    f'{intent.element.said} has no single column "{column}"', "The table's first row names the columns."
                )
        return [presence.visible(_row(table, [cell for cell in cells if cell], record)) for record in intent.rows]

    for check in await ground(recorder, checks):
        await recorder.record(check)


def _row(table: Spot, cells: list[Target], record: tuple[str, ...]) -> Target:
    at = inside(Target(role="row"), table)
    for number, (cell, value) in enumerate(zip(cells, record, strict=True)):
        path = (cell.fallback_selectors or [""])[0].replace("xpath=", "xpath=../" if number else "xpath=")
        at = inside(
            Target(fallback_selectors=[path], has_text=value or "^$", match="exact" if value else "regex"), Spot(at)
        )
    return at
