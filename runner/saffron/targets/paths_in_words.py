"""Words for the selectors that lead on from one named element, in recordings of the first release."""

import re

_CELL_AFTER = "ancestor-or-self::*[self::th or self::td][1]/following-sibling::td[normalize-space()]"
_DAY = '(.//*[not(*)][normalize-space()="1"])[1] >> xpath=(.|following::*)[not(*)][normalize-space()="@"][1]'
# "@" stands for a name, a number or a token.
_PATHS = (
    ("*[@]", "column @", "of"),
    ("../*[@]", "column @", "beside"),
    ("following-sibling::*[1]", "the element", "after"),
    ("ancestor-or-self::dt/following-sibling::dd[1]", "the definition", "of"),
    (_CELL_AFTER, "the cell", "after"),
    ("ancestor-or-self::@[1]", "the @", "around"),
    ('ancestor::*[.//*[normalize-space()="28"]][1]', "the month", "under"),
    (_DAY, "day @", "of"),
)
_ROWS = ("tbody > tr:has(> td)", "[role=row]:has([role=cell], [role=gridcell])")


def path_in_words(selector: str) -> tuple[str, str] | None:
    """What `selector` finds, and how that relates to the element that it starts from."""
    if selector in _ROWS:
        return "data row", "in"
    for path, noun, relation in _PATHS if selector.startswith("xpath=") else ():
        if found := re.fullmatch(re.escape(f"xpath={path}").replace("@", r"(\w+|\{[^{}]*\})"), selector):
            return noun.replace("@", "".join(found.groups())), relation
    return None
