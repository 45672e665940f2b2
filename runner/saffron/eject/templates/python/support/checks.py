"""The assertions that Playwright lacks. Like its own, each is tried until it holds or the time is up."""

import re
from typing import Any

from playwright.sync_api import Locator, Page

from support.environment import script
from support.locators import read_all
from support.patterns import words
from support.waiting import eventually


def expect_that(elements: Locator, claim: str, wanted: Any, *, negated: bool = False) -> Any:
    """`claim` is one of those in claims.js, such as "to have the value". Returns what was seen."""

    def attempt() -> Any:
        verdict = elements.page.evaluate(script("claims"), ["judge", read_all(elements), claim, wanted, negated])
        if not verdict["holds"]:
            raise AssertionError(f"expected {elements} {'not ' * negated}{claim} {wanted}, but saw {verdict['seen']!r}")
        return verdict["seen"]

    return eventually(elements.page, attempt)


def text_of(element: Locator) -> str:
    """Its text or value, which must not be empty."""
    return expect_that(element, "to differ from", "")


def expect_each(container: Locator, entries: list[Any]) -> None:
    expect_that(container, "to list", {entry: words(entry) for entry in map(str, entries)})


def expect_before(earlier: Locator, later: Locator) -> None:
    """Above it, or on its line and to its left."""

    def attempt() -> None:
        one, other = earlier.last.bounding_box(), later.first.bounding_box()
        axis = "y" if one and other and abs(one["y"] - other["y"]) > 8 else "x"
        assert one and other and one[axis] < other[axis], f"{earlier} does not stand before {later}"  # noqa: PT018

    eventually(earlier.page, attempt)


def amount(page: Page, text: str) -> float:
    """The one number in a text, or the one that has a currency: `$1,234.50` and `1.234,50 €` are the same."""
    return eventually(page, lambda: page.evaluate(script("claims"), ["amount", text]))


def figure(page: Page, text: str) -> float:
    """As `amount`, for test data: 1.125 is a rate there, and no thousand."""
    return float(text) if re.fullmatch(r"-?\d+\.\d+", text) else amount(page, text)
