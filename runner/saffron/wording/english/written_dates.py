"""Dates as pages write them."""

import re

_MONTHS = (
    "Jan(?:uary?|vier)?|enero", "Feb(?:ruary?|rero)?|février", "Mar(?:ch|s|zo)?|März", "Apr(?:ile?)?|avril|abril",
    "Ma[yi]o?", "Jun(?:e|io?)?|juin", "Jul(?:y|io?)?|juillet", "Aug(?:ust)?|août|agosto",
    "Sep(?:t(?:ember|embre|iembre)?)?", "O[ck]t(?:ober|obre|ubre)?", "Nov(?:ember|embre|iembre)?",
    "De[cz](?:ember)?|décembre|diciembre",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTHS)})\b\.?"
_YEAR = r"(?:19|20)\d\d"

BETWEEN_DATE_PARTS = r"(?:[\W\d]|st|nd|rd|th|of|de){0,8}"
MONTH_AND_YEAR = re.compile(rf"\b{_MONTH},? (?:de )?{_YEAR}\b|{_YEAR}年\d\d?月", re.IGNORECASE)
WRITTEN_DATE = re.compile(
    rf"""(?<!\d)(?: {_YEAR}[-/]\d\d[-/]\d\d | \d\d?[./]\d\d?[./]{_YEAR}
      | \b{_MONTH}\ \d\d?(?:st|nd|rd|th)?\b(?:,?\ {_YEAR})?
      | \b\d\d?(?:st|nd|rd|th|\.)?\ (?:de\ )?(?!(?-i:may|mar)\b){_MONTH}(?:\ {_YEAR})?
    )(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)


def numbers(written: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"\d+", written)}


def month_named(text: str) -> int | None:
    """From 1."""
    found = re.search("|".join(rf"\b({month})\b" for month in _MONTHS), text, re.IGNORECASE)
    return found.lastindex if found else None
