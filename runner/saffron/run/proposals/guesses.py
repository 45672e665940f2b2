"""A scenario with a guessed step is red until a person has accepted its proposal."""

from collections.abc import Sequence

from saffron.failure import Failure
from saffron.language.model import Scenario
from saffron.record.recorder import Recorder
from saffron.review.pending import GUESSED_STEP, Pending
from saffron.run.proposals.suggested_heal import is_same_suggestion
from saffron.run.results.result_builder import ResultBuilder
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
    project = outcome.resources.project
    file = project.relative(project.store.proposal_path(outcome.scenario.key))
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
