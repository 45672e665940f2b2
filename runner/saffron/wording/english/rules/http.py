"""Rules for API requests and their responses, and for the requests that the page makes."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import jsonpointer
from pydantic import JsonValue

from saffron.wording.english import literals
from saffron.wording.english.rules.shared import Rules, ready
from saffron.wording.english.tables import Pairs
from saffron.wording.intents import Exchange, Extract, Ready
from saffron.wording.pattern import Terms
from saffron.wording.words import TOKEN, Words
from saffron_schema.actions import ExpectJson, JsonCheck, Request
from saffron_schema.learned_waits import method_writes

_LOOKS_LIKE_JSON = re.compile(r'\s*(\[|\{\s*["}])')
_API_ADDRESS = re.compile(r"/(api|rest|v\d+|graphql)([/.?]|$)")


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
) -> Ready:
    if header or token:
        headers = (*headers, (header, content) if header else ("Authorization", f"Bearer {token}"))
    if _LOOKS_LIKE_JSON.match(doc or body or "") and not any(name.lower() == "content-type" for name, _ in headers):
        headers = (*headers, ("Content-Type", "application/json"))
    payload: JsonValue = dict(pairs) if pairs else "<docstring>" if doc is not None else body
    request = Request(action="request", method=method, url=url, service=service, body=payload)
    return Ready(request.replace(headers=dict(headers) or None))


def _verb(words: Words) -> str | None:
    """`I POST to "/orders"`. The method keeps the step's capitals."""
    found = re.fullmatch(r"(?i)(get|post|put|patch|delete)(e?s)?", words[0].text) if len(words) == 1 else None
    return found[1] if found and words[0].sort == "bare" else None


def _send_plainly(url: str, method: str = "GET", **parts: Any) -> Ready | None:
    """People post photos and delete files too, so a write needs a sign that HTTP is meant."""
    has_parts = parts.keys() - {"body"} or _LOOKS_LIKE_JSON.match(parts.get("body", ""))
    is_http = method.isupper() or has_parts or _API_ADDRESS.search(url)
    is_meant = literals.is_address(url) and (is_http or not method_writes(method))
    return _send(url, method.upper(), **parts) if is_meant else None


def _json(*checks: JsonCheck) -> Ready:
    return Ready(ExpectJson(action="expectJson", checks=list(checks)))


def _equals(path: str, expected: tuple[JsonValue]) -> Ready:
    return _json(JsonCheck(path=path, equals=expected[0]))


def _each_equals(pairs: Pairs) -> Ready:
    return _json(*(JsonCheck(path=pointer(path), equals=value) for path, value in pairs))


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


TERMS: Terms = {
    "$service": "(on|of|at|to|from|in|using) [the] {service:text} (service|api)",
    "$header": "(with|and|using) [the|a] (header {header:text} (set to|as|of|equal to) {content:value}"
    "|{header:text} header [set to|of] {content:value}|bearer token {token:text})",
    "$body": "[with|and] [the|a|this] [following] [json] [body|payload|data|request body] ({doc}|{pairs}|{body:text})",
    "$extras": "[$service] [$header] [with $following headers {headers:pairs}|$body]",
    "$response": "[the] [api|json|http] response [body|json]",
    "$field": "field|property|key|value|attribute|path",
    "$value": "$response [at|$field] {path} [$field]|[the] json [at|$field] {path}"
    "|[the] [$field] {path} [$field] (in|of) $response",
    "$member": "[a|an|the] [$field] {path} [$field]",
    "$called_a_field": "[a|an|the] ($field {path}|{path} $field)",
    "$status": "[a|an|the] [http] [status] [code] [of] {status}",
    "$request": "[a|an|the] [{method}] (request|call|response) (to|from|for|of) {url}",
    "{path}": _path,
    "{expected}": _json_value,
    "{verb}": _verb,
}

_status = ready("expectStatus")

RULES: Rules = {
    "$i (send~|make~|perform~|issue~|do~) [a|an] [http|api] {method} [request|call] (to|for|on|at)"
    " {url} $extras": _send,
    "$i ({method:verb} [to|from]|request~|call~ [{method}]|fetch~) {url} $extras": _send_plainly,
    "$i (remember~|save~|store~|capture~|extract~|keep~|note~) ($member (from|of|in) $response"
    "|$response [$field] {path}) as {name}": lambda path, name: Extract(path, name),
    "$that ($response [status] [code]|[the] [http] status code|[the] http status) $equal {status}": _status,
    "$that ($response|the (api|request|server)) $does (have~|return~|respond~ with|answer~ [with]) $status": _status,
    "$that [$who] $does (get~|receive~)"
    " ($status (response|status [code])|[a|the] [response] status [code] [of] {status})": _status,
    "$that ($response|the request) ($be (successful|ok)|$does succeed~)": partial(_status, status="2xx"),
    "$that $value $equal {expected}": _equals,
    "$that $value $does (contain~|include~|have~) [the|an] [item] {expected}": _item,
    "$that $value ($does exist~|$be present)": partial(_exists, True),
    "$that $value ($does_not exist|$be (absent|missing)|$be_not present)": partial(_exists, False),
    "$that $response $does (have~|contain~|include~) $member (equal to|set to|of|with [the] value|as)"
    " {expected}": _equals,
    "$that $response $does (have~ $member|(contain~|include~) $called_a_field)": partial(_exists, True),
    "$that $response $does_not (have $member|(contain|include) $called_a_field)": partial(_exists, False),
    "$that $response $does (have~|contain~|include~|match~) $following [values|fields] {pairs}": _each_equals,
    "$that $response $does (contain~|include~|match~) $following [json] {doc}": partial(_document, False),
    "$that $response $equal $following [json] {doc}": partial(_document, True),
    # The page's own requests
    "$i wait~ (for|until) ($request|[a|the] [{method}] {url} (request|call|response))"
    " [$does (finish~|complete~|return~ [$status])|with $status]": partial(Exchange, check=False),
    "$that $request ($does ([have~] (return~|respond~ with|answer~ [with])|have~)|$be) $status"
    " [(and contain~|containing) {body:text}]": Exchange,
    "$that $request ($does [have~] succeed~|$be successful)": partial(Exchange, status="2xx"),
    "$that $request $does (contain~|include~) {body:text}": Exchange,
    "$that [a|an] [{method}] request ((to|for) {url} $be (sent|made)|$be (sent|made) to {url})": Exchange,
}
