"""Tells text that a check can rely on from times, ids and totals."""

import re

from saffron.values.tokens import split
from saffron.wording.english.cues import AGE
from saffron.wording.english.page_words import NAMES_AN_ID
from saffron.wording.english.written_dates import MONTH_AND_YEAR, WRITTEN_DATE

_CODE = re.compile(r"#\s?\d|\d:\d\d|[^\W\d][-_/]?\d{2}|\d[^\W\d]+\d|\d{6}|\d ?[mµ]?s\b")
"""Such as `#17`, `09:30`, `ORD-17`, a hash, a long number or `2 ms`."""


def shape_of(template: str) -> str:
    return re.sub(r"\d+", "0", template)


def has_number(template: str) -> bool:
    return any(map(str.isdigit, _literal(template)))


def has_letters(template: str) -> bool:
    return any(map(str.isalpha, template))


def is_time_or_id(template: str, address: str = "") -> bool:
    """A number that is a part of the page's `address` is an id too."""
    text = _literal(template)
    ids = {part for part in address.partition("?")[0].split("/") if part.isdecimal()}
    patterns = (_CODE, WRITTEN_DATE, MONTH_AND_YEAR, AGE, NAMES_AN_ID)
    return any(pattern.search(text) for pattern in patterns) or not ids.isdisjoint(re.findall(r"\d+", text))


def _literal(template: str) -> str:
    return " ".join(part for part in split(template) if isinstance(part, str))
