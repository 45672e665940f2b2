"""Waits until a page has loaded and drawn all that it asked for. The other waits build on this."""

import asyncio

from playwright.async_api import Error as PlaywrightError

from saffron.browser.network_log import Exchange
from saffron.browser.session import Session
from saffron.deadline import Deadline
from saffron.locators.selector_engine import script
from saffron_schema.baseline import Landmarks

_TIMERS_SECONDS = 4


async def settle(
    session: Session, deadline: Deadline, *, patient: bool = False, timer_ms: int = 0, absence: Landmarks | None = None
) -> str | None:
    """Returns what is still loading, if anything.

    Unless `patient`, a request that has outlasted an earlier wait is not waited for again.
    """

    def loading() -> list[Exchange]:
        return [exchange for exchange in session.network.loading() if patient or not exchange.lingering]

    async for _ in deadline.attempts():
        session.raise_surprise()
        sent = len(session.network.exchanges)
        if not loading() and await drawn(session, deadline, timer_ms=timer_ms, absence=absence):
            asked_again = any(each.is_data and not each.unending for each in session.network.exchanges[sent:])
            if not loading() and not asked_again:
                return None
    for exchange in loading():
        exchange.lingering = True
    return next((str(exchange) for exchange in loading()), "the page")


async def drawn(session: Session, deadline: Deadline, *, timer_ms: int = 0, absence: Landmarks | None = None) -> bool:
    """First waits for the timers of at most `timer_ms`, and for those that could still undo an `absence`."""
    waits = {"timerMs": timer_ms, "afterInput": absence is not None, "known": absence and absence.timers}
    drawing = session.page.evaluate(script("settled"), waits | {"limitMs": deadline.seconds * 1000})
    try:
        return bool(await asyncio.wait_for(drawing, deadline.ms / 1000 + _TIMERS_SECONDS * bool(timer_ms or absence)))
    except (PlaywrightError, TimeoutError):
        if session.page.is_closed():
            raise
        return False  # it is between two documents
