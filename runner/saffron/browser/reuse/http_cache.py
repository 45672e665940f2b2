"""What a reused page's cache may pass on: static files that any visitor would get, and nothing else."""

import asyncio
import re
from collections.abc import Sequence

from playwright.async_api import Response

from saffron.browser import urls

_DATA = ("document", "xhr", "fetch")
_STATIC = ("script", "stylesheet", "font", "image")
_STATIC_CONTENT = re.compile("image|font|css|script")
_SAME_FOR_ALL = {"", "accept", "accept-encoding", "origin"}
"""The request headers that an answer may vary by."""
_CACHED_UNASKED = (300, 301, 308, 410)
_DAY_SECONDS = 86_400


class HttpCache:
    """Chromium cannot drop one entry. Documents and data are fetched past it, and any other doubt empties it."""

    def __init__(self, origin: str) -> None:
        self.has_preflight = False
        """The browser remembers the answer to a CORS preflight until the cache is emptied."""
        self._origin = origin
        self._stale: dict[str, bool] = {}
        """The documents and data of earlier scenarios, each with whether an ordinary request could get it."""
        self._known_public: set[tuple[str, ...]] = set()

    @property
    def reusable_urls(self) -> list[str]:
        """Those that even a script tag or an image could get from the cache."""
        return [url for url, is_reusable in self._stale.items() if is_reusable]

    def must_bypass(self, url: str, *, is_document: bool) -> bool:
        """For a request that is about to be sent, whose answer then replaces the entry."""
        if url not in self._stale or (is_document and not self._stale[url]):
            return False  # only a script can ask for an entry that has expired
        del self._stale[url]
        return True

    async def may_keep(self, responses: Sequence[Response]) -> bool:
        """After a scenario that got these responses."""
        if self.has_preflight:
            return False
        files = {}
        for each in filter(_is_stored, responses):
            if self._can_be_bypassed(each):
                self._stale[each.url] = _is_reusable(each)
            else:
                files[each.url, *each.headers.values()] = each
        unknown = [each for key, each in files.items() if key not in self._known_public]
        if not all(map(_is_public, unknown)):
            return False
        # Only the raw headers show Set-Cookie, and each set of them takes a round trip.
        if any(await asyncio.gather(*(each.header_value("set-cookie") for each in unknown))):
            return False
        self._known_public.update(files)
        return True

    def note_emptied(self) -> None:
        self._stale.clear()
        self.has_preflight = False

    def _can_be_bypassed(self, response: Response) -> bool:
        """To another origin, an added header would need a preflight. Files are loaded without being intercepted."""
        is_file = _STATIC_CONTENT.search(response.headers.get("content-type", ""))
        is_data = response.request.resource_type in _DATA and not is_file
        return urls.origin(response.url) == self._origin and (is_data or not _is_reusable(response))


def _is_stored(response: Response) -> bool:
    return response.request.method == "GET" and "no-store" not in _items(response, "cache-control")


def _is_reusable(response: Response) -> bool:
    """Whether the browser could answer an ordinary request with it, at once or after a 304."""
    directives = _items(response, "cache-control")
    return bool(
        response.headers.keys() & {"etag", "last-modified", "expires"}
        or directives.get("max-age", "0") != "0"
        or "stale-while-revalidate" in directives
        or response.status in _CACHED_UNASKED
    )


def _is_public(response: Response) -> bool:
    """A file behind a sign-in often says nothing about that, so it takes a sign that the file is for all."""
    directives, kind = _items(response, "cache-control"), response.request.resource_type
    age = directives.get("max-age", "")
    is_checked_each_time = "no-cache" in directives or (age == "0" and "stale-while-revalidate" not in directives)
    is_build_output = kind != "image" and age.isdecimal() and int(age) >= _DAY_SECONDS
    return (
        kind in _STATIC
        and response.status in (200, 304)
        and (bool(directives.keys() & {"public", "immutable"}) or is_checked_each_time or is_build_output)
        and "private" not in directives
        and _items(response, "vary").keys() <= _SAME_FOR_ALL
    )


def _items(response: Response, header: str) -> dict[str, str]:
    items = (item.strip().partition("=") for item in re.split("[,\n]", response.headers.get(header, "").lower()))
    return {name: value for name, _, value in items}
