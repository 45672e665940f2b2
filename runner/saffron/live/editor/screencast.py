"""Streams the live page as a screencast, and forwards the editor's mouse and keyboard input to it."""

import asyncio
import base64
import contextlib
from collections.abc import Callable
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, ScreencastFrame

from saffron.browser import urls

_FRAME_SECONDS = 0.08
_QUALITY = 80
_HIDDEN_LIST = "select:not([multiple], [size], :disabled)"


class Screencast:
    def __init__(self, show: Callable[[dict[str, Any]], None]) -> None:
        self._show = show
        self._page: Page | None = None
        self._latest: ScreencastFrame | None = None
        self._due: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()

    async def follow(self, page: Page | None) -> None:
        async with self._turn:
            if page is self._page:
                return
            before, self._page = self._page, page
            with contextlib.suppress(PlaywrightError):  # either may have closed
                if before and not before.is_closed():
                    await before.screencast.stop()
                if page:
                    await page.screencast.start(on_frame=self._take, quality=_QUALITY, size=page.viewport_size)

    def _take(self, frame: ScreencastFrame) -> None:
        """An animation must not flood the editor, and the last frame must not be lost."""
        self._latest = frame
        self._due = self._due or asyncio.get_running_loop().call_later(_FRAME_SECONDS, self._send)

    def _send(self) -> None:
        frame, self._latest, self._due = self._latest, None, None
        if frame:
            jpeg = base64.b64encode(frame["data"]).decode()
            self._show({"jpeg": jpeg, "width": frame["viewportWidth"], "height": frame["viewportHeight"]})


async def forward_input(page: Page, given: dict[str, Any], base_url: str | None, *, picking: bool) -> list[str]:
    """Do to the page what was done to its picture. Returns the options of a list that no picture can show."""
    kind = given["kind"]
    if "x" in given:
        await page.mouse.move(given["x"], given["y"])
    if kind in ("down", "up"):
        if not picking and (options := await _hidden_options(page, focus=kind == "up")):
            return options if kind == "up" else []
        press = page.mouse.down if kind == "down" else page.mouse.up
        await press(button=given["button"], click_count=given["count"])
    elif kind == "wheel":
        await page.mouse.wheel(given["dx"], given["dy"])
    elif kind == "key":
        await page.keyboard.press(given["key"])
    elif kind == "text":
        await (page.keyboard.type if len(given["text"]) == 1 else page.keyboard.insert_text)(given["text"])
    elif kind == "option":
        for frame in page.frames:
            for field in await frame.locator(f"{_HIDDEN_LIST}:focus").all() if frame.url else ():
                await field.select_option(label=given["label"])
    elif kind == "open":
        await page.goto(urls.absolute(given["url"], base_url), wait_until="commit")
    elif kind in ("back", "reload"):
        await (page.go_back if kind == "back" else page.reload)(wait_until="commit")
    return []


async def _hidden_options(page: Page, *, focus: bool) -> list[str]:
    """The browser draws a native dropdown's list outside the page."""
    for frame in page.frames:
        for field in await frame.locator(f"{_HIDDEN_LIST}:hover").all() if frame.url else ():
            if focus:
                await field.focus()
            return [text.strip() for text in await field.locator("option:not(:disabled)").all_text_contents()]
    return []
