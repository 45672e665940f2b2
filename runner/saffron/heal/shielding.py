"""Keeps a heal from writing to the app what the recorded action did not write."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial

from playwright.async_api import Error as PlaywrightError

from saffron.baseline.evidence import Write
from saffron.baseline.routes import is_other_operation, is_read
from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_on_any
from saffron.browser.session import Session
from saffron.browser.write_shield import WriteShield
from saffron.heal.confidence import Verdict
from saffron.heal.lost_element import Lost
from saffron.replay.execution import Execution
from saffron.replay.waiting.settle import settle
from saffron_schema.baseline import Baseline

_LONGEST_TIMER_MS = 1000
_LONGEST_REPORT_MS = 3000


@contextlib.asynccontextmanager
async def shielded(execution: Execution, lost: Lost, verdict: Verdict) -> AsyncIterator[None]:
    """Raises `Broken` if a write was stopped.

    After a suggestion the shield stays, as a timer or a later step's "OK" may send the write. A certain heal is
    shielded until a later step acts, unless its name is a synonym or its recording is too old to say what it sent.
    """
    if verdict.is_certain and (verdict.means_the_same or lost.target.seen is None):
        yield
        return
    shield = execution.shield = execution.shield or WriteShield(partial(_was_recorded, execution), execution.origins)
    shield.tried[execution.step] = str(verdict.candidate)
    if not verdict.is_certain and shield.total_from is None:
        shield.total_from = execution.step
    await shield.cover(execution.session, execution.step)
    try:
        yield
        await await_delayed_writes(execution)
    finally:
        if shield.stopped:
            raise shield.refusal(execution.step)


async def await_delayed_writes(execution: Execution) -> None:
    """The scenario's last check may pass before a timer has sent its write."""
    for session in execution.sessions.values():
        with contextlib.suppress(PlaywrightError):  # its tab has closed
            await settle(session, execution.deadline(), timer_ms=_LONGEST_TIMER_MS)
            if _has_unseen_request(session):
                async for _ in execution.deadline(_LONGEST_REPORT_MS).attempts():
                    if not _has_unseen_request(session):
                        break
                await settle(session, execution.deadline())


def stopped_write(execution: Execution) -> str | None:
    """In words, the first write that its shield stopped, in it or in its proof."""
    return execution.shield.stopped if execution.shield else None


def _has_unseen_request(session: Session) -> bool:
    """A busy browser tells of a request well after the timer that made it has ended."""
    asked = {url for effects in session.side_effects[-1:] for timer in effects.timers for url in timer.urls}
    seen = {each.request.url for each in session.network.exchanges}
    return any(url.startswith("http") and url.partition("#")[0] not in seen for url in asked)


def _was_recorded(execution: Execution, session: Session, exchange: Exchange) -> bool:
    return is_on_any(session.unending, exchange, session.base_url) or any(
        is_on_any(latest.expected.requests, exchange, session.base_url)
        and not _is_new_operation(execution.baseline_at(latest.step), exchange, session.base_url)
        for latest in session.side_effects[-1:]
    )


def _is_new_operation(baseline: Baseline | None, exchange: Exchange, base_url: str | None) -> bool:
    """Whether it is another GraphQL or RPC call than those that the step sent to its address."""
    request = exchange.request
    url, content_type = urls.relative(request.url, base_url), request.headers.get("content-type", "")
    write = Write(request.method, url, request.post_data_buffer, content_type)
    known = [*(baseline.writes or ()), *(baseline.answers or ())] if baseline else []
    return not is_read(write) and is_other_operation(write, known)
