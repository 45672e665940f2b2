"""Reads the dates and times of day that a page shows."""

import contextlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from babel.dates import get_month_names
from dateutil.parser import parser, parserinfo

_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl")
_LEAP_YEAR = datetime(2000, 1, 1, tzinfo=UTC)
_ZONE = re.compile(r"(?<=\s)(?![AP]M)[A-Z]{2,4}T$")


def _names_of(month: int) -> tuple[str, ...]:
    names = (get_month_names(width, locale=one)[month] for one in _LANGUAGES for width in ("wide", "abbreviated"))
    return (*parserinfo.MONTHS[month - 1], *(name.rstrip(".") for name in names))


class _Words(parserinfo):
    MONTHS = [_names_of(month) for month in range(1, 13)]  # type: ignore[misc]  # noqa: RUF012
    JUMP = [*parserinfo.JUMP, "de", "à", "um", "uhr", "·"]  # noqa: RUF012


_PARSER = parser(_Words())
_MONTH = "|".join(re.escape(name) for names in _Words.MONTHS for name in names)
_DATE = re.compile(
    rf"""(?:[^\W\d]+\.?,?\ )? (?:\d\d?:\d\d,?\ )?  # a weekday or a time in front
    (?: (?:\d{{4}}([./-])\d\d?\1\d\d? | \d\d?([./-])\d\d?\2\d{{4}} | \d\d?/\d\d?/\d\d)(?!\d)
      | \d\d?(?:st|nd|rd|th|\.)?[\ -](?:de\ |of\ )?(?:{_MONTH})\b | (?:{_MONTH})\.?,?\ \d
      | \d\d?(?::\d\d){{0,2}}\s?[ap]\.?m\b | \d{{4}}年\d | [QHW]\d\d?\ \d{{4}} )""",
    re.IGNORECASE | re.VERBOSE,
)


def looks_like_date(text: str) -> bool:
    return _DATE.match(text) is not None


def read_dates(texts: Sequence[str]) -> list[list[datetime]]:
    """Each way to read them all: 03/04/2027 has two, unless a 13 in another tells the day from the month."""
    readings = []
    for day_first in (True, False):
        with contextlib.suppress(ValueError, OverflowError):
            readings.append([_read(text, day_first=day_first) for text in texts])
    return readings


def _read(text: str, *, day_first: bool) -> datetime:
    text = re.sub(r"(\d+)年(\d+)月(\d+)日", r"\1-\2-\3 ", text).replace("noon", "12:00").replace("midnight", "0:00")
    numbers = re.search(r"(?<!\d)(\d\d?)([./-])(\d\d?)\2\d", text)
    is_year_first = re.search(r"\d{4}[./-]\d", text) is not None
    if numbers and not is_year_first:
        is_month = int(numbers[3 if day_first else 1]) <= 12 and (day_first or numbers[2] != ".")
        if not is_month:  # dateutil would swap the two, for this one value alone
            raise ValueError(text)
    plain = " ".join(_ZONE.sub("", text).split())
    return _PARSER.parse(plain, default=_LEAP_YEAR, dayfirst=day_first and not is_year_first)
