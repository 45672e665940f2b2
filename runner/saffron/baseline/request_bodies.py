"""Reads a request as its fields, whether they are in its query, a form, a multipart body or JSON."""

import base64
import contextlib
import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.parser import BytesParser
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

_LONGEST = 2_000_000
_DEEPEST = 30
_FORM = re.compile(r"[\w.%\[\]-]+=")
_BASE64 = re.compile(r"(?:data:[^,]*,)?([A-Za-z0-9+/]{7,}={0,2})")
_TAG = re.compile(r"</?[a-z][^<>]*>")


class Field(NamedTuple):
    name: str
    value: str
    """JSON's `true`, `false` and numbers are written as in JSON."""


@dataclass(frozen=True)
class Body:
    fields: list[Field]
    is_readable: bool = True
    """The browser does not show a body that is a Blob or has a file in it, and we cannot read a binary one."""
    is_form: bool = False
    """A box that is not ticked is left out of it."""

    def get(self, name: str) -> str:
        return next((each.value for each in self.fields if each.name == name), "")


def decode(url: str, content: bytes | None, content_type: str) -> Body:
    address = urlsplit(url)
    in_path = [Field("", unquote(part)) for part in address.path.split("/") if part and not part.isdecimal()]
    in_address = [*_form(address.query), *in_path]
    if not content:
        return Body(in_address, is_form="form" in content_type)
    if len(content) > _LONGEST:
        return Body(in_address, is_readable=False)
    if content_type.startswith("multipart/"):
        return Body([*_multipart(content, content_type), *in_address], is_form=True)
    text = content.decode(errors="replace")
    if _FORM.match(text):
        return Body([*_form(text), *in_address], is_form=True)
    return Body([*_fields("", text), *in_address], is_readable=not re.search("[\ufffd\0]", text))


def _form(text: str, depth: int = 0) -> Iterator[Field]:
    for name, value in parse_qsl(text, keep_blank_values=True):
        yield from _fields(name, value, depth)


def _multipart(content: bytes, content_type: str) -> Iterator[Field]:
    for part in BytesParser().parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + content).walk():
        name, payload = part.get_param("name", "", "content-disposition"), part.get_payload(decode=True)
        if isinstance(payload, bytes):
            yield from _fields(str(name), part.get_filename() or payload.decode(errors="replace"))


def _fields(name: str, value: object, depth: int = 0) -> Iterator[Field]:
    """A text may be an encoding of more fields, so it is given both as it is and decoded."""
    if depth > _DEEPEST or value is None:
        return
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(key, item, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _fields(name, item, depth + 1)
    elif not isinstance(value, str):
        yield Field(name, json.dumps(value))
    elif (nested := _json_in(value)) is not None:
        yield from _fields(name, nested, depth + 1)
    else:
        yield Field(name, value)
        if (decoded := _decoded(value)) != value:
            yield from _fields(name, decoded, depth + 10)


def _json_in(text: str) -> object:
    text = text.strip().lstrip("0123456789")  # Socket.IO puts a number first
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text) if text.startswith(("{", "[")) else None
    return None


def _decoded(text: str) -> str:
    if encoded := _BASE64.fullmatch(text):
        with contextlib.suppress(ValueError):
            return base64.b64decode(encoded[1]).decode()
    return html.unescape(_TAG.sub(" ", unquote(text)))
