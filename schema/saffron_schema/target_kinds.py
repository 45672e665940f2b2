"""For each kind of target: how the page is searched for it, and the roles that it means."""

from dataclasses import dataclass
from typing import Literal, assert_never

from saffron_schema.roles import (
    CELLS,
    CHECKBOXES,
    CHOOSERS,
    CONTROLS,
    DIALOGS,
    FIELDS,
    MENU_ITEMS,
    RADIOS,
    TABLES,
    TEXT_INPUTS,
    TICKABLES,
    VALUE_FIELDS,
)
from saffron_schema.target import TargetKind

Strategy = Literal[
    "control", "option", "closer", "submitter", "upload", "text", "message", "heading", "value", "error",
    "column", "cell", "day", "unit", "around", "box", "frame",
]  # fmt: skip
"""Each is a search in locators/injected/find.ts."""
Roles = tuple[str, ...]

BY_ROLE: dict[str, tuple[TargetKind, ...]] = {
    "controls": (
        "button", "link", "tab", "checkbox", "radio", "switch", "menuItem", "option", "dropdown", "field", "heading",
        "image",
    ),
    "landmarks": ("navigation", "sidebar", "header", "footer", "main", "toolbar", "menu", "table"),
    "boxes": ("dialog", "form", "list", "alert", "status", "tooltip"),
    "records": ("row", "item"),
}  # fmt: skip
"""The kinds that the generator gives an element for its role, the narrowest first."""


@dataclass(frozen=True)
class Search:
    strategy: Strategy
    roles: Roles = ()
    lookalikes: tuple[Roles, ...] = ()
    """Roles that people also call so, from the likeliest. Each set counts only where those before it find nothing."""
    may_be_several: bool = False
    """As a scope with no name, it is all of them: pages have two sidebars."""


def search_for(kind: TargetKind) -> Search:
    """mypy fails here for a kind that has no entry."""
    match kind:
        case "control":
            return Search("control", CONTROLS, (FIELDS, ("img",)))
        case "button":
            return Search("control", ("button",), (("link", "tab", *MENU_ITEMS, "radio", "switch"),))
        case "link":
            return Search("control", ("link",), (("button", "tab", "menuitem"),))
        case "icon":
            return Search("control", ("button", "link"), (("img",),))
        case "tab":
            return Search("control", ("tab",), (("link", "button"),))
        case "menuItem":
            return Search("control", MENU_ITEMS, (("link", "button", "option"),))
        case "option" | "suggestion":
            return Search("option", ("option", *TICKABLES), (("menuitem", "treeitem", "link", "button"),))
        case "field" | "filter":
            return Search("control", (*VALUE_FIELDS, "radiogroup"), (TICKABLES,))
        case "search" | "editor":
            return Search("control", TEXT_INPUTS)
        case "dropdown":
            return Search("control", CHOOSERS, (("textbox", "searchbox"), ("button", "menu")))
        case "checkbox":
            return Search("control", CHECKBOXES, (RADIOS,))
        case "radio":
            return Search("control", RADIOS)
        case "switch":
            return Search("control", CHECKBOXES, (("button",),))
        case "image":
            return Search("control", ("img",))
        case "progress":
            return Search("control", ("progressbar",))
        case "heading":
            return Search("heading", ("heading",))
        case "closer" | "submitter":
            return Search(kind, ("button",))
        case "column":
            return Search("column", ("columnheader",))
        case "cell":
            return Search("cell", CELLS)
        case "upload" | "text" | "message" | "value" | "error" | "day" | "around":
            return Search(kind)
        case "success":
            return Search("message")
        case "row":
            return Search("unit", ("row",))
        case "item" | "card":
            return Search("unit", ("listitem", "article"))
        case "frame":
            return Search("frame", ("iframe",))
        case "table":
            return Search("box", TABLES)
        case "list":
            return Search("box", ("list", "listbox", "feed", "tree"))
        case "form":
            return Search("box", ("form", "search"))
        case "dialog":
            return Search("box", DIALOGS)
        case "calendar":
            return Search("box", (*TABLES, "application"))
        case "section":
            named = ("region", "group", "tabpanel", "form", "article", "complementary", "navigation", "radiogroup")
            return Search("box", named, ((*DIALOGS, "alert", "status", "list", *TABLES),))
        case "menu":
            return Search("box", ("menu", "menubar"), (("navigation",),), may_be_several=True)
        case "navigation":
            return Search("box", ("navigation",), may_be_several=True)
        case "sidebar":
            return Search("box", ("complementary",), (("navigation",),), may_be_several=True)
        case "header":
            return Search("box", ("banner",), (("heading", "columnheader"),), may_be_several=True)
        case "footer":
            return Search("box", ("contentinfo",), may_be_several=True)
        case "main":
            return Search("box", ("main",))
        case "toolbar" | "tooltip":
            return Search("box", (kind,), may_be_several=True)
        case "alert":
            return Search("box", ("alert",), (("status", "alertdialog"),), may_be_several=True)
        case "status":
            return Search("box", ("status",), (("alert",),), may_be_several=True)
        case "banner":
            return Search("box", may_be_several=True)
        case _:
            assert_never(kind)


def is_box(kind: TargetKind) -> bool:
    """It holds other elements, and is named by what it holds as well as by its own name."""
    return search_for(kind).strategy in ("unit", "around", "box", "frame", "cell")


def kind_for_role(role: str) -> TargetKind | None:
    """The kind that a step would call an element of this role."""
    return next((kind for kinds in BY_ROLE.values() for kind in kinds if role in search_for(kind).roles), None)
