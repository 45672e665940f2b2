"""JSON files: their first fault in plain words, and the line on which a key stands."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from saffron.language.examples import repeated
from saffron.language.syntax_errors import CONFLICT_MARKER, excerpt
from saffron.nearest import did_you_mean
from saffron.project.files import DATA_LIMIT, BadFile, read_text
from saffron.values.scope import as_written

DEEPEST = 100

_TOO_DEEP = f"The JSON is nested more than {DEEPEST} deep, which is the limit."
_EXPECTED = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "an object",
    "model_type": "an object",
    "model_attributes_type": "an object",
    "string_too_short": "text that is not empty",
    "too_short": "a list that is not empty",
}
_PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}\[\],:]|[^\s{}\[\],:"]+')


def read_json(path: Path, limit: int = DATA_LIMIT, *, typed: bool = True) -> Any:
    """Raises `FileNotFoundError` or `BadFile`."""
    return parse_json(read_text(path, limit).text, path, typed=typed)


def parse_json(text: str, path: Path | str, *, typed: bool = True, data: bool = False) -> Any:
    """A file that people have `typed` is also searched for repeated keys, which doubles the time.

    Its 4.0 is 4, but the numbers of test `data` keep their spelling.
    """
    decoder = _FOR_DATA if data else _FOR_TYPED if typed else _FOR_STORED
    try:
        value = decoder.decode(text)
    except json.JSONDecodeError as error:
        if conflict := CONFLICT_MARKER.search(text):
            reason = "The file holds an unresolved git merge conflict. Keep one side and remove the markers."
            raise BadFile(path, reason, text.count("\n", 0, conflict.start()) + 1) from None
        raise BadFile(path, f"The file is not valid JSON: {_cause(error)}.", error.lineno) from None
    except RecursionError:
        raise BadFile(path, _TOO_DEEP) from None
    except ValueError as error:
        raise BadFile(path, f"The file is not valid JSON: {str(error).partition(';')[0]}.") from None
    if text.count("[") + text.count("{") > DEEPEST and _too_deep(value):
        raise BadFile(path, _TOO_DEEP)
    return value


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError(f'the key "{repeated(key for key, _ in pairs)}" stands twice in one object')
    return value


def _not_a_number(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


_FOR_TYPED = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_not_a_number, parse_float=_whole_if_it_is)
_FOR_DATA = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_not_a_number, parse_float=as_written)
_FOR_STORED = json.JSONDecoder(parse_constant=_not_a_number)


def _too_deep(value: object) -> bool:
    level: list[Any] = [[value]]
    for _ in range(DEEPEST + 1):
        inner = (outer.values() if type(outer) is dict else outer for outer in level)
        level = [item for items in inner for item in items if type(item) is dict or type(item) is list]
        if not level:
            return False
    return True


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not error.doc.strip():
        return "it is empty"
    if not after:
        return "it ends too early"
    if after.startswith("```"):
        return "remove the ``` lines, which are Markdown's"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if (before.endswith(",") and after[0] in "]}") or re.match(r",\s*[\]}]", after):
        return "remove the comma after the last item"
    if after[0] in "'“”‘’":
        return 'JSON needs plain double quotes (")'
    if "escape" in error.msg:
        return "a backslash must be doubled (\\\\), or be a / in a path"
    if error.msg == "Extra data":
        return "more text follows the first value; several records need one list around them"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at column {error.colno}"


def json_path(parts: Sequence[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts).removeprefix(".")


def first_fault(error: ValidationError, value: object) -> tuple[str, str]:
    """The path of the first fault in `value`, such as `steps[1].actions[0].action`, and what is wrong there."""
    faults = [(_parts(fault, value), fault) for fault in error.errors(include_url=False)[:20]]
    parts, fault = faults[0]
    # Each member of a union reports for itself. The one that got furthest is the one that was meant.
    parts, fault = max((each for each in faults if each[0][: len(parts)] == parts), key=lambda each: len(each[0]))
    context = fault.get("ctx", {})
    if fault["type"] == "union_tag_invalid":
        known = re.findall(r"'(\w+)'", context["expected_tags"])
        tag = str(context["tag"])
        return json_path([*parts, "action"]), f'there is no action "{excerpt(tag)}".{did_you_mean(tag, known)}'
    if fault["type"] == "union_tag_not_found":
        return json_path([*parts, "action"]), "this field is missing."
    if fault["type"] == "missing":
        return json_path(parts), "this field is missing."
    if fault["type"] == "value_error":
        return json_path(parts), f"{context['error']}."
    expected = dict.fromkeys(_expected(each) for at, each in faults if at == parts)
    return json_path(parts), f"expected {' or '.join(expected)}, but it is {_shown(fault['input'])}."


def _parts(fault: Mapping[str, Any], value: Any) -> list[str | int]:
    """pydantic's location, without the names of union members that it mixes in."""
    parts: list[str | int] = []
    for part in fault["loc"]:
        if (isinstance(value, dict) and part in value) or (isinstance(value, list) and isinstance(part, int)):
            parts.append(part)
            value = value[part]
    return [*parts, fault["loc"][-1]] if fault["type"] == "missing" else parts


def _expected(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "string_pattern_mismatch":
        is_url = "https?" in fault["ctx"]["pattern"]
        return "a URL that starts with http:// or https://" if is_url else f"text like /{fault['ctx']['pattern']}/"
    return _EXPECTED.get(fault["type"]) or str(fault["msg"]).removeprefix("Input should be ").replace("'", '"')


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return excerpt(json.dumps(value, ensure_ascii=False, default=str))


def line_of(file: Path, path: Sequence[str | int]) -> int:
    """The line, from 1, of the value at `path`; or of the nearest value around it that exists."""
    try:
        text = read_text(file, DATA_LIMIT).text
    except (BadFile, FileNotFoundError):
        return 1
    wanted = [str(part) for part in path]
    trail: list[str | int | None] = []
    """For each open container, the key or index being read. None is an object that awaits a key."""
    depth = position = 0
    for piece in _PIECE.finditer(text):
        word = piece[0]
        if word in ("}", "]"):
            del trail[-1:]
        elif word == "," and trail:
            trail[-1] = trail[-1] + 1 if isinstance(trail[-1], int) else None
        elif word != ":":
            if trail and trail[-1] is None:
                trail[-1] = _key(word)
            if depth < len(trail) <= len(wanted) and list(map(str, trail)) == wanted[: len(trail)]:
                depth, position = len(trail), piece.start()
            if word in ("{", "["):
                trail.append(None if word == "{" else 0)
        if depth == len(wanted):
            break
    return text.count("\n", 0, position) + 1


def _key(word: str) -> str:
    try:
        return str(json.loads(word))
    except ValueError:
        return word
