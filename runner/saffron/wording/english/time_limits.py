"""`within 20 seconds`, at either end of any step. Replay asks too, so this loads none of the grammar."""

import re
from functools import lru_cache

from saffron.wording.english.numbers import NUMBERS, WAITING_UNITS, milliseconds_in

_NUMBERS = {"half a": 0.5, "a": 1, **NUMBERS}
_LIMIT = (
    r"(?:within|in (?:under|less than|at most|no more than)) (?P<quote>\"?)"
    rf"(?P<amount>\d{{1,6}}(?:\.\d+)?|<[^<>]+>|\{{(?:data|env):[^{{}}]+\}}|(?:{'|'.join(_NUMBERS)})(?= ))(?P=quote) ?"
    r"(?P<unit>ms|milliseconds?|s|secs?|seconds?|mins?|minutes?)"
)
_AT_EITHER_END = [re.compile(each, re.IGNORECASE) for each in (rf",? {_LIMIT}[.!]?$", rf"^{_LIMIT},? ")]


@lru_cache(maxsize=4096)
def split_time_limit(wording: str) -> tuple[str, str | None, int]:
    """The rest of the step, the limit's amount, which may be a token, and its unit in milliseconds."""
    for pattern in _AT_EITHER_END:
        if found := pattern.search(wording):
            ms = milliseconds_in(found["unit"].lower(), WAITING_UNITS)
            amount = str(_NUMBERS.get(found["amount"].lower(), found["amount"]))
            return wording[: found.start()] + wording[found.end() :], amount, ms
    return wording, None, 0
