"""The noun phrases that name an element: `the second "Edit" link in the "Orders" table`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from saffron.wording.english import literals
from saffron.wording.english.kinds import BY_NAME, BY_NOUN, BY_PLURAL, Kind
from saffron.wording.intents import Element
from saffron.wording.pattern import Pattern, Terms
from saffron.wording.words import TOKEN, Words, said

# An unquoted name has none of these, so a clause or a qualifier is never mistaken for part of one.
_NEVER_IN_A_NAME = re.compile(
    r"is|are|was|were|should|must|does|has|that|which|if|when|unless|until|while|then|and|or|but|not|never|only|twice"
    r"|i|it|them|each|every|any|both|either|following|(no|every|some|any)(thing|body)|,"
)
_ARTICLES = ("the", "a", "an")
_INSIDE = ("in", "inside", "within", "on", "of", "from", "for")
_BELOW = ("under", "below", "beneath", "underneath")
_PREPOSITIONS = (*_INSIDE, "under", "to", "with", "at", "into", "as")
_NEIGHBOUR = (("for",), ("of",), ("next", "to"), ("beside",), ("near",))
_TAGS = "a|button|div|span|input|select|textarea|form|table|tbody|tr|td|th|ul|ol|li|p|img|label|nav|section|main|h[1-6]"
_SELECTOR = re.compile(
    rf"(css=|xpath=|\(?//|\[[\w-]+([~|^$*]?=.*)?\]|[#.][A-Za-z_][\w-]*($|[#.\[:>, ])"
    rf"|({_TAGS})([#.:][A-Za-z_]|\[| > )).*"
)
_LONGEST_NAME = 8
_NO_PARTS = {"page", "homepage", "screen", "window", "browser", "site", "website", "app", "url", "response", "user"}
_NO_PARTS |= {"left", "right", "top", "bottom", "middle", "end", "keyboard", "background", "meantime", "prompt"}

PAGE = Element("body", BY_NAME["element"], quoted=True, by="selector", said="the page")


def named(name: str, kind: str | None = None, scope: Element | None = None) -> Element:
    """The element that a step would name by quoting `name`."""
    return Element(name, BY_NAME[kind] if kind else None, quoted=True, scope=scope, said=f'"{name}"')


def the(kind: str) -> Element:
    """The page's only one of a kind."""
    return Element(kind=BY_NAME[kind], said=f"the {kind}")


def looks_like_selector(name: str) -> bool:
    return bool(_SELECTOR.fullmatch(name))


def bare_name(words: Words) -> str | None:
    if len(words) > _LONGEST_NAME or not literals.phrase(words) or words[0].key in _ARTICLES:
        return None
    if any(_NEVER_IN_A_NAME.fullmatch(word.key) or '"' in word.text for word in words):
        return None
    return None if words[0].text in _PREPOSITIONS else said(words)


def _element(
    name: str | None = None,
    bare: str | None = None,
    kind: Kind | None = None,
    position: int | None = None,
    number: int | str | None = None,
    by: Any = "name",
    containing: str | None = None,
) -> Element | None:
    if position is not None and bare and bare.lower().split()[0] == "name":
        return None  # a first name is not the first of the names
    if number is not None:
        if isinstance(number, str) or number < 1:
            return None
        position = number - 1
    if by == "name" and name and kind is BY_NAME["element"] and looks_like_selector(name):
        by = "selector"
    if by == "selector" and kind and kind.name in ("text", "message"):
        return None  # `text matching "a.b"` gives a pattern
    if by == "id":
        name, by = f'[id="{name}"]', "selector"
    if containing and by not in ("selector", "testId"):
        return None
    quoted = name is not None or bool(bare and TOKEN.fullmatch(bare))
    return Element(name or bare, kind, quoted, by, position, containing=containing)


def _capitalised(words: Words) -> str | None:
    return bare_name(words) if words[0].text[:1].isupper() else None


def _forms(nouns: dict[str, Kind]) -> list[tuple[Pattern, Callable[..., Element | None]]]:
    terms: Terms = {
        "$the": "[the|a|an] [{position}]",
        "$with": "(with|having|by) [the|a|an]",
        "{name}": literals.text,
        "{bare}": bare_name,
        "{capitalised}": _capitalised,
        "{kind}": literals.one_of(nouns),
        "{position}": literals.position,
        "{number}": lambda words: literals.number(words) if words[0].sort == "bare" else None,
    }
    forms = {
        "$the {name} [{kind}] [containing {containing:name}]": "name",
        "$the {kind} [named|called|labelled|labeled|titled|saying|reading|that says|$with (text|label|name|title)]"
        " {name}": "name",
        "$the {kind} (containing|with|for|of|that contains|which contains|that has|showing) [the text]"
        " {name}": "content",
        "$the [{kind} (matching|$with)] (selector|css|css selector|xpath|locator) {name}": "selector",
        "$the {kind} matching {name}": "selector",
        "$the [{kind} $with] (test id|testid|test-id|data-testid) {name} [containing {containing:name}]": "testId",
        "$the {kind} $with placeholder {name}": "placeholder",
        "$the {kind} $with id {name}": "id",
        "$the {kind}": "name",
        "{kind} [number] {number}": "name",
        "$the {bare} [{kind}]": "name",
        "$the {kind} [named|called|labelled|labeled|titled] {bare:capitalised}": "name",
    }
    return [(Pattern(source, terms), partial(_element, by=by)) for source, by in forms.items()]


_SINGULAR, _PLURAL = _forms(BY_NOUN), _forms(BY_PLURAL | BY_NOUN)


def _unscoped(words: Words, plural: bool) -> Iterator[Element]:
    for pattern, build in _PLURAL if plural else _SINGULAR:
        for slots in pattern.matches(words):
            if found := build(**slots):
                yield replace(found, said=said(words))


def _scopes(words: Words) -> Iterator[Element]:
    """`words` start with a preposition."""
    keys = tuple(word.key for word in words)
    # `for the user "Bob"`: what Bob is makes no difference, unless it is a kind of element.
    is_called = keys[:2] == ("for", "the") and len(keys) == 4 and keys[2].isalpha() and keys[2] not in BY_NOUN
    if (keys[:-1] in _NEIGHBOUR or is_called) and (name := literals.text(words[-1:])):
        yield Element(name, quoted=True, by="neighbour", said=said(words[-1:]))
    elif keys[0] in _BELOW and len(words) > 1 and (found := element(words[1:])) and (region := below(found)):
        yield region
    elif keys[0] in _INSIDE and len(words) > 1 and (found := scope(words[1:])):
        yield found


def below(above: Element) -> Element | None:
    """What stands under a heading or a tab is its section. A field or a button has nothing that is surely under it."""
    if above.kind is None and above.quoted:  # a title, or else a term or a column
        return replace(above, tried_first=(replace(above, kind=BY_NAME["section"], tried_first=()), *above.tried_first))
    if above.kind is None or above.kind.container or above.kind is BY_NAME["column"]:
        return above if above.quoted or above.kind or _is_part(above) else None
    is_title = above.kind.name in ("heading", "tab", "text") and above.name and above.position is None
    return replace(above, kind=BY_NAME["section"], tried_first=()) if is_title else None


@lru_cache(maxsize=4096)
def _read(words: Words, plural: bool) -> Element | None:
    if words[0].is_loose and (len(words) > 1 or words[0].sort == "bare"):
        return _description(words)
    readings = list(_unscoped(words, plural))
    for cut in range(1, len(words) - 1):
        for outer in _scopes(words[cut:]):
            readings += (replace(inner, scope=outer, said=said(words)) for inner in _unscoped(words[:cut], plural))
    if not readings:
        return None
    readings = sorted(dict.fromkeys(readings), key=_unquoted_length, reverse=True)
    best = min(readings, key=_unquoted_length)
    return replace(best, tried_first=tuple(reading for reading in readings if reading is not best))


def _description(words: Words) -> Element | None:
    if words[0].key in _PREPOSITIONS or words[-1].key in (*_PREPOSITIONS[3:], *_ARTICLES):
        return None
    if words[0].key == "no" or any(
        word.sort not in ("bare", "quoted") or _NEVER_IN_A_NAME.fullmatch(word.key) for word in words
    ):
        return None
    return Element(said(words), BY_NAME["element"], quoted=True, by="description", said=said(words))


def _unquoted_length(element: Element) -> int:
    return 0 if element.quoted else len(element.name or "")


def element(words: Words) -> Element | None:
    return _read(words, False)


def several(words: Words) -> Element | None:
    """What a count counts: `"Remove" buttons in the cart table`."""
    return _read(words, True)


def scope(words: Words) -> Element | None:
    """An element that can hold others."""
    found = element(words)
    if found is None or found.quoted:
        return found
    if found.kind:
        return found if found.kind.container or found.kind is BY_NAME["dropdown"] else None
    return found if _is_part(found) else None


def _is_part(found: Element) -> bool:
    """`the cart`, `the order summary`"""
    words = found.said.lower().split()
    return words[0] == "the" and len(words) <= 4 and words[-1] not in _NO_PARTS and found.position is None


def in_form(name: str, scope: Element | None) -> Element:
    """The field of that name. A form that has no name of its own is the page's only one, so it narrows nothing."""
    return within(named(name), scope if scope and (scope.name or scope.kind is not BY_NAME["form"]) else None)


def within(inner: Element, outer: Element | None) -> Element:
    """`inner`, with `outer` around its outermost scope."""
    if outer is None:
        return inner
    return replace(
        inner,
        scope=within(inner.scope, outer) if inner.scope else outer,
        tried_first=tuple(within(reading, outer) for reading in inner.tried_first),
    )
