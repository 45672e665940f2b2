"""`{date}` tokens: offsets, formats, locales and ranges."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from saffron.values.tokens import TokenError
from saffron.wording.english.numbers import ordinal_suffix

ISO = "YYYY-MM-DD"
_FIELD = "YYYY|YY|MMMM|MMM|MM|M|DD|Do|D|dddd|ddd"
_OFFSETS = re.compile(r"(?P<first>[+-]\d{1,7})?(?:(?P<separator>\D+?)(?P<last>[+-]\d{1,7}))?")
_LOCALE = re.compile(r"(?!ddd$)[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*")
_FIELDS_HINT = "The fields are YYYY YY MMMM MMM MM M DD D Do dddd ddd. Put other letters in [brackets]."
_Part = tuple[str, bool]
"""A piece of a format, and whether it is a field."""


@dataclass(frozen=True, slots=True)
class DateSpec:
    first: int = 0
    last: int | None = None
    separator: str = " - "
    format: str = ISO
    locale: str | None = None

    @property
    def token(self) -> str:
        days = f"{self.first:+d}" if self.first or self.last is not None or self.format != ISO else ""
        if self.last is not None:
            days += f"{self.separator}{self.last:+d}"
        style = f":{self.format}" if self.format != ISO or self.locale else ""
        return f"{{date{days}{style}{f':{self.locale}' if self.locale else ''}}}"


def parse_date_token(name: str) -> DateSpec:
    """`name` is what follows `date` in the token."""
    days, _, style = name.partition(":")
    offsets = _OFFSETS.fullmatch(days)
    if not offsets:
        raise TokenError(
            f"{{date{name}}} is not a number of days", "Write {date+3}, {date-1:D MMM} or {date+7 - +9:MMM D, YYYY}."
        )
    head, colon, tail = style.rpartition(":")
    pattern, locale = (head, tail) if colon and _LOCALE.fullmatch(tail) else (style, None)
    last = int(offsets["last"]) if offsets["last"] else None
    return DateSpec(int(offsets["first"] or 0), last, offsets["separator"] or " - ", pattern or ISO, locale)


def write_date(spec: DateSpec, today: date, locale: str) -> str:
    """Days are counted on the calendar, so a clock change moves nothing."""
    try:
        first = today + timedelta(days=spec.first)
        last = first if spec.last is None else today + timedelta(days=spec.last)
    except OverflowError:
        raise TokenError(f"{spec.token} is outside the calendar") from None
    locale = spec.locale or locale
    parts = _parts(spec.format)
    starts, ends = _write(parts, first, locale), _write(parts, last, locale)
    if starts == ends:
        return "".join(starts)
    begin, end = _unshared(parts, first, last)
    return "".join([*starts[:end], _mark(parts, end), spec.separator, *ends[begin:]])


def _unshared(parts: tuple[_Part, ...], first: date, last: date) -> tuple[int, int]:
    """The stretch of the format that a range writes twice. Dates in figures alone are written out in full."""
    if not any(text.startswith("MMM") for text, is_field in parts if is_field):
        return 0, len(parts)
    differing = "DdMY" if first.year != last.year else "DdM" if first.month != last.month else "Dd"
    places = [index for index, (text, is_field) in enumerate(parts) if is_field and text[0] in differing]
    return places[0], places[-1] + 1


def _mark(parts: tuple[_Part, ...], index: int) -> str:
    """The sign that belongs to the number before it, as in `24. - 26. Okt.`"""
    following = parts[index][0][0] if index < len(parts) else ""
    return following if following in (".", "日", "일") else ""


@lru_cache(maxsize=256)
def _parts(pattern: str) -> tuple[_Part, ...]:
    parts: list[_Part] = []
    for piece in re.findall(r"\[[^\]]*\]|[A-Za-z]+|.", pattern, re.DOTALL):
        if len(piece) > 1 and piece[0] == "[":
            parts.append((piece[1:-1], False))
        elif re.fullmatch(f"(?>{_FIELD}|T)+", piece):
            parts += [(field, field != "T") for field in re.findall(f"{_FIELD}|T", piece)]
        elif re.fullmatch("[yYmMdD]{2,}", piece):
            raise TokenError(f'"{piece}" in the date format "{pattern}" is not a field', _FIELDS_HINT)
        else:
            parts.append((piece, False))
    if not any(is_field for _, is_field in parts):
        raise TokenError(f'the date format "{pattern}" has no field', _FIELDS_HINT)
    return tuple(part for part in parts if part[0])


def _write(parts: tuple[_Part, ...], day: date, locale: str) -> list[str]:
    # Many languages inflect a month's name after a day's number.
    alone = not any(is_field and text[0] == "D" for text, is_field in parts)
    return [_field(text, day, locale, alone) if is_field else text for text, is_field in parts]


def _field(field: str, day: date, locale: str, alone: bool) -> str:
    if field in ("MMMM", "MMM"):
        return _names(locale, "months", len(field) == 4, alone)[day.month]
    if field in ("dddd", "ddd"):
        return _names(locale, "days", len(field) == 4, False)[day.weekday()]
    if field == "Do":
        return f"{day.day}{ordinal_suffix(day.day)}"
    number = {"Y": day.year % 10 ** len(field), "M": day.month, "D": day.day}[field[0]]
    return str(number).zfill(len(field))


@lru_cache(maxsize=128)
def _names(tag: str, unit: Literal["months", "days"], wide: bool, alone: bool) -> dict[int, str]:
    if (locale := known_locale(tag)) is None:
        raise TokenError(f'"{tag}" is not a known locale', "Write it like en-US, de-DE or fr.")
    return dict(getattr(locale, unit)["stand-alone" if alone else "format"]["wide" if wide else "abbreviated"])


def known_locale(tag: str) -> object | None:
    from babel import Locale, UnknownLocaleError  # slow to load, and most dates are figures

    try:
        return Locale.parse(tag.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return None
