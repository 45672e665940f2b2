"""What a run makes of pictures that are new or differ: a red result, and a held proposal that has them."""

from collections.abc import Iterator

from saffron.project.pictures import picture_ids
from saffron.replay.assertions.screenshots import NewPicture, Shot
from saffron.replay.player import Stop
from saffron.review.binding import bind, new_proposal
from saffron.review.pending import pending
from saffron.review.pictures import changed_pictures, pictures_of, with_pictures
from saffron.review.staleness.staleness import recording_state
from saffron.run.attempt import ScenarioAttempt
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

CHANGED = "changed picture"
RETAKEN = "picture taken again"
_NARRATIVE = "Only pictures are new. Every other step passed in the run that took them."
_IGNORE_IT = "If that part changes by itself, add `ignoring` to the step."


def file_pictures(attempt: ScenarioAttempt, replayed: Recording) -> Stop | None:
    """After a replay in which all else passed. New pictures join the pending proposal, which may have other rows'."""
    project, screenshots, is_filed = attempt.project, attempt.screenshots, False
    may_be_back = screenshots.matched and attempt.mode == "replay"
    if screenshots.shots or (may_be_back and project.store.proposal_path(attempt.scenario.key).exists()):
        try:
            with project.store.lock():
                is_filed = _file(attempt, replayed)
        except OSError as error:
            attempt.warnings.append(f"the new picture could not be saved: {error}")
    return judge(attempt, is_filed=is_filed)


def judge(attempt: ScenarioAttempt, *, is_filed: bool) -> Stop | None:
    """Fails the attempt for a picture that nobody expected. Until it is accepted, a changed one makes nothing pass."""
    hint, stop = f"If the new picture is right: `saffron accept {attempt.proposal_file}`.", None
    if shots := _unexpected(attempt):
        reasons = [f"step {step + 1}: {shot.reason}" for step, shot in sorted(shots.items())[1:]]
        shot = shots[first := min(shots)]
        hint += f" {_IGNORE_IT}" * bool(shot.before)
        stop = Stop(first, NewPicture("\n".join([shot.reason, *reasons]), hint if is_filed else None))
    for note in attempt.proposal.notes if not stop and attempt.proposal and attempt.mode == "proposal" else ():
        if not stop and note.step is not None and _is_about(note, attempt.screenshots.matched):
            stop = Stop(note.step, NewPicture(f"a new picture waits for review. {note.message}", hint))
    if stop:
        attempt.fail(stop.failure, stop.step)
    return stop


def notes(attempt: ScenarioAttempt, committed: Recording | None, recording: Recording) -> Iterator[Note]:
    """For an author's proposal. Recording again, or rewording the step, is no way round the review of a picture."""
    yield from (changed := list(_changes(attempt)))
    replaced: dict[int, list[str]] = {}
    # A scenario that was renamed and reworded at once may have left its accepted pictures under its former name.
    left = attempt.resources.renames.left_pictures(attempt.scenario) if picture_ids(recording) and not committed else {}
    for step, variant, old, new in changed_pictures(committed, recording):
        if (old or (left and new not in left)) and all(note.step != step for note in changed):
            replaced.setdefault(step, []).append(variant)
    for step, variants in replaced.items():
        message = f"This replaces or drops the accepted picture for {', '.join(variants)}. Look at the new one."
        if left:
            former = next(iter(left.values())).scenario
            message = f'This differs from the accepted picture of "{former}", which may be this scenario. Look at it.'
        yield attempt.scenario.note(step, RETAKEN, message, held=True)


def _unexpected(attempt: ScenarioAttempt) -> dict[int, Shot]:
    """All but the first pictures of a check that nobody has accepted yet."""
    shots, steps = attempt.screenshots.shots, attempt.scenario.steps
    if attempt.mode in ("replay", "heal") or not shots:
        return shots
    if attempt.mode == "record":
        return {step: shot for step, shot in shots.items() if not shot.is_first}
    committed = attempt.accepted_recording()
    accepted = {step.gherkin for step in (committed.steps if committed else ()) if pictures_of(step)}
    return {step: shot for step, shot in shots.items() if not shot.is_missing or steps[step].text in accepted}


def _changes(attempt: ScenarioAttempt) -> Iterator[Note]:
    for step, shot in _unexpected(attempt).items():
        message = f"On {shot.variant}, {shot.reason}. Accept it only if the new picture is right."
        yield attempt.scenario.note(step, CHANGED, attempt.resources.masker.mask(message), held=True)


def _file(attempt: ScenarioAttempt, replayed: Recording) -> bool:
    """Whether the new pictures are in the pending proposal now."""
    project, scenario = attempt.project, attempt.scenario
    waiting = pending(project, scenario)
    earlier = waiting.usable if waiting else None
    if not attempt.screenshots.shots and not earlier:
        return False
    if waiting and waiting.proposal is None:
        attempt.warnings.append(f"the new picture was not filed, as {waiting.stale}")
        return False
    base = recording_state(project, scenario).recording
    # Not verified, so that no run replays it.
    start = earlier or new_proposal(scenario, base, replayed, _NARRATIVE)
    proposal = _joined(attempt, start, base)
    if proposal.narrative == _NARRATIVE and not any(note.kind == CHANGED for note in proposal.notes):
        project.store.delete_proposal(scenario.key)  # the page looks as before again
        return False
    if proposal != earlier:
        project.store.write_proposal(scenario.key, proposal, attempt.screenshots.contents)
    if attempt.screenshots.shots:
        attempt.proposal = proposal
    return True


def _joined(attempt: ScenarioAttempt, earlier: Proposal, base: Recording | None) -> Proposal:
    # What looks as the committed picture again is taken out of the proposal.
    matched = attempt.screenshots.matched
    noted = {note.step for note in earlier.notes if attempt.mode == "replay" and _is_about(note, matched)}
    seen = {step: picture for step, picture in matched.items() if step in noted} | attempt.screenshots.taken
    if not seen:
        return earlier
    recording = with_pictures(earlier.recording, seen, attempt.scenario.rows)
    kept = [note for note in earlier.notes if not _is_about(note, seen)]
    return earlier.replace(
        recording=recording,
        notes=sorted([*kept, *_changes(attempt)], key=lambda note: (note.step or 0, note.message)),
        binding=bind(attempt.scenario, base, recording, earlier.feature_edits),
    )


def _is_about(note: Note, placed: dict[int, tuple[str, str]]) -> bool:
    """Whether it tells of a change to one of these pictures."""
    variant, _ = placed.get(-1 if note.step is None else note.step, (None, None))
    return note.kind == CHANGED and note.message.startswith(f"On {variant}, ")
