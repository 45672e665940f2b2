"""The nouns that testers use for each kind of element."""

from dataclasses import dataclass

from saffron.describe.counts import plural_of
from saffron_schema.target import TargetKind
from saffron_schema.target_kinds import is_box, search_for


@dataclass(frozen=True, slots=True)
class Kind:
    target: TargetKind | None
    nouns: str
    """Separated by commas."""

    @property
    def name(self) -> str:
        return self.target or "element"

    @property
    def roles(self) -> tuple[str, ...]:
        return search_for(self.target).roles if self.target else ()

    @property
    def container(self) -> bool:
        return self.target is not None and is_box(self.target)


FILTER = Kind("section", "filter, filters")
"""A part of the page, or the field in it that narrows a list down."""
SUCCESS = Kind("success", "success message")
"""Where the step gives no words."""
SUCCESS_MESSAGE = Kind("message", "success message")
"""It is found by its words like any other message, and must not be marked as a failure."""

KINDS = (
    FILTER,
    SUCCESS_MESSAGE,
    Kind("button", "button, btn, toggle button"),
    Kind("link", "link, hyperlink"),
    Kind("icon", "icon"),
    Kind(
        "field",
        "field, input, input field, inputfield, input box, form field, text field, textfield, text box, textbox, "
        "text input, box, text area, textarea, textarea field, editor, slider, date field,"
        " date input, file input, file field, "
        "upload field",
    ),
    Kind(
        "dropdown",
        "dropdown, drop-down, drop down, dropdown list, drop-down list, dropdown menu, select, select box, select"
        " list, select field, combobox, combo box, listbox, list box, picker, selector, radio group",
    ),
    Kind("checkbox", "checkbox, check box, check-box, tick box, tickbox"),
    Kind("radio", "radio, radio button, radio option"),
    Kind("switch", "switch, toggle"),
    Kind("option", "option"),
    Kind("suggestion", "suggestion"),
    Kind("tab", "tab"),
    Kind("menuItem", "menu item, menuitem, menu option, menu entry, menu link"),
    Kind("heading", "heading, headline, title, subheading, page heading, main heading"),
    Kind("image", "image, picture, photo, img"),
    Kind("column", "column, column header, column heading"),
    Kind("cell", "cell"),
    Kind("alert", "alert, alert message"),
    Kind("status", "status message"),
    Kind("progress", "progress bar, progressbar"),
    Kind("tooltip", "tooltip, tool tip"),
    Kind("row", "row, table row"),
    Kind("item", "item, list item, entry, result, search result"),
    Kind("card", "card, tile, article"),
    Kind("table", "table, grid"),
    Kind("list", "list"),
    Kind("form", "form"),
    Kind("dialog", "dialog, dialog box, modal, modal dialog, modal window, popup, pop-up"),
    Kind("menu", "menu, menu bar"),
    Kind("navigation", "navigation, nav, navbar, nav bar, navigation bar, navigation menu"),
    Kind("sidebar", "sidebar, side bar"),
    Kind("header", "header, page header, site header, top bar, topbar, app bar"),
    Kind("footer", "footer, page footer"),
    Kind("main", "main content, main area"),
    Kind("toolbar", "toolbar"),
    Kind("calendar", "calendar, date picker, datepicker, date-picker"),
    Kind("frame", "frame, iframe"),
    Kind("section", "section, region, panel, area, group, fieldset, block, pane, widget, drawer"),
    Kind("banner", "banner"),
    Kind("text", "text, label, words"),
    Kind(
        "message",
        "message, error, warning, notice, notification, toast, error message, warning message, "
        "confirmation message, validation message, validation error, flash message, toast message, welcome "
        "message, info message, error text",
    ),
    Kind(None, "element"),
)

BY_NAME = {kind.name: kind for kind in KINDS}
BY_NOUN = {noun.strip(): kind for kind in KINDS for noun in kind.nouns.split(",")}
BY_PLURAL = {plural_of(noun): kind for noun, kind in BY_NOUN.items()}
