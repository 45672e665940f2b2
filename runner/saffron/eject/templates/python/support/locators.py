"""Locators for what `get_by_role` cannot say. Most are searches in find.js."""

import json
import re
from functools import reduce

from playwright.sync_api import FrameLocator, Locator, Page

Scope = Page | Locator | FrameLocator
_CONTROLS = ("button", "link", "tab", "menuitem", "option", "treeitem", "checkbox", "radio", "switch")
_FIELDS = (
    "textbox",
    "searchbox",
    "spinbutton",
    "combobox",
    "listbox",
    "slider",
    "radiogroup",
    "checkbox",
    "radio",
    "switch",
)


def control(scope: Scope, name: re.Pattern[str] | None = None) -> Locator:
    """Anything to click, whatever its role."""
    return reduce(Locator.or_, (scope.get_by_role(role, name=name) for role in _CONTROLS))


def field(scope: Scope, name: re.Pattern[str] | None = None) -> Locator:
    found = reduce(Locator.or_, (scope.get_by_role(role, name=name) for role in _FIELDS))
    return found.or_(scope.get_by_placeholder(name).visible) if name else found


def search_field(scope: Scope) -> Locator:
    return scope.locator("input:is([type=search], [name=q], [placeholder*=search i]), [role=searchbox]").visible


def submit_button(scope: Scope) -> Locator:
    return scope.locator("[type=submit], form button:not([type])").visible


def close_button(scope: Scope) -> Locator:
    return scope.get_by_role("button", name=re.compile(r"^\s*(close|dismiss|[x×✕✖]\s*$)", re.IGNORECASE))


def file_input(scope: Scope, label: str | None = None) -> Locator:
    return _find(scope, "fileInput", label)


def options_of(select: Locator, name: str | None = None) -> Locator:
    return _find(select, "options", name)


def row(scope: Scope, key: str, *, column: str | None = None, partly: bool = False) -> Locator:
    """The row that says `key` in that column, or else in its first."""
    return _find(scope, "row", key, column, partly)


def row_with(scope: Scope, cells: dict[str, str]) -> Locator:
    """The row that has each value under its header."""
    return _find(scope, "rowWith", cells)


def rows(scope: Scope) -> Locator:
    """Without headers, totals and a "No data" line."""
    return _find(scope, "rows")


def cell(scope: Scope, header: str | None = None) -> Locator:
    """Under that header: of one row, or of each row of a table."""
    return _find(scope, "cell", header)


def card(scope: Scope, title: str, *, partly: bool = False) -> Locator:
    """The card or list item with that title."""
    return _find(scope, "card", title, partly)


def cards(scope: Scope) -> Locator:
    return _find(scope, "cards")


def items(scope: Scope) -> Locator:
    return _find(scope, "items")


def box(scope: Scope, kind: str, name: str | None = None) -> Locator:
    """A section, table, list, dialog or the like, by its label or its heading."""
    return _find(scope, "box", kind, name)


def value_of(scope: Scope, term: str) -> Locator:
    """The element with that label, the value beside that term, or the line `Total: 5`."""
    return _find(scope, "value", term)


def error_of(control: Locator) -> Locator:
    return _find(control, "error")


def main_heading(scope: Scope) -> Locator:
    return _find(scope, "heading")


def calendar_day(scope: Scope, iso_date: str) -> Locator:
    return _find(scope, "day", iso_date)


def saying(elements: Locator, pattern: re.Pattern[str]) -> Locator:
    """Those whose visible text fits, or that of one of their parts."""
    return _find(elements, "saying", pattern.pattern, "i" * bool(pattern.flags & re.IGNORECASE))


def showing(scope: Scope, pattern: re.Pattern[str], *, text_only: bool = False) -> Locator:
    """Whatever shows the text. Unless `text_only`, also a field that holds it, and a picture that is called so."""
    return _find(scope, "showing", pattern.pattern, "i" * bool(pattern.flags & re.IGNORECASE), text_only)


def _find(scope: Scope, *search: object) -> Locator:
    return scope.locator(f"find={json.dumps(search, ensure_ascii=False)}")
