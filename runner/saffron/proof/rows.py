"""`row not proved`: the recording does not serve another row of its Outline."""

from saffron.baseline.facts import agree
from saffron.baseline.rows import baselines_for
from saffron.failure import Failure
from saffron.language.model import Row
from saffron.proof.candidate import Candidate
from saffron.proof.replays import StartExecution, replay_again
from saffron.replay.player import Stop, unless_tolerable
from saffron.review.staleness.stale_values import ignored_columns, unserved
from saffron_schema.baseline import Baseline
from saffron_schema.proposal import Note

KIND = "row not proved"
_MOST_NOTES = 5
"""Each failure waits for a time-out, and the proposal is held already. The run itself still tries every row."""


async def prove(candidate: Candidate, executions: StartExecution) -> tuple[Candidate, list[Note]]:
    """The candidate with the baselines of each other row that passed, and a note for each that did not."""
    notes: list[Note] = []
    others = [row for row in candidate.scenario.rows if row != candidate.row]
    proved = candidate
    for row in others[: candidate.project.config.row_proofs]:
        outcome = _unserved(candidate, row) or await _baselines_of(candidate, executions, row)
        if not isinstance(outcome, Stop):
            proved = proved.with_baselines(row, outcome)
            continue
        cells = ", ".join(f"{column} = {cell}" for column, cell in row.values.items())
        message = (
            f"Example {row.number} ({candidate.excerpt(cells)}) fails with this recording: {outcome.failure.message}. "
            "Correct the row, or give it a scenario of its own if it takes another path."
        )
        notes.append(candidate.hold(KIND, outcome.step, message))
        if len(notes) == _MOST_NOTES:
            break
    return proved, notes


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
