"""A page load gets longer than an action does, whether an address or a click began it."""

import contextlib
from collections.abc import AsyncIterator

from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.replay.execution import Execution
from saffron.replay.failure import Broken
from saffron.replay.network import Exchange

_PAGE_LOAD_MS = 30_000
_DONE = ("action done", "navigations to finish", "elementHandle.press(")


def page_load_ms(execution: Execution) -> float:
    return max(_PAGE_LOAD_MS, execution.deadline().timeout_ms)


def page_on_its_way(execution: Execution) -> Exchange | None:
    """The current tab's request for its next document, while that has no answer."""
    page = execution.page
    for exchange in execution.session.network.loading():
        request = exchange.request
        is_this_tabs = exchange.page is page and request.is_navigation_request() and request.frame is page.main_frame
        if is_this_tabs and not exchange.response:
            return exchange
    return None


async def await_page(execution: Execution) -> None:
    async for _ in (deadline := execution.deadline(page_load_ms(execution))).attempts():
        if not (coming := page_on_its_way(execution)):
            return
    raise Broken(f"the next page did not load in time: {coming} has no answer after {deadline.timeout_ms:g} ms")


@contextlib.asynccontextmanager
async def allowing_page_load(execution: Execution) -> AsyncIterator[None]:
    """Playwright counts the page that a click or a key asks for against that action's own time."""
    sent = len(execution.session.network.exchanges)
    try:
        yield
    except PlaywrightTimeout as timeout:
        was_done = any(sign in timeout.message for sign in _DONE)
        asked = any(each.request.is_navigation_request() for each in execution.session.network.exchanges[sent:])
        if not (was_done and asked):
            raise
        await await_page(execution)
