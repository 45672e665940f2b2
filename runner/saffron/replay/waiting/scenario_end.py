"""Waits for the last writes of a scenario, as a page may report success before their answer."""

import asyncio
import time

from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_on_any
from saffron.browser.session import Session
from saffron.failure import Failure
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import is_app_write, never_answered
from saffron.replay.waiting.page_idle import patience

_BODY_SECONDS = 1
_RECEIPT_SECONDS = 0.1


async def await_writes(execution: Execution, session: Session) -> tuple[int, Failure] | None:
    """The step and the failure, if one that was answered when it was recorded is not now."""
    limit = patience(execution)

    def is_awaited(exchange: Exchange) -> bool:
        most_ms = limit.timeout_ms if _is_recorded(execution, session, exchange) else execution.config.action_timeout_ms
        return (time.monotonic() - exchange.sent_at) * 1000 < most_ms

    async for _ in limit.attempts():
        waiting = [each for each in session.network.loading() if is_app_write(execution, each) and not each.response]
        if not any(map(is_awaited, waiting)):
            break
    if overdue := next((each for each in waiting if _is_recorded(execution, session, each)), None):
        return overdue.step, never_answered(overdue, limit)
    await _await_bodies(session)
    return None


def _is_recorded(execution: Execution, session: Session, exchange: Exchange) -> bool:
    return exchange.request not in execution.mocks.answered and any(
        exchange in effects.exchanges and is_on_any(effects.expected.writes, exchange, session.base_url)
        for effects in session.side_effects
    )


async def _await_bodies(session: Session) -> None:
    """The browser may never finish one that the page does not read."""
    for exchange in session.network.exchanges:
        if exchange.is_write and (reading := exchange.unread_body):
            is_fresh = time.monotonic() - (exchange.answered_at or 0) < _RECEIPT_SECONDS
            await asyncio.wait([reading], timeout=_BODY_SECONDS if exchange.done else _RECEIPT_SECONDS * is_fresh)
