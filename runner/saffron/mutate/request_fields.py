"""Changes the field of a request body that carries an entered value: in a form, a multipart body or JSON."""

import json
import re
import string
from collections.abc import Callable, Mapping
from urllib.parse import parse_qsl, urlencode

from pydantic import JsonValue

from saffron.baseline.entered_values import carries
from saffron.baseline.evidence import Entry, Write
from saffron.baseline.patterns import letters

Change = Callable[[str, JsonValue], JsonValue]
"""From a field's name and value to its new value. None takes it out of a form."""

_PART = re.compile(rb'(.*?\bname="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n)(.*)\r\n', re.DOTALL)
_SHORTEST_PART = 4
_NEXT = str.maketrans(
    string.ascii_letters + string.digits,
    "".join(run[1:] + run[-2] for run in (string.ascii_lowercase, string.ascii_uppercase, string.digits)),
)


def tampered(
    content: bytes, content_type: str, entry: Entry, *, is_lost: bool, choice: str | None = None
) -> bytes | None:
    """None when no field of the body carries the entry. A select that is not lost gets `choice`."""
    fields: list[tuple[str, JsonValue]] = []

    def listed(name: str, value: JsonValue) -> JsonValue:
        fields.append((name, value))
        return value

    _rewritten(content, content_type, listed)
    carriers = [field for field in fields if _carries(*field, entry)]
    is_vague = len(carriers) > 1 and len(entry.value) < _SHORTEST_PART  # other fields have the same value
    if not (carriers := [field for field in carriers if _is_named(field[0], entry)] or ([] if is_vague else carriers)):
        return None

    def change(name: str, value: JsonValue) -> JsonValue:
        if (name, value) not in carriers:
            return value
        if choice is not None:
            return int(choice) if isinstance(value, int) and choice.isdecimal() else choice
        return _lost(value, entry) if is_lost else _changed(value, entry)

    return _rewritten(content, content_type, change)


def with_field(content: bytes, content_type: str, name: str, value: str) -> bytes | None:
    """A form with one more field. None for any other body."""
    if boundary := _boundary(content_type):
        return boundary + f'\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'.encode() + content
    return content + b"&" + urlencode({name: value}).encode() if "form-urlencoded" in content_type else None


def with_files(content: bytes, content_type: str, files: Mapping[str, bytes]) -> bytes:
    """The browser shows a multipart body without the content of its files. `files` has that, by file name."""

    def filled(part: bytes) -> bytes:
        found = _PART.fullmatch(part)
        file = found and found[3] and not found[4] and files.get(found[3].decode(errors="replace"))
        return found[1] + file + b"\r\n" if found and file else part

    boundary = _boundary(content_type)
    return boundary.join(map(filled, content.split(boundary))) if boundary else content


def altered(text: str) -> str:
    """With another last letter or digit, so that an address, a date or a number stays one."""
    last = re.search(r"[A-Za-z0-9](?=[^A-Za-z0-9]*$)", text)
    return text[: last.start()] + last[0].translate(_NEXT) + text[last.end() :] if last else text[:-1]


def _is_named(name: str, entry: Entry) -> bool:
    return letters(name) in map(letters, entry.field_names)


def _carries(name: str, value: JsonValue, entry: Entry) -> bool:
    action, is_named = entry.action.action, _is_named(name, entry)
    if action not in ("check", "uncheck"):  # as the baseline sees it, or under its name if the page has reformatted it
        return value not in ("", None) and (is_named or carries(Write("POST", "", json.dumps([value]).encode()), entry))
    if isinstance(value, bool):
        return is_named and value == (action == "check")
    # Several boxes may share a name, and one with no value of its own sends "on".
    return action == "check" and (is_named if value == "on" else str(value) in entry.option_values)


def _lost(value: JsonValue, entry: Entry) -> JsonValue:
    if isinstance(value, bool):
        return not value
    if entry.action.action == "check":
        return None
    if isinstance(value, str):
        return value.replace(entry.value, "") if entry.value and entry.value in value else ""
    return 0


def _changed(value: JsonValue, entry: Entry) -> JsonValue:
    if isinstance(value, str):
        return value.replace(entry.value, altered(entry.value)) if entry.value in value else altered(value)
    return value + 1 if isinstance(value, int | float) else value


def _rewritten(content: bytes, content_type: str, change: Change) -> bytes:
    if boundary := _boundary(content_type):
        parts = (_part(part, change) for part in content.split(boundary))
        return boundary.join(part for part in parts if part is not None)
    try:
        return json.dumps(_json("", json.loads(content), change), ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        if "form-urlencoded" not in content_type:
            return content
    fields = parse_qsl(content.decode(errors="replace"), keep_blank_values=True, errors="surrogateescape")
    changed = ((name, change(name, value)) for name, value in fields)
    return urlencode([field for field in changed if field[1] is not None], errors="surrogateescape").encode()


def _boundary(content_type: str) -> bytes | None:
    found = re.match(r'multipart/.*boundary="?([^";]+)', content_type)
    return b"--" + found[1].encode() if found else None


def _part(part: bytes, change: Change) -> bytes | None:
    """A file's value is its name."""
    if not (found := _PART.fullmatch(part)):
        return part
    head, name, file_name, body = found.groups()
    value = (body if file_name is None else file_name).decode(errors="surrogateescape")
    if (new := change(name.decode(errors="replace"), value)) == value:
        return part
    if new is None or file_name is not None:
        return None
    return head + str(new).encode(errors="surrogateescape") + b"\r\n"


def _json(name: str, value: JsonValue, change: Change) -> JsonValue:
    if isinstance(value, dict):
        return {key: _json(key, item, change) for key, item in value.items()}
    if isinstance(value, list):
        items = [(item, _json(name, item, change)) for item in value]
        return [new for old, new in items if new is not None or old is None]
    return change(name, value)
