"""The reverse of the grammar: a target as a step would name it."""

from saffron.language.wording import in_quotes
from saffron.wording.english.elements import looks_like_selector
from saffron_schema.target import Target, TargetKind

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NOUNS: dict[TargetKind, str] = {
    "menuItem": "menu item",
    "radio": "radio button",
    "search": "search box",
    "upload": "file field",
    "main": "main content",
    "cell": "column",
    "control": "",
    "value": "",
}


def phrase_for(target: Target, *, with_noun: bool = False) -> str:
    """`"Edit" in the "Bob" row`, for a meaning that is a kind, a name, a position and scopes."""
    noun = _NOUNS.get(target.meaning, target.meaning) if target.meaning else ""
    name = in_quotes(target.name) if target.name else ""
    if (
        name
        and target.nth is None
        and not (with_noun or looks_like_selector(target.name or "") or target.kind in ("cell", "value"))
    ):
        own = name
    else:
        own = " ".join(filter(None, ["the", "" if target.nth is None else _ordinal(target.nth), name, noun]))
    if target.within is None:
        return own
    return f"{own} {'of' if target.kind == 'cell' else 'in'} {phrase_for(target.within, with_noun=True)}"


def _ordinal(position: int) -> str:
    if position < len(_ORDINALS):
        return _ORDINALS[position]
    number = position + 1
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
