"""What can still be wrong when every step has passed, whatever the baseline says."""

import re

from saffron.baseline.routes import is_incidental
from saffron.browser import urls
from saffron.browser.network_log import Exchange
from saffron.browser.session import Session
from saffron.failure import Broken, Failure, ServerError
from saffron.locators.text_match import status_matches
from saffron.replay.assertions.network import is_about
from saffron.replay.baseline.network_evidence import raced_form
from saffron.replay.execution import Execution
from saffron.replay.waiting.scenario_end import await_writes

_HINT = "If it is meant to, check that status in a step, or set failOnServerError to false."
_HUNG_UP = re.compile("EMPTY_RESPONSE|CONNECTION_(RESET|REFUSED|CLOSED)|NET_RESET")


async def run_final_checks(execution: Execution, *, server_errors: bool) -> tuple[int, Failure] | None:
    """An unanswered write, an unexpected dialog, an unused mock or a server error, with the step at fault."""
    for session in execution.sessions.values():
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
    return server_error(execution) if server_errors else None


def server_error(execution: Execution) -> tuple[int, Failure] | None:
    """A 5xx, or a dropped write, that no step expects and no other try of the same request made good."""
    if not execution.config.fail_on_server_error:
        return None
    for session in execution.sessions.values():
        own = [
            each
            for each in session.network.exchanges
            if (each.status or _was_dropped(each)) and execution.is_own(each)
            if not session.network.is_background(each) and each.request not in execution.mocks.answered
        ]
        for exchange in {str(exchange): exchange for exchange in own}.values():
            if ((status := exchange.status) and status < 500) or _may_fail(session, exchange):
                continue
            if status is None:
                hint = "If it is meant not to, list it under backgroundRequests, or set failOnServerError to false."
                return exchange.step, Broken(f"the app did not answer {exchange}: {exchange.error}", hint)
            if not _is_expected(execution, exchange, status):
                return exchange.step, _failure(status, str(exchange))
    for reply in execution.replies:
        if reply.status >= 500 and not reply.judged:
            return reply.step, _failure(reply.status, reply.request)
    return None


def _may_fail(session: Session, exchange: Exchange) -> bool:
    """Telemetry, which a submitted form never is, or an autosave that lost the race with its form."""
    url = urls.relative(exchange.request.url, session.base_url)
    is_telemetry = not exchange.is_page and is_incidental(exchange.request.method, url, carries_value=True)
    return is_telemetry or raced_form(session, exchange)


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


def _was_dropped(exchange: Exchange) -> bool:
    """A write that the server hung up on, as against one that the page itself called off."""
    return exchange.is_write and _HUNG_UP.search(exchange.error or "") is not None


def _failure(status: int, request: str) -> Failure:
    return ServerError(
        f"the app answered {status} to {request}", _HINT, expected="no server error", seen=f"status {status}"
    )
