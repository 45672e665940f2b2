"""Gives a field a value in the way that its widget needs."""

from typing import assert_never

from saffron.replay.element import Element
from saffron.replay.widgets import dates, select, slider, text
from saffron_schema.actions import Enter


async def enter(field: Element, action: Enter) -> None:
    widget, value = field.reading.widget, action.value
    match kind := action.action:
        case "type":
            await text.type_keys(field, value)
        case "selectOption" | "deselectOption":
            await select.choose(field, value, wanted=kind == "selectOption", shown=action.shown)
        case "setDate":
            await dates.set_date(field, value)
        case "fill" if widget == "slider" and (field.reading.tag != "input" or field.reading.veiled):
            await slider.slide(field, value)
        case "fill" if widget == "dateParts":
            await dates.type_parts(field, value)
        case "fill" if widget in ("native", "list") and field.target.meaning:  # a text field has become a select
            await select.choose(field, value)
        case "fill" if widget == "popup" and not value and field.reading.chosen and field.target.meaning:
            await select.clear(field)
        case "fill":
            await text.fill(field, value)
        case _:
            assert_never(kind)
