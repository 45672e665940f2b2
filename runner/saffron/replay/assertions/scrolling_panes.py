"""Screenshots of what panes with a scroll bar of their own hide. A full-page screenshot shows none of it."""

import io
from collections.abc import Awaitable, Callable, Sequence

from playwright.async_api import ElementHandle, FloatRect, Frame, Locator, Page

from saffron.failure import Failure
from saffron.locators.selector_engine import script

Screenshot = Callable[[FloatRect], Awaitable[bytes]]
"""Takes one of a rectangle, measured from the top of the page."""

_OVERLAP = 0.2
"""A header that sticks to the pane's top covers that much of each screenshot."""
_MOST_SCREENS = 60
_SCROLL = '(pane, top) => pane.scrollTo({ top, behavior: "instant" })'


async def hidden_parts(
    page: Page, subject: Locator | None, ignored: Sequence[Locator], take: Screenshot
) -> list[bytes]:
    """Scrolls each pane from top to bottom, and then back to where it was."""
    subjects = await subject.element_handles() if subject else []
    left_out = [element for part in ignored for element in await part.element_handles()]
    frames = [await subjects[0].owner_frame()] if subjects else [frame for frame in page.frames if frame.url]
    shots: list[bytes] = []
    for frame in filter(None, frames):
        for pane in await _panes(frame, subjects, [one for one in left_out if await one.owner_frame() is frame]):
            if area := await _area(page, frame, pane):
                shots += await _scroll_through(pane, area, take)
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


async def _scroll_through(pane: ElementHandle, area: FloatRect, take: Screenshot) -> list[bytes]:
    start, shown, whole = await pane.evaluate("(pane) => [pane.scrollTop, pane.clientHeight, pane.scrollHeight]")
    tops = [*range(0, whole - shown, max(int(shown * (1 - _OVERLAP)), 1)), whole - shown]
    if len(tops) > _MOST_SCREENS:
        hint = "Leave it out with `ignoring`, or check a part of the page."
        raise Failure(f"a pane scrolls for more than {_MOST_SCREENS} screens, which is too long for a picture", hint)
    shots = []
    try:
        for top in tops:
            await pane.evaluate(_SCROLL, top)
            shots.append(await take(area))
    finally:
        await pane.evaluate(_SCROLL, start)
    return shots
