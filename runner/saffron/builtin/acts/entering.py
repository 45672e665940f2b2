"""Gives a field a value in the way that suits it: text, a choice, a tick, a date or a file."""

import re
from dataclasses import replace
from functools import partial

from saffron.builtin.acts import calendar
from saffron.builtin.acts.pointing import click_on, moment
from saffron.builtin.declined import Declined
from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.scopes import by_locator, find_box, scope_of
from saffron.builtin.grounding.view import Missing, Spot, View, ground, inside, look, missing, several
from saffron.record.recorder import Recorder
from saffron.record.snapshot import Node
from saffron.replay.matching import plain
from saffron.replay.reading import Reading
from saffron.values.dates import DateSpec
from saffron.values.tokens import quote
from saffron.wording.english.elements import looks_like_selector
from saffron.wording.english.kinds import BY_NAME, CONTROLS, TICKABLES
from saffron.wording.english.literals import day_named
from saffron.wording.intents import Choose, Day, Element, Put, Upload
from saffron_schema import actions as a
from saffron_schema.target import Target

_YES = ("yes", "y", "true", "on", "checked", "ticked", "x", "1")
_NO = ("no", "n", "false", "off", "unchecked", "unticked", "0", "")
_DATE_FORMAT = re.compile(r"(?=.*Y)(?=.*M)(?=.*D)(?:(?:YYYY|YY|MM|DD)[-/. ]?){3}")


def can_be_ticked(reading: Reading) -> bool:
    return "checked" in reading.states or "unchecked" in reading.states


def is_ticked(value: str, element: Element) -> bool:
    if (word := value.strip().lower()) not in (*_YES, *_NO):
        raise Declined(f"{element.said} is a checkbox, and the value is neither yes nor no")
    return word in _YES


def written_day(value: str | Day, reading: Reading, element: Element) -> str:
    """A relative day as the date token that this field takes."""
    is_date = reading.attributes.get("type") == "date"
    day = day_named(value.lower()) if isinstance(value, str) and is_date else value
    if not isinstance(day, Day):
        return str(value)
    if is_date:
        return DateSpec(day.offset).token
    shown = _DATE_FORMAT.search(" ".join([reading.attributes.get("placeholder", ""), *reading.labels]).upper())
    if shown is None:
        raise Declined(
            f"{element.said} does not show how it writes a date",
            f'Give the format: "{DateSpec(day.offset, format="DD/MM/YYYY").token}".',
        )
    return DateSpec(day.offset, format=shown[0].strip("-/. ")).token


async def find_field(view: View, element: Element, purpose: controls.Purpose = "enter") -> Spot:
    """A field, a file input, or the group of radio buttons under a legend."""
    try:
        return await controls.find(view, element, purpose)
    except Missing:
        scope, name = await scope_of(view, element), view.resolved(element.name or "")
        nodes = await view.nodes(scope, ("group", "button"))
        for node in tree.named(nodes, name) if name and len(tree.named(nodes, name)) == 1 else ():
            if tree.with_role(node.walk(), TICKABLES) or (node.ref and await _opens_or_uploads(view, node)):
                return await controls.spot_of(view, node, scope)
        raise


async def _opens_or_uploads(view: View, node: Node) -> bool:
    attributes = (await view.recorder.read(node)).attributes
    return attributes.get("type") == "file" or "aria-haspopup" in attributes


async def put(recorder: Recorder, intent: Put) -> None:
    element, value = intent.element, intent.value

    async def field(view: View) -> tuple[Spot, Reading]:
        spot = await find_field(view, element)
        return spot, await view.reading(spot)

    spot, reading = await ground(recorder, field)
    if reading.attributes.get("type") == "file" and isinstance(value, str):
        await recorder.record(a.UploadFile(action="uploadFile", target=spot.target, value=value))
    elif can_be_ticked(reading) and isinstance(value, str):
        ticked = is_ticked(recorder.values.resolve(value, recorder.index), element)
        await recorder.record(a.Point(action="check" if ticked else "uncheck", target=spot.target))
    elif reading.value is None or reading.tag == "select" or "readonly" in reading.attributes:
        await choose(recorder, Choose(value, element))
    else:
        text = written_day(value, reading, element)
        await recorder.record(a.Enter(action="type" if intent.key_by_key else "fill", target=spot.target, value=text))


async def choose(recorder: Recorder, intent: Choose) -> None:
    option, element = intent.option, intent.element
    if isinstance(option, str) and element and element.kind is BY_NAME["calendar"]:
        option = day_named(option.lower()) or option
    if isinstance(option, Day):
        await _choose_day(recorder, option, element)
    elif element is None:
        await recorder.record(await ground(recorder, partial(_option, label=option, scope=None)))
    else:
        found = await ground(recorder, partial(_choice_in, label=option, element=element))
        await (_choose_from_popup(recorder, option, found) if isinstance(found, Spot) else recorder.record(found))


async def _choose_day(recorder: Recorder, day: Day, element: Element | None) -> None:
    if element and element.name:
        view = await look(recorder)
        for node in await controls.candidates(view, replace(element, kind=None), "enter", None):
            if (await recorder.read(node)).attributes.get("type") == "date":
                await put(recorder, Put(replace(element, kind=None), day))
                return
    await calendar.pick(recorder, day, element)


async def _choice_in(view: View, label: str, element: Element) -> a.Action | Spot:
    """The action that makes the choice, or the control that has to be opened first."""
    if element.kind and element.kind.container and element.kind.name != "list":
        try:
            return await _option(view, label, await find_box(view, element))
        except Missing:
            if element.kind.name != "menu" or not element.name:
                raise
            return await controls.find(view, replace(element, kind=BY_NAME["button"], rather=()), "click")
    try:
        spot = await find_field(view, element, "choose")
    except Missing:
        if element.kind and element.kind.name == "dropdown":
            raise
        return await _option(view, label, await find_box(view, element))
    reading = await view.reading(spot)
    if reading.tag == "select":
        return _select(view, label, spot, reading)
    if reading.attributes.get("type") == "date":
        return a.Enter(action="fill", target=spot.target, value=written_day(label, reading, element))
    if spot.node and spot.node.role in ("group", "radiogroup", "listbox"):
        return await _option(view, label, spot)
    return spot


def _select(view: View, label: str, spot: Spot, reading: Reading) -> a.Enter:
    wanted = plain(view.resolved(label))
    found = [one for one in reading.choices if one == wanted] or [
        one for one in reading.choices if names.lowered(one) == names.lowered(wanted)
    ]
    if len(found) != 1:
        listed = ", ".join(f'"{one}"' for one in names.nearest_names(wanted, reading.choices))
        raise Missing(f'the list has {len(found) or "no"} options "{label}"', f"The nearest are {listed}.")
    return a.Enter(action="selectOption", target=spot.target, value=view.written(label, found[0]))


async def _option(view: View, label: str, scope: Spot | None) -> a.Action:
    """A radio button, an option of any list, or else whatever can be clicked."""
    element = Element(label, quoted=True, said=f'"{label}"')
    nodes = tree.named(await view.nodes(scope, (*TICKABLES, "option")), view.resolved(label))
    if scope and scope.node is None:
        nodes = await view.those_in(scope, nodes)
    if len(nodes) > 1:
        raise several(element, nodes)
    for node in nodes:
        select = next((around for around in node.ancestors() if around.role in ("combobox", "listbox")), None)
        if select and select.ref and (reading := await view.recorder.read(select)).tag == "select":
            return _select(view, label, await controls.spot_of(view, select, scope), reading)
        spot = await controls.spot_of(view, node, scope)
        if node.role in ("checkbox", "radio", "switch"):
            return a.Point(action="check", target=spot.target)
        return a.Click(action="click", target=spot.target)
    if spot_of_label := await controls.hidden_tickable(view, element, scope):
        return a.Point(action="check", target=spot_of_label.target)
    if clickable := await controls.find_in(view, element, "click", scope):
        return a.Click(action="click", target=clickable.target)
    raise missing(view, element, await view.nodes(scope, CONTROLS))


async def _choose_from_popup(recorder: Recorder, label: str, opener: Spot) -> None:
    element = Element(label, quoted=True, said=f'the option "{label}"')
    before = {(node.role, node.name) for node in (await look(recorder)).root.walk()}

    async def offered(view: View) -> Spot:
        nodes = tree.with_role(view.root.walk(), CONTROLS)
        # An option of a native select has no ref, and a link that was there before is not part of the popup.
        nodes = [node for node in nodes if node.ref and (node.role == "option" or (node.role, node.name) not in before)]
        found = tree.named(nodes, view.resolved(label))
        spot = await controls.one_of(view, element, found, None)
        if spot is None and not any(node.role == "option" for node in nodes):
            spot = await controls.find_in(view, replace(element, kind=BY_NAME["text"]), "point", None)
        if spot is None:
            raise missing(view, element, nodes)
        return spot

    reading = (await recorder.look(opener.target)).readings[0]
    if "expanded" not in reading.states:
        await click_on(recorder, opener)
    if reading.tag == "input" and "readonly" not in reading.attributes:
        try:
            await click_on(recorder, await ground(recorder, offered, timeout_ms=moment(recorder) / 2))
        except Missing:  # it offers its options only for what has been typed
            await recorder.record(a.Enter(action="fill", target=opener.target, value=label))
        else:
            return
    await click_on(recorder, await ground(recorder, offered))


async def upload(recorder: Recorder, intent: Upload) -> None:
    target = await ground(recorder, partial(_file_input, element=intent.element))
    await recorder.record(a.UploadFile(action="uploadFile", target=target, value=intent.path))


async def _file_input(view: View, element: Element | None) -> Target:
    """File inputs are often hidden, and then they are not in the snapshot."""
    scope = await scope_of(view, element) if element else None
    tries = [Target(fallback_selectors=["input[type=file]"])]
    if element and element.name:
        name = view.resolved(element.name)
        found = tree.named(await view.nodes(scope, ("button",)), name)
        if spot := await controls.one_of(view, element, await view.those_in(scope, found), scope):
            return spot.target
        if spot := await by_locator(view, element, scope):
            return spot.target
        labels = await view.matches(Target(text=controls.whole_text(name), match="regex"), scope)
        tries = [Target(label=quote(plain(reading.text))) for _, reading in labels] + [Target(label=element.name)]
        tries += [Target(fallback_selectors=[element.name])] if looks_like_selector(name) else []
        tries += [
            Target(fallback_selectors=[f'input[type=file]:is([name="{s}"], [id="{s}"])']) for s in names.slugs(name)
        ]
    for target in (inside(one, scope) for one in tries):
        if await view.locator(target, hidden_too=True).count() == 1:
            return target
    raise Missing(
        f"no single file input fits {element.said if element else 'the step'}",
        'Name it by its label: `I attach "files/photo.png" to "Avatar"`.',
    )
