"""The replays that follow a proof: of the same row for its stability, and of an Outline's other rows."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

from saffron.baseline.facts import agree
from saffron.baseline.rows import baselines_for, row_key
from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.language.model import Row
from saffron.proof.candidate import Candidate
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play, unless_tolerable
from saffron.review.staleness.stale_values import ignored_columns, unserved
from saffron_schema.baseline import Baseline
from saffron_schema.proposal import Note

StartExecution = Callable[[Row | None], AbstractAsyncContextManager[Execution]]
"""Opens a fresh execution of the scenario, after the `reset` hook. Raises `SaffronError` when that fails."""
_MOST_NOTES = 5
"""Each failure waits for a time-out, and the proposal is held already. The run itself still tries every row."""


async def replay_again(
    candidate: Candidate,
    executions: StartExecution,
    row: Row | None,
    before_step: Callable[[Execution, int], Awaitable[None]] | None = None,
    *,
    observes_all: bool = False,
) -> tuple[Stop | None, list[Baseline]]:
    """Where it failed, and what its steps did. After a proof that passed, a failure to start is like any other."""
    try:
        async with executions(row) as execution:
            execution.observes_all = observes_all
            stop = await play(execution, candidate.recording, partial(before_step, execution) if before_step else None)
            return stop, execution.observed
    except NoBrowser:
        raise
    except SaffronError as error:
        return Stop(0, Broken(f"it could not start: {error.message}")), []


async def prove_stability(candidate: Candidate, executions: StartExecution) -> AsyncIterator[Note]:
    """`unstable recording`: it passed its proof, and then failed in another fresh execution."""
    count = candidate.project.config.stability_proofs
    for number in range(1, count + 1):
        stop, _ = await replay_again(candidate, executions, candidate.row)
        if stop:
            yield candidate.hold(
                "unstable recording",
                stop.step,
                f"The proof passed, but stability proof {number} of {count} failed: {stop.failure.message}. "
                "If earlier executions leave data behind, use {unique:} values or a `reset` command. "
                "If it is timing, add a step that waits for what this one needs.",
            )
            return


async def prove_rows(candidate: Candidate, executions: StartExecution) -> tuple[Candidate, list[Note]]:
    """The candidate with the baselines of each other row that passed, and `row not proved` for each that did not."""
    notes: list[Note] = []
    others = [row for row in candidate.scenario.rows if row != candidate.row]
    proved = {}
    for row in others[: candidate.project.config.row_proofs]:
        outcome = _unserved(candidate, row) or await _baselines_of(candidate, executions, row)
        if not isinstance(outcome, Stop):
            proved[row_key(row)] = outcome
            continue
        cells = ", ".join(f"{column} = {cell}" for column, cell in row.values.items())
        message = (
            f"Example {row.number} ({candidate.excerpt(cells)}) fails with this recording: {outcome.failure.message}. "
            "Correct the row, or give it a scenario of its own if it takes another path."
        )
        notes.append(candidate.hold("row not proved", outcome.step, message))
        if len(notes) == _MOST_NOTES:
            break
    return candidate.with_baselines(proved) if proved else candidate, notes


def _unserved(candidate: Candidate, row: Row) -> Stop | None:
    """It would pass, doing what another row says."""
    if reason := unserved(candidate.recording, row):
        ignored = ignored_columns(candidate.scenario, candidate.recording)
        return Stop(next((step for column, step in ignored.items() if f"<{column}>" in reason), 0), Failure(reason))
    return None


async def _baselines_of(candidate: Candidate, executions: StartExecution, row: Row) -> list[Baseline] | Stop:
    """A write that the recorded row did not send must be seen twice, like any other."""
    recorded = baselines_for(candidate.recording, candidate.scenario, candidate.row)
    stop, first = await replay_again(candidate, executions, row, observes_all=True)
    if stop := unless_tolerable(stop):
        return stop
    if all({*(now.writes or ())} <= {*(was.writes or ())} for was, now in zip(recorded, first, strict=True)):
        return agree(first, first)
    stop, second = await replay_again(candidate, executions, row, observes_all=True)
    return unless_tolerable(stop) or agree(first, second)
