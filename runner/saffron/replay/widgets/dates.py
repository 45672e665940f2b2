"""Date pickers: a day is typed in the form that the field shows, or else picked in its calendar."""

import re
from datetime import date

from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.failure import Broken, Failure, NotFound
from saffron.locators.element_state import Reading, ask
from saffron.locators.query import Purpose, meaning_selector, verb
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.text_match import plain
from saffron.replay.element import Element
from saffron.replay.execution import Execution
from saffron.values.dates import DateSpec, write_date
from saffron.wording.english.written_dates import month_named
from saffron_schema.target import Target

_SHOWN_FORMAT = re.compile(r"(?=.*Y)(?=.*M)(?=.*D)\b(?:(?:YYYY|YY|MM|DD)[-/. ]?){3}\b")
_MOST_TURNS = 360


def day_of(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Broken(f'"{text}" is not a day', "Write it as 2027-01-31, or as a {date} token.") from None


def shown_format(reading: Reading) -> str | None:
    """Such as DD/MM/YYYY, when the field or its label shows one."""
    found = _SHOWN_FORMAT.search(" ".join([reading.attributes.get("placeholder", ""), *reading.labels]).upper())
    return found[0].strip("-/. ") if found else None


def _written(day: date, pattern: str) -> str:
    return write_date(DateSpec(format=pattern), day, "en")


def shows_day(reading: Reading, day: date) -> bool:
    """Where a field does not say which number is the month, either order counts."""
    text = plain(reading.value or reading.text)
    numbers = [int(number) for number in re.findall(r"\d+", text)][:3]
    if month := month_named(text):
        return month == day.month and sorted(numbers[:2]) == [day.day, day.year]
    if re.match(r"\d{4}\D", text):
        return numbers == [day.year, day.month, day.day]
    if pattern := shown_format(reading):
        return numbers == [int(number) for number in re.findall(r"\d+", _written(day, pattern))]
    return len(numbers) == 3 and numbers[2] in (day.year, day.year % 100) and {*numbers[:2]} == {day.day, day.month}


async def set_date(field: Element, value: str) -> None:
    day, reading = day_of(value), field.reading
    is_typable = reading.tag == "input" and "readonly" not in reading.attributes
    if reading.widget == "date":
        await field.locator.fill(day.isoformat(), timeout=field.deadline.ms)
    elif reading.widget == "dateParts":
        for at, digits in enumerate(day.isoformat().split("-")):
            await field.part("date-part", at).click(timeout=field.deadline.ms)
            await field.execution.page.keyboard.type(digits)
    elif is_typable and (pattern := shown_format(reading)):
        await field.locator.fill(_written(day, pattern), timeout=field.deadline.ms)
        await field.locator.press("Tab", timeout=field.deadline.ms)
    else:
        await _pick(field, day)
    is_told = reading.value is not None
    if wrong := await field.wrong(lambda now: shows_day(now, day) or not (is_told or re.search(r"\d", now.content))):
        raise Failure(f'{field} did not keep the day: it holds "{wrong.content}"', expected=value, seen=wrong.content)


async def _pick(field: Element, day: date) -> None:
    target = Target(kind="day", date=day.isoformat())
    calendar = field.part("own-calendar")
    for opener in (field.part("handle"), field.part("calendar-button")):
        if await opener.count():
            await opener.click(timeout=field.deadline.ms)
            async for _ in field.moment().attempts():
                if await calendar.count():
                    await turn_to(calendar, day, field.execution.deadline())
                    await calendar.locator(meaning_selector(target, Purpose.ACT)).click(timeout=field.deadline.ms)
                    return
    raise NotFound(
        f"{field} does not show how it writes a date, and opens no calendar",
        'Give the format, as in "{date+1:DD/MM/YYYY}".',
    )


async def turn_to_day(execution: Execution, target: Target, deadline: Deadline) -> None:
    """Brings the month of a `day` target into view."""
    root = root_of(execution.page, target)
    calendar = locator_for(root, target.within) if target.within else root.locator("body")
    async for _ in deadline.attempts():
        if await calendar.locator(verb("own-calendar")).count():
            await turn_to(calendar, day_of(target.date or ""), execution.deadline())
            return


async def turn_to(calendar: Locator, day: date, deadline: Deadline) -> None:
    turner, months = calendar.locator(verb("turner", day.isoformat())), calendar.locator(verb("months"))
    for _ in range(_MOST_TURNS):
        before = await ask(months, deadline)
        if not await turner.count():
            return
        await turner.click(timeout=deadline.ms)
        async for _ in Deadline(deadline.timeout_ms).attempts():
            # While one month slides over another, both are shown.
            if (now := await ask(months, deadline)) != before and len(now or ()) == len(before or ()):
                break
        else:
            return  # it goes no further


async def type_parts(field: Element, value: str) -> None:
    """A date as the field writes it goes into its parts from the first, each of which passes on to the next."""
    await field.locator.get_by_role("spinbutton").first.click(timeout=field.deadline.ms)
    await field.execution.page.keyboard.type(digits := re.sub(r"\D", "", value))
    if wrong := await field.wrong(lambda now: re.sub(r"\D", "", now.text) == digits):
        raise Failure(f'{field} did not keep the day: it holds "{wrong.content}"', expected=value, seen=wrong.content)
