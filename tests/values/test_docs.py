import re
from pathlib import Path

from saffron.values.escaping import Place
from saffron.values.operands import resolve_operand
from tests.values.steps import values

PAGE = (Path(__file__).parents[2] / "docs/reference/values.md").read_text(encoding="utf-8")


def test_the_documented_dates():
    rows = re.findall(r"^\| `(\{date[^`]*)` \| `([^`]*)` \|$", PAGE, re.MULTILINE)
    assert len(rows) == 6
    assert [values().resolve(token, 0) for token, _ in rows] == [value for _, value in rows]


def test_the_documented_escapes():
    rows = re.findall(r"^\|[\w ]+\| `(.*<q>.*)` \| `(.*)` \|$", PAGE, re.MULTILINE)
    for (recorded, replayed), place in zip(rows, (Place.URL, Place.SELECTOR, Place.REGEX, Place.BODY), strict=True):
        assert resolve_operand(values(row={"q": 'a "b" & c.'}), recorded, place, 0) == replayed
