"""What a run makes of a replay whose baseline has changed, or whose recording has none yet: a proposal."""

import contextlib
import json
from collections.abc import Sequence

from saffron.baseline import facts
from saffron.baseline.evidence import Comparison
from saffron.baseline.rows import baselines_for, by_row, is_complete, row_key, with_baselines
from saffron.failure import Broken
from saffron.project.files import write_atomic
from saffron.replay.assertions.screenshots import Screenshots
from saffron.replay.baseline.verdict import BaselineChanged
from saffron.replay.player import Stop, play, unless_tolerable
from saffron.review import baseline_changes
from saffron.review.baseline_changes import ADDED, CHANGED, FLAW, changes_from, is_only_baseline, made_by_the_app
from saffron.review.binding import new_proposal
from saffron.review.pending import pending
from saffron.run.results.result_builder import ResultBuilder
from saffron_schema.baseline import Baseline
from saffron_schema.digests import committed_digest
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

_GAINED = "Two replays agreed on what these steps do. Once this is accepted, a step that stops doing it is red."


async def propose_change(
    outcome: ResultBuilder, committed: Recording, failure: BaselineChanged, observed: list[Baseline]
) -> None:
    """After a replay in which only the baseline differed. The scenario stays red until a person accepts it."""
    scenario, row = outcome.scenario, outcome.row
    earlier, is_free = _earlier(outcome)
    if not is_free:
        failure.hint = (
            f"Another proposal waits for this scenario. Review that first: `saffron diff {outcome.proposal_file}`."
        )
        return
    if earlier and not changes_from(earlier.recording, scenario, row, committed, observed):
        outcome.proposal = earlier  # it was proved, and someone may be reading this revision
    elif outcome.project.config.verify_proposals:
        outcome.busy("proving")
        stop, again = await _replay(outcome, with_baselines(committed, scenario, {row_key(row): observed}))
        if stop:
            failure.hint = f"No new baseline is proposed, as a second replay failed: {stop.failure.message}"
            return
        if not changes_from(committed, scenario, row, committed, again):
            failure.hint = "A second replay did as the recording says, so the app does this only now and then."
            return
        _file(outcome, committed, facts.agree(observed, again), verified=True)
    else:
        _file(outcome, committed, observed, verified=None)
    if outcome.proposal:
        failure.hint = f"Every check passed. If this change is meant: `saffron accept {outcome.proposal_file}`."


def after_green_replay(outcome: ResultBuilder, committed: Recording, observed: list[Baseline] | None) -> None:
    """Takes back a change that has gone again. `observed` is given for a recording that lacks a baseline."""
    scenario, row = outcome.scenario, outcome.row
    earlier, is_free = _earlier(outcome)
    if earlier:
        proposed = baselines_for(earlier.recording, scenario, row)
        if changes_from(committed, scenario, row, committed, proposed):
            _file(outcome, committed, None, verified=earlier.verified)
        elif observed and is_complete(earlier.recording, scenario, row):
            outcome.proposal = earlier
            return
    if observed and is_free and (before := _swap_memo(outcome, committed, observed)):
        actions = [step.actions for step in committed.steps]
        if not any(facts.changes(Comparison(actions, *sides)) for sides in ((before, observed), (observed, before))):
            _file(outcome, committed, facts.agree(before, observed), verified=True)


def judge(outcome: ResultBuilder, committed: Recording | None, recording: Recording) -> None:
    """A heal or an edit is no way round the review of what the app has stopped doing."""
    if committed and not outcome.error and not outcome.resources.options.rerecord:
        counts_answers = outcome.project.config.fail_on_server_error
        for change in made_by_the_app(committed, outcome.scenario, recording):
            if counts_answers or change.fact != "answers":
                hint = f"Every check passed. If this change is meant: `saffron accept {outcome.proposal_file}`."
                outcome.fail(Broken(change.message, hint), change.step)
                return


async def _replay(outcome: ResultBuilder, recording: Recording) -> tuple[Stop | None, list[Baseline]]:
    async with outcome.resources.execution(outcome.scenario, outcome.row) as execution:
        execution.observes_all, execution.screenshots = True, Screenshots(skips_missing=True)
        return unless_tolerable(await play(execution, recording)), execution.observed


def _earlier(outcome: ResultBuilder) -> tuple[Proposal | None, bool]:
    """The pending proposal of a baseline, and whether no other kind of proposal is in the way."""
    waiting = pending(outcome.project, outcome.scenario)
    if waiting is None or (waiting.proposal and waiting.stale):
        return None, True
    is_ours = waiting.proposal is not None and is_only_baseline(waiting.proposal)
    return waiting.proposal if is_ours else None, is_ours


def _file(
    outcome: ResultBuilder, committed: Recording, baselines: Sequence[Baseline] | None, *, verified: bool | None
) -> None:
    """This row's `baselines` join those of other rows in the pending proposal. None takes them out."""
    project, scenario, key = outcome.project, outcome.scenario, row_key(outcome.row)
    try:
        with project.store.lock():
            earlier, is_free = _earlier(outcome)
            others = by_row(earlier.recording, scenario) if earlier else {}
            rows = by_row(committed, scenario) | {each: others[each] for each in others if each != key}
            rows |= {key: [*baselines]} if baselines else {}
            if is_free and rows == by_row(committed, scenario):
                project.store.delete_proposal(scenario.key)
            elif is_free:
                recording = with_baselines(
                    earlier.recording if earlier else committed, scenario, rows, keep_others=False
                )
                proposal = _proposal(outcome, committed, recording, earlier).replace(verified=verified)
                project.store.write_proposal(scenario.key, proposal)
                outcome.proposal = proposal if baselines else None
    except OSError as error:
        outcome.warnings.append(f"the new baseline could not be saved: {error}")


def _proposal(outcome: ResultBuilder, committed: Recording, recording: Recording, earlier: Proposal | None) -> Proposal:
    scenario = outcome.scenario
    notes = [*baseline_changes.notes(committed, scenario, recording)]
    if all(note.kind != CHANGED for note in notes):
        notes.append(Note(kind=ADDED, held=False, message=_GAINED))
    notes += [note for note in (earlier.notes if earlier else ()) if note.kind not in (ADDED, CHANGED, FLAW)]
    return new_proposal(scenario, committed, recording, baseline_changes.NARRATIVE).replace(notes=notes)


def _swap_memo(outcome: ResultBuilder, committed: Recording, observed: list[Baseline]) -> list[Baseline] | None:
    """Notes what this replay observed, on this machine only. Returns what the one before it did."""
    name = f"{outcome.scenario.key}.{row_key(outcome.row) or 'all'}.json"
    path, digest, before = outcome.project.store.local_dir / "baselines" / name, committed_digest(committed), None
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # only a memo: it is written again
        before = [*map(Baseline.from_json, json.loads(path.read_bytes())[digest])]
    with contextlib.suppress(OSError):
        write_atomic(path, json.dumps({digest: [each.to_json() for each in observed]}).encode())
    return before if before and len(before) == len(observed) else None
