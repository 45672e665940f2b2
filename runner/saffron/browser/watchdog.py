"""Ends a browser or a driver that has stopped answering. Playwright then fails the calls that wait on it."""

import asyncio
import contextlib

import psutil
from playwright.async_api import Browser

from saffron.process_tree import ProcessTree

PATIENCE_SECONDS = 20
_PAUSE_SECONDS = 3


class Watchdog:
    """Make it just after Playwright has started its driver."""

    def __init__(self, patience_seconds: int, mishaps: list[str]) -> None:
        self._patience = patience_seconds
        self._mishaps = mishaps
        self._driver = _newest_driver()
        self.has_ended_driver = False
        self._watching: asyncio.Task[None] | None = None
        self._asking = asyncio.Lock()

    @property
    def driver_is_dead(self) -> bool:
        return self._driver is not None and not self._driver.is_alive

    def watch(self, browser: Browser) -> None:
        async def keep_asking() -> None:
            while browser.is_connected() and not self.driver_is_dead:
                await asyncio.sleep(_PAUSE_SECONDS)
                await self.ask(browser)

        self.stop()
        self._watching = asyncio.create_task(keep_asking())

    def stop(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def ask(self, browser: Browser) -> None:
        """Returns once the browser has answered, or has been ended."""
        async with self._asking:
            if self._driver is None or self.driver_is_dead or not browser.is_connected():
                return
            question = asyncio.create_task(_question(browser))
            try:
                if await self._is_answered(question, self._patience):
                    return
                self._mishaps.append(f"the browser did not answer for {self._patience} s")
                await asyncio.to_thread(self._driver.end_children)
                if not await self._is_answered(question, _PAUSE_SECONDS):  # so it was the driver, or a remote browser
                    await self.end()
            finally:
                question.cancel()

    async def end(self) -> None:
        """The driver and the browser, if they are still there."""
        if self._driver and self._driver.is_alive:
            self.has_ended_driver = True
            await asyncio.to_thread(self._driver.end)

    async def _is_answered(self, question: "asyncio.Task[None]", seconds: int) -> bool:
        # Second by second, so that time in which this process stood still too, as after Ctrl-Z, counts once.
        for _ in range(seconds):
            if (await asyncio.wait([question], timeout=1))[0] or self.driver_is_dead:
                return True
        return False


async def _question(browser: Browser) -> None:
    """One that the browser's own process answers, whatever its pages are doing. A refusal is an answer too."""
    with contextlib.suppress(Exception):
        if browser.browser_type.name == "chromium":
            await (await browser.new_browser_cdp_session()).detach()
        else:
            await (await browser.new_context()).close()


def _newest_driver() -> ProcessTree | None:
    drivers = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if "run-driver" in child.cmdline():
                drivers.append((child.create_time(), child.pid))
    return ProcessTree(max(drivers)[1]) if drivers else None
