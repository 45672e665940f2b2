"""The requests between the browser and the app: naming them, keeping their answers, and answering for the app."""

import asyncio
import contextlib
import json
import re
from collections.abc import Awaitable, Callable
from pathlib import PurePath
from urllib.parse import urljoin

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Request, Response, Route

from saffron.baseline.evidence import Write
from saffron.baseline.routes import is_read, route_of
from saffron.browser import urls
from saffron.browser.context_options import extra_headers
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps
from saffron.browser.session import Session
from saffron.mutate.faults import Answer
from saffron.mutate.request_fields import with_files
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import await_side_effects
from saffron_schema.actions import UploadFile

_NOT_A_FILE = re.compile(r"^(?![^?]*\.(?:m?js|css|png|svg|jpe?g|gif|webp|ico|woff2?|ttf)(?:\?|$))")
_CACHE_BUSTER = re.compile(r"(?<==)[\d.]{10,}")
_OF_THE_TRANSFER = ("content-length", "content-encoding", "transfer-encoding", "connection", "etag", "last-modified")


class Traffic:
    """That of one execution."""

    def __init__(self, execution: Execution) -> None:
        self.answers: dict[Request, Answer] = {}
        self._execution = execution
        self._intercepted: set[Session] = set()
        self._handling = 0

    def is_data(self, request: Request) -> bool:
        """Whether it asks the app itself for a page or for data."""
        exchange, execution = Exchange(request), self._execution
        return exchange.is_data and is_the_apps(exchange, execution.origins) and request not in execution.mocks.answered

    def as_write(self, request: Request) -> Write | None:
        """None for a read, also for one that is sent as a POST."""
        if not Exchange(request).is_write:
            return None
        url = urls.relative(request.url, self._execution.config.base_url)
        write = Write(request.method, url, request.post_data_buffer, request.headers.get("content-type", ""))
        return None if is_read(write) else write

    def route_of(self, write: Write) -> str:
        return route_of(write, patterns_for(self._execution))

    def key_of(self, url: str, content: bytes | None = None) -> str:
        """The same for a read in every execution, and on every worker's app."""
        address = urls.relative(url.partition("#")[0], self._execution.config.base_url)
        key = f"{address} {(content or b'').decode(errors='replace')}"
        for name, value in self._execution.values.unique.items():
            key = key.replace(value, f"{{unique:{name}}}")
        return _CACHE_BUSTER.sub("", key)

    async def keep_answers(self, wanted: Callable[[Request], bool] = lambda _: True) -> None:
        """Those that have arrived. The browser drops their bodies when the next action leaves the page."""
        await await_side_effects(self._execution)
        exchanges = (each for session in self._execution.sessions.values() for each in session.network.exchanges)
        arrived = (each.response for each in exchanges if each.response and each.ended_at)
        new = (each for each in arrived if each.request not in self.answers and self.is_data(each.request))
        await asyncio.gather(*(self._keep(each) for each in new if wanted(each.request)))

    async def keep_answer_to_write(self, route: Route) -> bool:
        """A page that moves on as soon as its script's write is answered takes the answer with it."""
        request = route.request
        if request.is_navigation_request() or not self.as_write(request):
            return False
        if (content := self.content_of(request)) is None or b'filename="' in content:
            return False
        self.answers[request] = answer = await self.forward(route, content)
        await self.answer(route, answer)
        return True

    async def intercept(self, handle: Callable[[Route], Awaitable[bool]], is_done: Callable[[], bool]) -> None:
        """`handle` says whether it has answered. The browser's cache is off, so a page load ends it once `is_done`."""

        async def route_it(route: Route) -> None:
            request = route.request
            self._handling += 1
            with contextlib.suppress(PlaywrightError):  # the page has called it off, or is closing
                is_ours = self.is_data(request) and not self._execution.mocks.takes(session.context, request)
                if not (is_ours and await handle(route)):
                    await route.fallback()
            self._handling -= 1
            # A request that is still held would go to the app as it is.
            if request.is_navigation_request() and is_done() and not self._handling:
                await release()

        async def release() -> None:
            if session in self._intercepted:
                self._intercepted.remove(session)
                with contextlib.suppress(PlaywrightError):
                    await session.context.unroute(_NOT_A_FILE)

        if (session := self._execution.session) not in self._intercepted:
            self._intercepted.add(session)
            session.listeners.push_async_callback(release)
            await session.context.route(_NOT_A_FILE, route_it)

    def content_of(self, request: Request) -> bytes | None:
        """A write's whole body. None when the browser does not show it."""
        content, content_type = request.post_data_buffer, request.headers.get("content-type", "")
        if content is None:
            is_empty = not content_type or "form-urlencoded" in content_type or request.method == "DELETE"
            return b"" if is_empty else None
        root = self._execution.project.root
        uploads = (each.action.value for each in self._execution.performed if isinstance(each.action, UploadFile))
        return with_files(content, content_type, {PurePath(path).name: (root / path).read_bytes() for path in uploads})

    async def forward(self, route: Route, content: bytes | None = None) -> Answer:
        """Sends the request from outside the page, whose own log keeps what the page sent."""
        request, execution = route.request, self._execution
        headers = {name: value for name, value in request.headers.items() if name != "content-length"}
        if urls.origin(request.url) in execution.allowed_origins:
            headers |= {name.lower(): value for name, value in extra_headers(execution.project).items()}
        try:
            response = await route.fetch(headers=headers, post_data=content or None, max_redirects=0)
        except PlaywrightError:
            await route.abort()
            raise
        return _as_answer(response.status, response.headers, await response.body(), headers.get("cookie"))

    async def answer(self, route: Route, answer: Answer, *, shows_redirect: bool = False) -> None:
        """Playwright hides the request that a redirect leads to, and WebKit takes no redirect. A script stands in."""
        headers = answer.headers
        if not (answer.is_redirect and (shows_redirect or self._execution.config.browser == "webkit")):
            await route.fulfill(status=answer.status, headers=headers, body=answer.body)
            return
        location = urljoin(route.request.url, headers["location"])
        if route.request.is_navigation_request():
            script = f"<script>location.replace({json.dumps(location).replace('<', '%3C')})</script>"
            cookies = {name: value for name, value in headers.items() if name == "set-cookie"}
            await route.fulfill(headers=cookies, content_type="text/html", body=script)
        else:
            await route.fulfill(response=await self._execution.session.context.request.get(location))

    async def _keep(self, response: Response) -> None:
        with contextlib.suppress(PlaywrightError):  # the browser drops a body when the page moves on
            has_body = response.status != 204 and not 300 <= response.status < 400
            body = await response.body() if has_body else b""
            headers, cookies = await response.all_headers(), await response.request.header_value("cookie")
            self.answers[response.request] = _as_answer(response.status, headers, body, cookies)


def _as_answer(status: int, headers: dict[str, str], body: bytes, sent_cookies: str | None) -> Answer:
    """A cookie that the app only renews is this replay's session, which must not replace a later one's."""
    held = (sent_cookies or "").split("; ")
    new = [line for line in headers.get("set-cookie", "").splitlines() if line.partition(";")[0] not in held]
    kept = {name: value for name, value in headers.items() if name not in (*_OF_THE_TRANSFER, "set-cookie")}
    return Answer(status, kept | ({"set-cookie": "\n".join(new)} if new else {}), body)
