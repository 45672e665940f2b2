import io

import pytest
from PIL import Image

from saffron.project.image_comparison import COVER, compare
from saffron_schema.config import Config


def png(*patches, size=(200, 100)):
    picture = Image.new("RGB", size, "white")
    for colour, box in patches:
        picture.paste(colour, box)
    picture.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.mark.parametrize(
    ("after", "settings", "said"),
    [
        (png(("black", (48, 48, 49, 49))), {}, "1 pixel differs"),
        (png(("black", (48, 48, 49, 49))), {"picture_max_diff_pixels": 1}, "None"),
        (png(((242,) * 3, (0, 0, 10, 10))), {}, "None"),
        (png(((241,) * 3, (0, 0, 10, 10))), {}, "100 pixels differ"),
        (png(((241,) * 3, (0, 0, 10, 10))), {"picture_threshold": 0.2}, "None"),
        (png(size=(200, 101)), {"picture_max_diff_pixels": 999}, "it was 200x100 pixels, and is 200x101"),
    ],
    ids=range(6),
)
def test_the_tolerance_is_as_documented(after, settings, said):
    assert str(compare(png(), after, Config(**settings))) == said


def test_a_covered_part_may_grow_but_not_swallow_the_page():
    before, tolerance = png((COVER, (0, 0, 20, 20))), Config()
    assert compare(before, png((COVER, (0, 0, 40, 20))), tolerance) is None
    assert compare(before, png((COVER, (0, 0, 200, 90))), tolerance)
