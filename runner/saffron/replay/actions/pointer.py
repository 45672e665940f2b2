"""Clicks where a person would. Most elements take Playwright's own click, in their middle."""

from typing import Any

from playwright.async_api import Locator

from saffron.locators.element_state import ask
from saffron.locators.query import verb
from saffron.replay.widgets.field import Field


async def aim(field: Field, locator: Locator) -> dict[str, Any]:
    """The options for a click or a hover on `locator`, which is the field or its handle."""
    deadline = field.deadline
    if field.reading.needs_aim:
        async for _ in deadline.attempts():
            if (options := await ask(locator.locator(verb("aim", field.target.name)), deadline)) is not None:
                return {**options, "timeout": field.deadline.ms}
        deadline = field.moment()  # it is covered or disabled, and Playwright says which
    return {"timeout": deadline.ms}
