"""Records video of a scenario's pages. As with tracing, a failure here only means that there is no video."""

import asyncio
import contextlib
import io
import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from playwright.async_api import BrowserContext, Page, ScreencastFrame
from playwright.async_api import Error as PlaywrightError

from saffron.locators.selector_engine import script
from saffron.project.files import write_atomic
from saffron.values.secrets import Masker

_SIZE = 800
_FRAME_SECONDS = 0.1
_MOST_FRAMES = 600
_LAST_FRAME_MS = 2000
_READ_SECONDS = 2

_Frame = tuple[float, bytes]


class VideoRecorder:
    """An animated WebP, as Playwright's own videos need an ffmpeg that a system's browser comes without."""

    def __init__(self) -> None:
        self._frames: list[_Frame] = []
        self._texts: set[str] = set()
        """What the pages said while they were recorded. A secret may be known as one only later."""
        self._readers: dict[Page, asyncio.Task[None]] = {}
        self._unread: set[Page] = set()

    async def start(self, context: BrowserContext) -> None:
        context.on("page", self._record)
        for page in context.pages:
            await self._record(page)

    async def _record(self, page: Page) -> None:
        with contextlib.suppress(PlaywrightError):
            await page.screencast.start(on_frame=partial(self._take, page), size={"width": _SIZE, "height": _SIZE})

    def _take(self, page: Page, frame: ScreencastFrame) -> None:
        now = time.monotonic()
        if self._frames and now - self._frames[-1][0] < _FRAME_SECONDS:
            now = self._frames.pop()[0]  # the later picture, so that the last one is how the page stayed
        self._frames.append((now, frame["data"]))
        del self._frames[:-_MOST_FRAMES]
        self._unread.add(page)
        if page not in self._readers or self._readers[page].done():
            self._readers[page] = asyncio.create_task(self._read(page))

    async def _read(self, page: Page) -> None:
        while page in self._unread:
            self._unread.remove(page)
            reads = (frame.evaluate(script("shown_text")) for frame in page.frames if frame.url)
            texts = await asyncio.gather(*reads, return_exceptions=True)
            self._texts.update(text for text in texts if isinstance(text, str))

    async def shows_secret(self, masker: Masker) -> bool:
        """A page that is too busy to be read may be showing one."""
        if self._readers:
            _, unread = await asyncio.wait(self._readers.values(), timeout=_READ_SECONDS)
            if unread and masker.labels:
                return True
        return any(masker.mask(text) != text for text in self._texts)

    async def save(self, path: Path) -> bool:
        """Raises `OSError`."""
        if self._frames:
            write_atomic(path, await asyncio.to_thread(_animation, list(self._frames)))
        return bool(self._frames)


def _animation(frames: Sequence[_Frame]) -> bytes:
    from PIL import Image, ImageOps  # a run without videos loads none of it

    size = Image.open(io.BytesIO(frames[-1][1])).size
    pictures = [Image.open(io.BytesIO(data)) for _, data in frames]
    first, *rest = (each if each.size == size else ImageOps.pad(each, size) for each in pictures)
    durations = [*(round((later[0] - one[0]) * 1000) for one, later in pairwise(frames)), _LAST_FRAME_MS]
    first.save(video := io.BytesIO(), "WEBP", save_all=True, append_images=rest, duration=durations, method=0)
    return video.getvalue()
