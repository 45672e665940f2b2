"""Clicks where a person would. Most elements take Playwright's own click, in their middle."""

from collections.abc import Awaitable, Callable

from playwright.async_api import Locator
from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.locators.element_state import ask
from saffron.locators.query import verb
from saffron.replay.widgets.field import Field


async def point(field: Field, locator: Locator, act: Callable[..., Awaitable[None]]) -> None:
    """`act` is the click or the hover of `locator`, which is the field or its handle."""
    if field.reading.needs_aim:
        await _aimed(field, locator, act, is_moving=False)
        return
    try:
        await act(timeout=field.deadline.ms)
    except PlaywrightTimeout as timeout:
        # Only waiting shows that a script, and not a style sheet, keeps it moving.
        if "element is not stable" not in timeout.message or "element is visible, enabled" in timeout.message:
            raise
        await _aimed(field, locator, act, is_moving=True)


async def _aimed(field: Field, locator: Locator, act: Callable[..., Awaitable[None]], *, is_moving: bool) -> None:
    aiming = locator.locator(verb("aim", {"name": field.target.name, "isMoving": is_moving}))
    async for _ in (deadline := field.deadline).attempts():
        if (options := await ask(aiming, deadline)) is not None:
            await act(**options, timeout=field.deadline.ms)
            return
    await act(timeout=field.moment().ms)  # it is covered or disabled, and Playwright says which
