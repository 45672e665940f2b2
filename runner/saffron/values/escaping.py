"""The places that a value can land in, and how it is escaped for each."""

import html
import json
import re
from collections.abc import Sequence
from enum import Enum
from urllib.parse import quote, quote_plus

import jsonpointer

from saffron.values.selectors import fill_selector
from saffron.values.spellings import any_of, escape_regex
from saffron.values.tokens import Token, split


class Place(Enum):
    TEXT = "text"
    NAME = "name"
    """Plain text that names an element."""
    ADDRESS = "address"
    """What `expectUrl` looks for. It is compared with the URL decoded, so it is not encoded."""
    REGEX = "regex"
    URL_REGEX = "URL regex"
    BODY_REGEX = "body regex"
    SELECTOR = "selector"
    URL = "URL"
    BODY = "body"
    """A request's body as one string, which may be JSON."""
    FORM = "form"
    XML = "XML"
    JSON_VALUE = "JSON value"
    POINTER = "JSON Pointer"
    NUMBER = "number"
    STATUS = "status"
    """A number, or a class such as `2xx`."""
    KEYWORD = "keyword"
    """A word with a fixed meaning, such as a role, a key or a method."""


REGEXES = frozenset({Place.REGEX, Place.URL_REGEX, Place.BODY_REGEX})
STRUCTURED = frozenset({Place.SELECTOR, Place.URL, Place.BODY, Place.FORM, Place.XML, Place.POINTER})
"""Where a token that is the whole operand supplies the syntax too: a cell that holds a URL is that URL."""


def fill(literals: Sequence[str], values: Sequence[str], place: Place) -> str:
    """`literals` with one of `values`, escaped, between each two."""
    if place is Place.SELECTOR:
        return fill_selector(literals, values)
    written = literals[0]
    in_json = place is Place.BODY and written.lstrip()[:1] in ("{", "[", '"')
    in_string = False
    for before, value, after in zip(literals, values, literals[1:], strict=False):
        if in_json:
            in_string ^= re.sub(r"\\.", "", before).count('"') % 2 == 1
            written += _in_json(value) if in_string else value
        else:
            written += _in_url(written, value, after) if place is Place.URL else _escape(value, place, before + after)
        written += after
    return written


def as_pattern(template: str) -> str:
    """A pattern for the literal text of `template`. Its tokens stay, and are escaped when they resolve."""
    return "".join(part.text if isinstance(part, Token) else escape_regex(part) for part in split(template))


def _escape(value: str, place: Place, neighbours: str) -> str:
    if place is Place.REGEX:
        return escape_regex(value)
    if place is Place.URL_REGEX:
        kept = ("", "/", "!'()*", "/!$&'()*+,:;=@")
        return any_of([value, *(_percent(value, safe) for safe in kept), _plus(value, ""), _plus(value, "*")])
    if place is Place.BODY_REGEX:
        return any_of([value, _in_json(value), json.dumps(value)[1:-1]])
    if not neighbours:
        return value
    if place is Place.FORM:
        return _plus(value, "")
    if place is Place.XML:
        return html.escape(value)
    return jsonpointer.escape(value) if place is Place.POINTER else value


def _in_url(before: str, value: str, after: str) -> str:
    if "?" in before:
        whole_query = before[-1] in "?&" and "=" in value and not after.startswith("=")
        return _percent(value, "=&%+" if whole_query else "")
    if not before:
        return value
    if re.fullmatch(r"[A-Za-z][\w+.-]*://[^/#]*", before):
        return _percent(value, "") if re.match(r"[^/?#]*@", after) else value
    return _percent(value, "/@:,")


def _in_json(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)[1:-1]


def _percent(value: str, safe: str) -> str:
    return quote(value, safe=safe, errors="replace")


def _plus(value: str, safe: str) -> str:
    return quote_plus(value, safe=safe, errors="replace")
