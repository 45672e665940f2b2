"""Sends `extraHTTPHeaders` with the WebSocket handshakes that go to the app.

A browser adds headers to all of a context's handshakes or to none. So each socket to the app is opened from a context
of its own, which has the headers and opens nothing else, and its messages are relayed.
"""

import contextlib
from collections.abc import Callable, Collection

from playwright.async_api import BrowserContext, WebSocketRoute
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.browser.context_options import Options

_CONNECT = """([url, protocols]) => new Promise((done) => {
  Object.assign(new WebSocket(url, protocols), { onopen: () => done(), onclose: () => done() });
})"""
_ABOUT_PAGE = "[isSecureContext, navigator.onLine, navigator.userAgent]"
_CONNECTION_LOST = 1006

OnSent = Callable[[str, str | bytes], None]
_on_sent: dict[BrowserContext, OnSent] = {}


async def relay_web_sockets(
    context: BrowserContext, origins: Collection[str], options: Options, on_sent: OnSent
) -> None:
    """`options` are those of the relaying contexts: the headers, credentials and certificates.

    `on_sent` gets each message with its socket's address, as a page has no `websocket` event for a relayed socket.
    """
    is_reused = context in _on_sent
    _on_sent[context] = on_sent
    if is_reused:
        return
    relays: list[BrowserContext] = []

    async def connect(page_side: WebSocketRoute) -> None:
        assert context.browser is not None
        try:
            opener = context.pages[-1]
            is_secure, is_online, agent = await opener.evaluate(_ABOUT_PAGE)
            if not is_secure:  # Chromium would not let the relay's made-up page reach a private address
                page_side.connect_to_server()
                return
            relay = await context.browser.new_context(**options, offline=not is_online, user_agent=agent)
            relays.append(relay)
            if context.browser.browser_type.name == "chromium":
                await relay.grant_permissions(["local-network-access"])
            await relay.add_cookies(await context.cookies())  # type: ignore[arg-type]
            origin = urls.origin(opener.url) if urls.origin(opener.url) in origins else _http_origin(page_side.url)
            await _connect(page_side, relay, origin, _on_sent.get(context, on_sent))
        except (PlaywrightError, IndexError):  # the page has gone, or the server has hung up
            with contextlib.suppress(PlaywrightError):
                await page_side.close(code=_CONNECTION_LOST)

    async def close_relays(_: BrowserContext) -> None:
        del _on_sent[context]
        for relay in relays:
            with contextlib.suppress(PlaywrightError):
                await relay.close()

    context.on("close", close_relays)
    await context.route_web_socket(lambda url: _http_origin(url) in origins, connect)


async def _connect(page_side: WebSocketRoute, relay: BrowserContext, origin: str, on_sent: OnSent) -> None:
    """Returns once the server has answered, as that is when Playwright tells the page that its socket is open."""

    def join(route: WebSocketRoute) -> None:
        server_side = route.connect_to_server()

        def forward(message: str | bytes) -> None:
            on_sent(page_side.url, message)
            server_side.send(message)

        page_side.on_message(forward)
        server_side.on_message(page_side.send)
        page_side.on_close(lambda code, reason: close(server_side, code, reason))
        server_side.on_close(lambda code, reason: close(page_side, code, reason, last=True))

    async def close(side: WebSocketRoute, code: int | None, reason: str | None, *, last: bool = False) -> None:
        with contextlib.suppress(PlaywrightError):
            await side.close(code=code, reason=reason)
            if last:
                await relay.close()

    await relay.route("**/*", lambda route: route.fulfill(body="", content_type="text/html"))
    await relay.route_web_socket(lambda _: True, join)
    page = await relay.new_page()
    await page.goto(origin)
    await page.evaluate(_CONNECT, [page_side.url, page_side.protocols])


def _http_origin(url: str) -> str:
    return urls.origin(url.replace("ws", "http", 1))
