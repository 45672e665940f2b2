"""Stops the writes that a healed action was not recorded to send: forms, fetches and beacons, in any tab."""

import contextlib
from collections.abc import Callable, Collection
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Route

from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps
from saffron.browser.session import Session
from saffron.failure import Broken

_MUTE_WEB_SOCKETS = "WebSocket.prototype.send = () => {}; undefined"


class WriteShield:
    """One serves the execution that heals, and then those of its proof."""

    def __init__(self, allows: Callable[[Session, Exchange], bool], origins: Collection[str]) -> None:
        """`allows` says whether the session's latest action may send a write."""
        self.tried: dict[int, str] = {}
        """The steps whose writes to the app are judged, each with the element that it tries."""
        self.total_from: int | None = None
        """From this step on all is judged. No recording tells of third parties or WebSockets, so those are held."""
        self.stopped: str | None = None
        """In words, the first write to the app that was stopped."""
        self._allows, self._origins = allows, origins
        self._covered: dict[Session, set[str]] = {}
        """Each with the addresses that it had sent beacons to before."""
        self._total: set[Session] = set()

    async def cover(self, session: Session, step: int) -> None:
        is_total = self.total_from is not None and step >= self.total_from
        if session not in self._covered and (is_total or step in self.tried):
            self._covered[session] = {_address(each) for each in session.network.exchanges if not each.is_data}
            await session.context.route("**/*", partial(self._handle, session))
        if is_total and session not in self._total:
            self._total.add(session)
            await session.context.add_init_script(_MUTE_WEB_SOCKETS)
            for frame in (frame for tab in session.context.pages for frame in tab.frames if frame.url):
                with contextlib.suppress(PlaywrightError):  # its next document gets the script
                    await frame.evaluate(_MUTE_WEB_SOCKETS)

    def refusal(self, step: int) -> Broken:
        tried = self.tried[max((at for at in self.tried if at <= step), default=min(self.tried))]
        return Broken(f"{tried} was tried in place of the recorded one, but {self.stopped}")

    async def _handle(self, session: Session, route: Route) -> None:
        exchange = Exchange(route.request)
        step = session.side_effects[-1].step if session.side_effects else -1
        is_to_app = is_the_apps(exchange, self._origins)
        is_judged = exchange.is_write and (session in self._total or (is_to_app and step in self.tried))
        with contextlib.suppress(PlaywrightError):  # the page has called it off, or is closing
            if not is_judged or session.network.is_background(exchange) or self._allows(session, exchange):
                await route.fallback()
                return
            is_analytics = not exchange.is_data and _address(exchange) in self._covered[session]
            if is_to_app and not is_analytics:
                write = f"{route.request.method} {urls.relative(_address(exchange), session.base_url)}"
                why = f"it led to {write}, which the recording did not send. That request was stopped in the browser"
                self.stopped = self.stopped or why
                session.note_surprise(self.refusal(step))
            await route.abort("aborted")


def _address(exchange: Exchange) -> str:
    return exchange.request.url.partition("?")[0]
