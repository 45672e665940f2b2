"""What the recent runs say: their totals, and which scenarios are flaky or are healed again and again."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from saffron.report.history import RUNS, Entry, entry_of, identity
from saffron_schema.report import Report

_LETTERS = {
    "green": "g",
    "retried": "t",
    "recorded": "n",
    "healed": "h",
    "pending": "p",
    "red": "r",
    "unrecorded": "u",
    "flaky": "f",
}
_NOT_RUN = "-"


def trends(report: Report, history: Sequence[Entry]) -> dict[str, Any]:
    """For the page. `past` has, for each of the report's scenarios, a letter for each run; the report's own is last."""
    runs = _up_to(entry_of(report), history)
    rows = {identity(result): [_NOT_RUN] * len(runs) for result in report.scenarios}
    for number, run in enumerate(runs):
        for ending, letter in _LETTERS.items():
            for name in rows.keys() & run["endings"].get(ending, ()):
                rows[name][number] = letter
    past = ["".join(rows[identity(result)]) for result in report.scenarios]
    return {
        "runs": [{key: run[key] for key in ("startedAt", "durationMs", "totals")} for run in runs],
        "past": past,
        "flaky": [index for index, letters in enumerate(past) if _is_flaky(letters)],
        "healedOften": [index for index, letters in enumerate(past) if letters.count("h") > 1],
    }


def _up_to(own: Entry, history: Sequence[Entry]) -> list[Entry]:
    """Each run once: a merge stands in for its shards, and for an earlier merge of them."""
    taken = {own["startedAt"]}
    earlier = []
    for run in reversed(history):
        if run["startedAt"] not in taken and run["startedAt"] < own["startedAt"]:
            earlier.append(run)
        taken.update(run["replaces"])
    return [*reversed(earlier[: RUNS - 1]), own]


def _is_flaky(letters: str) -> bool:
    """It changed between passing and failing and back, passed only when run again, or kept needing retries."""
    failed = [letter == "r" for letter in letters if letter not in (_NOT_RUN, "u")] if "r" in letters else []
    return "f" in letters or letters.count("t") > 1 or sum(one != other for one, other in pairwise(failed)) > 1
