"""A page load gets longer than an action does, whether an address or a click began it."""

import contextlib
from collections.abc import AsyncIterator

from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.browser.network_log import Exchange
from saffron.browser.session import Session
from saffron.deadline import Deadline
from saffron.failure import Broken
from saffron.replay.execution import Execution

_PAGE_LOAD_MS = 30_000
_POLL_MS = 10
_DONE = ("action done", "navigations to finish", "elementHandle.press(")


def page_load_ms(execution: Execution) -> float:
    return max(_PAGE_LOAD_MS, execution.deadline().timeout_ms)


def page_on_its_way(session: Session) -> Exchange | None:
    """The current tab's request for its next document, while that has no answer."""
    coming = (each for each in session.network.loading() if each.is_page and not each.response)
    return next((each for each in coming if each.page is session.page), None)


async def await_page(execution: Execution, session: Session) -> None:
    async for _ in (deadline := Deadline(page_load_ms(execution), _POLL_MS)).attempts():
        if not (coming := page_on_its_way(session)):
            return
    raise Broken(f"the next page did not load in time: {coming} has no answer after {deadline.timeout_ms:g} ms")


async def await_load(session: Session, deadline: Deadline) -> None:
    """Scripts often wait for the load event. An image that never arrives holds it up, which is no fault of the step."""
    with contextlib.suppress(PlaywrightTimeout):
        await session.page.wait_for_load_state("load", timeout=deadline.ms)


async def was_waiting_for_page(execution: Execution, deadline: Deadline) -> bool:
    """Whether a page load took much of `deadline`. If so, this returns when the page is there."""
    session = execution.session
    was_slow = session.parsed_at > deadline.halfway
    if not was_slow and not page_on_its_way(session) and await _is_parsed(session, 1):
        return False
    await await_page(execution, session)
    return await _is_parsed(session, page_load_ms(execution))


async def _is_parsed(session: Session, timeout_ms: float) -> bool:
    try:
        await session.page.wait_for_load_state("domcontentloaded", timeout=timeout_ms)
    except PlaywrightTimeout:
        return False
    return True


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
        await await_page(execution, execution.session)
