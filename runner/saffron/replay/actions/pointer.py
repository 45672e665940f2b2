"""Clicks where a person would. Most elements take Playwright's own click, in their middle."""

from collections.abc import Awaitable, Callable

from playwright.async_api import Locator
from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.locators.element_state import ask
from saffron.locators.query import verb
from saffron.replay.element import Element


async def point(element: Element, locator: Locator, act: Callable[..., Awaitable[None]]) -> None:
    """`act` is the click or the hover of `locator`, which is the element or its handle."""
    if element.reading.needs_aim:
        await _aimed(element, locator, act, is_moving=False)
        return
    try:
        await act(timeout=element.deadline.ms)
    except PlaywrightTimeout as timeout:
        # Only waiting shows that a script, and not a style sheet, keeps it moving.
        if "element is not stable" not in timeout.message or "element is visible, enabled" in timeout.message:
            raise
        await _aimed(element, locator, act, is_moving=True)


async def _aimed(element: Element, locator: Locator, act: Callable[..., Awaitable[None]], *, is_moving: bool) -> None:
    aiming = locator.locator(verb("aim", {"name": element.target.name, "isMoving": is_moving}))
    async for _ in (deadline := element.deadline).attempts():
        if (options := await ask(aiming, deadline)) is not None:
            await act(**options, timeout=element.deadline.ms)
            return
    await act(timeout=element.moment().ms)  # it is covered or disabled, and Playwright says which
