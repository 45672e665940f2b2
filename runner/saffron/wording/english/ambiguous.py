"""Readings that account for every word, and are still too likely to be wrong.

An action on a misread name finds no element and is declined. A misread check would blame the app, or pass on nothing.
"""

from collections.abc import Iterator

from saffron.wording.intents import Count, Element, Holds, InState, Intent, See, is_check
from saffron.wording.words import Words

DESCRIBING = frozenset(
    {"a", "an", "the", "some", "random", "another", "same", "correct", "wrong", "proper", "expected", "relevant"}
    | {"appropriate", "again", "anywhere", "without", "outside", "except", "instead", "still", "already", "been"}
    | {"have", "had", "will", "would", "can", "who", "whose", "than"}
)
_NO_ELEMENTS = frozenset({"url", "response", "page", "screen", "browser", "window", "site", "website", "app"})
_LOOKING = frozenset(
    {"should", "must", "see", "sees", "saw", "seen", "shown", "show", "shows", "displayed", "displays", "visible"}
    | {"appears", "page", "screen", "verify", "verifies", "check", "checks", "assert", "asserts", "ensure", "ensures"}
    | {"sure", "expect", "expects", "confirm", "confirms", "validate", "validates", "observe", "notice", "listed"}
    | {"hidden", "says", "reads", "disappears", "showing", "present", "will", "shall"}
)
_ALSO_DATA = (None, "card", "item", "image", "message", "list", "section")
"""The app's data is called by these nouns too."""
_RECORDS = ("row", "item", "card", "cell", "image", "option")


def is_doubtful(intent: Intent, words: Words, expecting: bool) -> bool:
    if not is_check(intent):
        return False
    if any(map(_is_a_description, _elements(intent))) or _rules_out_a_description(intent):
        return True
    return not expecting and _LOOKING.isdisjoint(word.key for word in words) and _may_set_the_scene(intent)


def _elements(intent: Intent) -> Iterator[Element]:
    element = getattr(intent, "element", None)
    while element:
        yield element
        element = element.scope


def _is_a_description(element: Element) -> bool:
    """`a posted message with a`, `the correct button`, `the current URL`. What starts with a capital is a name."""
    if element.quoted or not element.name:
        return False
    words = element.name.lower().split()
    if element.kind is None and words[-1] in _NO_ELEMENTS:
        return element.name.split()[-1].islower() or len(words) == 1 or words[-1] == "url"
    return element.name[0].islower() and (words[-1] == "of" or not DESCRIBING.isdisjoint(words))


def _rules_out_a_description(intent: Intent) -> bool:
    """No row is called "deleted", so `I should not see the deleted row` would pass whatever the page shows."""
    if not ((isinstance(intent, See) and not intent.present) or (isinstance(intent, Count) and intent.count == 0)):
        return False
    element = intent.element
    is_described = not element.quoted and element.name is not None and element.name[0].islower()
    return is_described and element.kind is not None and element.kind.name in _RECORDS


def _may_set_the_scene(intent: Intent) -> bool:
    """`Given there are 3 articles` and `Given my name is "Bob"` ask for data, and say nothing about the page."""
    if isinstance(intent, See | Count):
        element = intent.element
        is_placed = element.scope is not None and element.scope.kind is not None
        return (element.kind and element.kind.name) in _ALSO_DATA and not is_placed
    return isinstance(intent, Holds | InState) and intent.element.kind is None and not intent.element.quoted
