"""Keeps shared workers away from the HTTP cache. Neither Playwright nor a page's interception sees their requests."""

import asyncio
import contextlib
from functools import partial
from typing import Any

from playwright.async_api import Browser, CDPSession
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.browser.extra_headers import continue_request

_WORKER_SCRIPT = "Other"
"""The resource type of a worker's own script, which is requested in the name of its page."""
_FROM_WORKERS = [{"resourceType": kind} for kind in (_WORKER_SCRIPT, "Script", "Font", "XHR", "Fetch")]
_PAST_THE_CACHE = {"If-Range": '"saffron"'}
"""Chromium neither reads nor writes its cache for such a request. Without `Range`, a server ignores the header."""


class SharedWorkerRequests:
    """Intercepts in the whole browser: only workers' scripts, until the first shared worker starts."""

    def __init__(self) -> None:
        self.cache_users: set[str] = set()
        """The target ids of the workers that may have put something in the cache all the same."""
        self._origins: set[str] = set()
        self._workers: set[str] = set()
        self._browser: Browser | None = None
        self._devtools: CDPSession | None = None
        self._lock = asyncio.Lock()

    async def watch(self, browser: Browser, origin: str) -> None:
        self._origins.add(origin)
        async with self._lock:
            if browser is self._browser:
                return
            self._devtools = devtools = await browser.new_browser_cdp_session()
            devtools.on("Target.targetCreated", partial(self._started, devtools))
            devtools.on("Fetch.requestPaused", partial(self._intercepted, devtools))
            await devtools.send("Fetch.enable", {"patterns": [{"resourceType": _WORKER_SCRIPT}]})
            await devtools.send("Target.setDiscoverTargets", {"discover": True, "filter": [{"type": "shared_worker"}]})
            self._browser = browser

    async def stop(self) -> None:
        if self._devtools and self._browser and self._browser.is_connected():
            with contextlib.suppress(PlaywrightError):
                await self._devtools.detach()

    async def _started(self, devtools: CDPSession, event: dict[str, Any]) -> None:
        """This comes before the request for its script, so the worker cannot run until the command has taken effect."""
        self._workers.add(event["targetInfo"]["targetId"])
        with contextlib.suppress(PlaywrightError):  # the browser has gone
            await devtools.send("Fetch.enable", {"patterns": _FROM_WORKERS})

    async def _intercepted(self, devtools: CDPSession, paused: dict[str, Any]) -> None:
        request, added = paused["request"], {}
        is_from_worker = paused["frameId"] in self._workers
        if is_from_worker or (self._workers and paused["resourceType"] == _WORKER_SCRIPT):
            # To another origin an added header would need a preflight, and only its public files are ever kept.
            is_own = urls.origin(request["url"]) in self._origins
            is_partial = "range" in map(str.lower, request["headers"])
            is_stream = request["headers"].get("Accept") == "text/event-stream"  # which is never cached
            if is_own:
                added = {"Cache-Control": "no-cache"} if is_partial else _PAST_THE_CACHE
            if is_from_worker and (is_partial or not is_own) and not is_stream:
                self.cache_users.add(paused["frameId"])
        await continue_request(devtools, paused, added)
