"""Picks a day in a month grid. The target holds the day's month and year too, so it can never be another day."""

import re
from dataclasses import replace
from functools import partial

from saffron.builtin.acts.pointing import click_on, moment
from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.scopes import find_box
from saffron.builtin.grounding.view import Missing, Spot, View, ground, inside
from saffron.record.recorder import Recorder
from saffron.record.snapshot import Node
from saffron.replay.matching import matches, plain
from saffron.values.dates import DateSpec
from saffron.wording.intents import Day, Element
from saffron_schema import actions as a
from saffron_schema.target import Target

_DAY_FORMATS = (
    *(f"{weekday}{day}" for weekday in ("dddd, ", "dddd ", "") for day in ("MMMM D, YYYY", "D MMMM YYYY")),
    *("MMMM Do, YYYY", "Do MMMM YYYY", "D. MMMM YYYY", "MMMM D YYYY", "MMM D, YYYY", "D MMM YYYY", "MMM DD YYYY"),
    "YYYY-MM-DD",
)
_MONTH_FORMATS = ("MMMM YYYY", "MMM YYYY")
_DATE_ATTRIBUTES = ("data-date", "data-day", "data-value", "datetime")
_GRID = 'xpath=ancestor::*[.//*[normalize-space()="28"]][1]'
# Counting from the first "1" skips the end of the month before, and stops short of the start of the next.
_NUMBERED = (
    'xpath=(.//*[not(*)][normalize-space()="1"])[1] >> xpath=(.|following::*)[not(*)][normalize-space()="{}"][1]'
)
_FORWARD = re.compile(r"(go to )?(the )?next( month)?|[›>→]")
_BACK = re.compile(r"(go to )?(the )?prev(ious)?( month)?|[‹<←]")


async def pick(recorder: Recorder, day: Day, element: Element | None) -> None:
    try:
        click = await ground(
            recorder, partial(_click, day=day, element=element), timeout_ms=moment(recorder) if element else None
        )
    except Missing as missing:
        if element is None or not element.name:
            raise
        try:
            opener = await ground(recorder, lambda view: controls.find(view, replace(element, kind=None), "click"))
        except Missing:
            raise missing from None
        await click_on(recorder, opener)
        click = await ground(recorder, partial(_click, day=day, element=None))
    await recorder.record(click)


async def _click(view: View, day: Day, element: Element | None) -> a.Click:
    scope = await find_box(view, element) if element and element.name else None
    for around in (scope, *([_around(scope)] if scope else [])):
        target = (
            await _by_name(view, day, around)
            or await _by_attribute(view, day, around)
            or await _by_number(view, day, around)
        )
        if target:
            advance = await _turner(view, day, scope) or (await _turner(view, day, None) if scope else None)
            return a.Click(action="click", target=target, advance=advance)
    raise Missing(
        "found no calendar that says which month and year its days are in",
        f'Type the date instead: `I enter "{DateSpec(day.offset, format="DD/MM/YYYY").token}" in "Date"`.',
    )


def _around(scope: Spot) -> Spot:
    """A grid's month may be written just outside it."""
    return Spot(inside(Target(fallback_selectors=["xpath=.."]), scope), scope.node and scope.node.parent)


def _token(offset: int, pattern: str) -> str:
    return DateSpec(offset, format=pattern).token


def _samples(day: Day) -> tuple[int, ...]:
    """Days to learn the calendar's format from, since it may show any month. Today's name may be a special one."""
    return (day.offset, *range(1, 732, 21), *range(-1, -366, -21))


async def _by_name(view: View, day: Day, scope: Spot | None) -> Target | None:
    nodes = await view.nodes(scope, ("button", "gridcell", "cell", "link", "option", "radio"))
    nodes = [node for node in nodes if re.search(r"\d{4}", node.name)]
    for offset in _samples(day) if nodes else ():
        for pattern in _DAY_FORMATS:
            date = view.resolved(_token(offset, pattern))
            for node in tree.innermost(
                [node for node in nodes if date in node.name and matches(node.name, date, "words")]
            )[:1]:
                token = _token(day.offset, pattern)
                whole = node.name == date and 0 not in (day.offset, offset)
                named = {"name": token} if whole else {"name_regex": rf"(^|\D){token}(\D|$)"}
                return await view.placed(Target(role=node.role).replace(**named), node, scope)
    return None


async def _by_attribute(view: View, day: Day, scope: Spot | None) -> Target | None:
    def dated(attribute: str, offset: int) -> Target:
        return inside(Target(fallback_selectors=[f'[{attribute}="{DateSpec(offset).token}"]']), scope)

    for attribute in _DATE_ATTRIBUTES:
        if await view.count(inside(Target(fallback_selectors=[f"[{attribute}]"]), scope)) >= 7:
            for offset in _samples(day):
                if await view.count(dated(attribute, offset)) == 1:
                    return dated(attribute, day.offset)
    return None


async def _by_number(view: View, day: Day, scope: Spot | None) -> Target | None:
    def grid(offset: int, pattern: str) -> Target:
        return inside(
            Target(fallback_selectors=[_GRID], within=Target(text=_token(offset, pattern), match="exact")), scope
        )

    text = view.root.all_text
    for pattern in _MONTH_FORMATS:
        for offset in (one for one in _samples(day) if view.resolved(_token(one, pattern)) in text):
            found = (await view.recorder.look(grid(offset, pattern))).readings
            # Week numbers, or a second month in the grid, would be counted as days.
            if len(found) == 1 and _is_one_month(found[0].text):
                month = grid(day.offset, pattern)
                selector = _NUMBERED.format(_token(day.offset, "D"))
                return Target(fallback_selectors=[selector], within=month.replace(frame=None), frame=month.frame)
    return None


def _is_one_month(text: str) -> bool:
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d{1,2}(?!\d)", text)]
    month = numbers[numbers.index(1) :] if 1 in numbers else []
    return month[:28] == list(range(1, 29)) and len(numbers) <= 42


async def _turner(view: View, day: Day, scope: Spot | None) -> Target | None:
    way = _BACK if day.offset < 0 else _FORWARD
    found = [node for node in await view.nodes(scope, ("button", "link")) if way.fullmatch(names.folded(node.name))]
    found = [node for node in found if "month" in node.name.lower()] or (found if scope else _beside_days(found))
    found = await view.those_in(scope, found)
    return (await controls.spot_of(view, found[0], scope)).target.replace(seen=None) if len(found) == 1 else None


def _beside_days(buttons: list[Node]) -> list[Node]:
    """A form's own "Next" is not the calendar's, which stands beside the year."""
    return [
        button
        for button in buttons
        if button.parent and any(re.search(r"\b\d{4}$", _own_text(part)) for part in button.parent.content)
    ]


def _own_text(part: Node | str) -> str:
    return plain(part if isinstance(part, str) else part.all_text)
