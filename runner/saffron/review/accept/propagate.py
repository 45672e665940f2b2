"""`accept --propagate`: the fixes in a heal that other recordings can take as they are, and why the rest cannot."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from saffron.describe.action import describe_action
from saffron.describe.target import describe_target
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.review.accept.outcome import Accepted
from saffron.review.diff.pairing import ActionPair, identity, pair_actions, pair_steps
from saffron.review.pending import Pending
from saffron.review.staleness.stale_values import spells
from saffron.values.operands import action_tokens
from saffron.values.parameters import parameters
from saffron_schema.actions import Action, Point, Request, targets_of
from saffron_schema.digests import without_hints
from saffron_schema.effects import Effect, does
from saffron_schema.recording import RecordedStep, Recording
from saffron_schema.target import Target

_KEPT = "the heal kept it in one place and rewrote it in another"
_SPLIT = "the heal rewrote it in two different ways"
_RESHAPED = "the heal also added or removed an action in that step"


@dataclass(slots=True)
class Fixes:
    targets: dict[str, Target] = field(default_factory=dict)
    """By the `_target_key` of what each replaces."""
    requests: dict[tuple[str, str], Request] = field(default_factory=dict)
    """By the step's text and the `identity` of the request that each replaces."""
    withheld: list[str] = field(default_factory=list)
    old_names: set[str] = field(default_factory=set)
    """What the renamed controls were called, as `_name_in` gives it."""


def propagate_fixes(project: Project, accepted: Sequence[Accepted]) -> dict[str, Recording]:
    """By key, the other recordings that took a fix. What is being accepted was proved and reviewed as it stands."""
    promoted = {each.pending.key: each.proposal.recording for each in accepted}
    others = (key for key in project.store.recording_keys() if key not in promoted)
    every = {key: project.store.usable_recording(key) for key in others} | promoted
    fixed: dict[str, Recording] = {}
    for heal in accepted:
        fixes = _fixes_of(heal.pending)
        old_checks: list[str] = []
        reaches_out = fixes.targets or fixes.requests or fixes.old_names
        for key, recording in every.items() if reaches_out else ():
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
        actions = [_fixed(fixes, step, action) if _may_change(step, action) else action for action in step.actions]
        moved = [(old, new) for old, new in zip(step.actions, actions, strict=True) if new is not old]
        changes += [f"step {number}: {describe_action(old)} -> {describe_action(new)}" for old, new in moved]
        steps.append(step.replace(actions=actions) if moved else step)
    return recording.replace(steps=steps) if changes else recording, changes


def _checks_on_old_names(project: Project, key: str, recording: Recording, fixes: Fixes) -> Iterator[str]:
    """An absence among them would now pass whatever the page shows."""
    for index, step in enumerate(recording.steps):
        for action in step.actions:
            names = map(_name_in, targets_of(action).values())
            if not _may_change(step, action) and fixes.old_names.intersection(names):
                scenario = project.scenario(key)
                now = scenario.steps[index] if scenario and index < len(scenario.steps) else None
                is_current = now and now.text == step.gherkin
                where = now.location if now and is_current else f"{project.store.cache_file(key)}, step {index + 1}"
                yield f'{where} ("{recording.scenario}"): {describe_action(action)}'


def _fixed(fixes: Fixes, step: RecordedStep, action: Action) -> Action:
    if isinstance(action, Request):
        return fixes.requests.get((step.gherkin, identity(action)), action) if fixes.requests else action
    keys = {name: _target_key(target) for name, target in targets_of(action).items()}
    found = {name: fixes.targets[key] for name, key in keys.items() if key in fixes.targets}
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


def has_fixes(pending: Pending) -> bool:
    fixes = _fixes_of(pending)
    return bool(fixes.targets or fixes.requests)


def _fixes_of(pending: Pending) -> Fixes:
    fixes = Fixes()
    proposal, base, scenario = pending.proposal, pending.base, pending.scenario
    if not (proposal and base and scenario) or proposal.mode != "heal":
        return fixes
    targets: dict[str, list[tuple[Target, Target, bool]]] = defaultdict(list)
    requests: dict[str, list[tuple[str, Request, Request]]] = defaultdict(list)
    for i, j in pair_steps(base.steps, proposal.recording.steps):
        if i is None or j is None or base.steps[i].kind != "action":
            continue
        pairs = pair_actions(base.steps[i].actions, proposal.recording.steps[j].actions)
        reshaped = any(not (old and new and old.action == new.action) for old, new in pairs if _acts(old or new))
        for old, new in _rewritten(pairs):
            if isinstance(old, Request) and isinstance(new, Request):
                requests[identity(old)].append((base.steps[i].gherkin, old, new))
            for name, target in targets_of(old).items():
                if isinstance(healed := getattr(new, name), Target):
                    targets[_target_key(target)].append((target, healed, reshaped))
    for key, uses in targets.items():
        _judge_target(fixes, scenario, key, uses)
    for key, sent in requests.items():
        _judge_request(fixes, scenario, key, sent)
    return fixes


def _may_change(step: RecordedStep, action: Action) -> bool:
    """A check is never changed, and nor is what a `Then` does on the way to one."""
    return step.kind == "action" and not action.is_check


def _target_key(target: Target) -> str:
    """Equal for targets that make the same query in the same frame and scope. Fallbacks are no part of it."""
    core = without_hints(target).replace(within=None, fallbacks=None).to_json()
    if isinstance(target.frame, str):
        core["frame"] = [target.frame]
    return json.dumps([core, target.within and _target_key(target.within)], sort_keys=True)


def _name_in(target: Target) -> str:
    """Whatever its role, case or closing colon."""
    return (target.name or target.text or "").strip(" :*").casefold()


def _acts(action: Action | None) -> bool:
    return action is not None and not does(action, Effect.WAITS)


def _rewritten(pairs: list[ActionPair]) -> Iterator[tuple[Action, Action]]:
    return ((old, new) for old, new in pairs if old and new and old.action == new.action and not old.is_check)


def _is_semantic(target: Target) -> bool:
    return any((target.name, target.name_regex, target.text, target.test_id))


def _judge_target(fixes: Fixes, scenario: Scenario, key: str, uses: list[tuple[Target, Target, bool]]) -> None:
    moved = [(old, new) for old, new, _ in uses if _target_key(new) != key or not _is_semantic(old)]
    moved = [(old, new) for old, new in moved if without_hints(old) != without_hints(new)]
    if not moved:
        return
    old, new = moved[0]
    fixes.old_names |= {_name_in(old)} - {_name_in(new), ""}
    was, now = Point(action="hover", target=old), Point(action="hover", target=new)
    if not (_is_semantic(old) and _is_semantic(new)):
        reason: str | None = "a target with no name, label, text or test id could be any element"
    elif len(moved) < len(uses):
        reason = _KEPT
    elif len({_target_key(healed) for _, healed in moved}) > 1:
        reason = _SPLIT
    elif any(reshaped for _, _, reshaped in uses):
        reason = _RESHAPED
    else:
        reason = _own_values(scenario, was, now)
    if reason:
        fixes.withheld.append(f"{describe_target(old)}: {reason}")
    else:
        fixes.targets[key] = new


def _judge_request(fixes: Fixes, scenario: Scenario, key: str, sent: list[tuple[str, Request, Request]]) -> None:
    moved = [use for use in sent if identity(use[2]) != key]
    if not moved:
        return
    _, old, new = moved[0]
    if len(moved) < len(sent):
        reason: str | None = _KEPT
    elif len({identity(healed) for _, _, healed in moved}) > 1:
        reason = _SPLIT
    elif (old.service, _origin(old.url)) != (new.service, _origin(new.url)):
        reason = "the fix sends the request to another API"
    elif dropped := sorted((old.extract or {}).keys() - (new.extract or {}).keys()):
        reason = f'the fix drops the value "{dropped[0]}", which the request extracted'
    elif str(old.status) != str(new.status) and old.status is not None:
        reason = "the fix changes the status that the request must get, which is a check"
    else:
        reason = _own_values(scenario, old, new)
    if reason:
        fixes.withheld.append(f"{describe_action(Request(action='request', method=old.method, url=old.url))}: {reason}")
    else:
        fixes.requests |= {(text, key): new for text, _, _ in moved}


def _origin(url: str) -> str:
    """A URL that starts with a token gets its origin from that token."""
    start = re.match(r"\s*(?:(?:[A-Za-z][\w+.-]*:)?//[^/?#]*|\{[^}]*\}|<[^>]*>)", url)
    return start[0].lower() if start else ""


def _own_values(scenario: Scenario, old: Action, new: Action) -> str | None:
    """Why the fix would mean something else in another scenario."""
    before, after = ({token.text: token.kind for token in action_tokens(action)} for action in (old, new))
    for text, kind in after.items():
        if text not in before and kind in ("column", "table", "docstring", "captured"):
            return f"the fix adds {text}, a value of this scenario's own"
    own = [("a table cell or doc string", value) for step in scenario.steps for value in parameters(step).values()]
    own += [("its Examples row", value) for row in scenario.rows for value in row.values.values()]
    for source, value in dict.fromkeys(own):
        if spells(new, value, loosely=True) and not spells(old, value, loosely=True):
            return f'the fix writes "{value}", a value of this scenario\'s own from {source}'
    if not isinstance(old, Request) and (lost := sorted(before.keys() - after.keys())):
        return f"the fix no longer follows {lost[0]}"
    return None
