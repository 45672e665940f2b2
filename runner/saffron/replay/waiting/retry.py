"""Tries a check until it holds, and makes sure that the page is not about to take it back."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from saffron.deadline import Deadline
from saffron.failure import Failure
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import answers_to_come
from saffron.replay.waiting.page_idle import needs_idle_page, wait_for_idle
from saffron.replay.waiting.settle import settle
from saffron_schema import actions as a

_LOOK_AGAIN_SECONDS = 0.2


async def until(
    execution: Execution, check: a.Action, holds: Callable[[], Awaitable[bool]], deadline: Deadline
) -> bool:
    """Whether `holds` came true in time, on a page that was far enough along for `check` to mean something."""
    pages = (execution.baseline and execution.baseline.pages) or []
    at_rest, absence = needs_idle_page(check), next((page for page in pages if not page.address_only), None)
    async for _ in deadline.attempts():
        execution.session.raise_surprise()
        if at_rest and (busy := await wait_for_idle(execution, execution.session, deadline, absence=absence)):
            raise Failure(
                f"this cannot be checked while {busy} is still loading, which it is after {deadline.timeout_ms:g} ms",
                "Raise actionTimeoutMs, or list a request that never ends under backgroundRequests.",
            )
        writing = _is_writing(execution)
        if not await holds():
            continue
        if not writing and not _is_writing(execution):
            if await _outlasts_answers(execution, holds):
                return True
            continue
        # The page may be claiming a success that the server is about to refuse.
        await settle(execution.session, execution.deadline(deadline.timeout_ms))
        if await holds():
            return True
    return False


async def _outlasts_answers(execution: Execution, holds: Callable[[], Awaitable[bool]]) -> bool:
    """At recording it held after the answers to its action's requests. A message that fades first has been seen."""
    if (answers := answers_to_come(execution)) is None:
        return True
    waiting = asyncio.ensure_future(answers.run())
    try:
        while not (await asyncio.wait([waiting], timeout=_LOOK_AGAIN_SECONDS))[0]:
            began = time.monotonic()
            if not await holds():
                return not answers.has_news_since(began - _LOOK_AGAIN_SECONDS)
        waiting.result()
        execution.session.side_effects[-1].waited_for = True
    finally:
        waiting.cancel()
    return await holds()


def _is_writing(execution: Execution) -> bool:
    loading = execution.session.network.loading() if execution.recorded_at_rest else []
    return any(each.is_write and not each.lingering and execution.is_own(each) for each in loading)
