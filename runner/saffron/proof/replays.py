"""Replaying a candidate once more."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Broken
from saffron.language.model import Row
from saffron.proof.candidate import Candidate
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play
from saffron_schema.baseline import Baseline

StartExecution = Callable[[Row | None], AbstractAsyncContextManager[Execution]]
"""Opens a fresh execution of the scenario, after the `reset` hook. Raises `SaffronError` when that fails."""


async def replay_again(
    candidate: Candidate,
    executions: StartExecution,
    row: Row | None,
    before_step: Callable[[Execution, int], Awaitable[None]] | None = None,
    observed: list[list[Baseline]] | None = None,
) -> Stop | None:
    """After a proof that passed, an execution that cannot start is a failure like any other.

    `observed` gains what its steps did.
    """
    try:
        async with executions(row) as execution:
            hook = None if before_step is None else lambda index: before_step(execution, index)
            execution.observes_all = observed is not None
            stop = await play(execution, candidate.recording, hook)
            if observed is not None:
                observed.append(execution.observed)
            return stop
    except NoBrowser:
        raise
    except SaffronError as error:
        return Stop(0, Broken(f"it could not start: {error.message}"))
