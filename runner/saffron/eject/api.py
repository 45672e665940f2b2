"""Addresses, API steps, and the page's own responses."""

import json
import re
from urllib.parse import urlsplit

from saffron.eject import code as c
from saffron.eject.draft import Draft
from saffron.eject.gaps import NotEjectable
from saffron.eject.locators import pattern
from saffron.eject.settings import setting
from saffron.values.escaping import Place
from saffron_schema import actions as a

_METHODS = ("get", "post", "put", "patch", "delete", "head")
_RESPONSE = c.Code("response")


def page_address(draft: Draft, operand: str) -> c.Code:
    """Playwright would drop the path and the query of the base URL, which Saffron keeps."""
    address, base = draft.texts.text(operand.strip(), Place.URL), draft.project.written.base_url or ""
    written = address.removeprefix("f")[1:] if re.match("f?[\"']", address) else ""
    is_path = re.match("/(?!/)", written) and re.fullmatch("https?://[^/?]+/?", base)
    return address if is_path or re.match("https?://", written) else c.helper("url", address)


def request(draft: Draft, action: a.Request) -> list[c.Code]:
    texts, config = draft.texts, draft.project.written
    service = texts.same_in_all_rows(lambda row: row.resolve(action.service or "", texts.step))
    if service and service not in config.api.services:
        raise NotEjectable(f'there is no service "{service}" under api.services')
    if service or config.api.base_url:
        base = c.Code(f"SERVICES[{c.expr(service)}]" if service else "API_URL")
        address = c.helper("url", texts.text(action.url, Place.URL), base)
    else:
        address = page_address(draft, action.url)
    headers = _headers(draft, action, service)
    body = _body(draft, action, headers)
    client = c.member(draft.person.page, "request") if draft.has_browser else draft.person.page
    method = action.method.lower()
    sending = c.call(
        client,
        method if method in _METHODS else "fetch",
        address,
        method=None if method in _METHODS else texts.text(action.method),
        headers=headers or None,
        data=body,
    )
    draft.has_response = True
    statements = [c.let("response", sending)]
    if action.status is not None:
        statements.append(c.helper("expect_status", _RESPONSE, texts.status(action.status)))
    return [*statements, *(_extract(draft, name, pointer) for name, pointer in (action.extract or {}).items())]


def _headers(draft: Draft, action: a.Request, service: str | None) -> dict[str, c.Code]:
    """The config's go only to the API that they are for. A step's own replace them, or remove them if empty."""
    api, own = draft.project.config.api, action.headers or {}
    home = api.services[service] if service else api
    defaults = {} if isinstance(home, str) else home.headers
    if defaults and not isinstance(home, str):
        base = urlsplit(home.base_url or draft.project.config.base_url or "")[:2]

        def is_home(address: str) -> bool:
            return not re.match("(?i)https?://", address) or urlsplit(address)[:2] == base

        texts = draft.texts
        if re.match(r"\{(captured|env):", action.url):
            raise NotEjectable(
                f"whether {action.url} may get the headers of api.headers is known only when the test runs"
            )
        defaults = defaults if texts.same_in_all_rows(lambda row: is_home(row.resolve(action.url, texts.step))) else {}
    given, known = {name.lower() for name in own}, {name.lower() for name in defaults}
    kept = {name: setting(value) for name, value in defaults.items() if name.lower() not in given}
    return kept | {name: draft.texts.text(value) for name, value in own.items() if value or name.lower() not in known}


def _body(draft: Draft, action: a.Request, headers: dict[str, c.Code]) -> c.Code | None:
    """It sets the content type among `headers`, where Playwright would not choose the same."""
    if action.body is None:
        return None
    header = next((name for name in headers if name.lower() == "content-type"), None)
    kind = str(given.value) if header and isinstance(given := headers[header], c.Constant) else ""
    if isinstance(action.body, str):
        place = Place.FORM if "urlencoded" in kind else Place.XML if "xml" in kind else Place.BODY
        body, source = draft.texts.body(action.body, place)
    else:
        body, source = draft.texts.json(action.body), json.dumps(action.body)
        body = body if body[0] in "[{" and action.body else c.helper("as_json", body)
    if body[0] in "[{":
        if header and kind == "application/json":
            del headers[header]
        return body
    if not header:
        is_json = not isinstance(body, c.Constant) and re.match(r'\s*(\[|\{\s*")', source)
        headers["Content-Type"] = c.Constant("application/json") if is_json else c.helper("content_type_of", body)
    return c.helper("utf8", body)  # Playwright would put quotes around a text that is no JSON


def _extract(draft: Draft, name: str, pointer: str) -> c.Code:
    return draft.texts.capture(name, c.helper("text_at", _RESPONSE, draft.texts.text(pointer, Place.POINTER)))


def check_reply(draft: Draft, check: a.ExpectStatus | a.ExpectJson) -> list[c.Code]:
    if not draft.has_response:
        raise NotEjectable("there is no reply to check, as no earlier step sends a request")
    if isinstance(check, a.ExpectStatus):
        return [c.helper("expect_status", _RESPONSE, draft.texts.status(check.status))]
    statements: list[c.Code] = []
    for claim in check.checks:
        path = draft.texts.text(claim.path, Place.POINTER)
        if claim.exists is not None:
            statements.append(c.helper("expect_json_has" if claim.exists else "expect_json_lacks", _RESPONSE, path))
        if claim.claims_equal:
            statements.append(c.helper("expect_json", _RESPONSE, path, draft.texts.json(claim.equals)))
        if claim.item is not None:
            statements.append(c.helper("expect_json_item", _RESPONSE, path, draft.texts.json(claim.item)))
    return [*statements, _extract(draft, check.saves, check.checks[0].path)] if check.saves else statements


def page_response(draft: Draft, action: a.Response) -> c.Code:
    texts = draft.texts
    return c.helper(
        "expect_response" if action.is_check else "wait_for_response",
        draft.page,
        pattern(texts, action.url_pattern, "regex", Place.URL_REGEX),
        method=action.method and texts.text(action.method),
        status=action.status and texts.status(action.status),
        body=action.body_pattern and pattern(texts, action.body_pattern, "regex", Place.BODY_REGEX),
        since=None if action.is_check else draft.since_trigger(),
    )
