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
        await continue_request(self._session, paused, self._headers.get(urls.origin(paused["request"]["url"]), {}))


async def continue_request(devtools: CDPSession, paused: dict[str, Any], added: Mapping[str, str]) -> None:
    """Sends an intercepted request on, with the `added` headers."""
    options = {"requestId": paused["requestId"]}
    if added:
        headers = merge_headers(paused["request"]["headers"], added)
        options["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
    with contextlib.suppress(PlaywrightError):  # its sender has called it off
        await devtools.send("Fetch.continueRequest", options)


async def route_headers(context: BrowserContext, origins: Collection[str], headers: Mapping[str, str]) -> None:
    """For one context of any browser. Playwright does not show a route its redirects, and repeats the headers there."""

    async def add(route: Route) -> None:
        with contextlib.suppress(PlaywrightError):
            await route.fallback(headers=merge_headers(route.request.headers, headers))

    await context.route(lambda url: urls.origin(url) in origins, add)


def merge_headers(headers: Mapping[str, str], replacing: Mapping[str, str]) -> dict[str, str]:
    replaced = {name.lower() for name in replacing}
    return {name: value for name, value in headers.items() if name.lower() not in replaced} | dict(replacing)
