from datetime import date
from types import SimpleNamespace

import pytest

from saffron.replay.widgets.dates import shows_day


@pytest.mark.parametrize(
    ("value", "placeholder", "fits"),
    [
        ("04/03/2027", "dd/mm/yyyy", True),
        ("03/04/2027", "dd/mm/yyyy", False),
        ("03.04.27", "MM.DD.YY", True),
        ("4. März 2027", "", True),
        ("4 avril 2027", "", False),
    ],
)
def test_a_field_shows_a_day_in_its_own_format_or_language(value, placeholder, fits):
    reading = SimpleNamespace(value=value, text="", labels=[], attributes={"placeholder": placeholder})
    assert shows_day(reading, date(2027, 3, 4)) == fits
