"""What the pages of one browser context have sent and opened, so that a later step can ask about it."""

import mimetypes
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Dialog, Download, Error, Page, Request, Response, Route

import settings
from support.api import has_status
from support.values import content_type_of
from support.waiting import eventually


@dataclass
class Mock:
    address: str
    method: str | None
    handler: object = None
    used: bool = False


class Watcher:
    def __init__(self, context: BrowserContext) -> None:
        self.tabs: list[Page] = []
        """In the order in which they opened. A closed one keeps its number."""
        self.requests: list[Request] = []
        self.responses: dict[Request, Response] = {}
        self.loading: set[Request] = set()
        self.downloads: list[Download] = []
        self.answers: list[tuple[bool, re.Pattern[str] | None, str | None]] = []
        self.dialogs: list[str] = []
        self.errors: list[str] = []
        self.mocks: list[Mock] = []
        self.mocked_urls: set[str] = set()
        self.frozen_at: float | None = None
        self._surprises: list[str] = []
        context.on("page", self._opened)
        context.on("request", self._sent)
        context.on("response", lambda response: self.responses.update({response.request: response}))
        context.on("requestfinished", lambda request: self.loading.discard(request))
        context.on("requestfailed", lambda request: self.loading.discard(request))
        context.on("dialog", self._answer)
        context.on("console", self._logged)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.message))

    def problems(self) -> list[str]:
        return [*self._surprises, *(f"nothing used the mock of {one.address}" for one in self.mocks if not one.used)]

    def _opened(self, page: Page) -> None:
        self.tabs.append(page)
        page.on("download", lambda download: self.downloads.append(download))

    def _sent(self, request: Request) -> None:
        self.requests.append(request)
        with suppress(Error):  # a new tab's first request has no frame yet
            if request.is_navigation_request() and request.frame.parent_frame is None:
                self.loading.clear()  # what the former page was loading may never be reported
        if request.resource_type in ("document", "fetch", "xhr", "script"):
            self.loading.add(request)

    def _logged(self, message: ConsoleMessage) -> None:
        address = message.location["url"]
        is_excused = (
            address in self.mocked_urls or address.endswith("/favicon.ico") or "INTERNET_DISCONNECTED" in message.text
        )
        if message.type == "error" and not is_excused:
            self.errors.append(message.text)

    def _answer(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload" and not self.answers:
            dialog.accept()
            return
        accept, message, answer = self.answers.pop(0) if self.answers else (None, None, None)
        if accept is None or (message and not message.search(dialog.message)):
            self._surprises.append(f"an unexpected dialog opened: {dialog.message!r}")
            accept = False
        self.dialogs.append(dialog.message)
        if accept:
            dialog.accept(dialog.default_value if answer is None else answer)
        else:
            dialog.dismiss()


_watchers: dict[BrowserContext, Watcher] = {}


def watch(context: BrowserContext) -> None:
    _watchers[context] = Watcher(context)


def watcher_of(context: BrowserContext) -> Watcher:
    return _watchers[context]


def settle(page: Page, *, debounce: int = 0) -> None:
    """Waits until the page has the answers to its requests. One that outlasts the time-out is not waited for again."""
    loading, deadline = watcher_of(page.context).loading, time.monotonic() + settings.TIMEOUT / 1000
    page.wait_for_timeout(debounce + 50)
    while loading and time.monotonic() < deadline:
        while loading and time.monotonic() < deadline:
            page.wait_for_timeout(10)
        page.wait_for_timeout(50)  # an answer may lead to another request
    loading.clear()
    page.wait_for_load_state("domcontentloaded")


def traffic_so_far(page: Page) -> int:
    return len(watcher_of(page.context).requests)


def url_spellings(address: str) -> list[str]:
    """Whole, from the base URL and without its query, percent-encoded and not."""
    base, _, query = settings.BASE_URL.partition("?")
    relative = address.removeprefix(base.rstrip("/"))
    forms = [address, relative, re.sub(rf"\?{re.escape(query)}(?=#|$)", "", relative)]
    return [*forms, *map(unquote, forms), *map(unquote_plus, forms)]


def wait_for_response(page: Page, address: re.Pattern[str], *, since=0, method=None, status=None, body=None) -> None:
    """Any that fits, to a request after `since`."""
    _expect_answer(
        page, address, method, status, body, lambda about, sent: [one for one in sent[since:] if one in about]
    )


def expect_response(page: Page, address: re.Pattern[str], *, method=None, status=None, body=None) -> None:
    """Judges the latest request of the test with that URL and method."""
    _expect_answer(page, address, method, status, body, lambda about, _: about[-1:])


def _expect_answer(page, address, method, status, body, choose) -> None:
    watcher = watcher_of(page.context)

    def attempt() -> None:
        about = [one for one in watcher.requests if any(map(address.search, url_spellings(one.url)))]
        about = [one for one in about if not method or one.method == method.upper()]
        answers = [watcher.responses[one] for one in choose(about, watcher.requests) if one in watcher.responses]
        if not any(
            (not status or has_status(one.status, status)) and (not body or body.search(one.text())) for one in answers
        ):
            wanted = " ".join(str(part) for part in (method, address.pattern, status, body and body.pattern) if part)
            raise AssertionError(f"expected a response {wanted}, but saw {[one.status for one in answers] or 'none'}")

    eventually(page, attempt)


def mock(
    page: Page, address: str, *, method=None, status=None, body=None, file: Path | None = None, fail=False, delay=0
) -> None:
    """Answers, delays or fails the requests to a path, in which `*` stands for any text."""
    watcher, rule = watcher_of(page.context), Mock(address, method)
    path, _, query = address.partition("?")
    pattern = re.compile("/?" + ".*".join(map(re.escape, unquote(path).rstrip("/").split("*"))) + "/?")

    def handle(route: Route) -> None:
        request, parts = route.request, urlsplit(route.request.url)
        paths = [unquote(parts.path), *url_spellings(request.url.partition("?")[0])]
        fits = any(map(pattern.fullmatch, paths)) and {*parse_qsl(query, True)} <= {*parse_qsl(parts.query, True)}
        if not fits or (method and method.upper() != request.method):
            route.fallback()
            return
        rule.used = True
        watcher.mocked_urls.add(request.url)
        with suppress(Error):  # the test may end first
            if delay:
                watcher.loading.discard(request)
                page.wait_for_timeout(delay)
            if fail:
                route.abort()
            elif file:
                route.fulfill(status=status, path=file, content_type=mimetypes.guess_type(file)[0])
            elif status or body is not None:
                kind = (
                    "text/html; charset=utf-8" if (body or "").lstrip().startswith("<") else content_type_of(body or "")
                )
                route.fulfill(status=status, body=body or "", content_type=kind)
            else:
                route.fallback()

    rule.handler = handle
    watcher.mocks.append(rule)
    page.context.route("**/*", handle)


def unmock(page: Page, address: str, *, method=None) -> None:
    rules = [one for one in watcher_of(page.context).mocks if one.address == address and method in (None, one.method)]
    assert rules, f"no earlier step mocks {address}"
    for rule in rules:
        page.context.unroute("**/*", rule.handler)
