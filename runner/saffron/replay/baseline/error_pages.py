"""An error page has the right address and lacks everything. A check counts there only if it was recorded there."""

import re

from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps
from saffron.replay.execution import Execution
from saffron_schema import actions as a

_BROWSERS_OWN = ("chrome-error:", "about:neterror", "about:certerror", "about:httpsonlyerror", "about:blocked")
"""The addresses of Chromium's and Firefox's own error pages."""
_FIREFOX_FAULT = re.compile(r"\b(?:NS|SEC|SSL|MOZILLA_PKIX)_ERROR_(?!ABORT)")
"""The failures for which Firefox shows an error page, perhaps under the address that failed."""
_OFF_THE_PAGE = (a.Response, a.ExpectStatus, a.ExpectJson, a.ExpectDownload, a.ExpectDialog)


def is_browsers_own(url: str) -> bool:
    return url.startswith(_BROWSERS_OWN)


def is_about_page(action: a.Action) -> bool:
    return action.is_check and not isinstance(action, _OFF_THE_PAGE)


def error_page(execution: Execution, check: a.Action | None = None) -> str | None:
    """How the current tab's document failed to load, if it did. For a `check` in a frame, also a frame's."""
    page, network = execution.page, execution.session.network
    pages = [each for each in network.exchanges if each.is_page and each.page is page]
    if is_browsers_own(page.url):
        return _fault(pages[-1]) if pages else "the browser could not load it"
    if pages and _is_error_page_coming(pages[-1], execution.session.parsed_at):
        return _fault(pages[-1])
    if cause := _fault_at(page.url, pages):
        return cause
    target = check and a.target_of(check)
    if not target or not (target.frame or (target.within and target.within.frame)):
        return None
    framed = [
        each
        for each in network.since_load(page)
        if each.request.is_navigation_request() and not each.is_page and is_the_apps(each, execution.origins)
    ]
    return next(filter(None, (_fault_at(frame.url, framed) for frame in page.frames[1:])), None)


def _is_error_page_coming(last: Exchange, parsed_at: float) -> bool:
    """Firefox tells of the failure first, and keeps the old address for a moment."""
    failed = not last.status and _FIREFOX_FAULT.search(last.error or "") is not None
    return failed and (last.ended_at or 0) > parsed_at


def _fault_at(url: str, documents: list[Exchange]) -> str | None:
    """A download, or a page that history has since left, is not the one shown."""
    for exchange in reversed(documents):
        if exchange.request.url != url.partition("#")[0]:
            continue
        if exchange.status:
            return _fault(exchange) if exchange.status >= 400 else None
        if _FIREFOX_FAULT.search(exchange.error or ""):
            return _fault(exchange)
    return None


def _fault(exchange: Exchange) -> str:
    return f"{exchange} answered {exchange.status}" if exchange.status else f"{exchange} failed with {exchange.error}"


def how_it_failed(cause: str) -> str:
    """What a baseline keeps of `error_page`'s answer."""
    status = re.search(r"answered \d+$", cause)
    return status[0] if status else "could not be loaded"
