"""Whether a column is sorted: as amounts, as dates or as words, whichever all of its values are."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from saffron.values.amounts import the_amount
from saffron.wording.english.page_words import month_named

Key = Callable[[str], Any]


def out_of_order(texts: Sequence[str], *, descending: bool) -> str | None:
    """What shows that the texts are not sorted, if anything does. Empty ones may stand anywhere."""
    values = [text for text in texts if re.search(r"\w", text)]
    if len(set(values)) < 2:
        return "fewer than two different values, which show no order"
    faults = [_fault(values, key, descending) for key in _keys(values)]
    return faults[0] if all(faults) else None


def _fault(values: list[str], key: Key, descending: bool) -> str | None:
    for one, other in pairwise(values):
        if key(one) != key(other) and (key(one) < key(other)) == descending:
            return f'"{one}" before "{other}"'
    return None


def _keys(values: list[str]) -> list[Key]:
    """The orders that a person would take for this column's."""
    if all(month_named(value) and re.search(r"\d{4}", value) for value in values):
        return [_named_date]
    if all(re.match(r"\d\d?([./-])\d\d?\1\d{4}", value) for value in values):
        # Which number is the month is told by one that cannot be.
        orders = [order for order in ((2, 1, 0), (2, 0, 1)) if all(_numbers(one)[order[1]] <= 12 for one in values)]
        return [_by_numbers(order) for order in orders] or [_natural]
    if all(the_amount(value) is not None and len(re.findall(r"[^\W\d]", value)) <= 4 for value in values):
        return [the_amount]
    return [_natural, _letters]


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def _by_numbers(order: tuple[int, int, int]) -> Key:
    return lambda text: [*(_numbers(text)[at] for at in order), *_numbers(text)[3:]]


def _named_date(text: str) -> tuple[int, int, int]:
    numbers = _numbers(text)[:2]
    return max(numbers), month_named(text) or 0, min(numbers)


def _letters(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))


def _natural(text: str) -> list[str | int]:
    """ "Item 2" comes before "Item 10"."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", _letters(text)))]
