"""Rules for what only some widgets have: an error, an order, a selection, formatting, a thumb."""

from dataclasses import replace
from functools import partial

from saffron.wording import intents as i
from saffron.wording.english import elements, literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.rules.shared import Rules
from saffron.wording.intents import Element, HasError, InOrder, Intent
from saffron.wording.pattern import Terms
from saffron.wording.words import Words
from saffron_schema.actions import State

_FIELD_KINDS = ("field", "dropdown", "checkbox", "radio", "switch")
_DESCENDING = literals.one_of(
    dict.fromkeys(("ascending", "asc", "increasing", "alphabetical", "alphabetically", "a to z", "a-z"), (False,))
    | dict.fromkeys(("low to high", "lowest to highest", "lowest first", "oldest first"), (False,))
    | dict.fromkeys(("descending", "desc", "decreasing", "reverse alphabetical", "z to a", "z-a"), (True,))
    | dict.fromkeys(("high to low", "highest to lowest", "highest first", "newest first"), (True,))
)
_STYLES: dict[str, State] = {"bold": "bold", "italic": "italic", "italics": "italic", "underlined": "underlined"}
_STYLES |= {"struck through": "struck", "struck out": "struck", "crossed out": "struck"}


def _field(words: Words) -> Element | None:
    """An element that the step calls a field."""
    found = elements.element(words)
    return found if found and found.kind and found.kind.name in _FIELD_KINDS else None


def _named_field(words: Words) -> Element | None:
    found = elements.element(words)
    return found if found and found.kind is None and found.quoted else _field(words)


def _chooser(words: Words) -> Element | None:
    found = elements.element(words)
    return found if found and (found.kind is None or found.kind.name in ("dropdown", "field", "element")) else None


def _dropdown(words: Words) -> Element | None:
    found = elements.element(words)
    return found if found and (found.kind is BY_NAME["dropdown"] or (found.quoted and not found.kind)) else None


def _slider(words: Words) -> Element | None:
    return _field(words) if any(word.key == "slider" for word in words) else None


def _sorted(several: Element, by: str | None = None, descending: tuple[bool] | None = None) -> i.Sorted | None:
    """`the rows of the table` are the table's, and `the "Price" column` says by what."""
    element: Element | None = replace(several, tried_first=())
    kind = several.kind.name if several.kind else None
    if several.position is not None or (by is None and descending is None and kind != "column"):
        return None
    if kind == "column" and several.name and by is None:
        element, by = several.scope, several.name
    elif kind in ("row", "item", "card", "option") and several.name is None:
        element = several.scope
    elif several.kind and not several.kind.container and kind != "dropdown":
        return None
    return i.Sorted(element, by, descending[0] if descending else None)


def _before(first: str, second: str, scope: Element | None = None) -> InOrder:
    return InOrder((first, second), scope)


def _in_order(texts: tuple[str, ...], scope: Element | None = None) -> InOrder | None:
    return InOrder(texts, scope) if len(texts) > 1 else None


def _choose_all(options: tuple[str, ...], element: Element) -> list[Intent] | None:
    return [i.Choose(option, element) for option in options] if len(options) > 1 else None


TERMS: Terms = {
    "$error": "[validation|inline|field] error [message|text]|validation message",
    "$message": "[$saying|of] {message:text}",
    "$lacks": "$does_not ($contain|have) [the|a|an|any]|$have no",
    "$beside": "for|on|under|below|beside|next to",
    "$sorted": "(sorted|ordered) [$by] [[,] [in|from] {descending} [order]] [$by]",
    "$by": "by [the] ({by:text}|{by:bare}) [column]",
    "$before": "before|ahead of",
    "$stands": "$be [$shown]|$does (come~|appear~)",
    "$words": "[the (text|word|words)] {text}",
    "{field}": _field,
    "{named_field}": _named_field,
    "{chooser}": _chooser,
    "{dropdown}": _dropdown,
    "{slider}": _slider,
    "{descending}": _DESCENDING,
    "{style}": literals.one_of(_STYLES),
}

ACTIONS: Rules = {
    "$i (select~|highlight~) the (text|word|words|phrase|sentence) {text} [$in {element}]": i.SelectText,
    "$i highlight~ {text} [$in {element}]": i.SelectText,
    "$i (deselect~|unselect~) [the] [option] {option:text} [option] (from|in) {element:chooser}": i.Deselect,
    "$i remove~ [the] [option] {option:text} [option] from {element:dropdown}": i.Deselect,
    "$i $choose [the options] {options:all_of} (from|in|for) {element:chooser}": _choose_all,
    "$i $choose [the] {position} (option|value) (from|in|for|of) {element:chooser}": i.ChooseAt,
    "$i (move~|drag~|slide~|adjust~) {element:slider} to [the value] {value}": i.Put,
}

CHECKS: Rules = {
    "$that {element:named_field} $have [the|a|an] $error $message": HasError,
    "$that {element:field} ($have (a|an) $error|$be [marked [as]] invalid)": HasError,
    "$that {element:field} $lacks ($error [$message]|errors)": partial(HasError, present=False),
    "$that {element:field} $be_not [marked [as]] invalid": partial(HasError, present=False),
    "$that $see [the|a|an] $error $message $beside {element:field}": HasError,
    "$that $see [the message] {message:text} (under|below|beneath) {element:field}": HasError,
    "$that [the|a|an] $error $message $be $shown $beside {element:field}": HasError,
    "$that {several} $be $sorted": _sorted,
    "$that $see {several} $sorted": _sorted,
    "$that ($see {first:text}|{first:text} $stands) $before {second:text} $where": _before,
    "$that ($see {second:text}|{second:text} $stands) after {first:text} $where": _before,
    "$that {scope} $list {first:text} $before {second:text}": _before,
    "$that ($see|{scope} $list) ({texts:all_of} [,] in [this|that] order [$in {scope}]"
    "|$following [texts|items|{_:things}] in [this] order [$in {scope}] {texts:column})": _in_order,
    "$that $words [$in {element}] $be [$shown] [in] {style} [$in {element}]": i.Formatted,
    "$that $see $words [in] {style} [$in {element}]": i.Formatted,
    "$that $words [$in {element}] $be_not [$shown] [in] {style} [$in {element}]": partial(i.Formatted, negated=True),
}
