"""Turns what followed an action into its `setsOff`, and the page of an absence into its `landmarks`.

Neither may hold a secret, or anything that would differ in the next execution.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import ANY, is_the_apps, parts_of, query_keys
from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.replay.baseline.landmarks import Survey
from saffron.replay.baseline.other_rows import is_first_row
from saffron.replay.baseline.rejected_writes import refusal_of
from saffron.replay.execution import Execution
from saffron.values.secrets import Masker
from saffron_schema.learned import Landmarks, SetsOff

TIMER_LENGTHS = (100, 250, 500, 1000)
"""A timer is stored as the next of these, as a page may work out its length afresh each time."""
_FOLLOWS_SECONDS = 1.2
"""A request that comes longer after everything before it has another cause."""
_MOST_ROUTES = 12
_MOST_TEXTS = 4
_FIXED_PART = re.compile(r"|v\d{1,2}|[A-Za-z_.$-]{1,40}")
_RANDOM_LETTERS = re.compile(r"[A-Z]{2}[a-z]|[a-z][A-Z]{2}|(?:[a-z][A-Z].*){4}|[A-Za-z]{20}|[^\W_aeiouyAEIOUY]{6}")


class Learner:
    def __init__(self, execution: Execution, masker: Masker) -> None:
        self._execution, self._masker = execution, masker
        values = execution.values
        varying = [*masker.secrets.values(), *values.unique.values(), *values.captured.values(), *values.row.values()]
        self._varying = [letters for letters in map(_letters, varying) if len(letters) >= 3]

    def sets_off(self, session: Session, effects: SideEffects, *, loads: bool, quiet_at: float) -> SetsOff | None:
        """`loads` says that the action itself waits for a page. `quiet_at` is when the page had settled after it."""
        recurring = {timer.key for each in session.side_effects for timer in each.timers if timer.recurs}
        polled = [(url, one.at) for one in effects.timers if one.key in recurring for url in one.urls]
        caused = [
            each
            for each in _in_a_row(effects.exchanges, quiet_at)
            if not session.network.is_background(each)
            and (self._is_rare_write(session, each) or not _is_among(polled, each))
            and not any(
                "prefetch" in f"{name} {value}" for name, value in each.request.headers.items() if name != "referer"
            )
        ]
        is_page = any(each.is_page for each in caused)
        data = [each for each in caused if each.is_data and self._is_apps(each) and (each.is_write or not each.is_page)]
        refused = self._routes(each for each in data if not each.response or refusal_of(each))
        writes = self._routes(each for each in data if each.is_write and is_first_row(self._execution)) - refused
        lengths = [one.ms for one in effects.timers if one.key not in recurring and one.ms <= TIMER_LENGTHS[-1]]
        timed = [(url, one.at) for one in effects.timers if one.key not in recurring for url in one.urls]
        is_late = any(each.is_write and each.sent_at > quiet_at and not _is_among(timed, each) for each in data)
        learned = SetsOff(
            page=(is_page and not loads) or None,
            scripts=any(each.is_script and not (is_page and self._is_apps(each)) for each in caused) or None,
            requests=_listed(self._routes(each for each in data if each.response and not each.is_page) - writes),
            writes=_listed(writes),
            late=(is_late and not loads and effects.waited_for) or None,
            unending=_listed({self._route(each) + self._query(each) for each in effects.exchanges if each.unending}),
            timer_ms=next(ms for ms in TIMER_LENGTHS if ms >= max(lengths)) if lengths and effects.waited_for else None,
        )
        return learned if learned.to_json() else None

    def landmarks(self, page: Survey) -> Landmarks:
        """Headings and labels are the page's own words. Other text may be data, so it only makes up the number."""
        lasting = [
            each
            for each in page.texts
            if each.content and not (each.entry or each.notice) and 3 <= len(each.text) <= 50
            and not re.search(r"[\d@]", each.text) and self._is_fixed(each.text)
        ]  # fmt: skip
        by_sort = {sort: [each.text for each in lasting if each.sort == sort] for sort in ("heading", "label", "text")}
        texts = list(dict.fromkeys([*by_sort["heading"][:2], *by_sort["label"]]))[:_MOST_TEXTS]
        texts = texts if len(texts) >= 2 else list(dict.fromkeys([*texts, *by_sort["text"]]))[:2]
        has = {*page.parts, *page.signs.keys() - {"lost data"}, *["content"] * (not page.is_blank)}
        return Landmarks(path=self._path(page.url), texts=texts, has=sorted(has))

    def _is_rare_write(self, session: Session, exchange: Exchange) -> bool:
        """A timer that repeats may still save only when something has changed."""
        alike = [each for each in session.network.exchanges if str(each) == str(exchange)]
        return exchange.is_write and len(alike) < 3

    def _is_apps(self, exchange: Exchange) -> bool:
        return is_the_apps(exchange, self._execution.origins)

    def _routes(self, exchanges: Iterable[Exchange]) -> set[str]:
        return {self._route(each) for each in exchanges}

    def _route(self, exchange: Exchange) -> str:
        return f"{exchange.request.method} {self._path(exchange.request.url)}"

    def _path(self, url: str) -> str:
        parts = parts_of(url, self._execution.config.base_url)
        if self._masker.mask(path := "/".join(parts)) != path:  # a secret may span several parts
            hidden = {
                at
                for start, end, _ in self._masker.find(path)
                for at in range(path.count("/", 0, start), path.count("/", 0, end) + 1)
            }
            parts = [ANY if at in hidden else part for at, part in enumerate(parts)]
        return "/".join(part if self._is_fixed_part(part) else ANY for part in parts)

    def _query(self, exchange: Exchange) -> str:
        keys = sorted(key for key in query_keys(exchange.request.url) if key and self._is_fixed_part(key))
        return "?" * bool(keys) + "&".join(keys)

    def _is_fixed_part(self, part: str) -> bool:
        return bool(_FIXED_PART.fullmatch(part)) and not _RANDOM_LETTERS.search(part) and self._is_fixed(unquote(part))

    def _is_fixed(self, text: str) -> bool:
        return self._masker.mask(text) == text and not any(value in _letters(text) for value in self._varying)


def _is_among(sent: list[tuple[str, float]], exchange: Exchange) -> bool:
    return any(url == exchange.request.url and abs(at - exchange.sent_at) < 0.5 for url, at in sent)


def _in_a_row(exchanges: list[Exchange], quiet_at: float) -> Iterable[Exchange]:
    for exchange in exchanges:
        if exchange.sent_at > quiet_at + _FOLLOWS_SECONDS * (2 if exchange.is_write else 1):
            continue
        quiet_at = max(quiet_at, exchange.answered_at or 0)
        yield exchange


def _listed(routes: set[str]) -> list[str] | None:
    return sorted(routes)[:_MOST_ROUTES] or None


def _letters(text: str) -> str:
    """`Blue Kayak` is in `blue-kayak` too."""
    return re.sub(r"[\W_]", "", text).casefold()
