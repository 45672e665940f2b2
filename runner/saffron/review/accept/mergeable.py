"""A new recording differs from the last only in the steps that changed, so that git can merge two branches."""

from difflib import SequenceMatcher

from saffron_schema.digests import step_digest
from saffron_schema.recording import RecordedStep, Recording


def mergeable_with(earlier: Recording | None, recording: Recording) -> Recording:
    """While a step of `earlier` is left, so are its date and that step's fingerprints."""
    if earlier is None:
        return recording
    before, after = ([step_digest(step) for step in each.steps] for each in (earlier, recording))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    kept = {new + at: earlier.steps[old + at] for old, new, size in blocks for at in range(size)}
    if not kept:
        return recording
    recording = recording.replace(recorded_at=earlier.recorded_at)
    changed = next((index for index in range(len(after)) if index not in kept), None)
    if changed is None:
        return recording
    steps = [_marked_as(kept[index], step) if index in kept else step for index, step in enumerate(recording.steps)]
    known = {each for step in steps for each in step.other_fingerprints or ()}
    new = {
        now.page_fingerprint
        for index, was in kept.items()
        for then, now in zip(was.actions, recording.steps[index].actions, strict=True)
        if then.page_fingerprint and now.page_fingerprint and then.page_fingerprint != now.page_fingerprint
    }
    steps[changed] = steps[changed].replace(other_fingerprints=sorted(new - known) or None)
    return recording.replace(steps=steps)


def _marked_as(was: RecordedStep, step: RecordedStep) -> RecordedStep:
    """What the step has learned about the app stays new: a replay is judged by that."""
    pairs = zip(was.actions, step.actions, strict=True)
    actions = [now.replace(page_fingerprint=then.page_fingerprint or now.page_fingerprint) for then, now in pairs]
    return step.replace(actions=actions, other_fingerprints=was.other_fingerprints)
