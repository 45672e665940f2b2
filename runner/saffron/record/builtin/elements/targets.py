"""From an element as a step names it to the targets that say the same. No page is looked at."""

import re
from typing import Literal

from saffron.wording.english.elements import looks_like_selector
from saffron.wording.english.kinds import FILTER
from saffron.wording.english.page_words import MANY_LINES, POSSESSIVE, SEARCH
from saffron.wording.intents import Element
from saffron_schema.target import Target, TargetKind

Use = Literal["click", "press", "follow", "point", "enter", "choose", "tick", "state", "upload", "read", "scope"]
"""What the step does with the element, which says what a name with no noun may be."""

_SUITED: dict[Use, tuple[TargetKind, ...]] = {
    "click": ("control",),
    "press": ("button", "control"),
    "follow": ("link", "control"),
    "point": ("control", "heading"),
    "enter": ("field",),
    "choose": ("dropdown",),
    "tick": ("checkbox",),
    "state": ("control",),
    "upload": ("upload",),
    "read": ("value", "section", "row"),
    "scope": ("section", "row", "frame"),
}
LOOSE_NOUNS_FOR_FIELDS = ("section", "list", "menu", "calendar")
"""People say `the "Message" area` and `the "Colour" list` of a field. A row or a dialog only ever holds one."""


def meanings(element: Element, use: Use, name: str | None) -> list[Target]:
    """Without its scope, in the order in which they are tried. `name` is the element's, resolved."""
    if given := locator_of(element, name):
        # ".NET" and ".gitignore" only look like selectors.
        by_name = [Target(kind=kind, name=element.name) for kind in kinds_of(element, use) if element.by == "name"]
        return [target.replace(nth=element.position) for target in (given, *by_name)]
    said = element.name if element.quoted or not element.name else re.sub(POSSESSIVE, "", element.name)
    if element.by == "content":
        words = {"has_text": said, "match": "words"}
        return [Target(kind=kind, nth=element.position).replace(**words) for kind in kinds_of(element, use)]
    if not element.quoted and (said or "").lower() == SEARCH and "field" in kinds_of(element, use):
        return [Target(kind="search", nth=element.position)]
    if not said and "field" in kinds_of(element, use) and re.search(MANY_LINES, element.said.partition('"')[0]):
        return [Target(kind="editor", nth=element.position)]
    return [Target(kind=kind, name=said, nth=element.position) for kind in kinds_of(element, use)]


def kinds_of(element: Element, use: Use) -> tuple[TargetKind, ...]:
    if element.by == "neighbour":
        return ("around",)
    kind = element.kind.target if element.kind else None
    if use == "upload":
        return _SUITED[use]
    if kind is None or kind in ("text", "message"):
        is_text = kind is not None and use not in ("read", "enter", "choose", "tick", "scope")
        return _SUITED[use] if element.name and not is_text else ()
    if use in ("enter", "choose", "tick") and element.kind is FILTER:
        return ("filter",)
    if use in ("enter", "choose", "tick") and (kind == "field" or (element.name and kind in LOOSE_NOUNS_FOR_FIELDS)):
        return _SUITED[use]
    if use == "scope" and kind == "dropdown" and not element.name:
        return ("menu",)  # the one that is open
    if use == "read" and kind in ("column", "cell") and element.scope:
        return ("cell",)
    # People also say "field" of a value that is only shown.
    return (kind, "value") if use == "read" and kind == "field" and element.name else (kind,)


def locator_of(element: Element, name: str | None) -> Target | None:
    """The only way to a selector in a recording: the step gives one."""
    if not element.name:
        return None
    saying = {"has_text": element.containing, "match": "words"} if element.containing else {}
    if element.by == "testId":
        return Target(kind="testId", test_id=element.name).replace(**saying)
    if element.by == "placeholder":
        return Target(kind="placeholder", name=element.name)
    wordy = element.kind is not None and element.kind.name in ("text", "message")
    guessed = element.by == "name" and element.quoted and not wordy and looks_like_selector(name or "")
    is_selector = guessed or element.by == "selector"
    return Target(kind="selector", selector=element.name).replace(**saying) if is_selector else None


def text(words: str, *, whole: bool = False) -> Target:
    return Target(kind="text", text=words, match="exact" if whole else "words")


def inside(target: Target, scope: Target | None) -> Target:
    if scope is None:
        return target
    return target.replace(within=scope.replace(frame=None), frame=scope.frame)
