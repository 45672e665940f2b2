"""Guessed steps, and heals that are likely but not certain. Their scenario is red until a person accepts them."""

from collections.abc import Sequence

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.heal.shielding import await_delayed_writes, stopped_write
from saffron.language.model import Scenario
from saffron.record.recorder import Recorder
from saffron.review.pending import GUESSED_STEP, Pending, is_suggestion
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron.run.results.result_builder import ResultBuilder
from saffron_schema.digests import without_advice
from saffron_schema.proposal import Note
from saffron_schema.recording import Recording


def are_filed(waiting: Pending, recording: Recording) -> bool:
    """An earlier run has proved these very guesses."""
    readings = [step.read_as for step in waiting.proposal.recording.steps] if waiting.proposal else []
    return (
        any(readings)
        and readings == [step.read_as for step in recording.steps]
        and is_same_suggestion(waiting, recording)
    )


def judge(outcome: ResultBuilder) -> None:
    proposal = outcome.proposal
    guessed = [note for note in proposal.notes if note.kind == GUESSED_STEP] if proposal else []
    if not proposal or not guessed or outcome.error:
        return
    file = outcome.proposal_file
    count = "this step was" if len(guessed) == 1 else f"{len(guessed)} steps were"
    if proposal.verified is False:
        verdict, advice = f"and the proof failed: {proposal.proof_error}", f"See `saffron diff {file}`."
    else:
        verdict, advice = "and the scenario passes that way", f"If that is right: `saffron accept {file}`."
    failure = Failure(f"{count} read by a guess, {verdict}", "\n".join([*_listed(outcome.scenario, guessed), advice]))
    outcome.fail(failure, guessed[0].step)


def explain(failure: Failure, recorder: Recorder) -> None:
    """A later step may fail because an earlier one was misread."""
    if guessed := [note for note in recorder.notes if note.kind == GUESSED_STEP]:
        lines = [failure.hint, "These earlier steps were read by a guess:", *_listed(recorder.scenario, guessed)]
        failure.hint = recorder.masker.mask("\n".join(filter(None, lines)))


def _listed(scenario: Scenario, guessed: Sequence[Note]) -> list[str]:
    steps = ((scenario.steps[note.step or 0], note) for note in guessed)
    return [line for step, note in steps for line in (f"  {step.keyword} {step.text}", f"    {note.message}")]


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
