"""Choosing in a select, a combobox, a listbox or a radio group, whichever the page has today."""

from functools import reduce

from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.failure import Failure, NotFound
from saffron.locators.element_state import Found, Reading
from saffron.locators.query import Purpose, meaning_selector, verb
from saffron.locators.text_match import matches, plain
from saffron.replay.element import Element
from saffron.replay.waiting.settle import settle
from saffron_schema.target import Target

_BRIEF_MS = 300


def is_chosen(reading: Reading, label: str) -> bool:
    """A field for several choices may show them as one text, with commas."""
    shown = reading.chosen or []
    parts = [part for one in shown for part in one.split(", ")] if reading.widget == "popup" else []
    return any(matches(one, label, "exact", alike=True) for one in (*shown, *parts))


async def choose(field: Element, label: str, *, wanted: bool = True, shown: bool | None = None) -> None:
    """With `wanted` false, the option is taken out of a field for several. `shown` is as in the action."""
    must_show, copies = bool(shown), None
    is_typed = wanted and _may_be_typed(field.reading, label)
    if field.reading.widget == "native":
        if wanted and (shown is False or field.execution.session.is_learning):
            copies = await _copies(field, label)
        await _in_native(field, label, wanted)
    elif field.reading.widget == "list":
        await _toggle(field, label, await _option(field, label), wanted)
    elif field.reading.chosen is not None and is_chosen(field.reading, label) == wanted and not is_typed:
        await _open_and_close(field)  # a click on the option would take it out again
        return
    elif not wanted and await field.part("remover", label).count():
        await field.part("remover", label).click(timeout=field.deadline.ms)
    else:
        await _in_popup(field, label, wanted)

    def is_right(now: Reading) -> bool:
        if now.widget == "popup" and now.chosen == [] == field.reading.chosen and not must_show:
            return True
        # An option may show a shorter or a longer text once it is chosen.
        spelled_otherwise = (
            wanted and now.widget == "popup" and now.chosen != field.reading.chosen and _akin(now, label)
        )
        return now.chosen is None or is_chosen(now, label) == wanted or spelled_otherwise

    if wrong := await field.wrong(is_right, field.deadline if field.reading.widget != "native" else None):
        if copies is not None and wrong.chosen == field.reading.chosen and await _copies(field, label) > copies:
            field.execution.last_action.choice_shown = False
            return
        raise Failure(f'{field} did not keep the value: it holds "{wrong.content}"', expected=label, seen=wrong.content)
    if field.reading.widget == "popup" and wanted and not must_show:
        is_shown = not await field.wrong(lambda now: bool(now.chosen), _brief(field))
        field.execution.last_action.choice_shown = is_shown or None


async def _open_and_close(field: Element) -> None:
    """A select that shows the choice already must still be one that opens."""
    if not await _is_open(field):
        await field.part("handle").click(timeout=field.deadline.ms)
    if not await _comes_to_be(field, field.deadline, is_open=True):
        raise _dead(field)
    await field.execution.page.keyboard.press("Escape")
    if not await _comes_to_be(field, _brief(field), is_open=False):
        await field.part("handle").click(timeout=field.deadline.ms)


async def _comes_to_be(field: Element, deadline: Deadline, *, is_open: bool) -> bool:
    async for _ in deadline.attempts():
        if await _is_open(field) == is_open:
            return True
    return False


async def _is_open(field: Element) -> bool:
    """One that lists only what is not chosen yet may open a list with no options."""
    shown = (_options(field, label) for label in field.reading.chosen or ())
    return await reduce(Locator.or_, shown, field.part("popup")).count() > 0


def _dead(field: Element) -> NotFound:
    return NotFound(f"{field} did not open a list of options", expected="a list of options", seen="none")


def _may_be_typed(reading: Reading, label: str) -> bool:
    """Text that a step or an earlier try left in the field does not show that the list has such an option."""
    return "readonly" not in reading.attributes and matches(reading.value or "", label, "exact", alike=True)


async def _copies(field: Element, label: str) -> int:
    """A select such as "Add a filter" puts the option's words on the page, and goes back to its prompt."""
    words = meaning_selector(Target(kind="text", text=label, match="exact"), Purpose.ALL)
    return await field.root.locator(words).count()


async def clear(field: Element) -> None:
    """A searchable select keeps its choice beside an input that is empty already."""
    if not field.reading.value:
        await field.part("handle").hover(timeout=field.deadline.ms)
    if field.reading.value:
        await field.locator.fill("", timeout=field.deadline.ms)
    elif await field.part("remover").filter(visible=True).count():
        await field.part("remover").click(timeout=field.deadline.ms)
    else:
        for _ in field.reading.chosen or ():
            await field.locator.press("Backspace", timeout=field.deadline.ms)
    if wrong := await field.wrong(lambda now: not now.chosen):
        raise Failure(f'{field} could not be cleared: it holds "{wrong.content}"', expected="", seen=wrong.content)


async def choose_own(option: Element) -> None:
    """An option of a `<select>` takes no click."""
    await option.part("select").select_option(element=await option.locator.element_handle(), timeout=option.deadline.ms)
    if await option.wrong(lambda now: "selected" in now.states):
        raise Failure(f"{option} did not stay chosen")


def _brief(field: Element) -> Deadline:
    return field.execution.deadline(_BRIEF_MS)


def _akin(reading: Reading, label: str) -> bool:
    new = [one for one in reading.chosen or [] if plain(one)]
    return any(matches(one, label, "words", alike=True) or matches(label, one, "words", alike=True) for one in new)


def _options(field: Element, label: str | None) -> Locator:
    selector = meaning_selector(Target(kind="option", name=label), Purpose.ALL)
    # What opens a list need not say that it does.
    return field.locator.locator(
        selector if field.reading.widget in ("native", "list", "popup") else verb("near", label)
    )


async def _offered(field: Element, label: str, deadline: Deadline) -> Reading | None:
    found = Found()
    async for _ in deadline.attempts():
        if (found := await field.look(_options(field, label))).count == 1:
            return found.readings[0]
    if found.count and field.reading.widget == "native" and not field.target.meaning:
        return found.readings[0]
    if found.count:
        raise NotFound(f'{field} has {found.count} options "{label}", and exactly one must fit')
    return None


async def _option(field: Element, label: str) -> Reading:
    if option := await _offered(field, label, field.deadline):
        return option
    raise await _no_option(field, label)


async def _no_option(field: Element, label: str) -> NotFound:
    found = await field.look(_options(field, None))
    # A list that is filtered by typing may close when nothing fits.
    must_open = field.reading.widget not in ("native", "list") and not await field.part("filter").count()
    if must_open and not found.count and not await _is_open(field):
        return _dead(field)
    listed = ", ".join(f'"{_label(option)}"' for option in found.readings)
    return NotFound(f'{field} has no option "{label}"', expected=label, seen=listed or "no options")


def _label(option: Reading) -> str:
    return plain(option.attributes.get("label") or option.name)


async def _in_native(field: Element, label: str, wanted: bool) -> None:
    labels = field.reading.choices
    if plain(label) not in labels:
        option = await _option(field, label)
        labels = now.choices if (now := await field.now()) else labels
        same = [one for one in labels if one == plain(label) or (field.target.meaning and _same(one, option))]
        if not same:
            raise await _no_option(field, label)
        label = same[0]
    # A step adds to a list for several. A locator replaces what was chosen, as in Playwright.
    adds = "multiple" in field.reading.attributes and field.target.meaning
    others = [one for one in field.reading.options or [] if one != plain(label)] if adds else []
    values = await field.by_target.select_option(label=[*others, *[label] * wanted], timeout=field.deadline.ms)
    field.execution.last_action.option_values = values


def _same(label: str, option: Reading) -> bool:
    return matches(label, _label(option), "words", alike=True) and len(label) <= len(_label(option)) + 2


async def _toggle(field: Element, label: str, option: Reading, wanted: bool) -> None:
    if bool({"checked", "selected"} & set(option.states)) != wanted:
        await _click(field, label, option)


async def _click(field: Element, label: str, option: Reading) -> None:
    locator = _options(field, label)  # a list that is being filtered draws its options anew
    await (locator.locator(verb("handle")) if option.widget == "tick" else locator).click(timeout=field.deadline.ms)


async def _in_popup(field: Element, label: str, wanted: bool) -> None:
    keyboard = field.execution.page.keyboard
    if "expanded" not in field.reading.states:
        await field.part("handle").click(timeout=field.deadline.ms)
    option = await _offered(field, label, _brief(field))
    if option is None and (await field.look(field.part("filter"))).count:
        await field.part("filter").fill("", timeout=field.deadline.ms)
        await field.part("filter").press_sequentially(label, timeout=field.deadline.ms + 50 * len(label))
    if not (option or await _offered(field, label, field.deadline) or await _scrolled_to(field, label)):
        failure = await _no_option(field, label)
        if (now := await field.now()) and "expanded" in now.states:
            await keyboard.press("Escape")
        raise failure
    await settle(field.execution.session, field.deadline)  # a search may still replace the list
    option = await _option(field, label)
    now = await field.now()
    # In a list for one, the option under the keyboard is often marked as selected too.
    if field.reading.chosen is None and option.widget == "tick":
        await _toggle(field, label, option, wanted)
    elif now is None or now.chosen is None or now.widget != "popup" or now.value or is_chosen(now, label) != wanted:
        await _click(field, label, option)
    if await field.wrong(lambda now: "expanded" not in now.states, _brief(field)):
        await keyboard.press("Escape")  # a list for several stays open, over what the next step needs


async def _scrolled_to(field: Element, label: str) -> Reading | None:
    """A long list may draw only the options in view."""
    limit = field.execution.deadline()
    while limit.seconds and await field.part("popup").locator(verb("scroll", False)).count():
        if option := await _offered(field, label, field.execution.deadline(60)):
            return option
    return None
