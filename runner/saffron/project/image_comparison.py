"""Compares two pictures with pixelmatch, which tells a changed pixel from a smoothed edge."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter
from pixelmatch.contrib.PIL import pixelmatch

from saffron_schema.config import Config

COVER = (255, 0, 254)
"""The colour of what is ignored or secret. No designer picks it."""
_MARK = (229, 35, 35)
_TILE = 48
_MARGIN = 2
"""pixelmatch looks this far around a pixel."""
_MOST_GROWTH = 3
"""A covered part may be this many times its old size. One that has spread further hides what the check is about."""
_MOST_COVERED = 0.95

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Difference:
    sizes: tuple[tuple[int, int], tuple[int, int]]
    changed: Image.Image
    """White where the two differ, as large as the larger of them."""
    after: Image.Image

    @property
    def box(self) -> Box:
        return self.changed.getbbox() or (0, 0, *self.changed.size)

    def __str__(self) -> str:
        if self.sizes[0] != self.sizes[1]:
            return "it was {}x{} pixels, and is {}x{}".format(*self.sizes[0], *self.sizes[1])
        count = _count(self.changed)
        return f"{count:,} {'pixel differs' if count == 1 else 'pixels differ'}"

    def png(self) -> bytes:
        """The new picture, pale, with the changes in red."""
        white = Image.new("RGB", self.changed.size, "white")
        drawn = Image.blend(white, _padded(self.after, white.size).convert("L").convert("RGB"), 0.25)
        drawn.paste(_MARK, mask=self.changed.filter(ImageFilter.BoxBlur(1)).point(lambda level: 255 * (level > 0)))
        drawn.save(content := io.BytesIO(), "PNG", compress_level=3)
        return content.getvalue()


def compare(before: bytes, after: bytes, config: Config) -> Difference | None:
    """Raises `OSError` for what is no picture."""
    if before == after:
        return None
    old, new = _opened(before), _opened(after)
    sizes, size = (old.size, new.size), (max(old.width, new.width), max(old.height, new.height))
    shown, old, new = new, _padded(old, size), _padded(new, size)
    # A clock's text is wider at one time than at another, so what either picture covers is left out of both.
    was, now = _covered(old), _covered(new)
    covered = ImageChops.lighter(was, now) if _count(now) <= _MOST_GROWTH * _count(was) else was
    for picture in (old, new):
        picture.paste(COVER, mask=covered)
    # No pixel can be over pixelmatch's threshold unless one of its channels is.
    changed = _largest_channel(old, new).point(lambda level: 255 * (level > 255 * config.picture_threshold))
    if sizes[0] == sizes[1] and not _exceeds(old, new, changed, config):
        return None
    return Difference(sizes, changed, shown)


def shows_nothing(png: bytes) -> bool:
    """It is of one colour, or nearly all covered."""
    picture = _opened(png)
    return (
        picture.getcolors(1) is not None or _count(_covered(picture)) > _MOST_COVERED * picture.width * picture.height
    )


def _exceeds(old: Image.Image, new: Image.Image, changed: Image.Image, config: Config) -> bool:
    """pixelmatch takes seconds for a whole page, so it gets only the tiles that changed, until the answer is known."""
    count = 0
    for left, top, right, bottom in _tiles(changed):
        x, y = max(left - _MARGIN, 0), max(top - _MARGIN, 0)
        around = (x, y, min(right + _MARGIN, old.width), min(bottom + _MARGIN, old.height))
        marks = Image.new("RGBA", (around[2] - x, around[3] - y))
        pixelmatch(old.crop(around), new.crop(around), marks, threshold=config.picture_threshold, diff_mask=True)
        count += _count(marks.getchannel("A").crop((left - x, top - y, right - x, bottom - y)))
        if count > config.picture_max_diff_pixels:
            return True
    return False


def _tiles(changed: Image.Image) -> Iterator[Box]:
    left, top, right, bottom = changed.getbbox() or (0, 0, 0, 0)
    for y in range(top, bottom, _TILE):
        for x in range(left, right, _TILE):
            if changed.crop(tile := (x, y, min(x + _TILE, right), min(y + _TILE, bottom))).getbbox():
                yield tile


def _opened(png: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")
    except Image.DecompressionBombError as error:
        raise OSError(error) from None


def _padded(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    padded = Image.new("RGB", size, "grey")
    padded.paste(picture)
    return padded


def _largest_channel(one: Image.Image, other: Image.Image) -> Image.Image:
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _covered(picture: Image.Image) -> Image.Image:
    return _largest_channel(picture, Image.new("RGB", picture.size, COVER)).point(lambda level: 255 * (level == 0))


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]
