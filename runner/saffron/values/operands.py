"""The string operands of an action: visiting them, and resolving their tokens."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from saffron.language.model import Step
from saffron.values.escaping import REGEXES, STRUCTURED, Place, fill
from saffron.values.parameters import texts_of
from saffron.values.scope import Values, is_scalar
from saffron.values.tokens import Token, TokenError, all_tokens, find_tokens, only_token, split
from saffron_schema.actions import (
    Action,
    ExpectAmount,
    ExpectAttribute,
    ExpectContent,
    ExpectEach,
    ExpectPage,
    JsonCheck,
    Request,
)
from saffron_schema.base import Model
from saffron_schema.target import Cell, Namesake, Target

M = TypeVar("M", bound=Model)
Change = Callable[[str, Place], Any]

_OF_ACTIONS = {
    "url": Place.URL,
    "url_pattern": Place.URL_REGEX,
    "body_pattern": Place.BODY_REGEX,
    "extract": Place.POINTER,
    **dict.fromkeys(("body", "passes"), Place.BODY),
    **dict.fromkeys(("value", "message", "filename", "file", "arguments", "headers"), Place.TEXT),
    **dict.fromkeys(("key", "method", "service", "name", "skip_rules"), Place.KEYWORD),
    "status": Place.STATUS,
    **dict.fromkeys(("count", "ms", "width", "height"), Place.NUMBER),
}
_NUMBERS = {Place.NUMBER: "[0-9]{1,15}", Place.STATUS: "[0-9]{1,15}|[1-5][0-9xX]{2}"}
_OF_PARTS: dict[type[Model], dict[str, Place]] = {
    Target: {
        "role": Place.KEYWORD,
        "name_regex": Place.REGEX,
        **dict.fromkeys(("name", "text", "has_text", "test_id", "key_column", "form", "date"), Place.NAME),
        **dict.fromkeys(("selector", "frame"), Place.SELECTOR),
    },
    Cell: {"column": Place.NAME, "text": Place.TEXT},
    Namesake: {"name": Place.NAME},
    JsonCheck: {"path": Place.POINTER, "equals": Place.JSON_VALUE, "item": Place.JSON_VALUE},
}


def map_operands(model: M, change: Change, shared_match: str | None = None) -> M:
    """An action or a target with each operand that may hold tokens changed. `each` and a sum are not visited."""
    places, match = _OF_PARTS.get(type(model), _OF_ACTIONS), shared_match or model.__dict__.get("match")
    changes = {}
    for field, value in model.__dict__.items():
        if value is not None:
            place = _special_place(model, field, match) or places.get(field)
            if (changed := _changed(value, place, change, match if field == "fallbacks" else None)) is not value:
                changes[field] = changed
    # Most visits change nothing, and `status` makes them for every Outline.
    return model.replace(**changes) if changes else model


def _changed(value: Any, place: Place | None, change: Change, shared_match: str | None) -> Any:
    if isinstance(value, str):
        return change(value, place) if place else value
    if isinstance(value, list):
        return [_changed(item, place, change, shared_match) for item in value]
    if isinstance(value, dict) and place:
        keys = [change(key, Place.KEYWORD) if key and place is Place.JSON_VALUE else key for key in value]
        return dict(zip(keys, _changed([*value.values()], place, change, None), strict=True))
    return map_operands(value, change, shared_match) if type(value) in _OF_PARTS else value


def _special_place(model: Model, field: str, match: str | None) -> Place | None:
    """Where another field decides it."""
    if field == "value" and isinstance(model, ExpectPage) and model.action == "expectUrl":
        return Place.URL_REGEX if match == "regex" else Place.ADDRESS
    if match == "regex" and field in ("value", "text", "has_text"):
        return Place.REGEX
    if field != "body" or not isinstance(model, Request):
        return None
    if not isinstance(model.body, str):
        return Place.JSON_VALUE
    kind = next((value for name, value in (model.headers or {}).items() if name.lower() == "content-type"), "")
    return Place.FORM if "urlencoded" in kind else Place.XML if "xml" in kind else None


def operands(action: Action) -> list[tuple[str, Place]]:
    """Every operand that may hold tokens, `each` and `equals` among them."""
    found: list[tuple[str, Place]] = []

    def note(text: str, place: Place) -> str:
        found.append((text, place))
        return text

    map_operands(action, note)
    if isinstance(action, ExpectEach | ExpectAmount):
        note(action.each if isinstance(action, ExpectEach) else action.equals, Place.TEXT)
    return found


def action_tokens(action: Action) -> list[Token]:
    """The tokens in an action's operands, with the columns inside other tokens."""
    return [token for text, _ in operands(action) for token in all_tokens(text)]


def resolve_action(values: Values, action: Action, step: int) -> Action:
    if isinstance(action, ExpectEach | ExpectAmount):
        _refuse_foreign(values, action.each if isinstance(action, ExpectEach) else action.equals, Place.TEXT, step)
    resolved = map_operands(action, lambda text, place: _resolve(values, text, place, step))
    written = getattr(action, "value", None)
    if action.is_check and written and not getattr(resolved, "value", "").strip():
        # Every text contains the empty one, so an empty cell can only mean that the element is empty.
        if not hasattr(action, "target"):
            raise TokenError(f"{written} is empty, so {action.action} would check nothing")
        if isinstance(resolved, ExpectContent | ExpectAttribute) and resolved.match != "regex":
            return resolved.replace(match="exact")
    return resolved


def resolve_target(values: Values, target: Target, step: int) -> Target:
    return map_operands(target, lambda text, place: _resolve(values, text, place, step))


def resolve_operand(values: Values, text: str, place: Place, step: int) -> str:
    """`text` with its tokens resolved and escaped for `place`."""
    if place in STRUCTURED:
        values.resolve(text, step)  # names a cycle before the loop below could follow it
        while (token := only_token(text)) and (source := values.source(token, step)) is not None:
            text = source
    literals, filling = [""], []
    for part in split(text):
        if isinstance(part, str):
            literals[-1] += part
        elif part.kind == "backslash" or (part.kind == "column" and part.name not in values.row):
            literals[-1] += values.resolve(part.text, step)
        else:
            filling.append(values.resolve(part.text, step))
            literals.append("")
    return fill(literals, filling, place) if filling else literals[0]


def _resolve(values: Values, text: str, place: Place, step: int) -> Any:
    if "{" not in text and "<" not in text:
        return text
    _refuse_foreign(values, text, place, step)
    if place is Place.JSON_VALUE:
        return values.resolve_json(text, step)
    if place is not Place.BODY:
        for token in find_tokens(text):
            if token.kind == "data" and not is_scalar(value := values.lookup(token, step)):
                what = "null" if value is None else "a list" if isinstance(value, list) else "an object"
                raise TokenError(f"{token.text} is {what}, but a text or a number is needed here")
    resolved = resolve_operand(values, text, place, step)
    if place is not Place.BODY:
        _refuse_null_behind(values, text, step)
    if place in _NUMBERS and not re.fullmatch(_NUMBERS[place], resolved := resolved.strip()):
        raise TokenError(f"{text} is not a whole number")
    if not resolved.strip() and (place in (Place.NAME, Place.SELECTOR, Place.KEYWORD) or place in REGEXES):
        raise TokenError(f"{text} is empty, so it would match anything")
    return resolved


def _refuse_null_behind(values: Values, text: str, step: int) -> None:
    """A cell or a data value may name a null too, which would be typed as the word."""
    for token in find_tokens(text):
        if token.kind == "data" and values.lookup(token, step) is None:
            raise TokenError(f"{token.text} is null, but a text or a number is needed here")
        if token.kind != "docstring" and (source := values.source(token, step)):
            _refuse_null_behind(values, source, step)


def _refuse_foreign(values: Values, text: str, place: Place, step: int) -> None:
    """A recording is untrusted: it must not read the rest of the environment, or pass on a column that has gone."""
    for token in find_tokens(text):
        if token.kind == "env" and not values.may_read(values.resolve(token.name, step)):
            raise TokenError(
                f"the recording uses {token.text}, which neither the scenario nor a data file names",
                "Name the variable in a step, or record the scenario again with --rerecord.",
            )
        if place not in REGEXES and is_lost_column(token, text, values.row, values.steps):
            raise TokenError(f"the recording uses {token.text}, but the Examples have no such column")


def is_lost_column(token: Token, operand: str, row: Mapping[str, str], steps: Sequence[Step]) -> bool:
    """Whether an Outline's `<name>` is neither a column, nor markup, nor text that a step spells."""
    return (
        token.kind == "column"
        and bool(row)
        and token.name not in row
        and re.fullmatch(r"\w[\w -]*", token.name) is not None
        and "</" not in operand
        and not any(token.text in text for step in steps for text in texts_of(step))
    )
