"""Typing into a field or an editor, and reading it back: Playwright returns quietly when a page undoes or cuts it."""

import re
from decimal import Decimal

from saffron.failure import Failure
from saffron.locators.element_state import Reading
from saffron.locators.text_match import plain
from saffron.replay.widgets.field import Field
from saffron.values.amounts import parse_amounts

_ALIKE = str.maketrans("’‘“”–—", "''\"\"--")


async def fill(field: Field, value: str) -> None:
    if field.reading.widget == "editor" and field.target.meaning:
        await _replace_in_editor(field, value)
    else:
        await field.element.locator.fill(value, timeout=field.deadline.ms)
    await _confirm(field, value, value)


async def type_keys(field: Field, value: str) -> None:
    """The keys go after what the field has, or before it, wherever the page puts the caret."""
    await field.element.locator.press_sequentially(value, timeout=field.deadline.ms + 50 * len(value))
    before = field.reading.value
    # A line break or a tab is a key, and a row of boxes for a code passes each character on to the next.
    if before is not None and value.isprintable() and field.reading.attributes.get("maxlength") != "1":
        await _confirm(field, value, value, before + value, value + before)


async def _replace_in_editor(field: Field, value: str) -> None:
    """Editors keep their own model of the text, which follows keys and not changes to the document."""
    keyboard = field.execution.page.keyboard
    await field.element.locator.click(timeout=field.deadline.ms)
    if field.reading.value and field.reading.value.strip():
        await keyboard.press("ControlOrMeta+a")
        await keyboard.press("Backspace")
    for number, line in enumerate(value.split("\n")):
        if number:
            await keyboard.press("Enter")
        if line:
            await keyboard.insert_text(line)


async def _confirm(field: Field, value: str, *accepted: str) -> None:
    def is_right(reading: Reading) -> bool:
        # An autocomplete may finish the word, or take it as a choice.
        taken = reading.widget == "popup" and plain(value).casefold() in f"{reading.value} {reading.content}".casefold()
        return any(holds(one, reading.value or "") for one in accepted) or (taken and bool(value))

    watched = field.part("watch", field.reading.value or "")
    if wrong := await field.wrong(is_right, locator=watched):
        held = wrong.value or ""
        if wrong.is_password or field.execution.masker.mask(value) != value:
            # Part of a secret is not recognised by the masker, so only its length is told.
            value, held = f"{len(value)} characters", f"{len(held)} characters"
        raise Failure(f'{field} did not keep the value: it holds "{plain(held)}"', expected=value, seen=held)
    field.execution.last_filled = str(field)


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
    remaining = iter(value.translate(_ALIKE))
    return all(symbol in remaining for symbol in symbols)


def _number(text: str) -> Decimal | None:
    plain_number = re.fullmatch(r"[^\w\s.,+(-]?\s?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)", text.strip())
    return Decimal(plain_number[1].replace(",", "")) if plain_number else None
