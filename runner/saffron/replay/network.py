"""What one browser context has asked of the network."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from playwright.async_api import BrowserContext, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from saffron.replay.decoding import body_text
from saffron.replay.matching import search
from saffron_schema.effects import method_writes

_DATA = ("document", "xhr", "fetch")
# A page that never reads a response's body keeps the request open, so an answered one is not waited for for ever.
_BODY_SECONDS = 2.5


@dataclass(eq=False)
class Exchange:
    """One request, and what has become of it so far."""

    request: Request
    step: int
    """The step that was running when it was sent."""
    page: Page | None
    response: Response | None = None
    answered_at: float | None = None
    done: bool = False
    error: str | None = None
    """Set when it failed, or was cut off by the page moving on."""
    lingering: bool = False
    """It has outlasted one wait already."""
    _body: "asyncio.Task[str | None] | None" = field(default=None, repr=False)

    @property
    def is_write(self) -> bool:
        return method_writes(self.request.method)

    @property
    def is_data(self) -> bool:
        return self.request.resource_type in _DATA

    @property
    def status(self) -> int | None:
        return self.response.status if self.response else None

    def body(self) -> "asyncio.Task[str | None]":
        """The response's text, or None when the browser no longer has it."""
        if self._body is None:
            self._body = asyncio.ensure_future(self._read())
        return self._body

    async def _read(self) -> str | None:
        try:  # the browser has applied the declared charset already
            return body_text(await self.response.body()) if self.response else None
        except PlaywrightError:
            return None

    def __str__(self) -> str:
        return f"{self.request.method} {self.request.url}"


class NetworkLog:
    def __init__(self, context: BrowserContext, step: Callable[[], int], background: Sequence[str]) -> None:
        self.exchanges: list[Exchange] = []
        self.keep_bodies = False
        """Read each body as it arrives: the browser drops them when the page moves on."""
        self._step = step
        self._background = background
        self._open: dict[Request, Exchange] = {}
        context.on("request", self._sent)
        context.on("response", self._answered)
        context.on("requestfinished", self._ended)
        context.on("requestfailed", self._ended)

    def loading(self) -> list[Exchange]:
        """The requests whose answer may still change the page."""
        now = time.monotonic()
        return [
            exchange
            for exchange in self._open.values()
            if (exchange.is_data or exchange.request.resource_type == "script")
            and (exchange.answered_at is None or now - exchange.answered_at < _BODY_SECONDS)
            and not (exchange.page and exchange.page.is_closed())
            and not self.is_background(exchange)
        ]

    def is_background(self, exchange: Exchange) -> bool:
        return any(search(pattern, exchange.request.url, 1) for pattern in self._background)

    def _sent(self, request: Request) -> None:
        try:
            page = request.frame.page
        except PlaywrightError:  # a service worker's, or that of a tab that is still opening
            page = None
        self._open[request] = exchange = Exchange(request, self._step(), page)
        self.exchanges.append(exchange)

    def _answered(self, response: Response) -> None:
        exchange = self._open.get(response.request)
        if exchange is None:
            return
        exchange.response, exchange.answered_at = response, time.monotonic()
        if self.keep_bodies and exchange.request.resource_type in ("xhr", "fetch"):
            exchange.body()
        if _replaces_page(exchange):
            self._abandon_before(exchange)

    def _abandon_before(self, navigation: Exchange) -> None:
        """The browser does not always report the end of requests whose page is gone."""
        for request, exchange in list(self._open.items()):
            if exchange is navigation:
                return
            if exchange.page is navigation.page:
                exchange.done = True
                exchange.error = None if exchange.response else "the page moved on"
                del self._open[request]

    def _ended(self, request: Request) -> None:
        if exchange := self._open.pop(request, None):
            exchange.done, exchange.error = True, request.failure


def _replaces_page(exchange: Exchange) -> bool:
    request, response, page = exchange.request, exchange.response, exchange.page
    if page is None or response is None or not request.is_navigation_request() or request.frame is not page.main_frame:
        return False
    stays = response.status == 204 or 300 <= response.status < 400
    return not stays and "attachment" not in response.headers.get("content-disposition", "")
