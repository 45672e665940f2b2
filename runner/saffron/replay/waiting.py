"""When a check may be judged, and for how long it is tried."""

from collections.abc import Awaitable, Callable

from saffron.replay.deadline import Deadline
from saffron.replay.execution import Execution
from saffron.replay.failure import Failure
from saffron_schema import actions as a
from saffron_schema.target import Match


def needs_rest(check: a.Action) -> bool:
    """Whether a page that is still loading could pass by having too little on it, or a placeholder."""
    match check:
        case a.ExpectCount():
            return check.bound != "atLeast"
        case a.ExpectContent() | a.ExpectPage():
            return not check.value or bool(check.negated) or is_negation(check.value, check.match)
    return check.action in ("expectHidden", "expectDiffers")


def is_negation(value: str, match: Match | None) -> bool:
    return match == "regex" and value.startswith("^(?!")


async def until(
    execution: Execution, check: a.Action, holds: Callable[[], Awaitable[bool]], deadline: Deadline
) -> bool:
    """Whether `holds` came true in time, on a page that was far enough along for `check` to mean something."""
    at_rest = needs_rest(check)
    async for _ in deadline.attempts():
        execution.session.raise_surprise()
        if at_rest and (busy := await execution.session.settle(execution.deadline(deadline.timeout_ms))):
            raise Failure(
                f"this cannot be checked while {busy} is still loading, which it is after {deadline.timeout_ms:g} ms",
                "Raise actionTimeoutMs, or list a request that never ends under backgroundRequests.",
            )
        writing = _is_writing(execution)
        if not await holds():
            continue
        if not writing and not _is_writing(execution):
            return True
        # The page may be claiming a success that the server is about to refuse.
        await execution.session.settle(execution.deadline(deadline.timeout_ms), patient=False)
        if await holds():
            return True
    return False


def _is_writing(execution: Execution) -> bool:
    loading = execution.session.network.loading() if execution.recorded_at_rest else []
    return any(each.is_write and not each.lingering and execution.is_own(each) for each in loading)
