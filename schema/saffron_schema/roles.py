"""The sets of ARIA roles that Saffron tells apart. The page's engine is given these too."""

TEXT_INPUTS = ("textbox", "searchbox", "spinbutton", "combobox")
CHOOSERS = ("combobox", "listbox", "radiogroup")
CHECKBOXES = ("checkbox", "switch", "menuitemcheckbox")
RADIOS = ("radio", "menuitemradio")
TICKABLES = (*CHECKBOXES, *RADIOS)
VALUE_FIELDS = (*TEXT_INPUTS, "listbox", "slider")
"""Those whose content is a value, and no part of their name."""
FIELDS = (*VALUE_FIELDS, "radiogroup", *TICKABLES)
MENU_ITEMS = ("menuitem", "menuitemcheckbox", "menuitemradio")
PRESSED = ("button", "link", "menuitem", "tab")
CONTROLS = (*PRESSED, "option", "treeitem", *TICKABLES)
CELLS = ("cell", "gridcell", "rowheader", "columnheader")
TABLES = ("table", "grid", "treegrid")
ITEMS = ("row", "listitem", "article")
DIALOGS = ("dialog", "alertdialog")
MARGINS = ("navigation", "banner", "contentinfo")
NAMED_BY_CONTENT = (*CONTROLS, *CELLS, "heading", "tooltip")
