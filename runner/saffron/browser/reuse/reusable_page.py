"""A browser context with one page, which can be wiped and given the next scenario's sign-in."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any

from playwright.async_api import BrowserContext, CDPSession

from saffron.browser.reuse.footprint import Footprint
from saffron.browser.reuse.http_cache import HttpCache
from saffron.browser.reuse.shared_workers import SharedWorkerRequests
from saffron.deadline import Deadline
from saffron.locators.selector_engine import script

_WIPING = "about:blank?wiping"
"""A blank page that the app's page opens by itself keeps its origin, and so can reach its session storage."""
_GRACE_MS, _POLL_MS = 200, 10
_MOST_USES = 15
"""The browser and the driver both keep something of each request for as long as the page lives."""


class NotReusable(Exception):
    pass


class ReusablePage:
    def __init__(
        self, context: BrowserContext, devtools: CDPSession, origin: str, worker_requests: SharedWorkerRequests
    ) -> None:
        self.context = context
        (self._page,) = context.pages
        self._devtools, self._origin = devtools, origin
        self._cache = HttpCache(origin)
        self._footprint = Footprint(self._page, devtools, origin, self._cache)
        self._worker_requests = worker_requests
        self._uses = 1

    async def watch(self) -> None:
        """While its context is still new."""
        assert self.context.browser  # only a persistent context has none
        await asyncio.gather(self._footprint.watch(), self._worker_requests.watch(self.context.browser, self._origin))

    async def wipe(self) -> None:
        """Leaves the app, and then clears all that it stored. Raises `NotReusable`."""
        footprint, send = self._footprint, self._devtools.send
        footprint.is_leaving = True
        self._refuse_lasting()
        if self._uses >= _MOST_USES:
            raise NotReusable("it has served enough scenarios")
        await _wait_while(lambda: footprint.awaits_answer, "a request has no answer yet")
        await self._evaluate(f"location.replace('{_WIPING}')")
        await self._page.wait_for_url(lambda url: url == _WIPING, wait_until="commit")
        # Most end with their last page, and may have just done so.
        ending = [
            send("Target.closeTarget", {"targetId": each}) for each, runs in footprint.shared_workers.items() if runs
        ]
        await asyncio.gather(*ending, return_exceptions=True)
        await _wait_while(lambda: any(footprint.shared_workers.values()), "a shared worker is still running")
        await asyncio.gather(
            send("Storage.clearDataForOrigin", {"origin": self._origin, "storageTypes": "all"}),
            self._clear_cache(),
            self._page.mouse.move(-1, -1),
        )

    async def start(self, cookies: Sequence[Any], local_storage: Sequence[Any]) -> None:
        """After `wipe`. Raises `NotReusable`."""
        given = json.dumps({"origin": self._origin, "items": local_storage})
        if lasting := await self._evaluate(f"({script('reset_tab')})({given})"):
            raise NotReusable(lasting)
        await self._page.goto("about:blank")  # with no origin, as in a new context
        # Last, because a cookie that a page sets as it unloads takes a moment to arrive.
        await asyncio.gather(self.context.clear_cookies(), self._devtools.send("Page.resetNavigationHistory"))
        if cookies:
            await self.context.add_cookies(cookies)
        self._refuse_lasting()
        self._footprint.reset()
        self._uses += 1

    def _refuse_lasting(self) -> None:
        if self._footprint.lasting:
            raise NotReusable(self._footprint.lasting)

    async def _clear_cache(self) -> None:
        is_known = self._worker_requests.cache_users.isdisjoint(self._footprint.shared_workers)
        if not is_known or not await self._cache.may_keep(self._footprint.responses):
            await self._devtools.send("Network.clearBrowserCache")
            await self._devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})  # empties the memory cache
            await self._devtools.send("Network.setCacheDisabled", {"cacheDisabled": False})
            self._cache.note_emptied()
        elif self._cache.reusable_urls:
            await self._footprint.intercept()

    async def _evaluate(self, expression: str) -> Any:
        """Playwright's own call would first load a script of its own into the document."""
        answer = await self._devtools.send("Runtime.evaluate", {"expression": expression, "awaitPromise": True})
        if "exceptionDetails" in answer:
            raise NotReusable(answer["result"].get("description"))
        return answer["result"].get("value")


async def _wait_while(condition: Callable[[], bool], reason: str) -> None:
    async for _ in Deadline(_GRACE_MS, _POLL_MS).attempts():
        if not condition():
            return
    raise NotReusable(reason)
