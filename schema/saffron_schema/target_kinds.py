"""For each kind of target: how the page is searched for it, and the roles that it means."""

from dataclasses import dataclass
from typing import Literal

from saffron_schema import roles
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


_SECTIONS = ("region", "group", "tabpanel", "form", "article", "complementary", "navigation", "radiogroup")
_SEARCHES: dict[TargetKind, Search] = {
    "control": Search("control", roles.CONTROLS, (roles.FIELDS, ("img",))),
    "button": Search("control", ("button",), (("link", "tab", *roles.MENU_ITEMS, "radio", "switch"),)),
    "link": Search("control", ("link",), (("button", "tab", "menuitem"),)),
    "icon": Search("control", ("button", "link"), (("img",),)),
    "tab": Search("control", ("tab",), (("link", "button"),)),
    "menuItem": Search("control", roles.MENU_ITEMS, (("link", "button", "option"),)),
    "option": Search("option", ("option", *roles.TICKABLES), (("menuitem", "treeitem", "link", "button"),)),
    "suggestion": Search("option", ("option", *roles.TICKABLES), (("menuitem", "treeitem", "link", "button"),)),
    "field": Search("control", (*roles.VALUE_FIELDS, "radiogroup"), (roles.TICKABLES,)),
    "filter": Search("control", (*roles.VALUE_FIELDS, "radiogroup"), (roles.TICKABLES,)),
    "search": Search("control", roles.TEXT_INPUTS),
    "editor": Search("control", roles.TEXT_INPUTS),
    "dropdown": Search("control", roles.CHOOSERS, (("textbox", "searchbox"), ("button", "menu"))),
    "checkbox": Search("control", roles.CHECKBOXES, (roles.RADIOS,)),
    "radio": Search("control", roles.RADIOS),
    "switch": Search("control", roles.CHECKBOXES, (("button",),)),
    "image": Search("control", ("img",)),
    "progress": Search("control", ("progressbar",)),
    "heading": Search("heading", ("heading",)),
    "closer": Search("closer", ("button",)),
    "submitter": Search("submitter", ("button",)),
    "column": Search("column", ("columnheader",)),
    "cell": Search("cell", roles.CELLS),
    "upload": Search("upload"),
    "text": Search("text"),
    "message": Search("message"),
    "value": Search("value"),
    "error": Search("error"),
    "day": Search("day"),
    "around": Search("around"),
    "success": Search("message"),
    "row": Search("unit", ("row",)),
    "item": Search("unit", ("listitem", "article")),
    "card": Search("unit", ("listitem", "article")),
    "frame": Search("frame", ("iframe",)),
    "table": Search("box", roles.TABLES),
    "list": Search("box", ("list", "listbox", "feed", "tree")),
    "form": Search("box", ("form", "search")),
    "dialog": Search("box", roles.DIALOGS),
    "calendar": Search("box", (*roles.TABLES, "application")),
    "section": Search("box", _SECTIONS, ((*roles.DIALOGS, "alert", "status", "list", *roles.TABLES),)),
    "menu": Search("box", ("menu", "menubar"), (("navigation",),), may_be_several=True),
    "navigation": Search("box", ("navigation",), may_be_several=True),
    "sidebar": Search("box", ("complementary",), (("navigation",),), may_be_several=True),
    "header": Search("box", ("banner",), (("heading", "columnheader"),), may_be_several=True),
    "footer": Search("box", ("contentinfo",), may_be_several=True),
    "main": Search("box", ("main",)),
    "toolbar": Search("box", ("toolbar",), may_be_several=True),
    "tooltip": Search("box", ("tooltip",), may_be_several=True),
    "alert": Search("box", ("alert",), (("status", "alertdialog"),), may_be_several=True),
    "status": Search("box", ("status",), (("alert",),), may_be_several=True),
    "banner": Search("box", may_be_several=True),
}


def search_for(kind: TargetKind) -> Search:
    return _SEARCHES[kind]


def is_box(kind: TargetKind) -> bool:
    """It holds other elements, and is named by what it holds as well as by its own name."""
    return search_for(kind).strategy in ("unit", "around", "box", "frame", "cell")


def kind_for_role(role: str) -> TargetKind | None:
    """The kind that a step would call an element of this role."""
    return next((kind for kinds in BY_ROLE.values() for kind in kinds if role in search_for(kind).roles), None)
