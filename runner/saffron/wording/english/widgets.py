"""Rules for what only some widgets have: an error, an order, a selection, formatting, a thumb."""

from dataclasses import replace
from functools import partial

from saffron.wording.english import elements, literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.rules import rule
from saffron.wording.intents import (
    Choose,
    ChooseAt,
    Deselect,
    Element,
    Formatted,
    HasError,
    InOrder,
    Intent,
    Put,
    SelectText,
    Sorted,
    Style,
)
from saffron.wording.words import Words

_FIELD_KINDS = ("field", "dropdown", "checkbox", "radio", "switch")
_ERROR = "[validation|inline|field] error [message|text]|validation message"
_SAYING = "[$saying|of] {message:text}"
_BY = "by [the] ({by:text}|{by:bare}) [column]"
_ORDER = "[,] [in|from] {descending} [order]"
_BEFORE = "before|ahead of"
_STANDS = "$be [$shown]|$does (come~|appear~)"
_DESCENDING = literals.one_of(
    dict.fromkeys(("ascending", "asc", "increasing", "alphabetical", "alphabetically", "a to z", "a-z"), (False,))
    | dict.fromkeys(("low to high", "lowest to highest", "lowest first", "oldest first"), (False,))
    | dict.fromkeys(("descending", "desc", "decreasing", "reverse alphabetical", "z to a", "z-a"), (True,))
    | dict.fromkeys(("high to low", "highest to lowest", "highest first", "newest first"), (True,))
)
_STYLES: dict[str, Style] = {"bold": "bold", "italic": "italic", "italics": "italic", "underlined": "underline"}
_STYLES |= {"struck through": "strikethrough", "struck out": "strikethrough", "crossed out": "strikethrough"}
_STYLE = literals.one_of(_STYLES)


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


def _sorted(several: Element, by: str | None = None, descending: tuple[bool] | None = None) -> Sorted | None:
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
    return Sorted(element, by, descending[0] if descending else None)


def _before(first: str, second: str, scope: Element | None = None) -> InOrder:
    return InOrder((first, second), scope)


def _in_order(texts: tuple[str, ...], scope: Element | None = None) -> InOrder | None:
    return InOrder(texts, scope) if len(texts) > 1 else None


def _choose_all(options: tuple[str, ...], element: Element) -> list[Intent] | None:
    return [Choose(option, element) for option in options] if len(options) > 1 else None


def _nth_option(position: int, element: Element) -> ChooseAt:
    return ChooseAt(position, element)


_rule = partial(rule, field=_field, named_field=_named_field, descending=_DESCENDING, style=_STYLE, all=literals.all_of)

ACTIONS = (
    rule("$i (select~|highlight~) the (text|word|words|phrase|sentence) {text} [$in {element}]", SelectText),
    rule("$i highlight~ {text} [$in {element}]", SelectText),
    rule(
        "$i (deselect~|unselect~) [the] [option] {option:text} [option] (from|in) {element:chooser}",
        Deselect,
        chooser=_chooser,
    ),
    rule("$i remove~ [the] [option] {option:text} [option] from {element:dropdown}", Deselect, dropdown=_dropdown),
    rule(
        "$i (select~|choose~|pick~) [the options] {options:all} (from|in|for) {element:chooser}",
        _choose_all,
        all=literals.all_of,
        chooser=_chooser,
    ),
    rule(
        "$i (select~|choose~|pick~) [the] {position} (option|value) (from|in|for|of) {element:chooser}",
        _nth_option,
        chooser=_chooser,
    ),
    rule("$i (move~|drag~|slide~|adjust~) {element:slider} to [the value] {value}", Put, slider=_slider),
)

CHECKS = (
    _rule(f"$that {{element:named_field}} $does ($contain|have~) [the|a|an] ({_ERROR}) {_SAYING}", HasError),
    _rule(f"$that {{element:field}} ($does ($contain|have~) (a|an) ({_ERROR})|$be [marked [as]] invalid)", HasError),
    _rule(
        f"$that {{element:field}} ($does_not ($contain|have) [the|a|an|any]|$does ($contain|have~) no)"
        f" (({_ERROR}) [{_SAYING}]|errors)",
        partial(HasError, present=False),
    ),
    _rule("$that {element:field} $be_not [marked [as]] invalid", partial(HasError, present=False)),
    _rule(
        f"$that $see [the|a|an] ({_ERROR}) {_SAYING} (for|on|under|below|beside|next to) {{element:field}}", HasError
    ),
    _rule("$that $see [the message] {message:text} (under|below|beneath) {element:field}", HasError),
    _rule(
        f"$that [the|a|an] ({_ERROR}) {_SAYING} $be $shown (for|on|under|below|beside|next to) {{element:field}}",
        HasError,
    ),
    _rule(f"$that {{several}} $be (sorted|ordered) [{_BY}] [{_ORDER}] [{_BY}]", _sorted),
    _rule(f"$that $see {{several}} (sorted|ordered) [{_BY}] [{_ORDER}] [{_BY}]", _sorted),
    _rule(
        f"$that ($see {{first:text}}|{{first:text}} ({_STANDS})) ({_BEFORE}) {{second:text}} [$here|$in {{scope}}]",
        _before,
    ),
    _rule(
        f"$that ($see {{second:text}}|{{second:text}} ({_STANDS})) after {{first:text}} [$here|$in {{scope}}]", _before
    ),
    _rule(f"$that {{scope}} $does ($contain|list~) {{first:text}} ({_BEFORE}) {{second:text}}", _before),
    _rule(
        "$that ($see|{scope} $does ($contain|list~)) ({texts:all} [,] in [this|that] order [$in {scope}]"
        "|$following [texts|items|{_:things}] in [this] order [$in {scope}] {texts:column})",
        _in_order,
    ),
    _rule("$that [the (text|word|words)] {text} [$in {element}] $be [$shown] [in] {style} [$in {element}]", Formatted),
    _rule("$that $see [the (text|word|words)] {text} [in] {style} [$in {element}]", Formatted),
    _rule(
        "$that [the (text|word|words)] {text} [$in {element}] $be_not [$shown] [in] {style} [$in {element}]",
        partial(Formatted, negated=True),
    ),
)
