"""`row not proved`: the recording does not serve another row of its Outline."""

from collections.abc import AsyncIterator

from saffron.language.model import Row
from saffron.proof.candidate import Candidate
from saffron.proof.replays import Executions, replay_again
from saffron.review.staleness.stale_values import ignored_columns, unserved
from saffron_schema.proposal import Note

KIND = "row not proved"
_MOST_NOTES = 5
"""Each failure waits for a time-out, and the proposal is held already. The run itself still tries every row."""


async def notes(candidate: Candidate, executions: Executions) -> AsyncIterator[Note]:
    limit, failures = candidate.project.config.row_proofs, 0
    others = [row for row in candidate.scenario.rows if row != candidate.row]
    for row in others[:limit]:
        if fault := await _fault(candidate, executions, row):
            cells = ", ".join(f"{column} = {cell}" for column, cell in row.values.items())
            yield candidate.hold(
                KIND,
                fault[0],
                f"Example {row.number} ({candidate.excerpt(cells)}) fails with this recording: {fault[1]}. "
                "Correct the row, or give it a scenario of its own if it takes another path.",
            )
            if (failures := failures + 1) == _MOST_NOTES:
                return


async def _fault(candidate: Candidate, executions: Executions, row: Row) -> tuple[int, str] | None:
    if reason := unserved(candidate.recording, row):  # it would pass, doing what another row says
        ignored = ignored_columns(candidate.scenario, candidate.recording)
        return next((step for column, step in ignored.items() if f"<{column}>" in reason), 0), reason
    stop = await replay_again(candidate, executions, row)
    return (stop.step, stop.failure.message) if stop else None
