"""A new recording differs from the last only in the steps that changed, so that git can merge two branches."""

from saffron.review.diff.pairing import unchanged
from saffron_schema.actions import Action, target_of
from saffron_schema.digests import step_digest
from saffron_schema.learned_waits import LearnedWaits
from saffron_schema.recording import RecordedStep, Recording


def mergeable_with(earlier: Recording | None, recording: Recording) -> Recording:
    """While a step of `earlier` is left, so are its date and that step's hints."""
    if earlier is None:
        return recording
    before, after = ([step_digest(step) for step in each.steps] for each in (earlier, recording))
    kept = {new: earlier.steps[old] for new, old in unchanged(before, after).items()}
    if not kept:
        return recording
    recording = recording.replace(recorded_at=earlier.recorded_at)
    if [step.gherkin for step in earlier.steps] == [step.gherkin for step in recording.steps]:
        return recording  # it is the app that has changed
    steps = [_with_hints_of(kept[index], step) if index in kept else step for index, step in enumerate(recording.steps)]
    return recording.replace(steps=steps)


def _with_hints_of(was: RecordedStep, step: RecordedStep) -> RecordedStep:
    """Its baseline stays new, as a replay is judged by that."""
    pairs = zip(was.actions, step.actions, strict=True)
    actions = [
        (then if (target := target_of(then)) and target.seen else now).replace(sets_off=_waits(then, now))
        for then, now in pairs
    ]
    return step.replace(actions=actions)


def _waits(then: Action, now: Action) -> LearnedWaits | None:
    """The earlier ones, unless there is more to wait for now."""
    old, new = ((each.sets_off or LearnedWaits()).to_json() for each in (then, now))
    is_covered = all(
        {*value} <= {*old.get(key, ())} if isinstance(value, list) else value <= old.get(key, 0)
        for key, value in new.items()
    )
    return then.sets_off if is_covered else now.sets_off
