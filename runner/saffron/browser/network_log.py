"""What one browser context has asked of the network."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from playwright.async_api import BrowserContext, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from saffron.browser.listeners import Listeners
from saffron.browser.response_text import body_text
from saffron.locators.text_match import search
from saffron_schema.learned_waits import method_writes

_DATA = ("document", "xhr", "fetch")
# A page that never reads a response's body keeps the request open, so an answered one is not waited for for ever.
_BODY_SECONDS = 2.5
_CALLED_OFF = re.compile("ABORTED|cancel|the page moved on", re.IGNORECASE)
_SHORT_BODY_SECONDS = 0.1
_SHORT_BODY_BYTES = 50_000


@dataclass(eq=False)
class Exchange:
    """One request, and what has become of it so far."""

    request: Request
    step: int = 0
    """The step that was running when it was sent."""
    page: Page | None = None
    sent_at: float = field(default_factory=time.monotonic)
    content: bytes | None = None
    """The body of a write as the page sent it, whatever a route makes of it afterwards."""
    content_length: int | None = None
    """For a write whose body the browser does not show, such as a Blob. Known once its answer has been read."""
    response: Response | None = None
    answered_at: float | None = None
    ended_at: float | None = None
    done: bool = False
    error: str | None = None
    """Set when it failed, or was cut off by the page moving on."""
    lingering: bool = False
    """It has outlasted one wait already."""
    unending: bool = False
    """It is a long poll, or one of an endless series."""
    _body: "asyncio.Task[str | None] | None" = field(default=None, repr=False)

    @property
    def is_write(self) -> bool:
        return method_writes(self.request.method)

    @property
    def is_data(self) -> bool:
        return self.request.resource_type in _DATA

    @property
    def is_script(self) -> bool:
        """A script of the page itself. The browser fetches a worker's with no user agent, and may not tell its end."""
        return self.request.resource_type == "script" and "user-agent" in self.request.headers

    @property
    def is_page(self) -> bool:
        """It asks for a tab's own document."""
        request = self.request
        if not request.is_navigation_request():
            return False
        self.page = self.page or _page_of(request)
        return self.page is not None and request.frame is self.page.main_frame

    @property
    def may_bring_more(self) -> bool:
        """For a request that is still open: whether the rest of its answer is worth waiting for."""
        if self.response is None or self.answered_at is None:
            return True
        headers = self.response.headers
        if headers.get("content-type", "").startswith("text/event-stream"):
            return False
        length = headers.get("content-length", "")
        is_receipt = self.is_write and length.isdecimal() and int(length) < _SHORT_BODY_BYTES
        return time.monotonic() - self.answered_at < (_SHORT_BODY_SECONDS if is_receipt else _BODY_SECONDS)

    @property
    def status(self) -> int | None:
        return self.response.status if self.response else None

    @property
    def failure(self) -> str | None:
        """Why it failed, unless the page itself called it off."""
        return None if _CALLED_OFF.search(self.error or "") else self.error

    @property
    def unread_body(self) -> "asyncio.Task[str | None] | None":
        """The reading of its body, while that is under way."""
        return self._body if self._body and not self._body.done() else None

    @property
    def arrived_body(self) -> str | None:
        is_read = self._body is not None and self._body.done() and not self._body.cancelled()
        return self.body().result() if is_read else None

    def body(self) -> "asyncio.Task[str | None]":
        """The response's text, or None when the browser no longer has it."""
        if self._body is None:
            self._body = asyncio.ensure_future(self._read())
        return self._body

    async def _read(self) -> str | None:
        try:
            if self.is_write and not self.content:
                length = await self.request.header_value("content-length") or ""
                self.content_length = int(length) if length.isdecimal() else None
            # The browser has applied the declared charset already.
            return body_text(await self.response.body()) if self.response else None
        except PlaywrightError:
            return None

    def __str__(self) -> str:
        return f"{self.request.method} {self.request.url}"


class NetworkLog:
    def __init__(
        self, context: BrowserContext, listeners: Listeners, step: Callable[[], int], background: Sequence[str]
    ) -> None:
        self.exchanges: list[Exchange] = []
        self.keep_bodies = False
        """Read each body as it arrives: the browser drops them when the page moves on."""
        self.held: set[Request] = set()
        """Those that a step is delaying, in order to look at the page meanwhile."""
        self.on_request: Callable[[Exchange], None] = lambda _: None
        self._step = step
        self._background = background
        self._open: dict[Request, Exchange] = {}
        listeners.on(context, "request", self._sent)
        listeners.on(context, "response", self._answered)
        listeners.on(context, "requestfinished", self._ended)
        listeners.on(context, "requestfailed", self._ended)

    def loading(self) -> list[Exchange]:
        """The requests whose answer may still change the page."""
        return [
            exchange
            for exchange in self._open.values()
            if (exchange.is_data or exchange.is_script)
            and exchange.may_bring_more
            and not (exchange.page and exchange.page.is_closed())
            and not self.is_background(exchange)
        ]

    def since_load(self, page: Page) -> list[Exchange]:
        """The requests of the document that `page` shows, starting with the one for that document."""
        own = [each for each in self.exchanges if (each.is_page or each.page) and each.page is page]
        return own[max((at for at, each in enumerate(own) if replaces_page(each)), default=0) :]

    def is_background(self, exchange: Exchange) -> bool:
        if exchange.unending or exchange.request in self.held:
            return True
        return any(search(pattern, exchange.request.url, 1) for pattern in self._background)

    def _sent(self, request: Request) -> None:
        self._open[request] = exchange = Exchange(request, self._step(), _page_of(request))
        exchange.content = request.post_data_buffer if exchange.is_write else None
        self.exchanges.append(exchange)
        self.on_request(exchange)

    def _answered(self, response: Response) -> None:
        exchange = self._open.get(response.request)
        if exchange is None:
            return
        exchange.response, exchange.answered_at = response, time.monotonic()
        length = response.headers.get("content-length", "")
        may_report_failure = exchange.is_write and not (length.isdecimal() and int(length) > _SHORT_BODY_BYTES)
        if (self.keep_bodies or may_report_failure) and exchange.request.resource_type in ("xhr", "fetch"):
            exchange.body()
        if replaces_page(exchange):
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
            exchange.done, exchange.error, exchange.ended_at = True, request.failure, time.monotonic()


def _page_of(request: Request) -> Page | None:
    try:
        return request.frame.page
    except PlaywrightError:  # a service worker's, or that of a tab that is still opening
        return None


def replaces_page(exchange: Exchange) -> bool:
    response = exchange.response
    if response is None or not exchange.is_page:
        return False
    stays = response.status == 204 or 300 <= response.status < 400
    return not stays and "attachment" not in response.headers.get("content-disposition", "")
