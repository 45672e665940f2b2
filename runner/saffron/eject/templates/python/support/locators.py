"""Locators for what `get_by_role` cannot say. finder.js searches the page for them, as Saffron did."""

import json
import re
from typing import Any

from playwright.sync_api import FrameLocator, Locator, Page

from support.patterns import matching

Scope = Page | Locator | FrameLocator


def find(scope: Scope, kind: str, name: str | re.Pattern[str] | None = None, *, purpose="act", **details) -> Locator:
    """The element that a person would call so, as in `find(page, "row", "Ines")`. The README lists the details."""
    query = {"kind": kind, "purpose": purpose} | ({"name": name} if name else {})
    if isinstance(name, re.Pattern):
        query |= {"name": name.pattern, "text": name, "match": "regex"}
    elif kind == "text":
        query["text"] = matching(name, details.get("match", "words"))
    query |= {re.sub("_(.)", lambda found: found[1].upper(), key): value for key, value in details.items()}
    return ask_finder(scope, "find", query)


def saying(elements: Locator, pattern: re.Pattern[str]) -> Locator:
    """Those whose visible text fits, or that of one of their parts."""
    return ask_finder(elements, "has-part", pattern)


def showing(scope: Scope, pattern: re.Pattern[str]) -> Locator:
    """Every element and field that shows the text."""
    return ask_finder(scope, "showing", pattern)


def read_all(elements: Locator) -> dict[str, Any]:
    """Their `count`, their `texts` from the top, and in `readings` what a person sees of each."""
    if not elements.count():
        return {"count": 0, "texts": [], "readings": []}
    collected = ask_finder(elements.first, "begin").or_(ask_finder(elements, "collect"))
    return json.loads(collected.or_(ask_finder(elements.first, "report", {"texts": True})).get_attribute("report"))


def ask_finder(scope: Scope, verb: str, argument: object = None) -> Locator:
    def as_list(pattern: re.Pattern[str]) -> list[object]:
        return [pattern.pattern, "i" * bool(pattern.flags & re.IGNORECASE), True]

    text = json.dumps(argument, ensure_ascii=False, default=as_list)
    return scope.locator(f"saffron={verb}:{text.replace('%', '%25').replace(':', '%3A')}")
