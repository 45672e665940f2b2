"""With `reusePages`, the page of a scenario that passed is wiped and serves a later one.

That spares the browser a new process, and compiling the app's scripts again. A page that cannot be wiped with
certainty is closed.
"""

import asyncio
import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext, CDPSession

from saffron.page.engine import script
from saffron.replay.context_options import Options
from saffron.replay.network import Exchange
from saffron.replay.session import Session
from saffron.replay.urls import origin

_MOST = 16
_WIPE_SECONDS = 5
_BLANK = "about:blank"
_ASKS_AGAIN = re.compile(r"no-store|no-cache|(?<![\w-])max-age=0(?!\d)", re.IGNORECASE)
_KEPT_FOR_GOOD = (300, 301, 308, 410)


@dataclass(eq=False)
class _Used:
    context: BrowserContext
    options: Options
    """Without the sign-in, which each scenario brings."""
    origin: str
    has_cached_data: bool
    leaving: "asyncio.Task[CDPSession]"


class Shelf:
    def __init__(self) -> None:
        self._used: list[_Used] = []

    async def put(self, session: Session, options: Options) -> None:
        """Returns when the app's page has gone, so that it cannot write after a hook."""
        context, page = session.context, session.page
        documents = [each for each in session.network.exchanges if each.request.resource_type == "document"]
        origins = {origin(page.url), *(origin(each.request.url) for each in documents)}
        # Another origin has storage of its own, and only its own pages can reach all of that.
        if len(session.tabs) > 1 or len(origins) > 1 or not documents or len(self._used) >= _MOST:
            await context.close()
            return
        has_cached_data = any(map(_may_be_cached, session.network.exchanges))
        leaving = asyncio.create_task(asyncio.wait_for(_leave(session), _WIPE_SECONDS))
        self._used.append(used := _Used(context, _without_state(options), origins.pop(), has_cached_data, leaving))
        try:
            await leaving
        except Exception:  # a driver that has died raises the base class
            if used in self._used:
                self._used.remove(used)
                await context.close()

    async def take(self, options: Options) -> BrowserContext | None:
        """One that is as a new context with these options would be, if there is any."""
        if not self._used or (state := _state_in(options)) is None:
            return None
        stored = {each["origin"]: each["localStorage"] for each in state["origins"] if each["localStorage"]}
        wanted = _without_state(options)
        fitting = [each for each in self._used if each.options == wanted and stored.keys() <= {each.origin}]
        if not fitting:
            return None
        self._used.remove(used := fitting[-1])  # the fewer pages are in use, the more of their code stays compiled
        try:
            await asyncio.wait_for(_wipe(used, state["cookies"], stored.get(used.origin, [])), _WIPE_SECONDS)
        except Exception:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(used.context.close(), _WIPE_SECONDS)
            return None
        return used.context


async def _leave(session: Session) -> CDPSession:
    """A blank page that the app's page opens by itself keeps that page's origin, and so can reach its storage."""
    page = session.page
    await session.listeners.aclose()
    await page.evaluate("blank => location.replace(blank)", _BLANK)
    await page.wait_for_url(_BLANK)
    return await session.context.new_cdp_session(page)


async def _wipe(used: _Used, cookies: list[Any], items: list[Any]) -> None:
    inspector, (page,) = await used.leaving, used.context.pages
    await asyncio.gather(
        inspector.send("Storage.clearDataForOrigin", {"origin": used.origin, "storageTypes": "all"}),
        inspector.send("Page.resetNavigationHistory"),
        *[inspector.send("Network.clearBrowserCache")] if used.has_cached_data else [],
        used.context.clear_cookies(),
        page.mouse.move(-1, -1),
    )
    await asyncio.gather(inspector.detach(), page.evaluate(script("wipe"), items), used.context.add_cookies(cookies))


def _may_be_cached(exchange: Exchange) -> bool:
    """Whether the browser could show this page or data again without asking the app."""
    if exchange.response is None or not exchange.is_data:
        return False
    headers = exchange.response.headers
    control = headers.get("cache-control", "")
    if _ASKS_AGAIN.search(control):
        return "stale-while-revalidate" in control
    return bool(control or headers.keys() & {"expires", "last-modified"} or exchange.status in _KEPT_FOR_GOOD)


def _without_state(options: Options) -> Options:
    return {name: value for name, value in options.items() if name != "storage_state"}


def _state_in(options: Options) -> dict[str, list[Any]] | None:
    """None for a sign-in that is more than cookies and local storage, or that a new context is to complain of."""
    try:
        given = options.get("storage_state", {})
        state = json.loads(given.read_bytes()) if isinstance(given, Path) else given
        origins = [{"localStorage": [], **each} for each in state.get("origins", [])]
        has_more = any(state[key] for key in state.keys() - {"cookies", "origins"}) or any(
            each[key] for each in origins for key in each.keys() - {"origin", "localStorage"}
        )
        is_named = all(isinstance(each["origin"], str) for each in origins)
    except (OSError, ValueError, TypeError, AttributeError, KeyError):
        return None
    return {"cookies": state.get("cookies", []), "origins": origins} if is_named and not has_more else None
