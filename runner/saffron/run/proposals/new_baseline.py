"""What a run makes of a replay whose baseline has changed, or whose recording has none yet: a proposal."""

import contextlib
import json
from collections.abc import Sequence

from saffron.baseline import facts
from saffron.baseline.evidence import Comparison
from saffron.baseline.rows import baselines_for, by_row, is_complete, row_key, with_baselines
from saffron.failure import Broken
from saffron.project.files import write_atomic
from saffron.replay.baseline.verdict import BaselineChanged
from saffron.replay.player import play, unless_tolerable
from saffron.review import baseline_changes
from saffron.review.baseline_changes import ADDED, CHANGED, FLAW, changes_from, is_only_baseline, made_by_the_app
from saffron.review.binding import new_proposal
from saffron.review.pending import pending
from saffron.run.attempt import ScenarioAttempt
from saffron_schema.baseline import Baseline
from saffron_schema.digests import committed_digest
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

_IF_MEANT = "Every check passed. If this change is meant: `saffron accept {}`."
_GAINED = "Two replays agreed on what these steps do. Once this is accepted, a step that stops doing it is red."


async def propose_change(
    attempt: ScenarioAttempt, committed: Recording, failure: BaselineChanged, observed: list[Baseline]
) -> None:
    """After a replay in which only the baseline differed. The scenario stays red until a person accepts it."""
    scenario, row = attempt.scenario, attempt.row
    earlier, is_free = _earlier(attempt)
    if not is_free:
        failure.hint = (
            f"Another proposal waits for this scenario. Review that first: `saffron diff {attempt.proposal_file}`."
        )
        return
    if earlier and not changes_from(earlier.recording, scenario, row, committed, observed):
        attempt.proposal = earlier  # it was proved, and someone may be reading this revision
    elif attempt.project.config.verify_proposals:
        attempt.busy("proving")
        async with attempt.proof_execution(row) as proof:
            proof.observes_all = True
            stop = unless_tolerable(await play(proof, with_baselines(committed, scenario, {row_key(row): observed})))
        if stop:
            failure.hint = f"No new baseline is proposed, as a second replay failed: {stop.failure.message}"
            return
        if not changes_from(committed, scenario, row, committed, proof.observed):
            failure.hint = "A second replay did as the recording says, so the app does this only now and then."
            return
        _file(attempt, committed, facts.agree(observed, proof.observed), verified=True)
    else:
        _file(attempt, committed, observed, verified=None)
    if attempt.proposal:
        failure.hint = _IF_MEANT.format(attempt.proposal_file)


def after_green_replay(attempt: ScenarioAttempt, committed: Recording, observed: list[Baseline] | None) -> None:
    """Takes back a change that has gone again. `observed` is given for a recording that lacks a baseline."""
    scenario, row = attempt.scenario, attempt.row
    earlier, is_free = _earlier(attempt)
    if earlier:
        proposed = baselines_for(earlier.recording, scenario, row)
        if changes_from(committed, scenario, row, committed, proposed):
            _file(attempt, committed, None, verified=earlier.verified)
        elif observed and is_complete(earlier.recording, scenario, row):
            attempt.proposal = earlier
            return
    if observed and is_free and (before := _swap_memo(attempt, committed, observed)):
        actions = [step.actions for step in committed.steps]
        if not any(facts.changes(Comparison(actions, *sides)) for sides in ((before, observed), (observed, before))):
            _file(attempt, committed, facts.agree(before, observed), verified=True)


def judge(attempt: ScenarioAttempt) -> None:
    """A heal, an edit or a new name is no way round the review of what the app has stopped doing."""
    if attempt.error or not attempt.proposal or not (accepted := attempt.accepted_recording()):
        return
    for change in made_by_the_app(accepted, attempt.scenario, attempt.proposal.recording):
        if attempt.project.config.fail_on_server_error or change.fact != "answers":
            attempt.fail(Broken(change.message, _IF_MEANT.format(attempt.proposal_file)), change.step)
            return


def _earlier(attempt: ScenarioAttempt) -> tuple[Proposal | None, bool]:
    """The pending proposal of a baseline, and whether no other kind of proposal is in the way."""
    waiting = pending(attempt.project, attempt.scenario)
    if waiting is None or (waiting.proposal and waiting.stale):
        return None, True
    is_ours = waiting.proposal is not None and is_only_baseline(waiting.proposal)
    return waiting.proposal if is_ours else None, is_ours


def _file(
    attempt: ScenarioAttempt, committed: Recording, baselines: Sequence[Baseline] | None, *, verified: bool | None
) -> None:
    """This row's `baselines` join those of other rows in the pending proposal. None takes them out."""
    project, scenario, key = attempt.project, attempt.scenario, row_key(attempt.row)
    try:
        with project.store.lock():
            earlier, is_free = _earlier(attempt)
            others = by_row(earlier.recording, scenario) if earlier else {}
            rows = by_row(committed, scenario) | {each: others[each] for each in others if each != key}
            rows |= {key: [*baselines]} if baselines else {}
            if is_free and rows == by_row(committed, scenario):
                project.store.delete_proposal(scenario.key)
            elif is_free:
                recording = with_baselines(
                    earlier.recording if earlier else committed, scenario, rows, keep_others=False
                )
                proposal = _proposal(attempt, committed, recording, earlier).replace(verified=verified)
                project.store.write_proposal(scenario.key, proposal)
                attempt.proposal = proposal if baselines else None
    except OSError as error:
        attempt.warnings.append(f"the new baseline could not be saved: {error}")


def _proposal(
    attempt: ScenarioAttempt, committed: Recording, recording: Recording, earlier: Proposal | None
) -> Proposal:
    scenario = attempt.scenario
    notes = [*baseline_changes.notes(committed, scenario, recording)]
    if all(note.kind != CHANGED for note in notes):
        notes.append(Note(kind=ADDED, held=False, message=_GAINED))
    notes += [note for note in (earlier.notes if earlier else ()) if note.kind not in (ADDED, CHANGED, FLAW)]
    return new_proposal(scenario, committed, recording, baseline_changes.NARRATIVE).replace(notes=notes)


def _swap_memo(attempt: ScenarioAttempt, committed: Recording, observed: list[Baseline]) -> list[Baseline] | None:
    """Notes what this replay observed, on this machine only. Returns what the one before it did."""
    name = f"{attempt.scenario.key}.{row_key(attempt.row) or 'all'}.json"
    path, digest, before = attempt.project.store.local_dir / "baselines" / name, committed_digest(committed), None
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # only a memo: it is written again
        before = [*map(Baseline.from_json, json.loads(path.read_bytes())[digest])]
    with contextlib.suppress(OSError):
        write_atomic(path, json.dumps({digest: [each.to_json() for each in observed]}).encode())
    return before if before and len(before) == len(observed) else None
