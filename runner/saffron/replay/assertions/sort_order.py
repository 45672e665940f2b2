"""Whether a column is sorted: as dates, quantities, amounts or words, whichever all of its values are."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from saffron.values.amounts import the_amount
from saffron.values.quantities import looks_like_quantity, read_quantities


def out_of_order(texts: Sequence[str], *, descending: bool) -> str | None:
    """What shows that the texts are not sorted, if anything does. Empty ones may stand anywhere."""
    values = [text.strip() for text in texts if re.search(r"\w", text)]
    if len(set(values)) < 2:
        return "fewer than two different values, which show no order"
    readings = _readings(values)
    if not readings:
        some = ", ".join(f'"{value}"' for value in list(dict.fromkeys(values))[:3])
        return f"values such as {some}, whose order cannot be told"
    faults = [_fault(values, keys, descending) for keys in readings]
    return faults[0] if all(faults) else None


def _fault(values: list[str], keys: Sequence[Any], descending: bool) -> str | None:
    for (one, key), (other, next_key) in pairwise(zip(values, keys, strict=True)):
        if key != next_key and (key < next_key) == descending:
            return f'"{one}" before "{other}"'
    return None


def _readings(values: list[str]) -> Sequence[Sequence[Any]]:
    """The values' sort keys, for each order that a person would take for this column's. Empty if that is unknown."""
    from natsort import natsort_keygen  # most runs check no order, and load neither library

    from saffron.values.page_dates import looks_like_date, read_dates

    if all(map(looks_like_date, values)):
        return read_dates(values)
    if quantities := read_quantities(values):
        return [quantities]
    if sum(looks_like_date(value) or looks_like_quantity(value) for value in values) * 2 > len(values):
        return []  # as words, "3 furlongs" would come before "40 feet"
    if all(the_amount(value) is not None and len(re.findall(r"[^\W\d]", value)) <= 4 for value in values):
        return [[*map(the_amount, values)]]
    words = [*map(_without_accents, values)]
    natural = [*map(natsort_keygen(), words)]
    are_versions = all(re.fullmatch(r"v?\d+(\.\d+)+", word) for word in words)
    return [natural] if are_versions else [natural, words]


def _without_accents(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))
