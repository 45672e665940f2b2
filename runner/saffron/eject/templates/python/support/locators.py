"""Locators for what `get_by_role` cannot say. finder.js searches the page for them, as Saffron did."""

import json
import re

from playwright.sync_api import FrameLocator, Locator, Page

Scope = Page | Locator | FrameLocator


def find(scope: Scope, kind: str, name: str | re.Pattern[str] | None = None, *, purpose="act", **details) -> Locator:
    """The element that a person would call so, as in `find(page, "row", "Ines")`. The README lists the details."""
    query = {"kind": kind, "purpose": purpose} | ({"name": name} if name else {})
    if isinstance(name, re.Pattern):
        query |= {"name": name.pattern, "text": name}
    query |= {re.sub("_(.)", lambda found: found[1].upper(), key): value for key, value in details.items()}
    return _ask_finder(scope, "find", query)


def saying(elements: Locator, pattern: re.Pattern[str]) -> Locator:
    """Those whose visible text fits, or that of one of their parts."""
    return _ask_finder(elements, "has-part", pattern)


def showing(scope: Scope, pattern: re.Pattern[str]) -> Locator:
    """Every element and field that shows the text."""
    return _ask_finder(scope, "showing", pattern)


def _ask_finder(scope: Scope, verb: str, argument: object) -> Locator:
    def as_list(pattern: re.Pattern[str]) -> list[object]:
        return [pattern.pattern, "i" * bool(pattern.flags & re.IGNORECASE), True]

    text = json.dumps(argument, ensure_ascii=False, default=as_list)
    return scope.locator(f"saffron={verb}:{text.replace('%', '%25').replace(':', '%3A')}")
