"""Gives a field a value in the way that suits it: text, a choice, a tick, a date or a file."""

import contextlib
import re
from dataclasses import replace
from functools import partial

from saffron.locators.element_state import CHOOSERS, Reading
from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_box
from saffron.record.builtin.elements.targets import LOOSE_NOUNS_FOR_FIELDS, inside
from saffron.record.builtin.elements.view import Located, Missing, Unclear, View, ground, moment
from saffron.record.builtin.steps.clicks import click_on, hinted, locate
from saffron.record.recorder import Recorder
from saffron.replay.widgets.dates import shown_format
from saffron.values.dates import DateSpec
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.literals import day_named
from saffron.wording.english.page_words import NO, ONLY_TYPES, SUGGESTIONS, YES
from saffron.wording.intents import Choose, ChooseAt, Click, Day, Element, Press, Put, Upload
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
    return str(value) if _ISO_DAY.fullmatch(recorder.values.resolve(str(value), recorder.index)) else None


def _is_typable(reading: Reading) -> bool:
    attributes = reading.attributes
    only_picks = (
        "readonly" in attributes or attributes.get("aria-readonly") == "true" or attributes.get("inputmode") == "none"
    )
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
    day = (
        as_day(recorder, value, reading) if reading.widget not in ("native", "list") and not intent.key_by_key else None
    )
    writes_own_way = reading.widget == "dateParts" or not _is_typable(reading) or shown_format(reading)
    if day and (day != value or writes_own_way):
        await recorder.record(a.Enter(action="setDate", target=target, value=day))
    elif isinstance(value, Day):
        raise Declined(f"{element.said} is no date field", f'Write the day out: "{DateSpec(value.offset).token}".')
    elif reading.widget == "file":
        await upload(recorder, Upload(value, element))
    elif reading.widget == "tick":
        ticked = is_ticked(recorder.values.resolve(value, recorder.index), element)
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
    said = recorder.values.resolve(this.wording, recorder.index)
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


async def choose(recorder: Recorder, intent: Choose, *, wanted: bool = True) -> None:
    option, element = intent.option, intent.element
    if isinstance(option, str) and element and element.kind is BY_NAME["calendar"]:
        is_day = _ISO_DAY.fullmatch(recorder.values.resolve(option, recorder.index))
        option = option if is_day else day_named(option.lower()) or option
        if is_day:
            await _pick_day(recorder, str(option), element)
            return
    if isinstance(option, Day):
        await _pick_day(recorder, DateSpec(option.offset).token, element)
    elif element is None:
        await _pick(recorder, await ground(recorder, partial(_option, label=option, scope=None)), wanted)
    elif not element.quoted and re.fullmatch(SUGGESTIONS, element.said.lower()):
        await _pick(recorder, await ground(recorder, partial(_suggestion, label=option, among=element)), wanted)
    else:
        is_field, spot = await ground(recorder, partial(_field_or_option, label=option, element=element))
        if is_field and not wanted and spot.reading.widget not in CHOOSERS:
            raise Declined(f"{element.said} is no list of options", "Name the button that removes it.")
        if not is_field:
            await _pick(recorder, spot, wanted)
        elif spot.reading.widget not in ("native", "list") and (day := as_day(recorder, option, spot.reading)):
            await recorder.record(a.Enter(action="setDate", target=(await hinted(recorder, spot)).target, value=day))
        else:
            await _choose_in(recorder, option, await hinted(recorder, spot), wanted)


async def choose_at(recorder: Recorder, intent: ChooseAt) -> None:
    """The position is stored, and not what stands there today."""
    spot = await locate(recorder, intent.element, "choose")
    if spot.reading.widget not in CHOOSERS:
        raise Declined(f"{intent.element.said} has no options to count")
    option = inside(Target(kind="option", nth=intent.position), spot.target.replace(seen=None))
    if spot.reading.widget == "popup" and "expanded" not in spot.reading.states:
        await click_on(recorder, spot)
    await recorder.record(a.Click(action="click", target=option))


async def _field_or_option(view: View, label: str, element: Element) -> tuple[bool, Located]:
    """The field to choose in. Failing that, the words name a box, and the option in it."""
    is_box = element.kind is not None and element.kind.container
    try:
        spot = await find(view, element, "choose")
        if spot.reading.widget not in CHOOSERS and element.kind is BY_NAME["dropdown"] and not element.quoted:
            lists = await view.look(Target(kind="selector", selector="select"), Purpose.ALL)
            if any(view.resolved(label) in one.choices for one in lists.readings):
                raise Unclear(f"{element.said} is no list, and another has the option", element=element)
        # In a box, the name may label another select than the one with this option.
        lacks_it = spot.reading.widget == "native" and view.resolved(label) not in spot.reading.choices
        if is_box and lacks_it:
            with contextlib.suppress(Missing):
                return False, await _option(view, label, element)
        if not is_box or spot.reading.widget in CHOOSERS or element.kind is BY_NAME["menu"]:
            return True, spot
    except Missing as missing:
        if element.kind is BY_NAME["dropdown"]:
            raise
        try:
            await find_box(view, element)
        except Missing:
            raise missing from None
    return False, await _option(view, label, element)


async def _choose_in(recorder: Recorder, label: str, spot: Located, wanted: bool = True) -> None:
    async def offered(view: View) -> None:
        if not (await view.look(inside(Target(kind="option", name=label), spot.target), Purpose.ALL)).count:
            listed = ", ".join(f'"{one}"' for one in spot.reading.choices[:20])
            option = Element(label, BY_NAME["option"], quoted=True, said=f'"{label}"')
            error = Missing(f'the list has no option "{label}"', f"It has {listed}." if listed else None, option)
            error.found = [spot]
            raise error

    if spot.reading.widget in ("native", "list"):  # a closed list does not say what it has
        await ground(recorder, offered)
    await recorder.record(
        a.Enter(action="selectOption" if wanted else "deselectOption", target=spot.target, value=label)
    )


async def _option(view: View, label: str, scope: Element | None) -> Located:
    """A radio button, an option of any list, or else whatever can be clicked."""
    element = Element(label, quoted=True, scope=scope, said=f'"{label}"')
    try:
        return await find(view, replace(element, kind=BY_NAME["option"]), "click")
    except Missing:
        return await find(view, element, "click")


async def _suggestion(view: View, label: str, among: Element) -> Located:
    """What a field offers, or else what is in a part of the page that is called so."""
    said = f'"{label}" among {among.said}'
    try:
        return await find(view, Element(label, BY_NAME["suggestion"], quoted=True, said=said), "click")
    except Missing as missing:
        try:
            return await _option(view, label, among)
        except Missing:
            raise Missing(missing.message) from None


async def _pick(recorder: Recorder, option: Located, wanted: bool) -> None:
    if option.reading.widget == "tick" and option.reading.role in ("checkbox", "radio", "switch"):
        await recorder.record(
            a.Point(action="check" if wanted else "uncheck", target=(await hinted(recorder, option)).target)
        )
    elif wanted or "selected" in option.reading.states:
        await click_on(recorder, await hinted(recorder, option))
    else:
        raise Declined(f'"{option.reading.name}" is not chosen, so there is nothing to take out')


async def _pick_day(recorder: Recorder, day: str, element: Element | None) -> None:
    async def action(view: View) -> a.Action:
        if element and element.name:
            try:
                field = await find(view, replace(element, kind=None, tried_first=()), "enter")
                return a.Enter(action="setDate", target=(await hinted(recorder, field)).target, value=day)
            except Missing:
                pass
        try:
            calendar = await find_box(view, element) if element and element.name else None
        except Missing:
            assert element is not None
            opener = await find(view, replace(element, kind=None, tried_first=()), "click")
            return a.Enter(action="setDate", target=(await hinted(recorder, opener)).target, value=day)
        if shown := await view.matches(Target(kind="calendar"), None, Purpose.ALL):
            return a.Click(
                action="click", target=inside(Target(kind="day", date=day, frame=shown[0].target.frame), calendar)
            )
        raise Missing(
            "found no calendar that says which month and year its days are in",
            'Type the date instead: `I enter "{date+1:DD/MM/YYYY}" in "Date"`.',
        )

    await recorder.record(await ground(recorder, action))


async def upload(recorder: Recorder, intent: Upload) -> None:
    element = intent.element or Element(kind=BY_NAME["field"], said="a file field")
    try:
        spot = await locate(recorder, element, "upload")
    except Missing as missing:
        missing.hint = 'Name it by its label: `I attach "files/photo.png" to "Avatar"`.'
        raise
    await recorder.record(a.UploadFile(action="uploadFile", target=spot.target, value=intent.path))
