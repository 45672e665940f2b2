"""`within 20 seconds`, at either end of any step. Replay asks too, so this loads none of the grammar."""

import re
from functools import lru_cache

_NUMBERS: dict[str, float] = {"half a": 0.5, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBERS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60}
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
            unit = found["unit"].lower()
            ms = 1 if unit == "ms" or unit.startswith("mil") else 1000 if unit[0] == "s" else 60_000
            amount = str(_NUMBERS.get(found["amount"].lower(), found["amount"]))
            return wording[: found.start()] + wording[found.end() :], amount, ms
    return wording, None, 0
