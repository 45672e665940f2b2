"""Sends `extraHTTPHeaders` to the app's origins only. Playwright's own option sends them to every host."""

import contextlib
from collections.abc import Collection, Mapping
from typing import Any

from playwright.async_api import BrowserContext, CDPSession, Route
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls


class ChromiumHeaders:
    """Intercepts in the whole browser, which sees every hop of a redirect and leaves the cache on."""

    def __init__(self, session: CDPSession) -> None:
        self._session = session
        self._headers: dict[str, Mapping[str, str]] = {}
        session.on("Fetch.requestPaused", self._continue)

    async def send(self, origins: Collection[str], headers: Mapping[str, str]) -> None:
        self._headers |= dict.fromkeys(origins, headers)
        # With `https://user:password@host`, the address that is matched holds the user.
        addresses = [each for origin in self._headers for each in (origin, origin.replace("://", "://*@"))]
        await self._session.send("Fetch.enable", {"patterns": [{"urlPattern": f"{each}/*"} for each in addresses]})

    async def _continue(self, paused: dict[str, Any]) -> None:
        request = paused["request"]
        headers = merge_headers(request["headers"], self._headers.get(urls.origin(request["url"]), {}))
        entries = [{"name": name, "value": value} for name, value in headers.items()]
        with contextlib.suppress(PlaywrightError):  # the page has called it off
            await self._session.send("Fetch.continueRequest", {"requestId": paused["requestId"], "headers": entries})


async def route_headers(context: BrowserContext, origins: Collection[str], headers: Mapping[str, str]) -> None:
    """For one context of any browser. Playwright does not show a route its redirects, and repeats the headers there."""

    async def add(route: Route) -> None:
        with contextlib.suppress(PlaywrightError):
            await route.fallback(headers=merge_headers(route.request.headers, headers))

    await context.route(lambda url: urls.origin(url) in origins, add)


def merge_headers(headers: Mapping[str, str], replacing: Mapping[str, str]) -> dict[str, str]:
    replaced = {name.lower() for name in replacing}
    return {name: value for name, value in headers.items() if name.lower() not in replaced} | dict(replacing)
