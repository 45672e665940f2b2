"""The one browser process of a run. It starts when first needed, and again if it dies or freezes."""

import asyncio
import contextlib
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from playwright.async_api import (
    APIRequestContext,
    Browser,
    BrowserContext,
    ConnectLaunchOptions,
    Page,
    Playwright,
)
from playwright.async_api import Error as PlaywrightError

from saffron.browser.chromium_flags import chromium_flags
from saffron.browser.context_options import Options, device_options
from saffron.browser.driver import start_driver
from saffron.browser.executables import OWN_BUILD_ONLY, NoBrowser, find_browser
from saffron.browser.extra_headers import ChromiumHeaders, route_headers
from saffron.browser.watchdog import PATIENCE_SECONDS, Watchdog
from saffron.failure import first_line
from saffron.locators.selector_engine import engine_source
from saffron_schema.config import Config

_MOST_SPARES = 24


async def open_page(context: BrowserContext) -> Page:
    """Playwright's own call never answers if the browser dies while it is making the page."""
    opening, closed = asyncio.create_task(context.new_page()), asyncio.Future[Any]()
    context.once("close", lambda _: closed.set_result(None))
    try:
        await asyncio.wait([opening, closed], return_when=asyncio.FIRST_COMPLETED)
        if not opening.done():
            raise PlaywrightError("the browser has been closed")
        return opening.result()
    finally:
        opening.cancel()


class BrowserHost:
    def __init__(self, config: Config, root: Path, *, headed: bool = False, slow_mo_ms: int = 0) -> None:
        self._config = config
        self._root = root
        self._headed = headed
        self._slow_mo_ms = slow_mo_ms
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._chromium_headers: ChromiumHeaders | None = None
        self._watchdog: Watchdog | None = None
        self.mishaps: list[str] = []
        """Why the browser or the driver had to be replaced, each time that it had."""
        self.contexts_ahead = 0
        """How many more contexts are worth making before they are asked for."""
        self._spares: list[tuple[Options, asyncio.Task[BrowserContext | None]]] = []
        self._warming: asyncio.Future[Any] | None = None
        self._driver_lock = asyncio.Lock()
        self._browser_lock = asyncio.Lock()

    def warm_up(self) -> None:
        """Start the browser while the app does. If it fails, whoever needs it tries again and hears why."""
        self._warming = asyncio.gather(self.browser(), return_exceptions=True)

    async def driver(self) -> Playwright:
        async with self._driver_lock:
            self._forget_dead_driver()
            if self._playwright is None:
                self._playwright = await start_driver()
                patience = max(PATIENCE_SECONDS, 2 * self._config.action_timeout_ms // 1000)
                self._watchdog = Watchdog(patience, self.mishaps)
                engine = engine_source(self._config.test_id_attribute)
                await self._playwright.selectors.register("saffron", engine, content_script=True)
                self._playwright.selectors.set_test_id_attribute(self._config.test_id_attribute)
            return self._playwright

    async def browser(self) -> Browser:
        async with self._browser_lock:
            playwright = await self.driver()
            if self._browser is None or not self._browser.is_connected():
                self._browser, self._chromium_headers = await self._start(playwright), None
                if self._watchdog:
                    self._watchdog.watch(self._browser)
            return self._browser

    async def recover(self) -> None:
        """After a failure. Returns once the browser is known to answer, or is gone, so that the next use starts one."""
        if self._watchdog and self._browser:
            await self._watchdog.ask(self._browser)
        self._forget_dead_driver()

    def _forget_dead_driver(self) -> None:
        if self._watchdog and self._watchdog.driver_is_dead:
            if not self._watchdog.has_ended_driver:
                self.mishaps.append("Playwright's driver process died")
            self._watchdog.stop()
            self._playwright = self._browser = self._watchdog = None

    async def _start(self, playwright: Playwright) -> Browser:
        config = self._config
        for name in config.devices:
            device_options(playwright.devices, name)
        engine = {"firefox": playwright.firefox, "webkit": playwright.webkit}.get(config.browser, playwright.chromium)
        if config.connect:
            remote = ConnectLaunchOptions(headless=not self._headed)
            if path := os.environ.get("SAFFRON_BROWSER_PATH") or config.browser_path:
                remote["executablePath"] = path  # on the server's machine; it obeys only if started with --unsafe
            if config.browser in ("chrome", "msedge"):
                remote["channel"] = config.browser
            try:
                # The app usually runs beside Saffron, so the remote browser reaches loopback through this machine.
                return await engine.connect(
                    config.connect,
                    timeout=30_000,
                    expose_network="<loopback>",
                    launch_options=remote,
                    slow_mo=self._slow_mo_ms,
                )
            except PlaywrightError as error:
                raise NoBrowser(
                    f"could not connect to the browser server at {config.connect}: {first_line(error)}",
                    "Start one of the same Playwright version with `playwright run-server --port 3000`.",
                ) from None
        program = find_browser(config, self._root, headed=self._headed)
        try:
            return await engine.launch(
                executable_path=program,
                headless=not self._headed,
                slow_mo=self._slow_mo_ms,
                args=chromium_flags() if engine is playwright.chromium else [],
                handle_sigint=False,  # the run closes the browser itself, after its teardown
            )
        except PlaywrightError as error:
            no_screen = self._headed and any(sign in error.message for sign in ("XServer", "$DISPLAY"))
            cause = "there is no screen for --headed" if no_screen else first_line(error)
            hint = "Run `saffron doctor`."
            if program and not no_screen and config.browser in OWN_BUILD_ONLY:
                undo = f"Remove browserPath or SAFFRON_BROWSER_PATH, and run `playwright install {config.browser}`."
                hint = f"{OWN_BUILD_ONLY[config.browser]} {undo}"
            raise NoBrowser(f"the browser {program or config.browser} did not start: {cause}", hint) from None

    async def new_context(self, options: Options | None = None, *, prepare_next: bool = True) -> BrowserContext:
        """A context that nothing has used, with one blank page. `options` come from `browser_options`."""
        options = options or {}
        spare = next((each for each in self._spares if each[0] == options), None)
        if spare:
            self._spares.remove(spare)
        if prepare_next:
            self.prepare(1, options)
        if spare and (context := await spare[1]) and context.browser is await self.browser():
            return context
        before = len(self.mishaps)
        try:
            return await self._make_context(options)
        except Exception:  # a driver that has died raises the base class
            await self.recover()
            if len(self.mishaps) == before:
                raise
        return await self._make_context(options)  # nothing had been done in it yet

    def prepare(self, count: int, options: Options) -> None:
        """Make contexts ahead, while a scenario or the app's start is waiting on something else."""

        async def make() -> BrowserContext | None:
            with contextlib.suppress(Exception):  # whoever needs one tries again, and hears why
                return await self._make_context(options)
            return None

        if isinstance(options.get("storage_state"), Path):
            return  # a hook may be about to rewrite that file
        count = min(count, self.contexts_ahead, _MOST_SPARES - len(self._spares))
        self.contexts_ahead -= count
        self._spares.extend((options, asyncio.create_task(make())) for _ in range(count))

    async def drop_spares(self, state: object) -> None:
        """Close the contexts that were made ahead with a sign-in that is no longer good."""
        dropped = [task for options, task in self._spares if options.get("storage_state") is state]
        self._spares = [each for each in self._spares if each[1] not in dropped]
        self.contexts_ahead += len(dropped)
        for task in dropped:
            with contextlib.suppress(Exception):  # its driver may have died
                if context := await task:
                    await context.close()

    async def _make_context(self, options: Options) -> BrowserContext:
        browser, own = await self.browser(), dict(options)
        device = device_options((await self.driver()).devices, own.pop("device", None))
        timeout_ms = own.pop("timeout_ms", self._config.action_timeout_ms)
        context = await browser.new_context(**device | own)
        context.set_default_timeout(timeout_ms)
        await open_page(context)
        return context

    async def send_headers(
        self,
        context: BrowserContext,
        origins: Collection[str],
        headers: Mapping[str, str],
        *,
        per_worker: Collection[str],
    ) -> None:
        """Adds `headers` to the requests for `origins`. Those named in `per_worker` differ between contexts."""
        browser = await self.browser()
        if browser.browser_type.name != "chromium":
            await route_headers(context, origins, headers)
            return
        if per_worker:
            await route_headers(context, origins, {name: headers[name] for name in per_worker})
        shared = {name: value for name, value in headers.items() if name not in per_worker}
        async with self._browser_lock:
            self._chromium_headers = self._chromium_headers or ChromiumHeaders(await browser.new_browser_cdp_session())
            await self._chromium_headers.send(origins, shared)

    async def new_http(self, options: Options) -> APIRequestContext:
        """An HTTP client with its own cookies, and no browser."""
        return await (await self.driver()).request.new_context(**options)

    async def close(self) -> None:
        # A browser that is stopped halfway through starting would be left behind.
        if starting := [task for task in (self._warming, *(task for _, task in self._spares)) if task]:
            await asyncio.wait(starting, timeout=30)
        if self._watchdog:
            self._watchdog.stop()
        if self._browser is not None:
            with contextlib.suppress(Exception):  # it may have died, and the driver with it
                await asyncio.wait_for(self._browser.close(), 10)
        if self._playwright is not None:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._playwright.stop(), 10)
        if self._watchdog:
            await self._watchdog.end()  # one that froze has not closed
        self._browser = self._playwright = self._watchdog = None
