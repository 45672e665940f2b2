"""One person's browser context: its tabs, and the dialogs, file choosers and downloads that they open."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path

from playwright.async_api import BrowserContext, Download, FileChooser, Frame, Page, WebSocket
from playwright.async_api import Dialog as PageDialog
from playwright.async_api import Error as PlaywrightError
from pydantic import ValidationError

from saffron.browser.host import open_page
from saffron.browser.listeners import Listeners
from saffron.browser.network_log import Exchange, NetworkLog
from saffron.browser.request_patterns import is_on_any
from saffron.browser.side_effects import FiredTimer, PageException, SideEffects
from saffron.failure import Failure, first_line
from saffron.locators.query import verb
from saffron.locators.selector_engine import script
from saffron.locators.text_match import matches
from saffron_schema.actions import Dialog
from saffron_schema.config import Config
from saffron_schema.learned_waits import LearnedWaits

_MOST_MESSAGES = 200


class Session:
    def __init__(self, context: BrowserContext, config: Config, step: Callable[[], int]) -> None:
        self.context = context
        self.listeners = Listeners()
        self.network = NetworkLog(context, self.listeners, step, config.background_requests)
        self.tabs: list[Page] = []
        """In creation order. Closed tabs keep their place."""
        self.armed_dialogs: deque[tuple[int, Dialog]] = deque()
        """Each with the step that armed it."""
        self.dialog_messages: list[tuple[int, str]] = []
        """Each answered dialog, with the step during which it opened."""
        self.on_unarmed_dialog: Callable[[PageDialog], Awaitable[None]] | None = None
        """In live authoring, the step that answers a dialog may not be written yet."""
        self.leaving_cancelled = asyncio.Event()
        """Set when a "Leave site?" dialog is dismissed."""
        self.armed_upload: tuple[int, Path] | None = None
        self.downloads: list[tuple[int, Download]] = []
        self.judged_downloads: set[Download] = set()
        self.side_effects: list[SideEffects] = []
        """One for each action that the page could notice."""
        self.parsed_at = self.loaded_at = 0.0
        """When a tab last had its DOMContentLoaded event, and its load event."""
        self.is_learning = False
        """It is being recorded, so nothing is known yet about what the page will ask for."""
        self.unending: set[str] = set()
        """The routes of the app's long polls."""
        self.will_be_read = False
        """A later step looks for an element."""
        self._timer_scripts: list[str] = []
        self.base_url = config.base_url
        self._step = step
        self._visited: list[Page] = []
        self._surprise: Failure | None = None
        for page in context.pages:
            self._opened(page)
        self.network.on_request = self._sent
        self.listeners.on(context, "page", self._opened)
        self.listeners.on(context, "dialog", self._answer)

    @property
    def page(self) -> Page:
        """The open tab that was opened or switched to last. One that a download opened has no address."""
        for page in reversed(self._visited):
            if not page.is_closed() and page.url:
                return page
        return self._visited[-1]

    async def new_tab(self) -> None:
        self._opened(await open_page(self.context))

    def switch_to(self, page: Page) -> None:
        self._visited.append(page)

    def arm_upload(self, path: Path) -> None:
        if self.armed_upload is None:
            self.page.once("filechooser", self._choose)
        self.armed_upload = (self._step(), path)

    def begin_effects(self, expected: LearnedWaits | None) -> None:
        self.side_effects.append(effects := SideEffects(self._step(), expected or LearnedWaits()))
        self.unending.update(effects.expected.unending or ())

    @property
    def recurring_timers(self) -> set[str]:
        return {timer.key for each in self.side_effects for timer in each.timers if timer.recurs}

    async def watch_timers(self, *, reporting: bool = False) -> None:
        """From now on a wait can ask for the page's timers. With `reporting`, `side_effects` has what they did."""
        names = [name for name in ("timers", *["learn_timers"] * reporting) if name not in self._timer_scripts]
        self._timer_scripts += names
        if "learn_timers" in names:
            await self.context.expose_function("saffronTimerFired", self._timer_fired)
        for source in map(script, names):
            await self.listeners.enter_async_context(await self.context.add_init_script(source))
            for tab in self.tabs:
                with contextlib.suppress(PlaywrightError):  # its next document gets the script
                    if tab.url != "about:blank":
                        await tab.evaluate(source)

    def note_message(self, url: str, payload: str | bytes) -> None:
        """A page has sent it over a WebSocket."""
        if isinstance(payload, str) and len(messages := self._latest().messages) < _MOST_MESSAGES:
            messages.append((url, payload))

    def note_surprise(self, failure: Failure) -> None:
        self._surprise = failure

    def raise_surprise(self) -> None:
        """Fail for what went wrong between two calls, such as a dialog that nothing armed."""
        surprise, self._surprise = self._surprise, None
        if surprise:
            raise surprise

    def _opened(self, page: Page) -> None:
        if page not in self.tabs:
            self.tabs.append(page)
            self.switch_to(page)
            self.listeners.on(page, "download", lambda download: self.downloads.append((self._step(), download)))
            self.listeners.on(page, "framenavigated", self._arrived)
            self.listeners.on(page, "domcontentloaded", self._parsed)
            self.listeners.on(page, "load", self._loaded)
            self.listeners.on(
                page, "pageerror", lambda error: self._latest().exceptions.append(PageException(page, error))
            )
            self.listeners.on(page, "websocket", self._connected)

    async def _arrived(self, frame: Frame) -> None:
        """Playwright puts its scripts into a document at the first query, which can be while that is still loading."""
        if self.will_be_read and frame.parent_frame is None:
            with contextlib.suppress(Exception):  # the step's own query hears what is wrong
                await frame.locator(verb("nothing")).count()

    def _parsed(self, _: Page) -> None:
        self.parsed_at = time.monotonic()

    def _loaded(self, _: Page) -> None:
        self.loaded_at = time.monotonic()

    def _sent(self, exchange: Exchange) -> None:
        exchange.unending = is_on_any(self.unending, exchange, self.base_url)
        self._latest().exchanges.append(exchange)

    def _connected(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda payload: self.note_message(socket.url, payload))

    def _latest(self) -> SideEffects:
        """What comes before the first action is nobody's."""
        return self.side_effects[-1] if self.side_effects else SideEffects(0, LearnedWaits())

    def _timer_fired(self, told: object) -> None:
        with contextlib.suppress(ValidationError):  # any script of the page can call this
            self._latest().timers.append(FiredTimer.model_validate(told))

    async def _answer(self, dialog: PageDialog) -> None:
        if self.on_unarmed_dialog and not self.armed_dialogs:
            await self.on_unarmed_dialog(dialog)
            return
        armed = self.armed_dialogs.popleft()[1] if self.armed_dialogs else None
        accept = False
        if armed is None:
            self._surprise = Failure(
                f'an unexpected {dialog.type} dialog opened: "{dialog.message}"',
                "If it belongs there, answer it in the next step: `And I accept the dialog`.",
            )
        elif armed.message and not matches(dialog.message, armed.message, "contains"):
            self._surprise = Failure(
                f'the dialog says "{dialog.message}", not "{armed.message}"',
                expected=armed.message,
                seen=dialog.message,
            )
        else:
            accept = armed.accept
            self.dialog_messages.append((self._step(), dialog.message))
        with contextlib.suppress(PlaywrightError):  # its page may be gone
            if accept and armed:
                await dialog.accept(dialog.default_value if armed.value is None else armed.value)
            else:
                if dialog.type == "beforeunload":
                    self.leaving_cancelled.set()
                await dialog.dismiss()

    async def _choose(self, chooser: FileChooser) -> None:
        if self.armed_upload is None:
            return
        try:
            await chooser.set_files(self.armed_upload[1])
        except PlaywrightError as error:
            self._surprise = Failure(f"could not upload {self.armed_upload[1].name}: {first_line(error)}")
        self.armed_upload = None
