"""`unstable recording`: it passed its proof, and then failed in another fresh execution."""

from collections.abc import AsyncIterator

from saffron.proof.candidate import Candidate
from saffron.proof.replays import StartExecution, replay_again
from saffron_schema.proposal import Note

KIND = "unstable recording"


async def notes(candidate: Candidate, executions: StartExecution) -> AsyncIterator[Note]:
    count = candidate.project.config.stability_proofs
    for number in range(1, count + 1):
        if stop := await replay_again(candidate, executions, candidate.row):
            yield candidate.hold(
                KIND,
                stop.step,
                f"The proof passed, but stability proof {number} of {count} failed: {stop.failure.message}. "
                "If earlier executions leave data behind, use {unique:} values or a `reset` command. "
                "If it is timing, add a step that waits for what this one needs.",
            )
            return
