"""Carrying a heal's fixes into other recordings."""

from collections.abc import Iterator

from saffron.describe.action import describe_action
from saffron.review.accept.fixes import Fixes, may_change, name_in, target_key, targets_of
from saffron.review.diff.pairing import identity
from saffron_schema.actions import Action, Request
from saffron_schema.recording import RecordedStep, Recording


def apply_fixes(fixes: Fixes, recording: Recording) -> tuple[Recording, list[str]]:
    """`recording` with the fixes in it, and each change in words."""
    steps, changes = [], []
    for number, step in enumerate(recording.steps, 1):
        actions = [_fixed(fixes, step, action) if may_change(step, action) else action for action in step.actions]
        moved = [(old, new) for old, new in zip(step.actions, actions, strict=True) if new is not old]
        changes += [f"step {number}: {describe_action(old)} -> {describe_action(new)}" for old, new in moved]
        steps.append(step.replace(actions=actions) if moved else step)
    return recording.replace(steps=steps) if changes else recording, changes


def checks_on_old_names(fixes: Fixes, recording: Recording) -> Iterator[tuple[int, str]]:
    """The step's index, and the check in words. An absence among them would now pass whatever the page shows."""
    for index, step in enumerate(recording.steps):
        for action in step.actions:
            if not may_change(step, action) and any(name_in(one) in fixes.old_names for _, one in targets_of(action)):
                yield index, describe_action(action)


def _fixed(fixes: Fixes, step: RecordedStep, action: Action) -> Action:
    if isinstance(action, Request):
        return fixes.requests.get((step.gherkin, identity(action)), action) if fixes.requests else action
    found = {name: fix for name, target in targets_of(action) if (fix := fixes.targets.get(target_key(target)))}
    return action.replace(**found) if found else action
