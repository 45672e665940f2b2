"""What can still be wrong when every step has passed, whatever the baseline says."""

import re
from collections.abc import Iterator

from saffron.baseline.background_writes import LONGEST_DEBOUNCE_MS
from saffron.baseline.evidence import Write
from saffron.baseline.routes import is_retry, is_telemetry
from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.failure import Broken, Failure, ServerError
from saffron.locators.text_match import status_matches
from saffron.replay.assertions.network import is_about
from saffron.replay.baseline.failing_reads import always_fails, learn_failing_reads
from saffron.replay.baseline.network_evidence import raced_form
from saffron.replay.execution import Execution
from saffron.replay.waiting.scenario_end import await_writes
from saffron.replay.waiting.settle import drawn
from saffron_schema.learned_waits import LearnedWaits

_HINT = "If it is meant to, check that status in a step, or set failOnServerError to false."
_HUNG_UP = re.compile("EMPTY_RESPONSE|CONNECTION_(RESET|REFUSED|CLOSED)|NET_RESET")
_RETRY_MS = 3000
"""How long a page gets to try a request again, once the steps are over."""


async def run_final_checks(
    execution: Execution, *, server_errors: bool, is_first: bool = False
) -> tuple[int, Failure] | None:
    """An unanswered write, an unexpected dialog, an unused mock or a server error, with the step at fault.

    `is_first` says that the scenario is being recorded.
    """
    for session in execution.sessions.values():
        if session.is_learning or execution.observes_all:
            await _await_debounce(execution, session)
        async for _ in execution.deadline().attempts():
            if not _unused(execution, session):
                break
        if server_errors and (unanswered := await await_writes(execution, session)):
            return unanswered
        try:
            session.raise_surprise()
        except Failure as surprise:
            return execution.trigger_step, surprise
        if unused := _unused(execution, session):
            return unused
    if not server_errors:
        return None
    async for _ in execution.deadline(min(_RETRY_MS, execution.config.action_timeout_ms)).attempts():
        if not any(map(_may_be_retried, _failed_requests(execution))):
            break
    if is_first:
        learn_failing_reads(execution, list(_failed_requests(execution)))
    return server_error(execution)


def server_error(execution: Execution) -> tuple[int, Failure] | None:
    """A 5xx, or a dropped write, that no step expects and no other try of the same request made good."""
    if not execution.config.fail_on_server_error:
        return None
    for exchange in _failed_requests(execution):
        if exchange.status:
            return exchange.step, _failure(exchange.status, str(exchange))
        hint = "If it is meant not to, list it under backgroundRequests, or set failOnServerError to false."
        return exchange.step, Broken(f"the app did not answer {exchange}: {exchange.error}", hint)
    for reply in execution.replies:
        if reply.status >= 500 and not reply.judged:
            return reply.step, _failure(reply.status, reply.request)
    return None


async def _await_debounce(execution: Execution, session: Session) -> None:
    """What the last action sends after its check belongs in the baseline. It is kept out of the action's `setsOff`."""
    last = session.side_effects[-1] if session.side_effects else None
    if last and not session.page.is_closed() and not any(each.is_page for each in last.exchanges):
        session.side_effects.append(SideEffects(last.step, LearnedWaits()))
        await drawn(session, execution.deadline(), timer_ms=LONGEST_DEBOUNCE_MS)


def _failed_requests(execution: Execution) -> Iterator[Exchange]:
    for session in execution.sessions.values():
        exchanges = session.network.exchanges
        for at, exchange in enumerate(exchanges):
            has_failed = (exchange.status or 0) >= 500 or _was_dropped(exchange)
            if not has_failed or not execution.is_own(exchange) or _may_fail(execution, session, exchange):
                continue
            failed, answered = _request(exchange), (each for each in exchanges[at + 1 :] if (each.status or 500) < 500)
            if not any(is_retry(_request(each), failed) for each in answered):
                yield exchange


def _may_fail(execution: Execution, session: Session, exchange: Exchange) -> bool:
    """A submitted form is never telemetry. An autosave may lose the race with its form."""
    request = exchange.request
    return (
        session.network.is_background(exchange)
        or request in execution.mocks.answered
        or (not exchange.is_page and is_telemetry(request.method, urls.relative(request.url, session.base_url)))
        or raced_form(session, exchange)
        or _is_expected(execution, exchange)
        or always_fails(execution, exchange)
    )


def _may_be_retried(exchange: Exchange) -> bool:
    return not exchange.is_page and exchange.status in (None, 502, 503, 504)


def _request(exchange: Exchange) -> Write:
    request = exchange.request
    return Write(request.method, request.url, exchange.content, request.headers.get("content-type", ""))


def _is_expected(execution: Execution, exchange: Exchange) -> bool:
    return exchange.status is not None and any(
        action.status and status_matches(exchange.status, action.status) and is_about(execution, action, exchange)
        for action in execution.expected_responses
    )


def _unused(execution: Execution, session: Session) -> tuple[int, Failure] | None:
    for step, dialog in session.armed_dialogs:
        if not dialog.optional:
            return step, Failure("the dialog that this step answers never opened", expected="a dialog", seen="none")
    if session.armed_upload:
        return session.armed_upload[0], Failure("no file chooser opened for the upload")
    return execution.mocks.unused(session.context, [each.request for each in session.network.exchanges if each.is_data])


def _was_dropped(exchange: Exchange) -> bool:
    """A write that the server hung up on, as against one that the page itself called off."""
    return exchange.is_write and not exchange.status and _HUNG_UP.search(exchange.error or "") is not None


def _failure(status: int, request: str) -> Failure:
    return ServerError(
        f"the app answered {status} to {request}", _HINT, expected="no server error", seen=f"status {status}"
    )
