"""Turns what followed an action into its `setsOff`. That holds no secret, and nothing that differs from run to run."""

from collections.abc import Iterable, Iterator

from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps, query_keys
from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution
from saffron_schema.learned_waits import LearnedWaits

TIMER_LENGTHS = (100, 250, 500, 1000)
"""A timer is stored as the next of these, as a page may work out its length afresh each time."""
_FOLLOWS_SECONDS = 1.2
"""A request that comes longer after everything before it has another cause."""
_MOST_ROUTES = 12


class Learner:
    def __init__(self, execution: Execution) -> None:
        self._execution, self._patterns = execution, patterns_for(execution)

    def sets_off(self, session: Session, effects: SideEffects, *, loads: bool, quiet_at: float) -> LearnedWaits | None:
        """`loads` says that the action itself waits for a page. `quiet_at` is when the page had settled after it."""
        recurring = session.recurring_timers
        one_offs = [timer for timer in effects.timers if timer.key not in recurring]
        caused = [
            each
            for each in _in_a_row(effects.exchanges, quiet_at)
            if not session.network.is_background(each) and not _is_prefetch(each)
            if _is_rare_write(session, each) or not effects.was_sent_by(each, recurring)
        ]
        is_page = any(each.is_page for each in caused)
        data = [each for each in caused if each.is_data and self._is_apps(each) and (each.is_write or not each.is_page)]
        reads = self._routes(each for each in data if each.response and not each.is_write)
        writes = self._routes(each for each in data if each.response and each.is_write)
        lengths = [timer.ms for timer in one_offs if timer.ms <= TIMER_LENGTHS[-1]]
        timed = {timer.key for timer in one_offs}
        is_late = any(
            each.is_write and each.sent_at > quiet_at and not effects.was_sent_by(each, timed) for each in data
        )
        unending = {self._route(each) + self._query(each) for each in effects.exchanges if each.unending}
        learned = LearnedWaits(
            page=(is_page and not loads) or None,
            scripts=any(each.is_script and not (is_page and self._is_apps(each)) for each in caused) or None,
            requests=[*reads, *writes] or None,
            late=(is_late and not loads and effects.waited_for) or None,
            unending=sorted(unending)[:_MOST_ROUTES] or None,
            timer_ms=next(ms for ms in TIMER_LENGTHS if ms >= max(lengths)) if lengths and effects.waited_for else None,
        )
        return learned if learned.to_json() else None

    def _is_apps(self, exchange: Exchange) -> bool:
        return is_the_apps(exchange, self._execution.origins)

    def _routes(self, exchanges: Iterable[Exchange]) -> list[str]:
        return sorted({self._route(each) for each in exchanges})[:_MOST_ROUTES]

    def _route(self, exchange: Exchange) -> str:
        url = urls.relative(exchange.request.url, self._execution.config.base_url)
        return f"{exchange.request.method} {self._patterns.path(url)}"

    def _query(self, exchange: Exchange) -> str:
        keys = sorted(key for key in query_keys(exchange.request.url) if key and self._patterns.is_fixed_part(key))
        return "?" * bool(keys) + "&".join(keys)


def _is_rare_write(session: Session, exchange: Exchange) -> bool:
    """A timer that repeats may still save only when something has changed."""
    return exchange.is_write and sum(str(each) == str(exchange) for each in session.network.exchanges) < 3


def _is_prefetch(exchange: Exchange) -> bool:
    return any("prefetch" in f"{name} {value}" for name, value in exchange.request.headers.items() if name != "referer")


def _in_a_row(exchanges: list[Exchange], quiet_at: float) -> Iterator[Exchange]:
    for exchange in exchanges:
        if exchange.sent_at > quiet_at + _FOLLOWS_SECONDS * (2 if exchange.is_write else 1):
            continue
        quiet_at = max(quiet_at, exchange.answered_at or 0)
        yield exchange
