"""Waits until a page is idle, and says which checks need that."""

import time

from saffron.baseline.patterns import ANY
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_on, path_of, query_keys
from saffron.browser.session import Session
from saffron.deadline import Deadline
from saffron.replay.execution import Execution
from saffron.replay.waiting.settle import settle
from saffron_schema import actions as a
from saffron_schema.baseline import Landmarks

PATIENCE_MS = 10_000
_POLL_MS = 10


def patience(execution: Execution) -> Deadline:
    """How long a request may take before it counts as never answered."""
    ms = max(PATIENCE_MS, 2 * execution.config.action_timeout_ms, execution.deadline().timeout_ms)
    return Deadline(ms, _POLL_MS)


async def wait_for_idle(
    execution: Execution, session: Session, deadline: Deadline, *, timer_ms: int = 0, absence: Landmarks | None = None
) -> str | None:
    """As `settle`, but a request that turns out to be a long poll is left behind for good."""

    async def rest(wait: Deadline) -> str | None:
        return await settle(session, wait, patient=True, timer_ms=timer_ms, absence=absence)

    limit = patience(execution)
    if session.is_learning and (loading := session.network.loading()):
        limit.shorten(time.monotonic() - max(each.sent_at for each in loading))
    busy = await rest(execution.deadline(deadline.timeout_ms))
    if busy and _give_up_on(session, [each for each in session.network.loading() if _is_poll(session, each)]):
        busy = await rest(execution.deadline(deadline.timeout_ms))
    # Only time tells a long poll from a slow answer. A replay has been told by its recording.
    if busy and session.is_learning and session.network.loading() and (busy := await rest(limit)):
        _give_up_on(session, [each for each in session.network.loading() if not each.is_page])
        busy = await rest(execution.deadline(deadline.timeout_ms))
    return busy


def _is_poll(session: Session, exchange: Exchange) -> bool:
    """The page keeps sending it by itself: for the third time, or again after it was held for a whole wait."""
    since_action = session.side_effects[-1].exchanges if session.side_effects else []
    route = _route(exchange, session)
    earlier = [each for each in session.network.exchanges if each.response and is_on(route, each, session.base_url)]
    return sum(each in since_action for each in earlier) >= 2 or any(each.lingering for each in earlier[-1:])


def _give_up_on(session: Session, exchanges: list[Exchange]) -> bool:
    for exchange in exchanges:
        session.unending.add(route := _route(exchange, session))
        for each in session.network.exchanges:
            each.unending |= is_on(route, each, session.base_url)
    return bool(exchanges)


def _route(exchange: Exchange, session: Session) -> str:
    url = exchange.request.url
    parts = path_of(url, session.base_url).split("/")
    path = "/".join(ANY if any(map(str.isdigit, part)) else part for part in parts)
    return f"{exchange.request.method} {path}?{'&'.join(query_keys(url))}"


def needs_idle_page(check: a.Action) -> bool:
    """Whether a page that is still loading could pass by having too little on it, or a placeholder."""
    match check:
        case a.WaitFor():
            return check.state == "hidden"
        case a.ExpectCount():
            return check.bound != "atLeast"
        case a.ExpectContent() | a.ExpectPage():
            return not check.value or bool(check.negated)
    return check.action in ("expectHidden", "expectDiffers", "expectPicture", "expectAccessible")
