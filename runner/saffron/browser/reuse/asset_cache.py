"""Which responses may stay in a reused page's memory cache: static files that any visitor would get."""

import asyncio
from collections.abc import Iterable

from playwright.async_api import Response

_NEVER_IN_MEMORY = ("document", "xhr", "fetch", "ping", "eventsource")
_STATIC = ("script", "stylesheet", "font", "image")
_SAME_FOR_ALL = {"", "accept", "accept-encoding", "origin"}
"""The request headers that an answer may vary by."""


class AssetCache:
    def __init__(self) -> None:
        self._known_public: set[tuple[str, ...]] = set()

    async def may_keep(self, responses: Iterable[Response]) -> bool:
        """Chromium cannot drop a single entry, so one private response empties the cache."""
        unknown = {_key(each): each for each in responses if _is_stored(each) and _key(each) not in self._known_public}
        if not all(map(_says_public, unknown.values())):
            return False
        # Only the raw headers show Set-Cookie, and each set of them takes a round trip.
        if any(await asyncio.gather(*(each.header_value("set-cookie") for each in unknown.values()))):
            return False
        self._known_public.update(unknown)
        return True


def _is_stored(response: Response) -> bool:
    return response.request.resource_type not in _NEVER_IN_MEMORY and "no-store" not in _list(response, "cache-control")


def _says_public(response: Response) -> bool:
    """A file behind a sign-in often says nothing at all, so silence does not count."""
    directives = _list(response, "cache-control")
    return (
        response.request.resource_type in _STATIC
        and response.status == 200
        and bool(directives & {"public", "immutable"})
        and "private" not in directives
        and _list(response, "vary") <= _SAME_FOR_ALL
    )


def _list(response: Response, header: str) -> set[str]:
    items = response.headers.get(header, "").lower().replace("\n", ",").split(",")
    return {item.partition("=")[0].strip() for item in items}


def _key(response: Response) -> tuple[str, ...]:
    return response.url, *(f"{name}: {value}" for name, value in response.headers.items())
