"""Gives a field a value in the way that suits it: text, a choice, a tick, a date or a file."""

import contextlib
import re
from dataclasses import replace

from saffron.locators.element_state import CHOOSERS, Reading
from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_box, find_chooser, find_first, hinted, locate
from saffron.record.builtin.elements.targets import LOOSE_NOUNS_FOR_FIELDS, Use, inside
from saffron.record.builtin.elements.view import Located, Missing, Unclear, View, ground, moment
from saffron.record.builtin.steps.clicks import click_on
from saffron.record.recorder import Recorder
from saffron.replay.widgets.dates import shown_format
from saffron.values.dates import DateSpec
from saffron.wording.english.elements import named
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.literals import day_named
from saffron.wording.english.page_words import NO, ONLY_TYPES, SUGGESTIONS, YES
from saffron.wording.intents import Choose, ChooseAt, Click, Day, Deselect, Element, Press, Put, Upload
from saffron.wording.parse import read
from saffron_schema import actions as a
from saffron_schema.roles import PRESSED
from saffron_schema.target import Target

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_OFFERED = (BY_NAME["option"], BY_NAME["suggestion"])


def is_ticked(value: str, element: Element) -> bool:
    if (word := value.strip().lower()) not in (*YES, *NO):
        raise Declined(f"{element.said} is a checkbox, and the value is neither yes nor no")
    return word in YES


def as_day(recorder: Recorder, value: str | Day, reading: Reading) -> str | None:
    """The value as a template of YYYY-MM-DD, when it is a day that this field may write in a way of its own."""
    is_date_field = reading.widget in ("date", "dateParts") or shown_format(reading) is not None
    day = day_named(value.lower()) if isinstance(value, str) and is_date_field else value
    if isinstance(day, Day):
        return DateSpec(day.offset).token
    return str(value) if _ISO_DAY.fullmatch(recorder.resolve(str(value))) else None


def _is_typable(reading: Reading) -> bool:
    attributes = reading.attributes
    is_read_only = "readonly" in attributes or attributes.get("aria-readonly") == "true"
    only_picks = is_read_only or attributes.get("inputmode") == "none"
    return reading.value is not None and reading.widget != "native" and not only_picks


def _takes(reading: Reading, value: str | Day) -> bool:
    """A button that opens a list takes a value by its option, and cannot be emptied unless it shows its choice."""
    if reading.widget is None and reading.role in PRESSED:
        return isinstance(value, Day) or bool(value and "aria-haspopup" in reading.attributes)
    return bool(value) or reading.value is not None or reading.chosen is not None or reading.widget == "tick"


async def put(recorder: Recorder, intent: Put) -> None:
    element, value = intent.element, intent.value
    if element.kind and element.kind.container and element.kind.name not in LOOSE_NOUNS_FOR_FIELDS:
        element = Element(kind=BY_NAME["field"], scope=element, said=f"a field in {element.said}")
    spot = await locate(recorder, element, "enter")
    if not _takes(spot.reading, value):
        raise Unclear(f"{element.said} is no field, so it holds no value", element=element)
    target, reading = spot.target, spot.reading
    may_be_day = reading.widget not in ("native", "list") and not intent.key_by_key
    day = as_day(recorder, value, reading) if may_be_day else None
    writes_own_way = reading.widget == "dateParts" or not _is_typable(reading) or shown_format(reading)
    if day and (day != value or writes_own_way):
        await recorder.record(a.Enter(action="setDate", target=target, value=day))
    elif isinstance(value, Day):
        raise Declined(f"{element.said} is no date field", f'Write the day out: "{DateSpec(value.offset).token}".')
    elif reading.widget == "file":
        await upload(recorder, Upload(value, element))
    elif reading.widget == "tick":
        ticked = is_ticked(recorder.resolve(value), element)
        await recorder.record(a.Point(action="check" if ticked else "uncheck", target=target))
    elif not _is_typable(reading) and (value or reading.widget != "popup"):
        await _choose_in(recorder, value, spot)
    elif reading.widget == "popup" and value and not intent.key_by_key and not _chooses_later(recorder):
        await _type_or_choose(recorder, value, spot)
    else:
        await recorder.record(a.Enter(action="type" if intent.key_by_key else "fill", target=target, value=value))


def _chooses_later(recorder: Recorder) -> bool:
    if re.search(ONLY_TYPES, re.sub(r'"[^"]*"', "", recorder.step.wording), re.IGNORECASE):
        return True
    this, *following = recorder.scenario.steps[recorder.index : recorder.index + 2]
    intents = [*(read(this) or ()), *(intent for step in following for intent in (read(step) or ())[:1])]
    said = recorder.resolve(this.wording)
    return any(
        isinstance(one, Press)
        or (isinstance(one, Choose) and (one.element is None or not one.element.quoted))
        or (isinstance(one, Click) and (one.element.kind in _OFFERED or f'"{one.element.name}"' in said))
        for one in intents
    )


async def _type_or_choose(recorder: Recorder, value: str, spot: Located) -> None:
    """A searchable select takes a value by its option, and a field with suggestions takes any text."""
    start = len(recorder.draft.actions)
    await recorder.record(a.Enter(action="fill", target=spot.target, value=value))
    async for _ in recorder.execution.deadline(moment(recorder)).attempts():
        if (await recorder.look(inside(Target(kind="option", name=value), spot.target), Purpose.ALL)).count:
            recorder.take_back(start)
            await _choose_in(recorder, value, spot)
            return


async def choose(recorder: Recorder, intent: Choose | Deselect) -> None:
    option, element, wanted = intent.option, intent.element, isinstance(intent, Choose)
    in_calendar = element is not None and element.kind is BY_NAME["calendar"]
    if isinstance(option, str) and in_calendar:
        option = day_named(option.lower()) or option
    if isinstance(option, Day):
        await recorder.record(await ground(recorder, _picking, DateSpec(option.offset).token, element))
    elif in_calendar and _ISO_DAY.fullmatch(recorder.resolve(option)):
        await recorder.record(await ground(recorder, _picking, option, element))
    elif element is None:
        await _pick(recorder, await ground(recorder, _option, option, None), wanted)
    elif not element.quoted and re.fullmatch(SUGGESTIONS, element.said.lower()):
        await _pick(recorder, await ground(recorder, _suggestion, option, element), wanted)
    else:
        is_field, spot = await ground(recorder, _field_or_option, option, element)
        if not is_field:
            await _pick(recorder, spot, wanted)
        elif not wanted and spot.reading.widget not in CHOOSERS:
            raise Declined(f"{element.said} is no list of options", "Name the button that removes it.")
        elif spot.reading.widget not in ("native", "list") and (day := as_day(recorder, option, spot.reading)):
            await recorder.record(a.Enter(action="setDate", target=await hinted(recorder, spot), value=day))
        else:
            await _choose_in(recorder, option, replace(spot, target=await hinted(recorder, spot)), wanted)


async def choose_at(recorder: Recorder, intent: ChooseAt) -> None:
    """The position is stored, and not what stands there today."""
    spot = await locate(recorder, intent.element, "choose")
    if spot.reading.widget not in CHOOSERS:
        raise Declined(f"{intent.element.said} has no options to count")
    option = inside(Target(kind="option", nth=intent.position), spot.target.replace(seen=None))
    if spot.reading.widget == "popup" and "expanded" not in spot.reading.states:
        await click_on(recorder, spot.target)
    await click_on(recorder, option)


async def _field_or_option(view: View, label: str, element: Element) -> tuple[bool, Located]:
    """The field to choose in. Failing that, the words name a box, and the option in it."""
    is_box, is_dropdown = element.kind is not None and element.kind.container, element.kind is BY_NAME["dropdown"]
    spot = await (find(view, element, "choose") if is_dropdown else find_chooser(view, element))
    if spot and spot.reading.widget not in CHOOSERS and is_dropdown and not element.quoted:
        lists = await view.look(Target(kind="selector", selector="select"), Purpose.ALL)
        if any(view.resolved(label) in one.choices for one in lists.readings):
            raise Unclear(f"{element.said} is no list, and another has the option", element=element)
    # In a box, the name may label another select than the one with this option.
    if spot and is_box and spot.reading.widget == "native" and view.resolved(label) not in spot.reading.choices:
        with contextlib.suppress(Missing):
            return False, await _option(view, label, element)
    if spot and (not is_box or spot.reading.widget in CHOOSERS or element.kind is BY_NAME["menu"]):
        return True, spot
    return False, await _option(view, label, element)


async def _choose_in(recorder: Recorder, label: str, spot: Located, wanted: bool = True) -> None:
    async def offered(view: View) -> None:
        if not (await view.look(inside(Target(kind="option", name=label), spot.target), Purpose.ALL)).count:
            listed = ", ".join(f'"{one}"' for one in spot.reading.choices[:20])
            hint = f"It has {listed}." if listed else None
            raise Missing(f'the list has no option "{label}"', hint, named(label, "option"), [spot])

    if spot.reading.widget in ("native", "list"):  # a closed list does not say what it has
        await ground(recorder, offered)
    choice = a.Enter(action="selectOption" if wanted else "deselectOption", target=spot.target, value=label)
    await recorder.record(choice)


async def _option(view: View, label: str, scope: Element | None) -> Located:
    """A radio button, an option of any list, or else whatever can be clicked."""
    return await find_first(view, (named(label, "option", scope), "click"), (named(label, scope=scope), "click"))


async def _suggestion(view: View, label: str, among: Element) -> Located:
    """What a field offers, or else what is in a part of the page that is called so."""
    suggestion = replace(named(label, "suggestion"), said=f'"{label}" among {among.said}')
    try:
        return await find(view, suggestion, "click")
    except Missing as missing:
        with contextlib.suppress(Missing):
            return await _option(view, label, among)
        raise Missing(missing.message) from None


async def _pick(recorder: Recorder, option: Located, wanted: bool) -> None:
    if option.reading.widget == "tick" and option.reading.role in ("checkbox", "radio", "switch"):
        await recorder.record(a.Point(action="check" if wanted else "uncheck", target=await hinted(recorder, option)))
    elif wanted or "selected" in option.reading.states:
        await click_on(recorder, await hinted(recorder, option))
    else:
        raise Declined(f'"{option.reading.name}" is not chosen, so there is nothing to take out')


async def _picking(view: View, day: str, element: Element | None) -> a.Action:
    """The name may be a date field's, an open calendar's, or that of the button that opens one."""

    async def setting(field: Element, use: Use) -> a.Action:
        spot = await find(view, replace(field, kind=None, tried_first=()), use)
        return a.Enter(action="setDate", target=await hinted(view.recorder, spot), value=day)

    calendar = None
    if element and element.name:
        with contextlib.suppress(Missing):
            return await setting(element, "enter")
        try:
            calendar = await find_box(view, element)
        except Missing:
            return await setting(element, "click")
    if shown := await view.matches(Target(kind="calendar"), None, Purpose.ALL):
        cell = Target(kind="day", date=day, frame=shown[0].target.frame)
        return a.Click(action="click", target=inside(cell, calendar))
    raise Missing(
        "found no calendar that says which month and year its days are in",
        'Type the date instead: `I enter "{date+1:DD/MM/YYYY}" in "Date"`.',
    )


async def upload(recorder: Recorder, intent: Upload) -> None:
    element = intent.element or Element(kind=BY_NAME["field"], said="a file field")
    try:
        spot = await locate(recorder, element, "upload")
    except Missing as missing:
        missing.hint = 'Name it by its label: `I attach "files/photo.png" to "Avatar"`.'
        raise
    await recorder.record(a.UploadFile(action="uploadFile", target=spot.target, value=intent.path))
