"""The replays that follow a proof: of the same row for its stability, and of an Outline's other rows."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager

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


async def prove_stability(candidate: Candidate, executions: StartExecution) -> AsyncIterator[Note]:
    """`unstable recording`: it passed its proof, and then failed in another fresh execution."""
    count = candidate.project.config.stability_proofs
    for number in range(1, count + 1):
        if stop := await replay_again(candidate, executions, candidate.row):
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
    runs: list[list[Baseline]] = []
    recorded = baselines_for(candidate.recording, candidate.scenario, candidate.row)
    for _ in range(2):
        if stop := unless_tolerable(await replay_again(candidate, executions, row, observed=runs)):
            return stop
        if all({*(now.writes or ())} <= {*(was.writes or ())} for was, now in zip(recorded, runs[0], strict=True)):
            break
    return agree(runs[0], runs[-1])
