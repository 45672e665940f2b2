"""Stops the writes that an action was not recorded to send: forms, fetches and beacons, in any tab."""

import contextlib
from collections.abc import Callable, Collection
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Route

from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps
from saffron.browser.session import Session

_MUTE_WEB_SOCKETS = "WebSocket.prototype.send = () => {}; undefined"


class WriteShield:
    def __init__(
        self,
        allows: Callable[[Session, Exchange], bool],
        origins: Collection[str],
        *,
        first_step: int = 0,
        app_only: bool = False,
    ) -> None:
        """`allows` says whether the session's latest action may send a write.

        No recording tells what went to third parties or through a WebSocket, so all that is held, unless `app_only`.
        """
        self.first_step = first_step
        self.stopped: list[str] = []
        """The writes to the app that were stopped."""
        self.on_stop: Callable[[], None] = lambda: None
        self._allows, self._origins, self._app_only = allows, origins, app_only
        self._covered: dict[Session, set[str]] = {}
        """Each with the addresses that it had sent beacons to before."""

    async def cover(self, session: Session) -> None:
        if session in self._covered:
            return
        self._covered[session] = {_address(each) for each in session.network.exchanges if not each.is_data}
        await session.context.route("**/*", partial(self._handle, session))
        if not self._app_only:
            await session.context.add_init_script(_MUTE_WEB_SOCKETS)
            for frame in (frame for tab in session.context.pages for frame in tab.frames if frame.url):
                with contextlib.suppress(PlaywrightError):  # its next document gets the script
                    await frame.evaluate(_MUTE_WEB_SOCKETS)

    def lift(self) -> None:
        self._covered.clear()

    async def _handle(self, session: Session, route: Route) -> None:
        exchange = Exchange(route.request, step=0, page=None)
        with contextlib.suppress(PlaywrightError):  # the page has called it off, or is closing
            if self._lets_through(session, exchange):
                await route.fallback()
                return
            is_analytics = not exchange.is_data and _address(exchange) in self._covered[session]
            if is_the_apps(exchange, self._origins) and not is_analytics:
                self.stopped.append(f"{route.request.method} {urls.relative(_address(exchange), session.base_url)}")
                self.on_stop()
            await route.abort("aborted")

    def _lets_through(self, session: Session, exchange: Exchange) -> bool:
        return (
            session not in self._covered
            or not exchange.is_write
            or session.network.is_background(exchange)
            or self._allows(session, exchange)
            or (self._app_only and not is_the_apps(exchange, self._origins))
        )


def _address(exchange: Exchange) -> str:
    return exchange.request.url.partition("?")[0]
