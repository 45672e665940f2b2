"""Typing into a field or an editor, and reading it back: Playwright returns quietly when a page undoes or cuts it."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.failure import Failure
from saffron.locators.element_state import Reading
from saffron.locators.text_match import plain
from saffron.replay.element import Element
from saffron.values.amounts import parse_amounts

_ALIKE = str.maketrans("’‘“”–—", "''\"\"--")
_TYPED_AS_TEXT = ("text", "search", "email", "url", "tel", "password", "number")
_KEY_MS = 50
_BRIEF_MS = 150


async def fill(field: Element, value: str) -> None:
    reading = field.reading
    if len(value) > 1 and await _is_code(field):
        await _fill_code(field, value)
    elif reading.widget == "editor" and field.target.meaning:
        await _replace_in_editor(field, value)
        await _confirm(field, value)
    elif value and reading.value is not None and reading.attributes.get("type", "text").lower() in _TYPED_AS_TEXT:
        await _replace_with_keys(field, value)
    else:
        await field.by_target.fill(value, timeout=field.deadline.ms)
        await _confirm(field, value)


async def type_keys(field: Element, value: str) -> None:
    """The keys go after what the field has, or before it, wherever the page puts the caret."""
    if len(value) > 1 and await _is_code(field):
        await _fill_code(field, value)
        return
    await _press_each(field, field.by_target, value)
    before = field.reading.value
    # A line break or a tab is a key, and a box for one character may pass the next ones on.
    if before is not None and value.isprintable() and field.reading.attributes.get("maxlength") != "1":
        await _confirm(field, value, also=(before + value, value + before))


async def _replace_with_keys(field: Element, value: str) -> None:
    """A key for each character would be slow, so only the last is a key, unless the field then needs them all."""
    locator, attributes = field.by_target, field.reading.attributes
    needs_every_key = attributes.get("type") == "number" or {"onkeydown", "onkeypress"} & attributes.keys()
    if not (needs_every_key and value.isprintable()):
        await _insert_with_last_key(field, value)
        wrong = await _misread(field, value, field.execution.deadline(_BRIEF_MS))
        if wrong is None:
            return
        if wrong.value == field.reading.value or not value.isprintable():
            await _confirm(field, value)
            return
    await locator.fill("", timeout=field.deadline.ms)
    await _press_each(field, locator, value)
    wrong = await _misread(field, value, field.execution.deadline(_BRIEF_MS))
    # A field that refuses keys has refused the value. One that moves them about, as a money mask does, takes it whole.
    if wrong and not _is_subsequence(wrong.value or "", value):
        await locator.fill(value, timeout=field.deadline.ms)
    if wrong:
        await _confirm(field, value)


async def _insert_with_last_key(field: Element, value: str) -> None:
    locator, keyboard, last = field.by_target, field.execution.page.keyboard, value[-1]
    # Part of a secret would not be masked in a trace, and Playwright has keys only for ASCII.
    if _is_secret(field, value) or not (last.isascii() and last.isprintable()) or len(value) == 1:
        await locator.fill(value, timeout=field.deadline.ms)
        await keyboard.press("Shift")
    else:
        await locator.fill(value[:-1], timeout=field.deadline.ms)
        await keyboard.type(last)


async def _press_each(field: Element, locator: Locator, keys: str) -> None:
    await locator.press_sequentially(keys, timeout=field.deadline.ms + _KEY_MS * len(keys))


async def _is_code(field: Element) -> bool:
    may_be = field.reading.attributes.get("maxlength") == "1" or field.reading.role == "group"
    return may_be and await field.part("code-boxes").count() > 0


async def _fill_code(field: Element, code: str) -> None:
    """One character to a box. Most pages move on to the next box by themselves."""
    boxes, characters = field.part("code-boxes"), re.sub(r"[\s-]", "", code)

    async def held() -> list[str]:
        return [box.value or "" for box in (await field.look(boxes)).readings]

    before = await held()
    if len(characters) > len(before):
        raise Failure(f"{field} has {len(before)} boxes, for {len(characters)} characters")
    for number in reversed([number for number, character in enumerate(before) if character]):
        await boxes.nth(number).fill("", timeout=field.deadline.ms)
    await _press_each(field, boxes.first, characters)
    after = await held()
    # A full code may send itself, and the page then leaves or empties the boxes.
    if not any(after) or "".join(after).casefold() == characters.casefold():
        return
    for number, character in enumerate(characters):
        await boxes.nth(number).fill("", timeout=field.deadline.ms)
        await _press_each(field, boxes.nth(number), character)
    if any(after := await held()) and "".join(after).casefold() != characters.casefold():
        raise Failure(f"{field} did not keep the code")


async def _replace_in_editor(field: Element, value: str) -> None:
    """Editors keep their own model of the text, which follows keys and not changes to the document."""
    keyboard = field.execution.page.keyboard
    await field.by_target.click(timeout=field.deadline.ms)
    if field.reading.value and field.reading.value.strip():
        await keyboard.press("ControlOrMeta+a")
        await keyboard.press("Backspace")
    for number, line in enumerate(value.split("\n")):
        if number:
            await keyboard.press("Enter")
        if line:
            await keyboard.insert_text(line)
    await keyboard.press("Shift")  # for a page that looks at the text when a key comes up


async def _confirm(field: Element, value: str, also: Sequence[str] = ()) -> None:
    if wrong := await _misread(field, value, field.moment(), also):
        held = wrong.value or ""
        if _is_secret(field, value):
            # Part of a secret is not recognised by the masker, so only its length is told.
            value, held = f"{len(value)} characters", f"{len(held)} characters"
        raise Failure(f'{field} did not keep the value: it holds "{plain(held)}"', expected=value, seen=held)


async def _misread(field: Element, value: str, deadline: Deadline, also: Sequence[str] = ()) -> Reading | None:
    """The field, if it does not come to hold `value`, or one that is `also` right."""

    def is_right(reading: Reading) -> bool:
        # An autocomplete may finish the word, or take it as a choice.
        taken = reading.widget == "popup" and plain(value).casefold() in f"{reading.value} {reading.content}".casefold()
        return any(holds(one, reading.value or "") for one in (value, *also)) or (taken and bool(value))

    wrong = await field.wrong(is_right, deadline, locator=field.part("watch", field.reading.value or ""))
    if wrong is None:
        field.execution.last_filled = str(field)
    return wrong


def _is_secret(field: Element, value: str) -> bool:
    return field.reading.is_password or field.execution.masker.mask(value) != value


def _is_subsequence(part: Iterable[str], whole: str) -> bool:
    remaining = iter(whole)
    return all(character in remaining for character in part)


def holds(entered: str, value: str) -> bool:
    """Whether `value` is what was entered, at most reformatted, as a phone mask or an upper-casing field does."""
    if plain(entered) == plain(value):
        return True
    numbers = _number(entered), _number(value)
    if numbers[0] is not None and numbers[1] is not None:
        return numbers[0] == numbers[1] and (len(entered) <= len(value) or "." in entered)
    if _is_same_amount(entered, value):
        return True
    if not _keeps_symbols(entered, value):
        return False
    wanted, kept = (re.sub(r"[\W_]", "", text).casefold() for text in (entered, value))
    if not wanted or not kept or (entered.startswith(value) and len(value) < len(entered.rstrip())):
        return False
    # A mask may put a country code in front.
    return wanted == kept or (
        wanted.isdigit() and value.startswith("+") and kept.endswith(wanted) and len(kept) - len(wanted) <= 3
    )


def _is_same_amount(entered: str, value: str) -> bool:
    """A money field writes `1200` as `1.200,00 €`."""
    is_amount = re.fullmatch(r"-?(0|[1-9]\d*)([.,]\d\d?)?", entered) and len(parse_amounts(value)) == 1
    return bool(is_amount) and not re.search(r"[^\W\d]{4}", value) and parse_amounts(entered) == parse_amounts(value)


def _keeps_symbols(entered: str, value: str) -> bool:
    """A mask may regroup a number or a code. Any other sign that it drops was part of the value."""
    is_code = re.fullmatch(r"[A-Za-z]{0,4}[\d\s().+/-]*\d[\w\s/-]*", entered) and not _number(entered)
    symbols = re.findall(r"[^\w\s().+/-]" if is_code else r"[^\w\s]|_", entered.translate(_ALIKE))
    return _is_subsequence(symbols, value.translate(_ALIKE))


def _number(text: str) -> Decimal | None:
    plain_number = re.fullmatch(r"[^\w\s.,+(-]?\s?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)", text.strip())
    return Decimal(plain_number[1].replace(",", "")) if plain_number else None
