"""Finds the credentials that the app issues: in cookies, storage, headers, URLs and responses."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

from playwright.async_api import APIRequestContext, BrowserContext, Page, Request, Response

from saffron.browser.session import Session
from saffron.values.credentials import Suspicion, credentials_in
from saffron.values.secrets import Masker

_QUICK_SECONDS = 1
_THOROUGH_SECONDS = 5


class IssuedSecrets:
    """Adds them to one execution's registry."""

    def __init__(self, masker: Masker, is_public: Callable[[str], bool]) -> None:
        self.suspicion = Suspicion.STORAGE
        """Of what the browser holds."""
        self._masker = masker
        self._is_public = is_public

    def note(self, value: object, name: str = "", suspicion: Suspicion = Suspicion.TRAFFIC) -> None:
        self._masker.add(found for found in set(credentials_in(value, name, suspicion)) if not self._is_public(found))

    def note_request(self, request: Request) -> None:
        self.note([request.url, request.headers])

    def note_state(self, state: Mapping[str, Any], suspicion: Suspicion) -> None:
        """`state` is a Playwright storage state."""
        self._note_cookies(state.get("cookies", ()), suspicion)
        for origin in state.get("origins", ()):
            for item in origin.get("localStorage", ()):
                self.note(item["value"], item["name"], suspicion)
            for database in origin.get("indexedDB", ()):
                for store in database["stores"]:
                    self.note(store["records"], store["name"], suspicion)

    async def collect(
        self, sessions: Iterable[Session], clients: Iterable[APIRequestContext], *, thorough: bool
    ) -> None:
        """Asks the browser, which is slow, so it is done only before something is shown or stored.

        `thorough` adds IndexedDB, the origins that no tab shows now, and the cookies that have been replaced.
        """
        reads: list[Coroutine[Any, Any, None]] = [self._read_client(client) for client in clients]
        for session in sessions:
            reads += [self._read_cookies(session.context), *map(self._read_storage, session.context.pages)]
            if thorough:
                responses = [each.response for each in session.network.exchanges if each.is_data and each.response]
                reads += [self._read_state(session.context), *map(self._read_headers, responses)]
        with contextlib.suppress(TimeoutError):  # a page may be frozen, or gone
            async with asyncio.timeout(_THOROUGH_SECONDS if thorough else _QUICK_SECONDS):
                await asyncio.gather(*reads, return_exceptions=True)

    def _note_cookies(self, cookies: Iterable[Mapping[str, Any]], suspicion: Suspicion) -> None:
        for cookie in cookies:
            self.note(cookie["value"], cookie["name"], Suspicion.SIGN_IN if cookie.get("httpOnly") else suspicion)

    async def _read_client(self, client: APIRequestContext) -> None:
        self.note_state(await client.storage_state(), self.suspicion)

    async def _read_cookies(self, context: BrowserContext) -> None:
        self._note_cookies(await context.cookies(), self.suspicion)

    async def _read_storage(self, page: Page) -> None:
        for items in await asyncio.gather(page.local_storage.items(), page.session_storage.items()):
            for item in items:
                self.note(item["value"], item["name"], self.suspicion)

    async def _read_state(self, context: BrowserContext) -> None:
        self.note_state(await context.storage_state(indexed_db=True), self.suspicion)

    async def _read_headers(self, response: Response) -> None:
        for header in await response.headers_array():
            if header["name"].lower() == "set-cookie":
                name, _, value = header["value"].partition(";")[0].partition("=")
                cookie = {"name": name, "value": value, "httpOnly": "httponly" in header["value"].lower()}
                self._note_cookies([cookie], self.suspicion)
            else:
                self.note(header["value"], header["name"])
