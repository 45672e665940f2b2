"""Requests of the page that a step has taken over: to answer, delay or fail them. Operands are resolved."""

import asyncio
import contextlib
import json
import mimetypes
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from playwright.async_api import BrowserContext, Request, Route
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.failure import Broken, Failure
from saffron_schema.browser_state import Mock, Unmock
from saffron_schema.config import Config

_HINT = "Put it before the step that makes the page send the request. To check a real response, write `Then`."


@dataclass(eq=False)
class _Rule:
    context: BrowserContext
    step: int
    mock: Mock
    body: bytes
    content_type: str | None
    used: bool = False
    withdrawn: bool = False


class Mocks:
    """Each is for the person whose step made it. Of several that fit a request, the latest counts."""

    def __init__(self, config: Config, root: Path) -> None:
        self.answered: set[Request] = set()
        """Those that never reached the app."""
        self.held: set[Request] = set()
        """Those that are being delayed."""
        self._config, self._root = config, root
        self._rules: list[_Rule] = []
        self._answered_to_workers: set[tuple[str, str]] = set()
        self._closed = asyncio.Event()

    async def add(self, context: BrowserContext, mock: Mock, step: int) -> None:
        body, content_type = self._content(mock)
        is_first = all(rule.context is not context for rule in self._rules)
        self._rules.append(_Rule(context, step, mock, body, content_type))
        if is_first:
            context.on("response", lambda response: self._note_end(response.request))
            context.on("requestfailed", self._note_end)
            await context.route("**/*", lambda route: self._handle(context, route))

    def withdraw(self, context: BrowserContext, action: Unmock) -> None:
        own = [rule for rule in self._rules if rule.context is context and not rule.withdrawn]
        named = [rule for rule in own if rule.mock.url == action.url and action.method in (None, rule.mock.method)]
        if not named:
            raise Broken(f'no earlier step mocks "{action.url}"')
        for rule in named:
            rule.withdrawn = True

    def unused(self, context: BrowserContext, sent: list[Request]) -> tuple[int, Failure] | None:
        """A mock that nothing used has tested nothing."""
        for rule in self._rules:
            if rule.context is context and not rule.used:
                wanted = " ".join(filter(None, (rule.mock.method, rule.mock.url)))
                asked = (f"{one.method} {urls.relative(one.url, self._config.base_url)}" for one in sent)
                seen = ", ".join(list(dict.fromkeys(asked))[-6:]) or "no request"
                message = f"nothing used this mock: the page sent no request to {wanted} while it applied"
                return rule.step, Broken(message, _HINT, expected=f"a request to {wanted}", seen=seen)
        return None

    def takes(self, context: BrowserContext, request: Request) -> bool:
        return self._rule_for(context, request) is not None

    def close(self) -> None:
        self._closed.set()

    def _note_end(self, request: Request) -> None:
        """A service worker passes a page's request on as one of its own. Both get the mock's answer."""
        if request.service_worker is None and (request.method, request.url) in self._answered_to_workers:
            self._answered_to_workers.remove((request.method, request.url))
            self.answered.add(request)

    def _rule_for(self, context: BrowserContext, request: Request) -> _Rule | None:
        own = (rule for rule in reversed(self._rules) if rule.context is context and not rule.withdrawn)
        return next((rule for rule in own if self._fits(rule.mock, request)), None)

    async def _handle(self, context: BrowserContext, route: Route) -> None:
        request = route.request
        rule = self._rule_for(context, request)
        with contextlib.suppress(PlaywrightError):  # the page has called it off, or is closing
            if rule is None:
                await route.fallback()
                return
            rule.used, mock = True, rule.mock
            answers = mock.status is not None or mock.body is not None or mock.file is not None
            if answers or mock.fail:
                self.answered.add(request)
                if request.service_worker:
                    self._answered_to_workers.add((request.method, request.url))
            if mock.ms is not None:
                await self._hold(request, int(mock.ms) / 1000)
            if mock.fail:
                await route.abort()
            elif answers:
                await route.fulfill(status=int(mock.status or 200), body=rule.body, content_type=rule.content_type)
            else:
                await route.fallback()

    async def _hold(self, request: Request, seconds: float) -> None:
        self.held.add(request)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._closed.wait(), seconds)
        self.held.discard(request)

    def _fits(self, mock: Mock, request: Request) -> bool:
        """The whole path, where `*` stands for any text. Of the query, only the parameters that the mock names."""
        if mock.method and mock.method.upper() != request.method:
            return False
        wanted, _, query = mock.url.partition("?")
        pattern = ".*".join(map(re.escape, unquote(wanted).rstrip("/").split("*")))
        address, parts = request.url.partition("?")[0], urlsplit(request.url)
        paths = {address, parts.path, urls.relative(address, self._config.base_url)}
        paths |= {urls.relative(address, self._config.api.base_url)}
        is_path = any(re.fullmatch(f"/?{pattern}", unquote(path).rstrip("/")) for path in paths)
        return is_path and {*parse_qsl(query, True)} <= {*parse_qsl(parts.query, True)}

    def _content(self, mock: Mock) -> tuple[bytes, str | None]:
        if mock.status is not None and not str(mock.status).isdecimal():
            raise Broken(f"a mock needs one status, such as 500, and not {mock.status}")
        if mock.file is not None:
            path = (self._root / mock.file).resolve()
            if not path.is_relative_to(self._root.resolve()) or not path.is_file():
                raise Broken(f"the project has no file {mock.file}", "Its path counts from the project root.")
            kind = mimetypes.guess_type(path.name)[0]
            return path.read_bytes(), f"{kind}; charset=utf-8" if kind and kind.startswith("text/") else kind
        if not mock.body:
            return b"", None
        try:
            json.loads(mock.body)
        except (ValueError, RecursionError):
            return (
                mock.body.encode(),
                f"text/{'html' if mock.body.lstrip().startswith('<') else 'plain'}; charset=utf-8",
            )
        return mock.body.encode(), "application/json"
