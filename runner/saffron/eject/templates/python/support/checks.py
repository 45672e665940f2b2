"""The assertions that Playwright lacks. Like its own, each is tried until it holds or the time is up."""

import re
from collections.abc import Callable
from datetime import date
from itertools import pairwise
from typing import Any

from playwright.sync_api import Locator, expect

from support.environment import script
from support.patterns import escaped, exactly, words
from support.values import amount
from support.waiting import eventually

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def read(element: Locator) -> dict[str, Any]:
    return element.evaluate(script("read"))


def text_of(element: Locator, *, after: str = "") -> str:
    """Its text or value, which must not be empty, without the term `after`."""
    _expect(element, "text", lambda text: bool(_without(text, after)), "some text")
    return _without(read(element)["text"], after)


def expect_value(field: Locator, wanted: str | re.Pattern[str], *, negated: bool = False) -> None:
    """What it shows: for a select that is the option's label, and for an editor its text."""

    def fits(value: str) -> bool:
        return value.split() == wanted.split() if isinstance(wanted, str) else bool(wanted.search(value))

    _expect(field, "value", fits, repr(wanted), negated)


def expect_chosen(select: Locator, option: str, *, negated: bool = False) -> None:
    _expect(select, "chosen", lambda chosen: any(map(exactly(option).search, chosen)), repr(option), negated)


def expect_date(field: Locator, iso_date: str, *, negated: bool = False) -> None:
    """However the field writes it."""
    _expect(field, "value", lambda text: date.fromisoformat(iso_date).timetuple()[:3] in _days(text), iso_date, negated)


def expect_state(element: Locator, state: str, *, negated: bool = False) -> None:
    _expect(element, "states", lambda states: state in states, state, negated)


def expect_differs(element: Locator, earlier: str, *, after: str = "") -> None:
    def differs(text: str) -> bool:
        return _without(text, after) not in ("", earlier) and not re.search(r"\b(NaN|undefined|null)\b", text)

    _expect(element, "text", differs, f"another value than {earlier!r}")


def expect_amount(element: Locator, wanted: float) -> None:
    """To the cent."""
    _expect(element, "text", lambda text: abs(amount(text) - wanted) < 0.005001, f"the amount {wanted:.2f}")


def expect_each(container: Locator, entries: list[Any]) -> None:
    def lists(text: str, entry: str) -> bool:
        for longer in (other for other in map(str, entries) if entry in other and entry != other):
            text = words(longer).sub(" ", text, 1)  # "Partly paid" does not stand for "paid"
        return bool(words(entry).search(text))

    part = "options" if read(container)["options"] else "text"
    _expect(container, part, lambda said: all(lists(_joined(said), str(one)) for one in entries), f"each of {entries}")


def expect_at_least(elements: Locator, count: int) -> None:
    if count:
        expect(elements.nth(count - 1)).to_be_attached()


def expect_at_most(elements: Locator, count: int) -> None:
    expect(elements.nth(count)).not_to_be_attached()


def expect_sorted(elements: Locator, order: str) -> None:
    """As dates, as amounts or as words, whichever all of them are."""

    def attempt() -> None:
        texts = [text.strip() for text in elements.all_inner_texts() if re.search(r"\w", text)]
        assert len(set(texts)) > 1, f"{texts} show no order"
        rising = texts if order == "ascending" else texts[::-1]
        assert any(all(a <= b for a, b in pairwise(keys)) for keys in _sort_keys(rising)), f"{texts} is not {order}"

    eventually(elements.page, attempt)


def expect_before(earlier: Locator, later: Locator) -> None:
    """Above it, or on its line and to its left."""

    def attempt() -> None:
        one, other = earlier.last.bounding_box(), later.first.bounding_box()
        axis = "y" if one and other and abs(one["y"] - other["y"]) > 8 else "x"
        assert one and other and one[axis] < other[axis], f"{earlier} does not stand before {later}"  # noqa: PT018

    eventually(earlier.page, attempt)


def _expect(element: Locator, part: str, fits: Callable[[Any], bool], wanted: str, negated: bool = False) -> None:
    def attempt() -> None:
        found = read(element)
        if fits(found[part]) == negated:
            seen = "another value" if found["type"] == "password" else repr(found[part])
            raise AssertionError(f"expected {'not ' * negated}{wanted}, but saw {seen} in {element}")

    eventually(element.page, attempt)


def _joined(said: str | list[str]) -> str:
    return said if isinstance(said, str) else "\n".join(said)


def _without(text: str, term: str) -> str:
    return re.sub(rf"(?i)^{escaped(term)}(\s*:\s*|\s+)", "", text) if term else text


def _days(text: str) -> list[tuple[int, int, int]]:
    """The days that it may mean: 03/04/2027 is two."""
    numbers = [int(one) for one in re.findall(r"\d+", text)]
    month = next((at for at, name in enumerate(_MONTHS, 1) if re.search(rf"(?i)\b{name}", text)), None)
    if month and len(numbers) > 1:
        return [(max(numbers[:2]), month, min(numbers[:2]))]
    if len(numbers) < 3:
        return []
    a, b, c = numbers[:3]
    return [(a, b, c)] if a > 31 else [(c + 2000 * (c < 100), b, a), (c + 2000 * (c < 100), a, b)]


def _sort_keys(texts: list[str]) -> list[list[Any]]:
    if all(re.search(r"\d{4}", text) and _days(text) for text in texts):
        readings = [[_days(text)[at] for text in texts] for at in (0, -1)]
        return [days for days in readings if all(month <= 12 for _, month, _ in days)]
    if all(re.fullmatch(r"\D{0,4}\d[\d.,\s]*\D{0,4}", text) for text in texts):
        return [list(map(amount, texts))]
    words_only = [text.casefold() for text in texts]
    return [words_only, [re.sub(r"\d+", lambda number: number[0].zfill(20), text) for text in words_only]]
