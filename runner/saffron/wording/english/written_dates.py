"""Dates as pages write them."""

import re

_MONTH = (
    r"(?:Jan(?:uary?|vier)?|Feb(?:ruary?)?|Mar(?:ch|s|zo)?|Apr(?:ile?)?|Ma[yi]o?|Jun(?:e|io?)?|Jul(?:y|io?)?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember|embre|iembre)?)?|O[ck]t(?:ober|obre|ubre)?|Nov(?:ember|embre|iembre)?|De[cz](?:ember)?"
    r"|März|février|avril|juin|juillet|août|décembre|enero|febrero|abril|agosto|diciembre)\b\.?"
)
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
