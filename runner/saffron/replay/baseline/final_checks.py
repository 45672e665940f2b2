"""What can still be wrong when every step has passed."""

import asyncio
import re
import time

from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_the_apps
from saffron.browser.session import Session
from saffron.failure import Broken, Failure, ServerError
from saffron.locators.text_match import status_matches
from saffron.replay.assertions.network import is_about
from saffron.replay.baseline.other_rows import outcome_varies
from saffron.replay.baseline.rejected_writes import refusal_of, stands_for_a_write
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import never_answered
from saffron.replay.waiting.page_idle import patience

_HINT = "If it is meant to, check that status in a step, or set failOnServerError to false."
_RERECORD = "If it is meant to now, check that status in a step, or record the scenario again with `--rerecord`."
_CALLED_OFF = re.compile("ABORTED|cancel|the page moved on", re.IGNORECASE)
_HUNG_UP = re.compile("EMPTY_RESPONSE|CONNECTION_(RESET|REFUSED|CLOSED)|NET_RESET")


async def loose_end(execution: Execution, *, server_errors: bool) -> tuple[int, Failure] | None:
    """The step at fault, and why. Waits for the last writes, as a page may report success before their answer."""
    for session in execution.sessions.values():
        async for _ in execution.deadline().attempts():
            writing = server_errors and any(
                execution.is_own(e) and e.is_write and not e.response for e in session.network.loading()
            )
            if not writing and not _unused(execution, session):
                break
        if server_errors and (unanswered := await _unanswered_write(execution, session)):
            return unanswered
        try:
            session.raise_surprise()
        except Failure as surprise:
            return execution.trigger_step, surprise
        if unused := _unused(execution, session):
            return unused
    return server_error(execution) if server_errors else None


def _proven_writes(execution: Execution, session: Session) -> list[Exchange]:
    """The latest try of each write that its action also sent at recording, with success, or sends in its place."""
    latest = {
        (effects, str(exchange)): exchange
        for effects in session.side_effects
        for exchange in effects.exchanges
        if stands_for_a_write(effects, exchange, session.base_url)
        and exchange.is_data
        and is_the_apps(exchange, execution.origins)
        and not session.network.is_background(exchange)
        and exchange.request not in execution.mocks.answered
    }
    return list(latest.values())


async def _unanswered_write(execution: Execution, session: Session) -> tuple[int, Failure] | None:
    def waiting() -> list[Exchange]:
        return [
            each
            for each in _proven_writes(execution, session)
            if not each.response and each in session.network.loading()
        ]

    if bodies := [each.body() for each in _proven_writes(execution, session) if each.is_mutation and each.response]:
        await asyncio.wait(bodies, timeout=1)
    if not (unanswered := waiting()):
        return None
    limit = patience(execution)
    limit.shorten(time.monotonic() - unanswered[-1].sent_at)
    async for _ in limit.attempts():
        if not (unanswered := waiting()):
            return None
    return unanswered[0].step, never_answered(unanswered[0], limit)


def _refused_write(execution: Execution, session: Session) -> tuple[int, Failure] | None:
    for exchange in _proven_writes(execution, session):
        status = exchange.status
        if status is None and exchange.error and not _CALLED_OFF.search(exchange.error):
            return exchange.step, Broken(f"the app did not answer {exchange}: {exchange.error}", _RERECORD)
        excused = status and (_is_expected(execution, exchange, status) or (status < 500 and outcome_varies(execution)))
        if (refusal := refusal_of(exchange)) and not excused:
            message = f"the app answered {refusal} to {exchange}, which succeeded when this was recorded"
            return exchange.step, Broken(message, _RERECORD, expected="a success", seen=refusal)
    return None


def _is_expected(execution: Execution, exchange: Exchange, status: int) -> bool:
    return any(
        action.status and status_matches(status, action.status) and is_about(execution, action, exchange)
        for action in execution.expected_responses
    )


def _unused(execution: Execution, session: Session) -> tuple[int, Failure] | None:
    for step, dialog in session.armed_dialogs:
        if not dialog.optional:
            return step, Failure("the dialog that this step answers never opened", expected="a dialog", seen="none")
    if session.armed_upload:
        return session.armed_upload[0], Failure("no file chooser opened for the upload")
    return execution.mocks.unused(session.context, [each.request for each in session.network.exchanges if each.is_data])


def server_error(execution: Execution) -> tuple[int, Failure] | None:
    """A 5xx, or a dropped or refused write, that no step expects and no later try of the same request made good."""
    if not execution.config.fail_on_server_error:
        return None
    for session in execution.sessions.values():
        own = [
            e
            for e in session.network.exchanges
            if (e.status or _was_dropped(e)) and execution.is_own(e) and not session.network.is_background(e)
            if e.request not in execution.mocks.answered
        ]
        for exchange in {str(exchange): exchange for exchange in own}.values():
            if (status := exchange.status) is None:
                hint = "If it is meant not to, list it under backgroundRequests, or set failOnServerError to false."
                return exchange.step, Broken(f"the app did not answer {exchange}: {exchange.error}", hint)
            if status >= 500 and not _is_expected(execution, exchange, status):
                return exchange.step, _failure(status, str(exchange))
        if refused := _refused_write(execution, session):
            return refused
    for reply in execution.replies:
        if reply.status >= 500 and not reply.judged:
            return reply.step, _failure(reply.status, reply.request)
    return None


def _was_dropped(exchange: Exchange) -> bool:
    """A write that the server hung up on, as against one that the page itself called off."""
    return exchange.is_write and _HUNG_UP.search(exchange.error or "") is not None


def _failure(status: int, request: str) -> Failure:
    return ServerError(
        f"the app answered {status} to {request}", _HINT, expected="no server error", seen=f"status {status}"
    )
