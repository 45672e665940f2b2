"""The `request` action, and the checks on its reply. Operands are resolved."""

import json
import re

from jsonpointer import EndOfList, JsonPointer, JsonPointerException
from playwright.async_api import Error as PlaywrightError
from pydantic import JsonValue

from saffron.browser import urls
from saffron.browser.response_text import body_text
from saffron.failure import Broken, Failure, NotSent, first_line
from saffron.locators.text_match import plain, status_matches
from saffron.project.settings import with_variables
from saffron.replay.execution import Execution, Reply
from saffron_schema import actions as a
from saffron_schema.learned_waits import method_writes

_TIMEOUT_MS = 30_000
_MISSING = object()


def address(execution: Execution, action: a.Request) -> str:
    api = execution.config.api
    if action.service is None:
        return urls.absolute(action.url, api.base_url or execution.config.base_url)
    if (service := api.services.get(action.service)) is None:
        known = ", ".join(api.services) or "none"
        raise Broken(
            f'there is no service "{action.service}" (known: {known})',
            "Add it under api.services in saffron.config.json.",
        )
    return urls.absolute(action.url, service if isinstance(service, str) else service.base_url)


def _headers(execution: Execution, action: a.Request, url: str) -> dict[str, str]:
    """The config's headers go only to the API that they are for. A step's own replace them, or remove them if empty."""
    api, own = execution.config.api, action.headers or {}
    service = api.services[action.service] if action.service else api
    base = service if isinstance(service, str) else service.base_url or execution.config.base_url
    is_there = base is not None and urls.origin(url) == urls.origin(base)
    defaults = service.headers if is_there and not isinstance(service, str) else {}
    given, known = {name.lower() for name in own}, {name.lower() for name in defaults}
    kept = {
        name: with_variables(value, execution.project.env)
        for name, value in defaults.items()
        if name.lower() not in given
    }
    return kept | {name: value for name, value in own.items() if value or name.lower() not in known}


async def send(execution: Execution, action: a.Request) -> None:
    url, method = address(execution, action), action.method.upper()
    headers = _headers(execution, action, url)
    body = action.body if action.body is None or isinstance(action.body, str) else json.dumps(action.body)
    if body is not None and not any(name.lower() == "content-type" for name in headers):
        headers["Content-Type"] = "text/plain; charset=utf-8" if _parse(body) is _MISSING else "application/json"
    execution.issued_secrets.note([url, headers, body])
    try:
        response = await execution.http.fetch(
            url,
            method=method,
            headers=headers,
            data=None if body is None else body.encode(),
            timeout=max(_TIMEOUT_MS, execution.config.action_timeout_ms),
        )
        text = body_text(await response.body(), response.headers.get("content-type"))
    except PlaywrightError as error:
        # A write may have arrived although no answer did, so only a read is tried again.
        failure = Broken if method_writes(method) else NotSent
        raise failure(f"{method} {url} got no answer: {first_line(error)}", "Is the app running?") from None
    execution.issued_secrets.note([response.url, response.headers, text])
    execution.replies.append(reply := Reply(execution.step, f"{method} {url}", response.status, text, response.url))
    if action.status is not None:
        _judge_status(reply, action.status)
    extract(execution, reply, action.extract or {})


def extract(execution: Execution, reply: Reply, pointers: dict[str, str]) -> None:
    for name, pointer in pointers.items():
        value = _at(_document(reply), pointer)
        if value is _MISSING or value is None:
            raise Failure(f'the reply to {reply.request} has no {pointer} to save as "{name}"', seen=plain(reply.text))
        execution.values.captured[name] = value if isinstance(value, str) else json.dumps(value)


def check_reply(execution: Execution, check: a.ExpectStatus | a.ExpectJson) -> None:
    if not execution.replies:
        raise Broken("there is no reply to check, as no earlier step sends a request")
    reply = execution.replies[-1]
    if isinstance(check, a.ExpectStatus):
        _judge_status(reply, check.status)
        return
    for claim in check.checks:
        reply.lacks_a_field |= claim.exists is False
        value = _at(_document(reply), claim.path)
        if expected := _unmet(claim, value):
            seen = "nothing there" if value is _MISSING else plain(json.dumps(value, ensure_ascii=False))
            expected = f"{claim.path or 'the body'} {expected}"
            raise Failure(
                f"expected {expected} in the reply to {reply.request}, but saw {seen}", expected=expected, seen=seen
            )
    if check.saves:
        extract(execution, reply, {check.saves: check.checks[0].path})


def _judge_status(reply: Reply, wanted: str | int) -> None:
    reply.judged = True
    if not status_matches(reply.status, wanted):
        raise Failure(
            f"expected status {wanted} from {reply.request}, but saw {reply.status}: {plain(reply.text)}",
            expected=f"status {wanted}",
            seen=f"status {reply.status}",
        )


def _unmet(claim: a.JsonCheck, value: object) -> str | None:
    if claim.exists is not None and claim.exists == (value is _MISSING):
        return "to exist" if claim.exists else "not to exist"
    if claim.claims_equal and not _same(claim.equals, value, partly=False):
        return f"to be {json.dumps(claim.equals, ensure_ascii=False)}"
    items = value if isinstance(value, list) else []
    if claim.item is not None and not any(_same(claim.item, item, partly=True) for item in items):
        return f"to have an item like {json.dumps(claim.item, ensure_ascii=False)}"
    return None


def _same(wanted: JsonValue, value: object, *, partly: bool) -> bool:
    """Tokens resolve to text, so a string equals the number or boolean that it spells. `partly` allows more keys."""
    if isinstance(wanted, dict) and isinstance(value, dict):
        keys_fit = wanted.keys() <= value.keys() if partly else wanted.keys() == value.keys()
        return keys_fit and all(_same(item, value[key], partly=partly) for key, item in wanted.items())
    if isinstance(wanted, list) and isinstance(value, list):
        return len(wanted) == len(value) and all(
            _same(*pair, partly=partly) for pair in zip(wanted, value, strict=True)
        )
    spelled = _parse(wanted) if isinstance(wanted, str) and isinstance(value, int | float) else wanted
    return spelled == value and isinstance(spelled, bool) == isinstance(value, bool)


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _MISSING


def _document(reply: Reply) -> object:
    if (document := _parse(reply.text)) is _MISSING:
        raise Failure(f'the reply to {reply.request} (status {reply.status}) is not JSON: "{plain(reply.text)}"')
    return document


def _at(document: object, pointer: str) -> object:
    try:
        # A `~` that starts no escape stands for itself.
        value = JsonPointer(re.sub(r"~(?![01])", "~0", pointer)).resolve(document, _MISSING)
    except JsonPointerException:
        raise Broken(f'"{pointer}" is not a JSON Pointer', "Write it as /items/0/name.") from None
    return _MISSING if isinstance(value, EndOfList) else value
