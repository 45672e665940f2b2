"""Checks on what an element says or holds, and captures of it."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from saffron.locators.element_state import CHOOSERS, Reading
from saffron.locators.query import Purpose
from saffron.locators.text_match import matches, plain
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_box, hinted, scope_of
from saffron.record.builtin.elements.targets import Use, inside
from saffron.record.builtin.elements.view import Located, Missing, View, ground
from saffron.record.builtin.steps import counts, presence, states
from saffron.record.builtin.steps.fields import as_day, is_ticked
from saffron.record.recorder import Recorder
from saffron.values.amounts import the_amount
from saffron.values.escaping import as_pattern
from saffron.wording.english.elements import named
from saffron.wording.english.kinds import BY_NAME, SUCCESS_MESSAGE
from saffron.wording.intents import Amount, Attribute, Capture, Count, Day, Differs, Element, HasRows, Holds, ListsEach
from saffron_schema import actions as a
from saffron_schema.target import Cell, Target

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_WHOLE_CENTS = re.compile(r"-?\d+(\.\d\d?)?")


async def on_readout(recorder: Recorder, intent: Capture | Attribute | Differs | Amount | ListsEach) -> None:
    is_control = isinstance(intent, Attribute) and intent.element.kind is None
    spot = await ground(recorder, find, intent.element, "point" if is_control else "read")
    target = spot.target
    action: a.Action
    match intent:
        case Capture():
            action = a.CaptureText(action="captureText", target=await hinted(recorder, spot), save_as=intent.name)
        case Attribute(_, name, value, match):
            action = a.ExpectAttribute(action="expectAttribute", target=target, name=name, value=value)
            if match == "item":
                action = action.replace(value=rf"(^|\s){as_pattern(value)}(\s|$)", match="regex")
            else:
                action = action.replace(match=match)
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
    is_in_row = element.scope is not None and element.scope.kind is not BY_NAME["table"]
    if unnamed in ("message", "text", "heading", "alert", "status") and isinstance(intent.value, str) and intent.value:
        await _says(recorder, intent, intent.value)
        if kind is SUCCESS_MESSAGE and intent.match != "words":  # that it says all this does not make it a success
            await presence.see(recorder, replace(element, name=intent.value, quoted=True, tried_first=()))
    elif kind and kind.name in ("table", "list") and intent.value == "":
        await _is_empty(recorder, intent)
    elif kind is BY_NAME["column"] and element.name and intent.match == "words" and not is_in_row:
        await _in_column(recorder, intent)
    else:
        use: Use = "scope" if kind and kind.container and kind.name != "cell" and intent.match == "words" else "read"
        await _element_holds(recorder, intent, await ground(recorder, find, element, use))


def _content(target: Target, value: str, intent: Holds, *, is_field: bool = False) -> a.ExpectContent:
    check = a.ExpectContent(action="expectValue" if is_field else "expectText", target=target, value=value)
    return check.replace(match=intent.match or "exact", negated=intent.negated or None)


async def _element_holds(recorder: Recorder, intent: Holds, spot: Located) -> None:
    element, value, target, reading = intent.element, intent.value, spot.target, spot.reading
    is_field = reading.value is not None or reading.widget in CHOOSERS
    day = as_day(recorder, value, reading) if intent.match is None else None
    if day and (day != value or (is_field and reading.value != recorder.resolve(day))):
        await recorder.record(_content(target, day, intent, is_field=True).replace(match=None, reads="date"))
    elif isinstance(value, Day):
        raise Declined(f"{element.said} may write a day in many ways", 'Give the format: "{date+1:DD/MM/YYYY}".')
    elif reading.widget == "tick" and reading.tag != "button" and intent.match is None:
        ticked = is_ticked(recorder.resolve(value), element) != intent.negated
        await recorder.record(states.state_of(target, "checked" if ticked else "unchecked"))
    elif reading.widget in CHOOSERS and intent.match == "words" and (reading.tag != "input" or not reading.value):
        await _offers(recorder, spot, value, intent.negated)
    elif intent.negated and not is_field and intent.match == "words":
        await presence.see_none(recorder, named(value, "text"), target)
    elif intent.negated and not is_field and intent.match is None and _is_bare_amount(recorder.resolve(value), reading):
        await recorder.record(a.ExpectAmount(action="expectAmount", target=target, equals=value, negated=True))
    elif is_field or intent.negated or intent.match == "regex" or not value:
        await recorder.record(_content(target, value, intent, is_field=is_field))
    else:
        await _has(recorder, _content(target, value, intent))


def _is_bare_amount(said: str, reading: Reading) -> bool:
    """`should be 0` holds of "$0.00", so `should not be 0` must not."""
    return bool(_WHOLE_CENTS.fullmatch(said)) and the_amount(plain(reading.text)) is not None


async def _says(recorder: Recorder, intent: Holds, value: str) -> None:
    """`the error message should be "…"` names no element, so any message may say it, and must say all of it."""
    element, kind = intent.element, intent.element.kind
    is_marked = kind is not None and kind.name in ("heading", "alert", "status")
    if not is_marked and (intent.negated or intent.match == "regex"):
        raise Declined(f"{element.said} does not say which one", f'Write `I should not see "{value}"`.')
    if not is_marked and intent.match == "words":
        return await presence.see(recorder, replace(named(value, scope=element.scope), kind=kind))
    scope = await ground(recorder, scope_of, element)
    box = inside(Target(kind=kind.target if kind and kind.target and is_marked else "message"), scope)
    whole = _content(box, value, intent)
    if is_marked:
        return await recorder.record(whole)
    line = Target(kind="message", text=value, match="exact")

    async def check(view: View) -> a.Action:
        boxes = (await view.look(box, Purpose.ONE)).readings
        if any(matches(one.text, view.resolved(value), "exact", alike=True) for one in boxes):
            return whole
        if found := await view.matches(line, scope, Purpose.ALL):
            return presence.visible(found[0].target)
        raise Missing("it does not say so yet")

    try:
        await recorder.record(await ground(recorder, check))
    except Missing:
        false = whole if (await recorder.look(box)).count else presence.visible(inside(line, scope))
        await recorder.record(false, timeout_ms=presence.WAITED_MS)


async def _in_column(recorder: Recorder, intent: Holds) -> None:
    """In any of the cells under the header."""
    if isinstance(intent.value, Day):
        raise Declined(f"{intent.element.said} may write a day in many ways")
    header = (await ground(recorder, find, intent.element, "state")).target
    cells = header.replace(kind="cell", has_text=intent.value, match="words")
    await presence.expect_part(recorder, header, cells, present=not intent.negated)


async def _is_empty(recorder: Recorder, intent: Holds) -> None:
    parts = BY_NAME["row" if intent.element.kind is BY_NAME["table"] else "item"]
    element = Element(kind=parts, scope=intent.element, said=f"{parts.name}s")
    await counts.count(recorder, Count(element, 1, "atLeast") if intent.negated else Count(element, 0))


async def _has(recorder: Recorder, check: a.ExpectContent) -> None:
    target, value, match = check.target, check.value, check.match or "exact"

    async def fitting(view: View) -> a.Action:
        said, readings = view.resolved(value), (await view.look(target, Purpose.ONE)).readings
        shown = readings[0].text if len(readings) == 1 else None
        if shown is not None and (not said.strip() or matches(shown, said, match, alike=bool(target.meaning))):
            return check
        if shown and match == "exact" and _NUMBER.fullmatch(said) and the_amount(plain(shown)) == Decimal(said):
            return a.ExpectAmount(action="expectAmount", target=target, equals=value)
        if match == "words":  # a field in the scope may hold it
            return presence.visible(await presence.sighting_of_text(view, value, target))
        raise Missing("it does not say so yet")

    try:
        await recorder.record(await ground(recorder, fitting))
    except Missing:
        await recorder.record(check, timeout_ms=presence.WAITED_MS)


async def _offers(recorder: Recorder, spot: Located, value: str, negated: bool) -> None:
    """A select contains each of its options, and shows the chosen ones. One that is closed shows only those."""
    said, reading = recorder.resolve(value), spot.reading
    is_chosen = any(matches(one, said, "exact", alike=True) for one in reading.chosen or [])
    option = inside(Target(kind="option", name=value), spot.target)
    if (is_chosen and not negated) or (reading.widget == "popup" and "expanded" not in reading.states):
        await states.has_chosen(recorder, spot.target, value, negated)
        return
    is_option = any(matches(one, said, "exact", alike=True) for one in reading.choices)
    if negated and not is_option and any(matches(one, said, "words", alike=True) for one in reading.choices):
        raise Declined(f'"{value}" is not the whole of an option', "Write the option as the list does.")
    await presence.expect_part(recorder, spot.target, option, present=not negated)


async def has_rows(recorder: Recorder, intent: HasRows) -> None:
    """Each record is one row that has every value under its own header."""

    async def find_table(view: View) -> Target:
        table = await find_box(view, intent.element)
        for column in intent.columns:
            if (await view.look(inside(Target(kind="column", name=column), table), Purpose.ALL)).count != 1:
                hint = "The table's first row names the columns."
                raise Missing(f'{intent.element.said} has no single column "{column}"', hint)
        return table

    table = await ground(recorder, find_table)
    rows = []
    for record in intent.rows:
        cells = [Cell(column=column, text=value) for column, value in zip(intent.columns, record, strict=True)]
        rows.append(inside(Target(kind="row", cells=cells), table))
        await recorder.record(presence.visible(rows[-1]))
    for one, later in pairwise(rows if intent.ordered else ()):
        await recorder.record(a.ExpectBefore(action="expectBefore", target=one, later=later))
