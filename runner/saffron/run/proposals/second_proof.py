"""Proves an agent's unverified proposal again. Its proof may only have timed out, and the work was paid for."""

from saffron.agent.providers.selection import provider_of
from saffron.failure import Failure
from saffron.proof.candidate import Candidate
from saffron.proof.prove import prove
from saffron.review import baseline_changes
from saffron.review.binding import bind
from saffron.review.pending import Pending, pending
from saffron.run.attempt import ScenarioAttempt


async def prove_again(attempt: ScenarioAttempt, waiting: Pending, *, has_recording: bool) -> None:
    """Files it as verified if the proof now passes. If not, a scenario with no recording and no agent fails."""
    resources, scenario, proposal = attempt.resources, attempt.scenario, waiting.proposal
    project = resources.project
    assert proposal is not None
    attempt.busy("proving")
    values = project.values(scenario, attempt.row)
    candidate = Candidate(project, scenario, attempt.row, proposal.mode, proposal.recording, waiting.base, values)
    verdict = await prove(candidate, attempt.proof_execution)
    if verdict.verified:
        found = [note.replace(message=resources.masker.mask(note.message)) for note in verdict.notes]
        if verdict.recording and (accepted := attempt.accepted_recording()):
            found += baseline_changes.notes(accepted, scenario, verdict.recording)
        notes = [*proposal.notes, *(note for note in found if note not in proposal.notes)]
        proved = proposal.replace(verified=True, proof_error=None, notes=sorted(notes, key=lambda note: note.step or 0))
        if recording := verdict.recording:
            proved = proved.replace(
                recording=recording, binding=bind(scenario, waiting.base, recording, proposal.feature_edits)
            )
        with project.store.lock():
            now = pending(project, scenario)
            if now and now.revision == waiting.revision:  # nobody has accepted or rejected it meanwhile
                project.store.write_proposal(scenario.key, proved)
    elif not (has_recording or resources.options.agent or provider_of(project)):
        hint = f"Look at it with `saffron diff {waiting.file}`. To start over, `saffron reject` it."
        error = Failure(f"the agent's pending proposal failed its proof again: {verdict.error}", hint)
        attempt.fail(error, verdict.stop.step if verdict.stop else None)
