"""Waits and checks on what the page sent, received and opened. Operands are resolved."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import Download

from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.response_text import body_text
from saffron.deadline import Deadline
from saffron.describe.action import describe_response
from saffron.failure import Failure, Mismatch
from saffron.locators.text_match import matches, plain, search, status_matches
from saffron.replay.execution import Execution
from saffron.replay.waiting.settle import settle
from saffron_schema import actions as a


def is_about(execution: Execution, action: a.Response, exchange: Exchange) -> bool:
    request = exchange.request
    if action.method and action.method.upper() != request.method:
        return False
    seconds = execution.config.action_timeout_ms / 1000
    return any(
        search(action.url_pattern, url, seconds) for url in urls.spellings(request.url, execution.config.base_url)
    )


async def await_response(execution: Execution, action: a.Response, deadline: Deadline) -> None:
    """A wait takes any fitting response since the triggering step. A check judges only the scenario's latest."""
    session, seen = execution.session, "no such request"
    execution.expected_responses.append(action)
    if action.is_check:
        await settle(session, execution.deadline(deadline.timeout_ms))
    async for _ in deadline.attempts():
        session.raise_surprise()
        about = [exchange for exchange in session.network.exchanges if is_about(execution, action, exchange)]
        for exchange in about[-1:] if action.is_check else [e for e in about if e.step >= execution.trigger_step]:
            fault = await _fault(action, exchange, deadline)
            if fault is None:
                return
            seen = f"{fault} from {exchange}"
    raise Mismatch(describe_response(action), seen)


async def _fault(action: a.Response, exchange: Exchange, deadline: Deadline) -> str | None:
    if exchange.status is None:
        return exchange.error or "no answer"
    if action.status and not status_matches(exchange.status, action.status):
        return f"status {exchange.status}"
    if action.body_pattern:
        await asyncio.wait([exchange.body()], timeout=deadline.ms / 1000)
        body = exchange.body().result() if exchange.body().done() else None
        if body is None:
            return "a body that could not be read"
        if not search(action.body_pattern, body, deadline.ms / 1000):
            return f'the body "{plain(body)}"'
    return None


async def check_download(execution: Execution, check: a.ExpectDownload, deadline: Deadline) -> None:
    """Judges the latest download. One that an earlier check has judged counts again only if nothing was done since."""
    download = await _download(execution, deadline)
    name = download.suggested_filename
    if check.filename and check.filename != name:
        raise Failure(f'expected the download "{check.filename}", but saw "{name}"', expected=check.filename, seen=name)
    try:
        problem = await asyncio.wait_for(download.failure(), max(deadline.ms / 1000, 30))
    except TimeoutError:
        problem = "it did not finish"
    if problem:
        raise Failure(f'the download of "{name}" failed: {problem}')
    if execution.observes("flaws"):
        execution.last_action.flaws = await _download_flaws(download)
    if check.value:
        text = body_text(await _bytes_of(download))
        if not matches(text, check.value, "words"):
            seen = plain(text)
            raise Failure(
                f'expected "{name}" to contain "{check.value}", but saw "{seen}"', expected=check.value, seen=seen
            )


async def _download(execution: Execution, deadline: Deadline) -> Download:
    session = execution.session
    async for _ in deadline.attempts():
        session.raise_surprise()
        if session.downloads:
            step, download = session.downloads[-1]
            if step >= execution.trigger_step or download not in session.judged_downloads:
                session.judged_downloads.add(download)
                return download
    raise Failure("expected a download, but none started", expected="a download", seen="none")


async def _download_flaws(download: Download) -> set[str]:
    """An app that fails to make a file often sends nothing, or its error page, under the file's name."""
    start = (await _bytes_of(download, 100)).lstrip().lower()
    return {"empty file"} if not start else {"HTML page"} if start.startswith((b"<!doctype html", b"<html")) else set()


async def _bytes_of(download: Download, most: int = -1) -> bytes:
    with tempfile.TemporaryDirectory() as folder:  # `save_as` works with a remote browser too
        await download.save_as(path := Path(folder) / "download")
        with path.open("rb") as file:
            return file.read(most)


async def check_dialog(execution: Execution, check: a.ExpectDialog, deadline: Deadline) -> None:
    session = execution.session
    async for _ in deadline.attempts():
        session.raise_surprise()
        messages = [message for step, message in session.dialog_messages if step >= execution.trigger_step]
        if any(check.value is None or matches(message, check.value, check.match or "contains") for message in messages):
            return
    expected = f'a dialog that says "{check.value}"' if check.value else "a dialog"
    raise Mismatch(expected, f'"{messages[-1]}"' if messages else "none")
