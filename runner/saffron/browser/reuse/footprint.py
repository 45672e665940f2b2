"""Watches a page for anything that a wipe would not undo."""

import contextlib
import re
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.browser.extra_headers import continue_request
from saffron.browser.reuse.http_cache import HttpCache

_REMEMBERED_HEADERS = {"www-authenticate", "proxy-authenticate", "accept-ch", "secure-session-registration"}
"""The browser keeps what these tell it outside the origin's storage."""
_OUTLIVING_TARGETS = [{"type": "page"}, {"type": "shared_worker"}, {"type": "service_worker"}]
_MAY_OUTLIVE_PAGE = ("XHR", "Fetch", "Ping")
_INTERCEPTED = [{"resourceType": kind} for kind in ("Document", *_MAY_OUTLIVE_PAGE)]


class Footprint:
    def __init__(self, page: Page, devtools: CDPSession, origin: str, cache: HttpCache) -> None:
        self.lasting: str | None = None
        """The first thing that rules out reusing the page."""
        self.responses: list[Response] = []
        self.is_leaving = False
        """The scenario is over, so the page may send nothing more."""
        self._page, self._devtools, self._origin, self._cache = page, devtools, origin, cache
        self.shared_workers: dict[str, bool] = {}
        """By target id, each with whether it is still running."""
        self._unanswered: Counter[tuple[str, str]] = Counter()

    async def watch(self) -> None:
        page, devtools = self._page, self._devtools
        page.context.on("request", self._sent)
        page.context.on("response", self._answered)
        page.on("download", lambda _: self._note("a download"))
        own = (await devtools.send("Target.getTargetInfo"))["targetInfo"]

        def started(event: dict[str, Any]) -> None:
            target = event["targetInfo"]
            if target.get("browserContextId") != own["browserContextId"] or target["targetId"] == own["targetId"]:
                return
            if target["type"] == "shared_worker":
                self.shared_workers[target["targetId"]] = True
            else:
                self._note(f"another {target['type']}")

        devtools.on("Target.targetCreated", started)
        devtools.on("Target.targetDestroyed", self._ended)
        devtools.on("Fetch.requestPaused", self._intercepted)
        await devtools.send("Target.setDiscoverTargets", {"discover": True, "filter": _OUTLIVING_TARGETS})
        await self.intercept()

    async def intercept(self) -> None:
        """Documents and data, and a request of any kind for those that are in the cache."""
        cached = [{"urlPattern": re.sub(r"[*?\\]", r"\\\g<0>", url)} for url in self._cache.reusable_urls]
        await self._devtools.send("Fetch.enable", {"patterns": [*_INTERCEPTED, *cached]})

    @property
    def awaits_answer(self) -> bool:
        """A keepalive request outlives its page, and a late answer could set a cookie in the next scenario."""
        return any(count > 0 for count in self._unanswered.values())

    def reset(self) -> None:
        self.responses, self.shared_workers, self.is_leaving = [], {}, False
        self._unanswered.clear()

    def _note(self, what: str) -> None:
        self.lasting = self.lasting or what

    def _ended(self, event: dict[str, Any]) -> None:
        if event["targetId"] in self.shared_workers:
            self.shared_workers[event["targetId"]] = False

    def _sent(self, request: Request) -> None:
        if request.resource_type == "document" and urls.origin(request.url) != self._origin:
            self._note("a second origin")
        elif "@" in request.url and urlsplit(request.url).username is not None:
            self._note("HTTP authentication")

    def _answered(self, response: Response) -> None:
        self.responses.append(response)
        if response.request.resource_type in ("ping", "xhr", "fetch", "eventsource"):
            self._unanswered[response.request.method, response.url] -= 1
        if remembered := _REMEMBERED_HEADERS.intersection(response.headers):
            self._note(f"the header {min(remembered)}")
        # The app's own HSTS does no harm, as each scenario begins by opening the app.
        if "strict-transport-security" in response.headers and urls.origin(response.url) != self._origin:
            self._note("HSTS for another origin")

    async def _intercepted(self, paused: dict[str, Any]) -> None:
        """Playwright reports no request that a page sends as it unloads. Interception sees those too."""
        if self.is_leaving:
            with contextlib.suppress(PlaywrightError):  # the page has called it off
                refusal = {"requestId": paused["requestId"], "errorReason": "Aborted"}
                await self._devtools.send("Fetch.failRequest", refusal)
            return
        method, url, kind = paused["request"]["method"], paused["request"]["url"], paused["resourceType"]
        if method == "OPTIONS":
            self._cache.has_preflight = True
        elif kind in _MAY_OUTLIVE_PAGE:
            self._unanswered[method, url] += 1
        bypasses = method == "GET" and self._cache.must_bypass(url, is_document=kind == "Document")
        await continue_request(self._devtools, paused, {"Cache-Control": "no-cache"} if bypasses else {})
