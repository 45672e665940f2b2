"""Tells text that a check can rely on from times, ids and totals."""

import re

from saffron.values.tokens import split
from saffron.wording.english.cues import AGE
from saffron.wording.english.page_words import NAMES_AN_ID
from saffron.wording.english.written_dates import MONTH_AND_YEAR, WRITTEN_DATE

_CLOCK = re.compile(r"\d:\d\d|\d ?[mµ]?s\b")
_CODE = re.compile(r"#\s?\d|[^\W\d][-_/]?\d{2}|\d[^\W\d]+\d|\d{6}")
"""Such as `#17`, `ORD-17`, a hash or a long number."""


def shape_of(template: str) -> str:
    return re.sub(r"\d+", "0", template)


def has_number(template: str) -> bool:
    return any(map(str.isdigit, _literal(template)))


def has_letters(template: str) -> bool:
    return any(map(str.isalpha, template))


def tells_time(text: str) -> bool:
    """A time of day, a duration or an age."""
    return bool(_CLOCK.search(text) or AGE.search(text))


def is_time_or_id(template: str, address: str = "") -> bool:
    """A number that is a part of the page's `address` is an id too."""
    text = _literal(template)
    ids = {part for part in address.partition("?")[0].split("/") if part.isdecimal()}
    patterns = (_CLOCK, _CODE, WRITTEN_DATE, MONTH_AND_YEAR, AGE, NAMES_AN_ID)
    return any(pattern.search(text) for pattern in patterns) or not ids.isdisjoint(re.findall(r"\d+", text))


def _literal(template: str) -> str:
    return " ".join(part for part in split(template) if isinstance(part, str))
