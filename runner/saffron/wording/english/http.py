"""Rules for API requests and their responses, and for the requests that the page makes."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import jsonpointer
from pydantic import JsonValue

from saffron.wording.english import literals
from saffron.wording.english.rules import rule
from saffron.wording.english.tables import Pairs
from saffron.wording.intents import Exchange, Extract, Ready, Send
from saffron.wording.words import TOKEN, Words
from saffron_schema.actions import ExpectJson, ExpectStatus, JsonCheck
from saffron_schema.learned_waits import method_writes

_SERVICE = "[(on|of|at|to|from|in|using) [the] {service:text} (service|api)]"
_HEADER = (
    "(with|and|using) [the|a] (header {header:text} (set to|as|of|equal to) {content:value}"
    "|{header:text} header [set to|of] {content:value}|bearer token {token:text})"
)
_BODY = "[with|and] [the|a|this] [following] [json] [body|payload|data|request body] ({doc}|{pairs}|{body:text})"
_EXTRAS = f"{_SERVICE} [{_HEADER}] [with $following headers {{headers:pairs}}|{_BODY}]"
_RESPONSE = "[the] [api|json|http] response [body|json]"
_PROPERTY = "field|property|key|value|attribute|path"
_VALUE = (
    f"$that ({_RESPONSE} [at|{_PROPERTY}] {{path}} [{_PROPERTY}]|[the] json [at|{_PROPERTY}] {{path}}"
    f"|[the] [{_PROPERTY}] {{path}} [{_PROPERTY}] (in|of) {_RESPONSE})"
)
_MEMBER = f"[a|an|the] [{_PROPERTY}] {{path}} [{_PROPERTY}]"
_STATUS = "[a|an|the] [http] [status] [code] [of] {status}"
_REQUEST = "[a|an|the] [{method}] (request|call|response) (to|from|for|of) {url}"
_API_ADDRESS = re.compile(r"/(api|rest|v\d+|graphql)([/.?]|$)")
_KEEP = "$i (remember~|save~|store~|capture~|extract~|keep~|note~)"


def pointer(path: str) -> str:
    """A JSON Pointer, from one or from `items[0].name` and `$.items.0.name`."""
    if path.startswith("/"):
        return path
    parts = re.findall(rf"(?:{TOKEN.pattern}|[^.\[\]])+", path.removeprefix("$"))
    return "".join("/" + jsonpointer.escape(part) for part in parts)


def _path(words: Words) -> str | None:
    return None if (path := literals.text(words)) is None else pointer(path)


def _json_value(words: Words) -> tuple[JsonValue] | None:
    """In a tuple, because null is a value. Without quotes, a number or a boolean keeps its type."""
    if len(words) == 1 and re.fullmatch(r"true|false|null|-?(0|[1-9]\d{0,17})(\.\d+)?", words[0].key):
        return (json.loads(words[0].key),)
    return None if (value := literals.quoted(words)) is None else (value,)


def _send(
    url: str,
    method: str = "GET",
    service: str | None = None,
    header: str | None = None,
    content: str = "",
    token: str | None = None,
    headers: Pairs = (),
    doc: str | None = None,
    pairs: Pairs | None = None,
    body: str | None = None,
) -> Send:
    if header or token:
        headers = (*headers, (header, content) if header else ("Authorization", f"Bearer {token}"))
    looks_like_json = re.match(r'\s*(\[|\{\s*["}])', doc or body or "")
    if looks_like_json and not any(name.lower() == "content-type" for name, _ in headers):
        headers = (*headers, ("Content-Type", "application/json"))
    payload: JsonValue = dict(pairs) if pairs else "<docstring>" if doc is not None else body
    return Send(method, url, service, headers, payload)


def _verb(words: Words) -> str | None:
    """`I POST to "/orders"`. The method keeps the step's capitals."""
    found = re.fullmatch(r"(?i)(get|post|put|patch|delete)(e?s)?", words[0].text) if len(words) == 1 else None
    return found[1] if found and words[0].sort == "bare" else None


def _send_plainly(url: str, method: str = "GET", **rest: Any) -> Send | None:
    """People post photos and delete files too, so a write needs a sign that HTTP is meant."""
    request = _send(url, method.upper(), **rest)
    has_parts = request.headers or request.service or rest.keys() & {"doc", "pairs"}
    is_http = method.isupper() or has_parts or _API_ADDRESS.search(url)
    return request if literals.is_address(url) and (is_http or not method_writes(method)) else None


def _status(status: str) -> Ready:
    return Ready(ExpectStatus(action="expectStatus", status=status))


def _json(*checks: JsonCheck) -> Ready:
    return Ready(ExpectJson(action="expectJson", checks=list(checks)))


def _equals(path: str, expected: tuple[JsonValue]) -> Ready:
    return _json(JsonCheck(path=path, equals=expected[0]))


def _item(path: str, expected: tuple[JsonValue]) -> Ready | None:
    return None if expected[0] is None else _json(JsonCheck(path=path, item=expected[0]))


def _exists(exists: bool, path: str) -> Ready:
    return _json(JsonCheck(path=path, exists=exists))


def _leaves(value: JsonValue, path: str = "") -> Iterator[JsonCheck]:
    if isinstance(value, dict) and value:
        for name, member in value.items():
            yield from _leaves(member, f"{path}/{jsonpointer.escape(name)}")
    else:
        yield JsonCheck(path=path, equals=value)


def _document(whole: bool, doc: str) -> Ready | None:
    try:
        value = json.loads(doc)
    except (ValueError, RecursionError):
        return None
    return _json(JsonCheck(path="", equals=value)) if whole else _json(*_leaves(value))


_rule = partial(rule, path=_path, expected=_json_value)

RULES = (
    rule(
        f"$i (send~|make~|perform~|issue~|do~) [a|an] [http|api] {{method}} [request|call] (to|for|on|at)"
        f" {{url}} {_EXTRAS}",
        _send,
    ),
    rule(
        f"$i ({{method:verb}} [to|from]|request~|call~ [{{method}}]|fetch~) {{url}} {_EXTRAS}",
        _send_plainly,
        verb=_verb,
    ),
    _rule(f"{_KEEP} {_MEMBER} (from|of|in) {_RESPONSE} as {{name}}", lambda path, name: Extract(path, name)),
    _rule(f"{_KEEP} {_RESPONSE} [{_PROPERTY}] {{path}} as {{name}}", lambda path, name: Extract(path, name)),
    rule(f"$that ({_RESPONSE} [status] [code]|[the] [http] status code|[the] http status) $equal {{status}}", _status),
    rule(
        f"$that ({_RESPONSE}|the (api|request|server)) $does (have~|return~|respond~ with|answer~ [with]) {_STATUS}",
        _status,
    ),
    rule(
        f"$that [$who] $does (get~|receive~) ({_STATUS} (response|status [code])|[a|the] [response] status"
        f" [code] [of] {{status}})",
        _status,
    ),
    rule(f"$that ({_RESPONSE}|the request) ($be (successful|ok)|$does succeed~)", partial(_status, "2xx")),
    _rule(f"{_VALUE} $equal {{expected}}", _equals),
    _rule(f"{_VALUE} $does (contain~|include~|have~) [the|an] [item] {{expected}}", _item),
    _rule(f"{_VALUE} ($does exist~|$be present)", partial(_exists, True)),
    _rule(f"{_VALUE} ($does_not exist|$be (absent|missing)|$be_not present)", partial(_exists, False)),
    _rule(
        f"$that {_RESPONSE} $does (have~|contain~|include~) {_MEMBER} (equal to|set to|of|with [the] value"
        f"|as) {{expected}}",
        _equals,
    ),
    _rule(
        f"$that {_RESPONSE} $does (have~ {_MEMBER}|(contain~|include~) [a|an|the] (({_PROPERTY}) {{path}}"
        f"|{{path}} ({_PROPERTY})))",
        partial(_exists, True),
    ),
    _rule(
        f"$that {_RESPONSE} $does_not (have {_MEMBER}|(contain|include) [a|an|the] (({_PROPERTY}) {{path}}"
        f"|{{path}} ({_PROPERTY})))",
        partial(_exists, False),
    ),
    rule(
        f"$that {_RESPONSE} $does (have~|contain~|include~|match~) $following [values|fields] {{pairs}}",
        lambda pairs: _json(*(JsonCheck(path=pointer(path), equals=value) for path, value in pairs)),
    ),
    rule(f"$that {_RESPONSE} $does (contain~|include~|match~) $following [json] {{doc}}", partial(_document, False)),
    rule(f"$that {_RESPONSE} $equal $following [json] {{doc}}", partial(_document, True)),
    rule(
        f"$i wait~ (for|until) ({_REQUEST}|[a|the] [{{method}}] {{url}} (request|call|response))"
        f" [$does (finish~|complete~|return~ [{_STATUS}])|with {_STATUS}]",
        partial(Exchange, check=False),
    ),
    rule(
        f"$that {_REQUEST} ($does ([have~] (return~|respond~ with|answer~ [with])|have~)|$be) {_STATUS}"
        " [(and contain~|containing) {body:text}]",
        Exchange,
    ),
    rule(f"$that {_REQUEST} ($does [have~] succeed~|$be successful)", partial(Exchange, status="2xx")),
    rule(f"$that {_REQUEST} $does (contain~|include~) {{body:text}}", Exchange),
    rule("$that [a|an] [{method}] request ((to|for) {url} $be (sent|made)|$be (sent|made) to {url})", Exchange),
)
