"""An action waits for what the one before it set off when it was recorded, and for nothing else."""

import time
from functools import partial

from saffron.replay.aftermath import Aftermath
from saffron.replay.deadline import Deadline
from saffron.replay.execution import Execution
from saffron.replay.failure import Broken
from saffron.replay.network import Exchange
from saffron.replay.page_loads import await_load, await_page
from saffron.replay.routes import is_on, is_on_any, is_the_apps
from saffron.replay.session import Session
from saffron.replay.waiting import needs_rest, patience
from saffron_schema import actions as a

_GRACE_SECONDS = 0.1
"""For a request that was sent at recording and is not now."""
_FRESH_SECONDS = 0.1
"""After that long, the page has done with an answer."""


def never_answered(exchange: Exchange, deadline: Deadline) -> Broken:
    return Broken(
        f"the app did not answer {exchange} in {deadline.timeout_ms:g} ms, as it did when this was recorded",
        "If the app is just slow, raise actionTimeoutMs. If nothing depends on it, list it under backgroundRequests.",
        expected="an answer",
        seen="none",
    )


def waits_its_turn(action: a.Action) -> bool:
    """A check that looks for something does not: it is tried until it holds."""
    if action.is_check or isinstance(action, a.WaitFor):
        return needs_rest(action)
    return not isinstance(action, a.Dialog | a.Wait | a.Response) and action.action != "switchTab"


async def await_aftermaths(execution: Execution) -> None:
    """Every person's, as one may go on to look at what another has just saved."""
    for session in execution.sessions.values():
        if session.aftermaths and not (latest := session.aftermaths[-1]).waited_for:
            latest.waited_for = True
            if not session.page.is_closed():
                await _Wait(execution, session, latest).run()


class _Wait:
    def __init__(self, execution: Execution, session: Session, aftermath: Aftermath) -> None:
        self._execution, self._session = execution, session
        self._sent, self._expected = aftermath.exchanges, aftermath.expected
        self._routes = [*(self._expected.requests or ()), *(self._expected.writes or ())]
        self._is_apps = partial(is_the_apps, origins=execution.origins)
        self._base = execution.config.base_url

    async def run(self) -> None:
        execution, session, expected = self._execution, self._session, self._expected
        limit, usual = patience(execution), execution.deadline()
        drawn_at = None
        async for _ in limit.attempts():
            session.raise_surprise()
            if expected.page:
                await await_page(execution, session)
            missing = self._is_any_missing()
            if awaited := self._awaited(missing, usual):
                continue
            sent = len(self._sent)
            if expected.page:
                await await_load(session, usual)
            if not self._awaited(missing, usual) and self._needs_drawing(drawn_at, missing):
                sent = len(self._sent)
                await session.drawn(usual, timer_ms=expected.timer_ms or 0)
                drawn_at = time.monotonic()
            if self._awaited(missing, usual) or any(self._is_named(each) or each.is_page for each in self._sent[sent:]):
                drawn_at = None
                continue
            if not self._is_any_missing() or drawn_at is None or time.monotonic() - drawn_at > _GRACE_SECONDS:
                return
        if unanswered := next((each for each in awaited if not each.response and self._is_named(each)), None):
            raise never_answered(unanswered, limit)

    def _is_named(self, exchange: Exchange) -> bool:
        return exchange.is_data and self._is_apps(exchange) and is_on_any(self._routes, exchange, self._base)

    def _awaited(self, missing: bool, usual: Deadline) -> list[Exchange]:
        loading = self._session.network.loading()
        return [each for each in loading if each in self._sent and self._is_awaited(each, missing, usual)]

    def _is_awaited(self, exchange: Exchange, missing: bool, usual: Deadline) -> bool:
        if self._is_named(exchange):
            return True
        if not usual.seconds:
            return False
        if exchange.is_script:
            return bool(self._expected.scripts) or self._is_apps(exchange)
        return missing and self._is_apps(exchange)  # it may be the missing one, under a new name

    def _is_any_missing(self) -> bool:
        expected, sent = self._expected, self._sent
        return bool(
            (expected.page and not any(each.is_page for each in sent))
            or (expected.scripts and not any(each.is_script for each in sent))
            or any(not any(is_on(route, each, self._base) for each in sent) for route in self._routes)
        )

    def _needs_drawing(self, drawn_at: float | None, missing: bool) -> bool:
        """Whether the page may be yet to act on something. A quick app is spared the round trip."""
        if drawn_at is None and (missing or self._expected.timer_ms):
            return True
        since = drawn_at or time.monotonic() - _FRESH_SECONDS
        scripts_since = max(since, self._session.loaded_at)  # those before the load event have run
        return any(
            (each.ended_at or each.answered_at or 0) > (scripts_since if each.is_script else since)
            for each in self._sent
            if each.is_script or (not each.is_page and (missing or self._is_named(each)))
        )
