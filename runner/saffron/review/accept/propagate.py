"""Carrying a heal's fixes into other recordings."""

from collections.abc import Iterator, Sequence

from saffron.describe.action import describe_action
from saffron.project.project import Project
from saffron.review.accept.fixes import Fixes, fixes_of, may_change, name_in, target_key
from saffron.review.accept.outcome import Accepted
from saffron.review.diff.pairing import identity
from saffron.values.operands import action_tokens
from saffron_schema.actions import Action, Request, targets_of
from saffron_schema.recording import RecordedStep, Recording


def propagate_fixes(project: Project, accepted: Sequence[Accepted]) -> dict[str, Recording]:
    """By key, the other recordings that took a fix. What is being accepted was proved and reviewed as it stands."""
    promoted = {each.pending.key: each.proposal.recording for each in accepted}
    committed = {
        key: project.store.usable_recording(key) for key in project.store.recording_keys() if key not in promoted
    }
    fixed: dict[str, Recording] = {}
    for heal in accepted:
        fixes, old_checks = fixes_of(heal.pending), []
        for key, recording in (
            (committed | promoted).items() if fixes.targets or fixes.requests or fixes.old_names else ()
        ):
            if recording is None:
                fixes.withheld.append(f"{project.store.cache_file(key)} cannot be read, so it was left alone")
                continue
            old_checks += _checks_on_old_names(project, key, recording, fixes)
            candidate, changes = _with_fixes(fixes, fixed.get(key, recording))
            # A heal's fixes meet only what was committed: A -> B from one and B -> C from another do not make A -> C.
            if key in promoted or not changes or not set(changes) <= set(_with_fixes(fixes, recording)[1]):
                continue
            if name := _foreign_variable(project, key, recording, candidate):
                fixes.withheld.append(f'"{recording.scenario}" does not name {{env:{name}}}, which the fix uses')
                continue
            fixed[key] = candidate
            heal.remark("plain", f"propagated to {recording.scenario}  ({project.store.cache_file(key)})")
            for change in changes:
                heal.remark("faint", change, "    ")
        _tell_what_is_left(heal, fixes.withheld, old_checks)
    return fixed


def _tell_what_is_left(heal: Accepted, withheld: Sequence[str], old_checks: Sequence[str]) -> None:
    for reason in withheld:
        heal.remark("warning", reason, "  not propagated: ")
    for check in old_checks:
        heal.remark("warning", check, "  still names the old control: ")
    if old_checks:
        heal.remark("faint", "Checks are never changed for you. Write the new name in those steps.")
    if not heal.remarks:
        heal.remark("faint", "no other recording needs a fix from this one")


def _with_fixes(fixes: Fixes, recording: Recording) -> tuple[Recording, list[str]]:
    """`recording` with the fixes in it, and each change in words."""
    steps, changes = [], []
    for number, step in enumerate(recording.steps, 1):
        actions = [_fixed(fixes, step, action) if may_change(step, action) else action for action in step.actions]
        moved = [(old, new) for old, new in zip(step.actions, actions, strict=True) if new is not old]
        changes += [f"step {number}: {describe_action(old)} -> {describe_action(new)}" for old, new in moved]
        steps.append(step.replace(actions=actions) if moved else step)
    return recording.replace(steps=steps) if changes else recording, changes


def _checks_on_old_names(project: Project, key: str, recording: Recording, fixes: Fixes) -> Iterator[str]:
    """An absence among them would now pass whatever the page shows."""
    for index, step in enumerate(recording.steps):
        for action in step.actions:
            if not may_change(step, action) and any(
                name_in(one) in fixes.old_names for one in targets_of(action).values()
            ):
                scenario = project.scenario(key)
                now = scenario.steps[index] if scenario and index < len(scenario.steps) else None
                is_current = now and now.text == step.gherkin
                where = now.location if now and is_current else f"{project.store.cache_file(key)}, step {index + 1}"
                yield f'{where} ("{recording.scenario}"): {describe_action(action)}'


def _fixed(fixes: Fixes, step: RecordedStep, action: Action) -> Action:
    if isinstance(action, Request):
        return fixes.requests.get((step.gherkin, identity(action)), action) if fixes.requests else action
    found = {name: fix for name, target in targets_of(action).items() if (fix := fixes.targets.get(target_key(target)))}
    return action.replace(**found) if found else action


def _foreign_variable(project: Project, key: str, old: Recording, new: Recording) -> str | None:
    for name in sorted(_variables(new) - _variables(old)):
        scenario = project.scenario(key)
        if scenario is None or not project.values(scenario).may_read(name):
            return name
    return None


def _variables(recording: Recording) -> set[str]:
    tokens = (token for step in recording.steps for action in step.actions for token in action_tokens(action))
    return {token.name for token in tokens if token.kind == "env"}
