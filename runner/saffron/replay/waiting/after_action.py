"""An action waits for what the one before it set off when it was recorded, and for nothing else."""

import time
from functools import partial

from saffron.baseline.routes import is_telemetry
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_on, is_on_any, is_the_apps
from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.deadline import Deadline
from saffron.failure import Broken
from saffron.replay.execution import Execution
from saffron.replay.waiting.page_idle import needs_idle_page, patience
from saffron.replay.waiting.page_loads import await_load, await_page, page_load_ms, was_waiting_for_page
from saffron.replay.waiting.settle import drawn
from saffron_schema import actions as a

_POLL_MS = 10
_GRACE_SECONDS = 0.1
"""For a request that was sent at recording and is not now."""
_LATE_SECONDS = 2.5
_FRESH_SECONDS = 0.1
"""After that long, the page has done with an answer."""


def never_answered(exchange: Exchange, deadline: Deadline) -> Broken:
    return Broken(
        f"the app did not answer {exchange} in {deadline.timeout_ms:g} ms, but did when this was recorded",
        "If the app is just slow, raise actionTimeoutMs. If nothing depends on it, list it under backgroundRequests.",
        expected="an answer",
        seen="none",
    )


def is_app_write(execution: Execution, exchange: Exchange) -> bool:
    """Telemetry is not one."""
    is_apps = exchange.is_write and exchange.is_data and is_the_apps(exchange, execution.origins)
    return is_apps and not is_telemetry(exchange.request.method, exchange.request.url)


def waits_for_side_effects(action: a.Action) -> bool:
    """A check that looks for something does not: it is tried until it holds."""
    if action.is_check or isinstance(action, a.WaitFor):
        return needs_idle_page(action)
    return not isinstance(action, a.Dialog | a.Wait | a.Response) and action.action != "switchTab"


async def await_side_effects(execution: Execution, action: a.Action | None = None) -> None:
    """Every person's, as one may go on to look at what another has just saved. `action` is the one that is next."""
    for session in execution.sessions.values():
        if session.side_effects and not (latest := session.side_effects[-1]).waited_for:
            latest.waited_for = True
            is_left = action is not None and action.action == "goto" and session is execution.session
            if not session.page.is_closed():
                await Wait(execution, session, latest, is_left=is_left).run()


async def was_held_up(execution: Execution, deadline: Deadline) -> bool:
    """Whether the page, or what the latest action set off, took most of `deadline`. If so, it has now arrived."""
    if execution.time_limit_ms:  # the step's own limit counts that time too
        return False
    session = execution.session
    wait = Wait(execution, session, session.side_effects[-1]) if session.side_effects else None
    was_slow = wait is not None and wait.was_busy_at(deadline.halfway)
    if not await was_waiting_for_page(execution, deadline) and not was_slow:
        return False
    if wait:
        await wait.run()
    return True


def answers_to_come(execution: Execution) -> "Wait | None":
    """For a check that already holds: the wait for its action's requests, if any is yet to be answered."""
    session = execution.session
    latest = session.side_effects[-1] if session.side_effects and not session.is_learning else None
    if latest is None or latest.waited_for or latest.checked or not latest.expected.requests:
        return None
    latest.checked = True
    if latest.expected.timer_ms or latest.expected.late:
        return None  # at recording, the check came before the timer
    wait = Wait(execution, session, latest)
    return None if wait.is_answered() else wait


class Wait:
    """For what one action set off."""

    def __init__(self, execution: Execution, session: Session, effects: SideEffects, *, is_left: bool = False) -> None:
        """`is_left` says that the next action opens another address."""
        self._execution, self._session = execution, session
        self._sent, self._expected = effects.exchanges, effects.expected
        self._routes = self._expected.requests or []
        self._is_apps = partial(is_the_apps, origins=execution.origins)
        baseline = execution.baseline_at(effects.step)
        self._owes_write = bool(baseline and baseline.writes and self._expected.writes)
        self._base = execution.config.base_url
        self._patience, self._usual = patience(execution), execution.deadline()
        # The page that a form leads to need not finish loading only to be left.
        self._only_writes = is_left and bool(self._expected.page and self._expected.writes)
        if self._only_writes:
            self._routes = self._expected.writes

    async def run(self) -> None:
        execution, session, expected = self._execution, self._session, self._expected
        drawn_at = None
        async for _ in Deadline(page_load_ms(execution) + self._patience.timeout_ms, _POLL_MS).attempts():
            session.raise_surprise()
            if expected.page:
                await await_page(execution, session)
            missing = self._is_any_missing()
            if self._is_any_awaited(missing):
                continue
            if self._only_writes and not missing:
                return
            sent = len(self._sent)
            if expected.page:
                await await_load(session, execution.deadline())
            if not self._is_any_awaited(missing) and self._needs_drawing(drawn_at, missing):
                sent = len(self._sent)
                await drawn(session, execution.deadline(), timer_ms=expected.timer_ms or 0)
                drawn_at = time.monotonic()
            if self._is_any_awaited(missing) or any(self._is_named(each) or each.is_page for each in self._sent[sent:]):
                drawn_at = None
            elif not self._is_any_missing() or drawn_at is None or time.monotonic() - drawn_at > self._grace():
                return

    def _grace(self) -> float:
        """Without any write the step will be red, so that gets longer: the app may have begun to delay it."""
        lacks_write = self._owes_write and not any(is_app_write(self._execution, each) for each in self._sent)
        return _LATE_SECONDS if self._expected.late or lacks_write else _GRACE_SECONDS

    def is_answered(self) -> bool:
        return not self._is_any_missing() and not self._is_any_awaited(False)

    def has_news_since(self, moment: float) -> bool:
        return any(
            (each.answered_at or 0) > moment or (each.is_page and each.sent_at > moment)
            for each in self._sent
            if each.is_data
        )

    def was_busy_at(self, moment: float) -> bool:
        loading = self._session.network.loading()
        return any(
            each in loading or (each.answered_at or 0) > moment
            for each in self._sent
            if self._is_named(each) or (each.is_script and self._is_apps(each))
        )

    def _is_named(self, exchange: Exchange) -> bool:
        """The same address for the third time is a poll."""
        if not (exchange.is_data and self._is_apps(exchange) and is_on_any(self._routes, exchange, self._base)):
            return False
        earlier = self._sent[: self._sent.index(exchange)]
        return exchange.is_write or sum(str(each) == str(exchange) for each in earlier) < 2

    def _is_any_awaited(self, missing: bool) -> bool:
        return any(each in self._sent and self._is_awaited(each, missing) for each in self._session.network.loading())

    def _is_awaited(self, exchange: Exchange, missing: bool) -> bool:
        age_ms = (time.monotonic() - exchange.sent_at) * 1000
        if self._is_named(exchange):
            if age_ms > self._patience.timeout_ms and not exchange.response and not exchange.is_page:
                raise never_answered(exchange, self._patience)
            return True
        if exchange.is_script and self._only_writes:
            return False
        if exchange.is_script and self._is_apps(exchange):
            return age_ms < self._patience.timeout_ms
        if is_app_write(self._execution, exchange) and not exchange.response and not exchange.is_page:
            return age_ms < self._usual.timeout_ms  # the next action would race it, as with an autosave
        # It may be the missing one, under a new name.
        may_matter = self._expected.scripts if exchange.is_script else missing and self._is_apps(exchange)
        return bool(may_matter and self._usual.seconds)

    def _is_any_missing(self) -> bool:
        expected, sent = self._expected, self._sent
        return bool(
            (expected.page and not any(each.is_page for each in sent))
            or (expected.scripts and not self._only_writes and not any(each.is_script for each in sent))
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
