"""The visual check: a page, or one element, against its stored picture. Operands are resolved."""

import asyncio
import contextlib
import sys
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import FloatRect, Locator

from saffron.browser.artifacts.screenshot_masks import secrets_on
from saffron.deadline import Deadline
from saffron.describe.appearance import subject_of
from saffron.failure import Broken, Failure, is_gone
from saffron.language.slugs import slug
from saffron.locators.query import verb
from saffron.locators.resolver import showing
from saffron.locators.selector_engine import script
from saffron.project.image_comparison import COVER, Difference, compare, shows_nothing
from saffron.project.pictures import picture_path, read_picture, row_mark
from saffron.replay.assertions.regions import ignored, in_words, not_found, refuse_no_page, subject
from saffron.replay.assertions.screenshots import Shot
from saffron.replay.assertions.scrolling_panes import hidden_parts, stacked
from saffron.replay.baseline.error_pages import error_page
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import was_held_up
from saffron.replay.waiting.page_idle import patience
from saffron.replay.waiting.retry import until
from saffron_schema.appearance import ExpectPicture

_SYSTEMS = {"darwin": "macos", "win32": "windows"}
_IGNORE_IT = 'Leave out what changes by itself, as in `… should look as before, ignoring "Clock"`.'


def variant_of(execution: Execution) -> str:
    """What a picture is good for: `chromium-linux-1280x720`, `webkit-macos-iphone-15-393x659-dark`."""
    config, size = execution.config, execution.page.viewport_size
    parts = (
        config.browser,
        "remote" if config.connect else _SYSTEMS.get(sys.platform, sys.platform),
        *map(slug, config.devices[:1]),
        size and f"{size['width']}x{size['height']}",
        config.context.color_scheme == "dark" and "dark",
        config.context.locale and slug(config.context.locale),
        execution.row and row_mark(execution.row),
    )
    return "-".join(part for part in parts if isinstance(part, str))


async def check_picture(execution: Execution, check: ExpectPicture, deadline: Deadline) -> None:
    refuse_no_page(execution)
    screenshots, variant, store = execution.screenshots, variant_of(execution), execution.project.store
    screenshots.begin(execution.step)
    identity = (check.pictures or {}).get(variant)
    if identity is None and screenshots.skips_missing and not (screenshots.takes_firsts and not check.pictures):
        return
    owners = store.recording_path(execution.scenario.key), store.proposal_path(execution.scenario.key)
    # A renamed scenario's picture still lies beside its former recording.
    stored = (
        (screenshots.unfiled.get(identity) or read_picture(owners, identity, or_under=store.cache_dir))
        if identity
        else None
    )
    shots = _SteadyScreenshot(execution, check, stored, deadline)
    held = await until(execution, check, shots.holds, deadline)
    if not held and await was_held_up(execution, deadline):
        held = await until(execution, check, shots.holds, execution.deadline(deadline.timeout_ms))
    if held and identity and stored:
        screenshots.matched[execution.step] = variant, identity
        return
    png, it = await shots.steady_picture(), subject_of(check)
    if check.pictures and not execution.expects_error_page and (cause := error_page(execution, check)):
        raise Broken(f"the page is an error page: {cause}", expected="the recorded page", seen=cause)
    if difference := shots.difference:
        reason = f"{it} does not look as before: {difference}{await shots.place_of(difference)}"
        shot = Shot(variant, png, reason, before=stored, difference=await asyncio.to_thread(difference.png))
    elif await asyncio.to_thread(shows_nothing, png):
        raise Failure(f"a picture of {it} would show nothing: it is blank, or all of it is ignored")
    elif identity:
        file = execution.project.relative(picture_path(owners[0], identity))
        shot = Shot(variant, png, f"the picture of {it} is missing or was changed: {file}")
    else:
        others = f", only for {', '.join(check.pictures)}" if check.pictures else ""
        reason = f"there is no picture of {it} for {variant}{others}"
        shot = Shot(variant, png, reason, is_first=not check.pictures, is_missing=True)
    screenshots.add(execution.step, shot)


class _SteadyScreenshot:
    """Takes shots until two in a row agree with each other and, if there is one, with the stored picture."""

    def __init__(self, execution: Execution, check: ExpectPicture, stored: bytes | None, deadline: Deadline) -> None:
        self._execution, self._check, self._stored, self._deadline = execution, check, stored, deadline
        self._config = execution.config
        self._latest: bytes | None = None
        self._steady: bytes | None = None
        self._judged: bytes | None = None
        self._movement: Difference | None = None
        self.difference: Difference | None = None

    async def holds(self) -> bool:
        for _ in range(2):  # a page that changed once since the last try is not one that keeps changing
            earlier = self._latest or await self._shoot()
            self._latest = latest = earlier and await self._shoot()
            self._movement = await self._compare(earlier, latest) if earlier and latest else None
            if not self._movement:
                break
        self._steady = None if self._movement else latest
        if self._steady and self._stored and self._steady != self._judged:
            self._judged, self.difference = self._steady, await self._compare(self._stored, self._steady)
        return bool(self._steady and not self.difference)

    async def steady_picture(self) -> bytes:
        """Raises `Failure` when there was none."""
        if self._steady:
            return self._steady
        if self._movement:
            where = await self.place_of(self._movement)
            raise Failure(f"{subject_of(self._check)} keeps changing: {self._movement}{where}", _IGNORE_IT)
        if self._check.target:
            raise await not_found(self._execution, self._check.target)
        raise Failure("no picture could be taken: the page is loading or does not answer")

    async def place_of(self, difference: Difference) -> str:
        """The element that holds the whole change, if it is a small one."""
        if difference.sizes[0] != difference.sizes[1]:
            return ""
        execution, target, (left, top, right, bottom) = self._execution, self._check.target, difference.box
        with contextlib.suppress(PlaywrightError):
            parts = target and await subject(execution, target, self._deadline)
            start = await self._area(parts) if parts else None
            x, y = (start["x"], start["y"]) if start else (0, 0)
            holder = execution.page.locator(verb("holding", [left + x, top + y, right + x, bottom + y]))
            if await holder.count() and (words := await in_words(execution, holder)):
                return f", in {words}"
        return f", within {right - left}x{bottom - top} pixels at x={left}, y={top}"

    async def _compare(self, before: bytes, after: bytes) -> Difference | None:
        try:
            return await asyncio.to_thread(compare, before, after, self._config)
        except OSError as error:
            raise Broken(f"a picture cannot be read: {error}", "Take it again with `--rerecord`.") from None

    async def _shoot(self) -> bytes | None:
        """None while the element is not there, or the page is between two documents."""
        try:
            return await self._screenshot(patience(self._execution).timeout_ms)
        except PlaywrightError as error:
            if is_gone(error):
                raise
            return None

    async def _screenshot(self, timeout: float) -> bytes | None:
        execution, page, target = self._execution, self._execution.page, self._check.target
        parts = target and await subject(execution, target, self._deadline)
        if target and not parts:
            return None
        with contextlib.suppress(TimeoutError):  # an image that never comes is part of how the page looks
            await asyncio.wait_for(page.evaluate(script("images")), timeout / 1000)
        masker = await execution.collect_secrets()
        unique = [showing(frame, value) for frame in page.frames for value in execution.values.unique.values()]
        left_out = await ignored(execution, self._check)
        options: dict[str, Any] = {
            "animations": "disabled",
            "caret": "hide",
            "scale": "css",
            "mask": [*left_out, *secrets_on(page, masker), *unique],
            "mask_color": f"rgb{COVER}",
            "timeout": timeout,
        }

        async def take(clip: FloatRect | None) -> bytes:
            return await page.screenshot(full_page=True, clip=clip, **options)

        if parts and await parts.count() == 1:
            in_view = await parts.screenshot(**options)
        elif (clip := await self._area(parts) if parts else None) or not parts:
            in_view = await take(clip)
        else:
            return None
        scrolled = await hidden_parts(page, parts or None, left_out, take)
        return await asyncio.to_thread(stacked, [in_view, *scrolled]) if scrolled else in_view

    async def _area(self, parts: Locator) -> FloatRect | None:
        """The rectangle around them all, from the top of the page."""
        boxes = [box for part in await parts.all() if (box := await part.bounding_box()) and box["height"]]
        page = await self._execution.page.locator(":root").bounding_box()
        if not boxes or not page:
            return None
        left, top = min(box["x"] for box in boxes), min(box["y"] for box in boxes)
        right, bottom = max(box["x"] + box["width"] for box in boxes), max(box["y"] + box["height"] for box in boxes)
        return {"x": left - page["x"], "y": top - page["y"], "width": right - left, "height": bottom - top}
