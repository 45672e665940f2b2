"""Sliders, moved with the keyboard as the ARIA pattern has it."""

from decimal import Decimal, InvalidOperation

from saffron.failure import Broken, Failure
from saffron.locators.element_state import Reading
from saffron.replay.element import Element

_MOST_PRESSES = 2000


async def slide(field: Element, value: str) -> None:
    wanted = _number(value)
    if wanted is None:
        raise Broken(f'{field} is a slider, which takes a number and not "{value}"')
    await field.locator.focus(timeout=field.deadline.ms)
    at, pressed = _position(field.reading), 0
    # Large steps first. Each kind of step is given up once it stops bringing the slider nearer.
    for up, down in (("PageUp", "PageDown"), ("ArrowRight", "ArrowLeft"), ("ArrowUp", "ArrowDown")):
        while at is not None and at != wanted and (pressed := pressed + 1) < _MOST_PRESSES:
            before = at
            await field.execution.page.keyboard.press(up if wanted > at else down)
            now = await field.now()
            at = _position(now) if now else None
            if at is None or at == before or (wanted - at) * (wanted - before) < 0:
                break
    if wrong := await field.wrong(lambda now: _position(now) == wanted):
        raise Failure(f"{field} does not stop at {value}: it is at {wrong.value}", expected=value, seen=wrong.value)


def _position(reading: Reading) -> Decimal | None:
    return _number(reading.value or "")


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text.strip().rstrip("%"))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None
