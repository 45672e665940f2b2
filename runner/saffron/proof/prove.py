"""Takes a candidate through every check, in order."""

from dataclasses import replace
from functools import partial

from saffron.baseline.facts import agree
from saffron.baseline.rows import baselines_for, is_complete, row_key
from saffron.failure import ServerError
from saffron.proof import duplicate_wording, observed_checks, sensitivity
from saffron.proof.candidate import Candidate, Verdict
from saffron.proof.impossible import faults
from saffron.proof.replays import StartExecution, prove_rows, prove_stability
from saffron.proof.static_checks import read_notes
from saffron.proof.step_observer import StepObserver
from saffron.replay.baseline.final_checks import server_error
from saffron.replay.player import Stop, play, unless_tolerable
from saffron_schema.actions import Request
from saffron_schema.learned_waits import method_writes
from saffron_schema.proposal import Note

_CHANGED_DATA = (
    "The recording run changed the app's data, and the proof met those changes. If that is the cause, enter values such"
    " as {unique:name} that differ in each run, or set a `reset` command in saffron.config.json."
)


async def prove(candidate: Candidate, executions: StartExecution) -> Verdict:
    if not candidate.project.config.verify_proposals:
        return _verdict(candidate, [])
    observer = StepObserver(candidate.recording)
    lacks_baseline = not is_complete(candidate.recording, candidate.scenario, candidate.row)
    async with executions(candidate.row) as execution:
        # The steps before a heal were only replayed, which does not tell a timer's writes from a step's own.
        execution.observes_all = lacks_baseline or candidate.mode == "heal"
        stop = unless_tolerable(await play(execution, candidate.recording, partial(observer.before_step, execution)))
        await observer.finish(execution, passed=stop is None)
        cause = server_error(execution) if stop else None
    notes = observed_checks.notes(candidate, observer)
    if stop:
        broken = Stop(*cause) if cause and isinstance(cause[1], ServerError) else None
        return replace(_verdict(candidate, notes, stop), server_error=broken)
    own = baselines_for(candidate.recording, candidate.scenario, candidate.row)
    first = execution.observed if lacks_baseline else own
    candidate = candidate.with_baselines({row_key(candidate.row): agree(first, execution.observed)})
    notes += [note async for note in prove_stability(candidate, executions)]
    candidate, unproved = await prove_rows(candidate, executions)
    notes += unproved
    notes += [note async for note in sensitivity.notes(candidate, observer, executions)]
    return _verdict(candidate, notes)


def _verdict(candidate: Candidate, seen: list[Note], stop: Stop | None = None) -> Verdict:
    """Adds the checks that only read the recording to the notes on what was `seen` in its replays."""
    notes, edits = (*seen, *read_notes(candidate)), tuple(duplicate_wording.edits(candidate))
    fault = (stop.step, stop.failure.message) if stop else next(faults(candidate), None)
    if fault is None:
        verified = candidate.project.config.verify_proposals or None
        return Verdict(verified, notes=notes, edits=edits, recording=candidate.recording)
    step = candidate.scenario.steps[fault[0]]
    reason = f"{fault[1].rstrip('.')}. {_CHANGED_DATA}" if stop and _may_be_changed_data(candidate, stop) else fault[1]
    return Verdict(False, f"{step.location}: {step.keyword} {step.text}: {reason}", stop, notes, edits)


def _may_be_changed_data(candidate: Candidate, stop: Stop) -> bool:
    """The recording wrote something, nothing undid that, and now the app looks or answers otherwise."""
    actions = [action for step in candidate.recording.steps for action in step.actions]
    wrote = any(
        method_writes(action.method) if isinstance(action, Request) else action.sets_off and action.sets_off.writes
        for action in actions
    )
    return wrote and not candidate.project.config.reset and stop.step > 0
