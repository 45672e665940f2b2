"""Reads a session's logs for the baseline: the writes, exceptions and failed files that followed each action."""

import math
import re
import time
from collections import Counter
from collections.abc import Iterator
from urllib.parse import urlsplit

from saffron.baseline.evidence import MESSAGE, Thrown, Write
from saffron.browser import urls
from saffron.browser.network_log import Exchange, replaces_page
from saffron.browser.request_patterns import is_the_apps
from saffron.browser.session import Session
from saffron.browser.side_effects import FiredTimer, PageException, SideEffects
from saffron.replay.baseline.failing_reads import always_fails
from saffron.replay.execution import Execution

_SCRIPT_IN_STACK = re.compile(r"(?:\bat |@|\()(https?://[^\s)]+?):\d+(?::\d+)?\)?$", re.MULTILINE)
_RESENT = (307, 308)
_TIMER_SECONDS = 0.5


def writes(execution: Execution, session: Session, effects: SideEffects) -> Iterator[Write]:
    recurring, arrived, senders = session.recurring_timers, _arrival(effects), _sending_timers(session)
    for exchange in effects.exchanges:
        if not (exchange.is_write and exchange.is_data and is_the_apps(exchange, execution.origins)):
            continue
        if exchange.status in _RESENT or session.network.is_background(exchange):
            continue
        timer = senders.get(exchange)
        # A form is rightly answered with a page or a redirect.
        headers = exchange.response.headers if exchange.response and not exchange.is_page else {}
        is_overdue = (time.monotonic() - exchange.sent_at) * 1000 >= execution.config.action_timeout_ms
        yield Write(
            method=exchange.request.method,
            url=urls.relative(exchange.request.url, session.base_url),
            content=exchange.content,
            content_length=exchange.content_length,
            content_type=exchange.request.headers.get("content-type", ""),
            sent_at=exchange.sent_at,
            answered_at=exchange.answered_at,
            status=exchange.status,
            response_type=headers.get("content-type", ""),
            response_text=exchange.arrived_body,
            redirect=headers.get("location", "") if (exchange.status or 0) >= 300 else "",
            failure=exchange.failure or ("no answer" if is_overdue and not exchange.done else None),
            unprompted=exchange.sent_at > arrived,
            timer_ms=timer.ms if timer else None,
            is_poll=timer is not None and timer.key in recurring,
            is_form=exchange.is_page,
            raced_form=raced_form(session, exchange),
            left_at=_left_at(session, exchange),
        )


def messages(execution: Execution, effects: SideEffects) -> Iterator[Write]:
    loads_page = _arrival(effects) < math.inf
    for url, text in effects.messages:
        if urls.site(url) in map(urls.site, execution.origins):
            yield Write(MESSAGE, urlsplit(url).path, text.encode(errors="replace"), unprompted=loads_page)


def api_reads(execution: Execution, step: int) -> Iterator[Write]:
    """The API requests that must go on succeeding: an absence is checked in their reply, and their status is not."""
    for reply in execution.replies:
        if reply.step == step and reply.lacks_a_field and not reply.judged:
            method, _, url = reply.request.partition(" ")
            yield Write(method, urls.relative(url, execution.config.base_url), status=reply.status, unprompted=True)


def raced_form(session: Session, exchange: Exchange) -> bool:
    """Whether a script's write was under way between a form's submission and the arrival of the next page."""
    if not exchange.is_write or exchange.is_page:
        return False
    pages = [each for each in session.network.exchanges if each.is_page and each.page is exchange.page]
    for at, form in enumerate(pages):
        arrived = next((each.answered_at or 0 for each in pages[at:] if replaces_page(each)), math.inf)
        is_accepted = form.is_write and (form.status or 500) < 400 and form.request.url == exchange.request.url
        if is_accepted and exchange.sent_at < arrived and (exchange.answered_at or math.inf) > form.sent_at:
            return True
    return False


def exceptions(execution: Execution, session: Session, effects: SideEffects) -> Iterator[Thrown]:
    missing_scripts = [
        each.request.url
        for each in effects.exchanges
        if each.request.resource_type == "script" and not _is_own_file(execution, each.request.url)
        if each.failure or (each.status or 0) >= 400
    ]
    for thrown in effects.exceptions:
        script = next(iter(_SCRIPT_IN_STACK.findall(thrown.error.stack or "")), "")
        if (script and not _is_own_file(execution, script)) or _was_leaving(session, thrown):
            continue
        text = ": ".join(filter(None, (thrown.error.name, thrown.error.message.partition("\n")[0])))
        path = urlsplit(script).path
        yield Thrown(text, path if path.endswith("js") else "", missing_scripts)


def failed_files(execution: Execution, session: Session, effects: SideEffects) -> Iterator[str]:
    """A single-page app's server answers with its page for a file that it does not have."""
    for exchange in {str(each): each for each in effects.exchanges}.values():
        url, response = exchange.request.url, exchange.response
        if always_fails(execution, exchange):
            yield urls.relative(url, session.base_url)
        if exchange.request.resource_type not in ("script", "stylesheet") or session.network.is_background(exchange):
            continue
        if response is None:
            failed = exchange.failure is not None
        else:
            is_page = response.ok and "html" in response.headers.get("content-type", "")
            failed = response.status >= 400 or (is_page and exchange.request.resource_type == "stylesheet")
        if failed and _is_own_file(execution, url):
            yield urls.relative(url, session.base_url)


def _sending_timers(session: Session) -> dict[Exchange, FiredTimer]:
    """A poll may share its address with a step's write, so each timer stands only for the request nearest to it."""
    senders: dict[Exchange, FiredTimer] = {}
    for timer in (timer for effects in session.side_effects for timer in effects.timers):
        for url, times in Counter(timer.urls).items():
            gaps = {each: abs(each.sent_at - timer.at) for each in session.network.exchanges if each.request.url == url}
            senders |= {
                each: timer for each in sorted(gaps, key=gaps.__getitem__)[:times] if gaps[each] < _TIMER_SECONDS
            }
    return senders


def _left_at(session: Session, write: Exchange) -> int | None:
    if write.page is None:
        return None
    ended = write.answered_at or write.ended_at or math.inf
    for each in session.network.exchanges:
        if write.sent_at < each.sent_at < ended and each.request.is_navigation_request():
            is_own_frame = not each.is_page and each.page is write.page and each.request.frame is write.request.frame
            if is_own_frame or (replaces_page(each) and each.page is write.page):
                return each.step
    return write.step if write.page.is_closed() and not write.response else None


def _is_own_file(execution: Execution, url: str) -> bool:
    """On one machine, another port is as likely to stand in for a third party as to be the app's."""
    site = urls.site(url)
    return urls.origin(url) in execution.origins or (site != "localhost" and site in map(urls.site, execution.origins))


def _arrival(effects: SideEffects) -> float:
    """When the action's first new page arrived."""
    return next((each.answered_at or 0 for each in effects.exchanges if replaces_page(each)), math.inf)


def _was_leaving(session: Session, thrown: PageException) -> bool:
    """What a page throws as its requests are cut off depends on timing, and nobody sees its effect."""
    return any(
        each.is_page and each.page is thrown.page and each.sent_at < thrown.at < (each.answered_at or 0)
        for each in session.network.exchanges
    )
