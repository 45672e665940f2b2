"""Hands out wiped pages. That spares the browser a new process, and compiling the app's scripts again."""

import asyncio
import contextlib
import json
import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext
from playwright.async_api import Error as PlaywrightError

from saffron.browser.context_options import Options, State
from saffron.browser.host import BrowserHost
from saffron.browser.listeners import Listeners
from saffron.browser.reuse.reusable_page import ReusablePage
from saffron.browser.reuse.shared_workers import SharedWorkerRequests

_MOST_IDLE = 16
_PATIENCE_SECONDS = 5
_STATELESS_OPTIONS = {
    "device",
    "timeout_ms",
    "viewport",
    "timezone_id",
    "locale",
    "color_scheme",
    "ignore_https_errors",
}
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Entry:
    page: ReusablePage
    fits: tuple[str, Options]
    """Its origin, and its options without the sign-in."""
    wiped: "asyncio.Task[bool] | None" = None


class PagePool:
    def __init__(self, host: BrowserHost) -> None:
        self._host = host
        self._lent: dict[BrowserContext, _Entry] = {}
        self._idle: list[_Entry] = []
        self._last_was_refused = False
        self._worker_requests = SharedWorkerRequests()

    async def new_context(self, options: Options, origin: str) -> BrowserContext:
        """As the host's, for a scenario that starts by opening `origin`."""
        settings = {name: value for name, value in options.items() if name != "storage_state"}
        sign_in = _cookies_and_storage(options.get("storage_state"), origin)
        if sign_in is None or not settings.keys() <= _STATELESS_OPTIONS:
            return await self._host.new_context(options)
        while entry := next((each for each in self._idle if each.fits == (origin, settings)), None):
            self._idle.remove(entry)
            if entry.wiped and await entry.wiped and await self._try(entry, entry.page.start(*sign_in)):
                self._lent[entry.page.context] = entry
                return entry.page.context
        context = await self._host.new_context(options, prepare_next=self._last_was_refused)
        with contextlib.suppress(PlaywrightError):  # it then serves once, and its first step hears what is wrong
            page = ReusablePage(context, await context.new_cdp_session(context.pages[0]), origin, self._worker_requests)
            await page.watch()
            self._lent[context] = _Entry(page, (origin, settings))
        return context

    def release(self, context: BrowserContext, listeners: Listeners, *, passed: bool) -> "asyncio.Task[Any]":
        """The task ends when the app's page has gone, so that it cannot write after a hook."""
        entry = self._lent.pop(context, None)
        if entry is None or not passed or len(self._idle) >= _MOST_IDLE:
            return asyncio.create_task(context.close())

        async def wipe() -> None:
            await listeners.aclose()
            await entry.page.wipe()

        entry.wiped = asyncio.create_task(self._try(entry, wipe()))
        self._idle.append(entry)
        return entry.wiped

    async def clear(self) -> None:
        """Closes the idle pages."""
        idle, self._idle = self._idle, []
        await asyncio.gather(*(_close(each.page.context) for each in idle))

    async def close(self) -> None:
        """For a browser that outlives the run."""
        await self.clear()
        await self._worker_requests.stop()

    async def _try(self, entry: _Entry, step: Awaitable[None]) -> bool:
        """A page that is in any doubt is closed."""
        try:
            await asyncio.wait_for(step, _PATIENCE_SECONDS)
        except Exception as error:  # a driver that has died raises the base class
            _log.debug("a page is not reused: %r", error)
            self._last_was_refused = True
            await _close(entry.page.context)
            return False
        self._last_was_refused = False
        return True


async def _close(context: BrowserContext) -> None:
    with contextlib.suppress(Exception):
        await asyncio.wait_for(context.close(), _PATIENCE_SECONDS)


def _cookies_and_storage(given: State, origin: str) -> tuple[list[Any], list[Any]] | None:
    """None for a sign-in that has more than cookies and this origin's local storage, or that cannot be read."""
    try:
        state: dict[str, Any] = json.loads(given.read_bytes()) if isinstance(given, Path) else dict(given or {})
        cookies, items = state.pop("cookies", []), []
        for each in map(dict, state.pop("origins", [])):
            if each.pop("origin") == origin:
                items = [(item["name"], item["value"]) for item in each.pop("localStorage")]
            if any(each.values()):
                return None
        return None if any(state.values()) else (cookies, items)
    except (OSError, ValueError, TypeError, AttributeError, KeyError):  # a new context says what is wrong
        return None
