"""Watches a page for anything that a wipe would not undo."""

import contextlib
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls

_REMEMBERED_HEADERS = {"www-authenticate", "proxy-authenticate", "accept-ch", "secure-session-registration"}
"""The browser keeps what these tell it outside the origin's storage."""
_OUTLIVING_TARGETS = [{"type": "page"}, {"type": "shared_worker"}, {"type": "service_worker"}]
_MAY_BE_KEEPALIVE = [{"resourceType": "Ping"}, {"resourceType": "XHR"}, {"resourceType": "Fetch"}]


class Footprint:
    def __init__(self, page: Page, devtools: CDPSession, origin: str) -> None:
        self.lasting: str | None = None
        """The first thing that rules out reusing the page."""
        self.responses: list[Response] = []
        self.is_leaving = False
        """The scenario is over, so the page may send nothing more."""
        self._page, self._devtools, self._origin = page, devtools, origin
        self._unanswered: Counter[tuple[str, str]] = Counter()

    async def watch(self) -> None:
        page, devtools = self._page, self._devtools
        page.context.on("request", self._sent)
        page.context.on("response", self._answered)
        page.on("download", lambda _: self._note("a download"))
        own = (await devtools.send("Target.getTargetInfo"))["targetInfo"]

        def started(event: dict[str, Any]) -> None:
            target = event["targetInfo"]
            if target.get("browserContextId") == own["browserContextId"] and target["targetId"] != own["targetId"]:
                self._note(f"another {target['type']}")

        devtools.on("Target.targetCreated", started)
        devtools.on("Fetch.requestPaused", self._intercepted)
        await devtools.send("Target.setDiscoverTargets", {"discover": True, "filter": _OUTLIVING_TARGETS})
        await devtools.send("Fetch.enable", {"patterns": _MAY_BE_KEEPALIVE})

    @property
    def awaits_answer(self) -> bool:
        """A keepalive request outlives its page, and a late answer could set a cookie in the next scenario."""
        return any(count > 0 and method != "OPTIONS" for (method, _), count in self._unanswered.items())

    def reset(self) -> None:
        self.responses, self.is_leaving = [], False
        self._unanswered.clear()

    def _note(self, what: str) -> None:
        self.lasting = self.lasting or what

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

    async def _intercepted(self, paused: dict[str, Any]) -> None:
        """Playwright reports no request that a page sends as it unloads. Interception sees those too."""
        request = {"requestId": paused["requestId"]}
        with contextlib.suppress(PlaywrightError):  # the page has called it off
            if self.is_leaving:
                await self._devtools.send("Fetch.failRequest", request | {"errorReason": "Aborted"})
            else:
                self._unanswered[paused["request"]["method"], paused["request"]["url"]] += 1
                await self._devtools.send("Fetch.continueRequest", request)
