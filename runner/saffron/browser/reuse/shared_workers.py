"""Tells which shared workers have fetched data. Neither Playwright nor a page's own interception sees that."""

import contextlib
from typing import Any

from playwright.async_api import Browser, CDPSession
from playwright.async_api import Error as PlaywrightError


class SharedWorkerRequests:
    """It intercepts in the whole browser, so it starts only once the app is known to have such a worker."""

    def __init__(self) -> None:
        self.senders: set[str] = set()
        """The target ids of the workers, and those of frames."""
        self._starting_in: Browser | None = None
        self._devtools: CDPSession | None = None
        self.watched: Browser | None = None

    async def watch(self, browser: Browser) -> None:
        if browser is self._starting_in:
            return
        self._starting_in = browser
        self._devtools = devtools = await browser.new_browser_cdp_session()

        async def note(paused: dict[str, Any]) -> None:
            if paused["request"]["headers"].get("Accept") != "text/event-stream":  # which is never cached
                self.senders.add(paused["frameId"])
            with contextlib.suppress(PlaywrightError):  # its sender has called it off
                await devtools.send("Fetch.continueRequest", {"requestId": paused["requestId"]})

        devtools.on("Fetch.requestPaused", note)
        await devtools.send("Fetch.enable", {"patterns": [{"resourceType": "XHR"}, {"resourceType": "Fetch"}]})
        self.watched = browser

    async def stop(self) -> None:
        if self._devtools and self.watched and self.watched.is_connected():
            with contextlib.suppress(PlaywrightError):
                await self._devtools.detach()
