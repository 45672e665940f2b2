"""What helps to explain a result: what went wrong on the page, and what each step acted on."""

import asyncio
import contextlib
from collections.abc import Iterator

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.describe.action import describe_action
from saffron.printable import shortened
from saffron.replay.execution import Execution
from saffron.replay.waiting.page_loads import page_on_its_way
from saffron.values.secrets import Masker
from saffron_schema.report import PageProblem

_MOST = 20
_WIDTH = 300
_FROZEN_SECONDS = 5
_FILES = ("script", "stylesheet", "image", "font")
_ADVICE = {
    "certificate": "The certificate is not trusted. For a test server, set context.ignoreHTTPSErrors to true.",
    "401": "The page asked for HTTP authentication (401). Give it context.httpCredentials in saffron.config.json.",
}
_CERTIFICATE = ("ERR_CERT_", "SEC_ERROR_", "SELF_SIGNED", "self-signed certificate", "unable to verify the first cert")


def page_problems(execution: Execution, masker: Masker, *, in_full: bool) -> list[PageProblem]:
    """The latest ones, each once, in the order of the steps. Unless `in_full`, only exceptions and failed files."""
    latest = {(each.kind, each.text): each for each in _problems(execution, in_full)}
    ordered = sorted(latest.values(), key=lambda each: each.step)[-_MOST:]
    return [each.replace(text=_line(each.text, masker)) for each in ordered]


def _problems(execution: Execution, in_full: bool) -> Iterator[PageProblem]:
    for session in execution.sessions.values():
        for exchange in session.network.exchanges:
            refused = exchange.status is not None and exchange.status >= 400
            is_file = exchange.request.resource_type in _FILES
            if (
                (refused or exchange.failure)
                and (in_full or is_file)
                and not exchange.request.url.endswith("/favicon.ico")
            ):
                address = urls.relative(exchange.request.url, execution.config.base_url)
                text = f"{exchange.request.method} {address}: {exchange.status if refused else exchange.error}"
                yield PageProblem(kind="failed request", text=text, step=exchange.step)
    for logged in execution.console_log.errors:
        if not logged.is_about_request and (in_full or logged.kind == "uncaught error"):
            yield PageProblem(kind=logged.kind, text=logged.text, step=logged.step)


def actions_by_step(execution: Execution, masker: Masker) -> list[list[str]]:
    """With the values that tokens had, and the page that each was done on."""
    lines: list[list[str]] = [[] for _ in execution.scenario.steps]
    for done in execution.performed:
        shows_page = done.url.startswith("http") and done.action.action not in ("goto", "newTab", "request")
        where = f" on {urls.relative(done.url, execution.config.base_url)}" if shows_page else ""
        line = _line(describe_action(done.action) + where, masker)
        if line not in lines[done.step][-1:]:
            lines[done.step].append(line)
    return lines


def advice(execution: Execution, error: str) -> str | None:
    """For the failures that a setting mends."""
    if any(sign in error for sign in _CERTIFICATE):
        return _ADVICE["certificate"]
    asked = [
        exchange
        for session in execution.sessions.values()
        for exchange in session.network.exchanges
        if exchange.status == 401 and exchange.request.resource_type == "document" and exchange.response
        if "www-authenticate" in exchange.response.headers
    ]
    if not asked and "ERR_INVALID_AUTH_CREDENTIALS" not in error:
        return None
    if execution.config.context.http_credentials:
        return "The page answered 401: it did not accept context.httpCredentials."
    return _ADVICE["401"]


def _line(text: str, masker: Masker) -> str:
    return shortened(" ".join(masker.mask(text).split()), _WIDTH)


async def is_frozen(execution: Execution) -> bool:
    """Whether the current page, though no other is on its way, cannot even tell its title."""
    if execution.person not in execution.sessions or page_on_its_way(execution.session):
        return False
    try:
        with contextlib.suppress(PlaywrightError):
            await asyncio.wait_for(execution.page.title(), _FROZEN_SECONDS)
    except TimeoutError:
        return not page_on_its_way(execution.session)
    return False
