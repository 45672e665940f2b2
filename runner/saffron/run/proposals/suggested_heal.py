"""A heal that is likely but not certain: it is tried and proved behind a write shield, and red until it is accepted."""

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.heal.shielding import await_delayed_writes, stopped_write
from saffron.review.pending import Pending, is_suggestion
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron_schema.digests import without_advice
from saffron_schema.recording import Recording


async def try_suggestion(job: ScenarioRecorder, first: Failure) -> bool:
    """Whether the rest of the scenario passes with it. If not, `first`, the scenario's error, says what happened."""
    try:
        await job.guess()
        await await_delayed_writes(job.recorder.execution)
        later = job.gap.failure if job.gap else None
    except NoBrowser:
        raise
    except SaffronError:
        later = job.stop.failure if job.stop else None
    if why := stopped_write(job.recorder.execution.shield):
        withdraw(first, job.recorder.masker.mask(why))
        return False
    if later and later is not first:
        withdraw(first, f"step {job.recorder.index + 1} then failed: {later.message}")
    return not later


def withdraw(first: Failure, why: str) -> None:
    first.hint = "\n".join(filter(None, (first.hint, f"That one was tried, and is not suggested, as {why}")))


def offer(first: Failure, file: str) -> None:
    first.hint = f"A heal is suggested, and the scenario passes with it. If it is right: `saffron accept {file}`."


def is_same_suggestion(waiting: Pending, recording: Recording) -> bool:
    proposal = waiting.proposal
    if not proposal or waiting.stale or not proposal.verified or not is_suggestion(proposal):
        return False
    before, now = (
        [[*map(without_advice, step.actions)] for step in one.steps] for one in (proposal.recording, recording)
    )
    return before == now
