"""The nouns that testers use for elements, and the roles that each may mean."""

from dataclasses import dataclass

TEXT_INPUTS = ("textbox", "searchbox", "spinbutton", "combobox")
CHOOSERS = ("combobox", "listbox", "radiogroup")
TICKABLES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
FIELDS = (*TEXT_INPUTS, "listbox", "radiogroup", "slider", *TICKABLES)
MENU_ITEMS = ("menuitem", "menuitemcheckbox", "menuitemradio")
CONTROLS = ("button", "link", "tab", "option", "treeitem", *MENU_ITEMS, *TICKABLES)
CELLS = ("cell", "gridcell", "rowheader", "columnheader")
TABLES = ("table", "grid", "treegrid")
DIALOGS = ("dialog", "alertdialog")


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    nouns: str
    """Separated by commas."""
    roles: tuple[str, ...] = ()
    lookalikes: tuple[str, ...] = ()
    """Roles that people also call by this noun. They count only when no element has one of `roles`."""
    container: bool = False
    """It can be a scope, and it is named by what it holds as well as by its own name."""


KINDS = (
    Kind("button", "button, btn, toggle button", ("button",), ("link", "tab", *MENU_ITEMS, "radio", "switch")),
    Kind("link", "link, hyperlink", ("link",), ("button", "tab", "menuitem")),
    Kind("icon", "icon", ("button", "link"), ("img",)),
    Kind(
        "field",
        "field, input, input field, inputfield, input box, form field, text field, textfield, text box, textbox,"
        " text input, box, text area, textarea, editor, slider, date field, date input, file input, file field,"
        " upload field",
        FIELDS,
    ),
    Kind(
        "dropdown",
        "dropdown, drop-down, drop down, dropdown list, drop-down list, dropdown menu, select, select box, select list,"
        " select field, combobox, combo box, listbox, list box, picker, selector, radio group",
        CHOOSERS,
        ("button",),
    ),
    Kind(
        "checkbox", "checkbox, check box, check-box, tick box, tickbox", ("checkbox", "menuitemcheckbox"), ("switch",)
    ),
    Kind("radio", "radio, radio button, radio option", ("radio", "menuitemradio")),
    Kind("switch", "switch, toggle", ("switch",), ("checkbox", "button")),
    Kind("option", "option, suggestion", ("option", *TICKABLES), ("menuitem", "link", "button")),
    Kind("tab", "tab", ("tab",), ("link", "button")),
    Kind("menu item", "menu item, menuitem, menu option, menu entry, menu link", MENU_ITEMS, ("link", "button")),
    Kind("heading", "heading, headline, title, subheading, page heading, main heading", ("heading",)),
    Kind("image", "image, picture, photo, img", ("img",)),
    Kind("column", "column, column header, column heading", ("columnheader",)),
    Kind("cell", "cell", CELLS, container=True),
    Kind("alert", "alert, alert message", ("alert",), ("status", "alertdialog"), container=True),
    Kind("status", "status message", ("status",), ("alert",), container=True),
    Kind("progress", "progress bar, progressbar", ("progressbar",)),
    Kind("tooltip", "tooltip, tool tip", ("tooltip",), container=True),
    Kind("row", "row, table row", ("row",), ("listitem",), container=True),
    Kind("item", "item, list item, entry, result, search result", ("listitem", "article"), ("row", "option"), True),
    Kind("card", "card, tile, article", ("article", "listitem", "group", "region"), container=True),
    Kind("table", "table, grid", TABLES, container=True),
    Kind("list", "list", ("list", "listbox", "feed", "tree"), TABLES, container=True),
    Kind("form", "form", ("form", "search"), container=True),
    Kind("dialog", "dialog, dialog box, modal, modal dialog, modal window, popup, pop-up", DIALOGS, container=True),
    Kind("menu", "menu, menu bar", ("menu", "menubar"), ("navigation",), container=True),
    Kind("navigation", "navigation, nav, navbar, nav bar, navigation bar, navigation menu", ("navigation",), (), True),
    Kind("sidebar", "sidebar, side bar", ("complementary",), ("navigation",), container=True),
    Kind("header", "header, page header", ("banner",), ("heading", "columnheader"), container=True),
    Kind("footer", "footer, page footer", ("contentinfo",), container=True),
    Kind("main", "main content, main area", ("main",), container=True),
    Kind("toolbar", "toolbar", ("toolbar",), container=True),
    Kind("calendar", "calendar, date picker, datepicker, date-picker", (*TABLES, "application"), DIALOGS, True),
    Kind("frame", "frame, iframe", ("iframe",), container=True),
    Kind(
        "section",
        "section, region, panel, area, group, fieldset, block, pane, widget, filter, filters, drawer",
        ("region", "group", "tabpanel", "form", "article", "complementary", "navigation", "radiogroup"),
        (*DIALOGS, "alert", "status", "list", *TABLES),
        container=True,
    ),
    Kind("banner", "banner", container=True),
    Kind("text", "text, label, words"),
    Kind(
        "message",
        "message, error, warning, notice, notification, toast, error message, success message, warning message,"
        " confirmation message, validation message, validation error, flash message, toast message, welcome message,"
        " info message, error text",
    ),
    Kind("element", "element"),
)

BY_NAME = {kind.name: kind for kind in KINDS}
BY_NOUN = {noun.strip(): kind for kind in KINDS for noun in kind.nouns.split(",")}


def _plural(noun: str) -> str:
    if noun.endswith(("x", "ch")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"


BY_PLURAL = {_plural(noun): kind for noun, kind in BY_NOUN.items()}
