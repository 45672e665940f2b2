"""Screenshots of what panes with a scroll bar of their own hide. A full-page screenshot shows none of it."""

import io
from collections.abc import Awaitable, Callable, Sequence
from itertools import product

from playwright.async_api import ElementHandle, FloatRect, Frame, Locator, Page

from saffron.failure import Failure
from saffron.locators.selector_engine import script

Screenshot = Callable[[FloatRect], Awaitable[bytes]]
"""Takes one of a rectangle, measured from the top of the page."""

_OVERLAP = 0.2
"""A header that sticks to the pane's top covers that much of each screenshot."""
_MOST_SCREENS = 60
_POSITIONS = "(panes) => panes.map((pane) => [pane.scrollLeft, pane.scrollTop])"
_SIZES = """(pane) => [
  pane.clientWidth, pane.scrollWidth, pane.clientHeight, pane.scrollHeight, getComputedStyle(pane).direction,
]"""


async def hidden_parts(
    page: Page, subject: Locator | None, ignored: Sequence[Locator], take: Screenshot
) -> list[bytes]:
    """Scrolls each pane from end to end, and then back to where it was."""
    subjects = await subject.element_handles() if subject else []
    left_out = [element for part in ignored for element in await part.element_handles()]
    frames = [await subjects[0].owner_frame()] if subjects else [frame for frame in page.frames if frame.url]
    shots: list[bytes] = []
    for frame in filter(None, frames):
        panes = await _panes(frame, subjects, [one for one in left_out if await one.owner_frame() is frame])
        if not panes:
            continue
        before = await frame.evaluate(_POSITIONS, panes)
        for pane in panes:
            try:
                await frame.evaluate(script("reveal_pane"), [panes, pane])
                if area := await _area(page, frame, pane):
                    for position in await _positions(pane):
                        await frame.evaluate(script("scroll_panes"), [[pane], [position]])
                        shots.append(await take(area))
            finally:
                await frame.evaluate(script("scroll_panes"), [panes, before])
    return shots


def stacked(pictures: Sequence[bytes]) -> bytes:
    """One PNG with each below the one before."""
    from PIL import Image  # a project without pictures loads no image library

    images = [Image.open(io.BytesIO(picture)) for picture in pictures]
    whole = Image.new("RGB", (max(one.width for one in images), sum(one.height for one in images)), "white")
    top = 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    whole.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


async def _panes(frame: Frame, subjects: list[ElementHandle], ignored: list[ElementHandle]) -> list[ElementHandle]:
    given = {"subjects": subjects, "ignored": ignored}
    found = await frame.locator(":root").evaluate_handle(script("scrolling_panes"), given)
    return [pane for handle in (await found.get_properties()).values() if (pane := handle.as_element())]


async def _area(page: Page, frame: Frame, pane: ElementHandle) -> FloatRect | None:
    """None for one that is off the page, as a closed drawer is."""
    is_whole_frame = await pane.evaluate("(pane) => pane === document.scrollingElement")
    box = await (await frame.frame_element() if is_whole_frame else pane).bounding_box()
    left, top, width, height = await page.evaluate(
        "[scrollX, scrollY, document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    if box is None:
        return None
    x, y = box["x"] + left, box["y"] + top
    is_on_page = 1 - box["width"] < x < width - 1 and 1 - box["height"] < y < height - 1
    return {"x": x, "y": y, "width": box["width"], "height": box["height"]} if is_on_page else None


async def _positions(pane: ElementHandle) -> list[tuple[int, int]]:
    """The left and the top of each screen of it."""
    width, whole_width, height, whole_height, direction = await pane.evaluate(_SIZES)
    lefts = [-left if direction == "rtl" else left for left in _offsets(width, whole_width)]
    positions = [*product(lefts, _offsets(height, whole_height))]
    if len(positions) > _MOST_SCREENS:
        hint = "Leave it out with `ignoring`, or check a part of the page."
        raise Failure(f"a pane scrolls for more than {_MOST_SCREENS} screens, which is too long for a picture", hint)
    return positions


def _offsets(shown: int, whole: int) -> list[int]:
    return [*range(0, whole - shown, max(int(shown * (1 - _OVERLAP)), 1)), whole - shown]
