"""Reads numbers with units, as a page shows them: `3 GB`, `1h 30m`, `1:05:00`, `1.2k`."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import reduce

from saffron.values.amounts import the_amount

_Scale = Mapping[str, Decimal]


def _scale(sizes: Mapping[str, str | int]) -> _Scale:
    return {unit: Decimal(size) for units, size in sizes.items() for unit in units.split("|")}


_SCALES = (
    _scale({"b|byte": 1, "k|kb|kib": 2**10, "m|mb|mib": 2**20, "g|gb|gib": 2**30, "t|tb|tib": 2**40}),
    _scale({"": 1, "k|thousand": 10**3, "m|million": 10**6, "b|bn|billion": 10**9}),
    _scale(
        {
            "ns": "1e-9",
            "µs|μs|us": "1e-6",
            "ms": "1e-3",
            "s|sec|second": 1,
            "m|min|minute": 60,
            "h|hr|hour": 3600,
            "d|day": 86_400,
            "w|wk|week": 604_800,
            "mo|month": 2_629_800,
            "y|yr|year": 31_557_600,
        }
    ),
    _scale({"mg": "1e-3", "g": 1, "kg": 10**3, "t": 10**6}),
    _scale({"mm": 1, "cm": 10, "m": 10**3, "km": 10**6}),
    _scale({"ml": 1, "cl": 10, "l": 10**3}),
)
_PART = re.compile(r"([-−]?[$€£¥]?\d+(?:[.,\u00a0\u202f]\d+)*)\s?([^\W\d]*)[\s,]*")
_ASIDE = re.compile(r"^(?:[~≈<>]|about |approx\. )\s*|\s\([^()]*\)$", re.IGNORECASE)
_LABEL = re.compile(r"\d+(?:[A-Z]|st|nd|rd|th)")
"""A seat or a rank."""
_CLOCK = re.compile(r"\d+(?::\d\d){1,2}(?:\.\d+)?")
_RELATIVE_TIME = re.compile(r".*\bago|in \d.*|just now|today|yesterday", re.IGNORECASE)


def looks_like_quantity(text: str) -> bool:
    """Also when its unit is not known, or it counts back from now, so that "ascending" could mean either way."""
    part = None if _LABEL.fullmatch(text) else _PART.fullmatch(_ASIDE.sub("", text))
    return bool((part and part[2]) or _RELATIVE_TIME.fullmatch(text))


def read_quantities(texts: Sequence[str]) -> list[Decimal] | None:
    """In one unit. None unless all of them measure the same thing."""
    if len({text.partition("/")[2] for text in texts}) == 1:  # all are rates, such as MB/s, or none is
        texts = [_ASIDE.sub("", text.partition("/")[0]).strip() for text in texts]
    if all(map(_CLOCK.fullmatch, texts)):
        return [reduce(lambda total, part: total * 60 + part, map(Decimal, text.split(":"))) for text in texts]
    if any(not text or _PART.sub("", text) for text in texts):
        return None
    values = [[(number, unit.lower()) for number, unit in _PART.findall(text)] for text in texts]
    if any(len(parts) > 1 and not all(unit for _, unit in parts) for parts in values):
        return None
    units = {unit for parts in values for _, unit in parts}
    is_one_unit = len({unit.removesuffix("s") for unit in units}) == 1
    # 1.250 is a thousand and more, unless the column has a 0.5 too.
    has_decimals = any(re.search(r"(?<![\d.,])(?:0\.|\d+\.(?:\d\d?|\d{4,})(?![\d.,]))", text) for text in texts)
    for scale in (dict.fromkeys(units, Decimal(1)),) if is_one_unit else _SCALES:
        with contextlib.suppress(KeyError, ValueError):
            return [
                sum((_number(number, has_decimals) * _size(unit, scale) for number, unit in parts), Decimal())
                for parts in values
            ]
    return None


def _size(unit: str, scale: _Scale) -> Decimal:
    return scale[unit.removesuffix("s") if len(unit) > 2 and unit not in scale else unit]


def _number(text: str, has_decimals: bool) -> Decimal:
    number = Decimal(text) if has_decimals and re.fullmatch(r"-?\d+\.\d+", text) else the_amount(text)
    if number is None:
        raise ValueError(text)
    return number
