"""The reverse of the grammar: a target as a step would name it."""

from saffron.language.wording import in_quotes
from saffron.wording.english.elements import looks_like_selector
from saffron.wording.english.numbers import ORDINALS, ordinal_suffix
from saffron_schema.target import Target, TargetKind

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
    """`"Edit" in the "Bob" row`, for a target that the generator gave."""
    own = _own_phrase(target, with_noun)
    if (scope := target.within) is None:
        return own
    if scope.kind == "around":
        return f"{own} next to {in_quotes(scope.name or '')}"
    return f"{own} {'of' if target.kind == 'cell' else 'in'} {phrase_for(scope, with_noun=True)}"


def _own_phrase(target: Target, with_noun: bool) -> str:
    if target.test_id:
        return f"the element with test id {in_quotes(target.test_id)}"
    if target.selector:
        selector = in_quotes(target.selector)
        return f"the {selector} element" if looks_like_selector(target.selector) else f"the selector {selector}"
    noun = _NOUNS.get(target.meaning, target.meaning) if target.meaning else ""
    name = in_quotes(target.name) if target.name else ""
    needs_noun = with_noun or looks_like_selector(target.name or "") or target.kind in ("cell", "value")
    if name and target.nth is None and not needs_noun:
        return name
    return " ".join(filter(None, ["the", "" if target.nth is None else ordinal(target.nth), name, noun]))


def ordinal(position: int) -> str:
    return ORDINALS[position] if position < len(ORDINALS) else f"{position + 1}{ordinal_suffix(position + 1)}"
