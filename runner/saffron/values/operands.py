"""The string operands of an action: visiting them, and resolving their tokens."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import JsonValue

from saffron.language.model import Step
from saffron.values.escaping import REGEXES, STRUCTURED, Place, fill
from saffron.values.parameters import texts_of
from saffron.values.scope import Values, is_scalar
from saffron.values.tokens import Token, TokenError, all_tokens, find_tokens, only_token, split
from saffron_schema.actions import Action, ExpectAmount, ExpectAttribute, ExpectContent, ExpectEach, JsonCheck, Request
from saffron_schema.base import Model
from saffron_schema.target import Target

__all__ = ["Place", "action_tokens", "map_operands", "map_target", "operands", "resolve_action", "resolve_target"]

M = TypeVar("M", bound=Model)
Change = Callable[[str, Place], Any]

_PLACES = {
    "url": Place.URL,
    "url_pattern": Place.URL_REGEX,
    "body_pattern": Place.BODY_REGEX,
    **dict.fromkeys(("value", "message", "filename", "file"), Place.TEXT),
    **dict.fromkeys(("key", "method", "service", "name"), Place.KEYWORD),
    **dict.fromkeys(("status", "count", "ms", "width", "height"), Place.NUMBER),
}
_TARGET_PLACES = {
    "role": Place.KEYWORD,
    "name_regex": Place.REGEX,
    **dict.fromkeys(("name", "text", "has_text", "test_id"), Place.NAME),
    **dict.fromkeys(("key_column", "form", "date"), Place.NAME),
    **dict.fromkeys(("selector", "frame"), Place.SELECTOR),
}


def map_operands(action: Action, change: Callable[[str, Place], str]) -> Action:
    """`action` with each operand that may hold tokens changed. `seen`, `each` and `equals` are not visited."""
    return _map(action, change)


def map_target(target: Target, change: Callable[[str, Place], str]) -> Target:
    changes: dict[str, Any] = {}
    for field, value in target.__dict__.items():
        if value is not None and (place := _TARGET_PLACES.get(field)):
            place = Place.REGEX if target.match == "regex" and field in ("text", "has_text") else place
            changes[field] = change(value, place) if isinstance(value, str) else [change(one, place) for one in value]
    if target.cells:
        changes["cells"] = [
            cell.replace(column=change(cell.column, Place.NAME), text=change(cell.text, Place.TEXT))
            for cell in target.cells
        ]
    if target.besides:
        changes["besides"] = [one.replace(name=change(one.name, Place.NAME)) for one in target.besides]
    if target.fallbacks:
        fallbacks = (map_target(one.replace(match=target.match), change) for one in target.fallbacks)
        changes["fallbacks"] = [one.replace(match=None) for one in fallbacks]
    if target.within:
        changes["within"] = map_target(target.within, change)
    return _with(target, changes)


def operands(action: Action) -> list[tuple[str, Place]]:
    """Every operand that may hold tokens, `each` and `equals` among them."""
    found: list[tuple[str, Place]] = []

    def note(text: str, place: Place) -> str:
        found.append((text, place))
        return text

    _map(action, note)
    if isinstance(action, ExpectEach | ExpectAmount):
        note(action.each if isinstance(action, ExpectEach) else action.equals, Place.TEXT)
    return found


def action_tokens(action: Action) -> list[Token]:
    """The tokens in an action's operands, with the columns inside other tokens."""
    return [token for text, _ in operands(action) for token in all_tokens(text)]


def resolve_action(values: Values, action: Action, step: int) -> Action:
    if isinstance(action, ExpectEach | ExpectAmount):
        _refuse_foreign(values, action.each if isinstance(action, ExpectEach) else action.equals, Place.TEXT, step)
    resolved = _map(action, lambda text, place: _resolve(values, text, place, step))
    written = getattr(action, "value", None)
    if action.is_check and written and not getattr(resolved, "value", "").strip():
        # Every text contains the empty one, so an empty cell can only mean that the element is empty.
        if not hasattr(action, "target"):
            raise TokenError(f"{written} is empty, so {action.action} would check nothing")
        if isinstance(resolved, ExpectContent | ExpectAttribute) and resolved.match != "regex":
            return resolved.replace(match="exact")
    return resolved


def resolve_target(values: Values, target: Target, step: int) -> Target:
    return map_target(target, lambda text, place: _resolve(values, text, place, step))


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
    if place is Place.NUMBER and not re.fullmatch(r"[0-9]{1,15}|[1-5][0-9xX]{2}", resolved := resolved.strip()):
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


def _map(action: Action, change: Change) -> Action:
    changes: dict[str, Any] = {}
    for field, value in action.__dict__.items():
        if value is None:
            continue
        if isinstance(value, Target):
            changes[field] = map_target(value, change)
        elif isinstance(value, str) and field in _PLACES:
            changes[field] = change(value, _value_place(action) if field == "value" else _PLACES[field])
        elif field == "ignoring":
            changes[field] = [map_target(part, change) for part in value]
        elif field == "skip_rules":
            changes[field] = [change(rule, Place.KEYWORD) for rule in value]
        elif field == "arguments":
            changes[field] = {name: change(text, Place.TEXT) for name, text in value.items()}
        elif field == "passes":
            changes[field] = [change(token, Place.BODY) for token in value]
        elif field == "body" and action.action == "mock":
            changes[field] = change(value, Place.BODY)
        elif field == "checks":
            changes[field] = [_map_check(check, change) for check in value]
    if isinstance(action, Request):
        changes |= _map_request(action, change)
    return _with(action, changes)


def _with(model: M, changes: dict[str, Any]) -> M:
    # Most visits change nothing, and `status` makes them for every Outline.
    return model if all(model.__dict__[name] is value for name, value in changes.items()) else model.replace(**changes)


def _value_place(action: Action) -> Place:
    is_regex = getattr(action, "match", None) == "regex"
    if action.action == "expectUrl":
        return Place.URL_REGEX if is_regex else Place.ADDRESS
    return Place.REGEX if is_regex else Place.TEXT


def _map_request(action: Request, change: Change) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if action.headers:
        changes["headers"] = {name: change(value, Place.TEXT) for name, value in action.headers.items()}
    if action.extract:
        changes["extract"] = {name: change(path, Place.POINTER) for name, path in action.extract.items()}
    if isinstance(action.body, str):
        kind = next((value for name, value in (action.headers or {}).items() if name.lower() == "content-type"), "")
        place = Place.FORM if "urlencoded" in kind else Place.XML if "xml" in kind else Place.BODY
        changes["body"] = change(action.body, place)
    elif action.body is not None:
        changes["body"] = _map_json(action.body, change)
    return changes


def _map_check(check: JsonCheck, change: Change) -> JsonCheck:
    # Setting an absent `equals` would turn it into the claim that the value is null.
    claims = {
        name: _map_json(value, change) for name in ("equals", "item") if (value := getattr(check, name)) is not None
    }
    return check.replace(path=change(check.path, Place.POINTER), **claims)


def _map_json(value: JsonValue, change: Change) -> Any:
    if isinstance(value, dict):
        return {change(key, Place.KEYWORD) if key else key: _map_json(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_map_json(item, change) for item in value]
    return change(value, Place.JSON_VALUE) if isinstance(value, str) else value
