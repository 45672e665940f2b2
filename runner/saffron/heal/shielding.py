"""Keeps a heal from writing to the app what the recorded action did not write."""

import contextlib
from collections.abc import AsyncIterator

from playwright.async_api import Error as PlaywrightError

from saffron.browser.session import Session
from saffron.browser.write_shield import WriteShield
from saffron.failure import Broken
from saffron.heal.confidence import Verdict
from saffron.heal.lost_element import Lost
from saffron.replay.execution import Execution
from saffron.replay.waiting.settle import settle

_LONGEST_TIMER_MS = 1000


@contextlib.asynccontextmanager
async def shielded(execution: Execution, lost: Lost, verdict: Verdict) -> AsyncIterator[None]:
    """Raises `Broken` if a write was stopped.

    After a suggestion the shield stays, as a timer or a later step's "OK" may send the write. A certain heal is
    shielded for its own action, unless its name is a synonym or its recording is too old to say what it sent.
    """
    is_suggestion = not verdict.is_certain
    if not is_suggestion and not execution.shield and (verdict.means_the_same or lost.target.seen is None):
        yield
        return
    shield = execution.shield or WriteShield(
        _recorded_requests, execution.origins, first_step=execution.step, app_only=not is_suggestion
    )
    if is_suggestion:
        execution.shield = shield
    await shield.cover(execution.session)
    try:
        yield
        if shield is not execution.shield:
            await await_delayed_writes(execution)
    finally:
        if shield is not execution.shield:
            shield.lift()
        if why := stopped_write(shield):
            raise Broken(f"{verdict.contender} was tried in place of the recorded one, but {why}")


async def await_delayed_writes(execution: Execution) -> None:
    """The scenario's last check may pass before a timer has sent its write."""
    for session in execution.sessions.values():
        with contextlib.suppress(PlaywrightError):  # its tab has closed
            await settle(session, execution.deadline(), timer_ms=_LONGEST_TIMER_MS)


def stopped_write(shield: WriteShield | None) -> str | None:
    """In words, the first write that it stopped."""
    if shield is None or not shield.stopped:
        return None
    return f"it led to {shield.stopped[0]}, which the recording did not send. That request was stopped in the browser"


def _recorded_requests(session: Session) -> list[str]:
    recorded = [effects.expected for effects in session.side_effects[-1:]]
    return [*session.unending, *(route for one in recorded for route in one.requests or ())]
