"""Guessed steps, and heals that are likely but not certain. Their scenario is red until a person accepts them."""

from collections.abc import Sequence

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.heal.shielding import await_delayed_writes, stopped_write
from saffron.language.model import Scenario
from saffron.record.recorder import Recorder
from saffron.review.pending import GUESSED_STEP, SUGGESTED_HEAL, is_suggestion, pending
from saffron.run.attempt import AwaitsReview, ScenarioAttempt
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron_schema.digests import without_advice
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording


def already_proved(attempt: ScenarioAttempt, recording: Recording) -> Proposal | None:
    """The pending proposal, if an earlier run has proved these very guesses or heals."""
    waiting = pending(attempt.project, attempt.scenario)
    proposal = waiting.usable if waiting else None
    if not proposal or not proposal.verified or not is_suggestion(proposal):
        return None
    before, now = (
        [[step.read_as, *map(without_advice, step.actions)] for step in one.steps]
        for one in (proposal.recording, recording)
    )
    return proposal if before == now else None


def judge(attempt: ScenarioAttempt) -> None:
    proposal, file = attempt.proposal, attempt.proposal_file
    if not proposal or attempt.error:
        return
    accept = f"If that is right: `saffron accept {file}`."
    if guessed := [note for note in proposal.notes if note.kind == GUESSED_STEP]:
        read = f"{'this step was' if len(guessed) == 1 else f'{len(guessed)} steps were'} read by a guess"
        listed = _listed(attempt.scenario, guessed)
        failure: Failure = AwaitsReview(f"{read}, and the scenario passes that way", f"{listed}\n{accept}")
        if proposal.verified is False:
            advice = f"{listed}\nSee `saffron diff {file}`."
            failure = Failure(f"{read}, and the proof failed: {proposal.proof_error}", advice)
        attempt.fail(failure, guessed[0].step)
    elif suggested := [note for note in proposal.notes if note.kind == SUGGESTED_HEAL]:
        message = "\n".join(note.message for note in suggested)
        attempt.fail(AwaitsReview(message, f"The scenario passes that way. {accept}"), suggested[0].step)


def explain(failure: Failure, recorder: Recorder) -> None:
    """A later step may fail because an earlier one was misread."""
    if guessed := [note for note in recorder.notes if note.kind == GUESSED_STEP]:
        failure.add_hint(f"These earlier steps were read by a guess:\n{_listed(recorder.scenario, guessed)}")


def _listed(scenario: Scenario, guessed: Sequence[Note]) -> str:
    steps = ((scenario.steps[note.step or 0], note) for note in guessed)
    return "\n".join(f"  {step.keyword} {step.text}\n    {note.message}" for step, note in steps)


async def try_suggestion(job: ScenarioRecorder, first: Failure) -> bool:
    """Whether the rest passes with the likely heal, behind a write shield.

    If not, `first`, the scenario's error, says what happened.
    """
    try:
        await job.guess()
        await await_delayed_writes(job.recorder.execution)
        later = job.gap.failure if job.gap else None
    except NoBrowser:
        raise
    except SaffronError:
        later = job.stop.failure if job.stop else None
    if why := stopped_write(job.recorder.execution):
        withdraw(first, why)
        return False
    if later and later is not first:
        withdraw(first, f"step {job.recorder.index + 1} then failed: {later.message}")
    return not later


def withdraw(first: Failure, why: str) -> None:
    first.add_hint(f"That one was tried, and is not suggested, as {why}")
