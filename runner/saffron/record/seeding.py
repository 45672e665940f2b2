"""Actions that a step can take over: from its own scenario's stale recording, or from another accepted one."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal

from saffron.language.model import Scenario
from saffron.language.wording import shape, split_session
from saffron.project.project import Project
from saffron.record.unaccepted import pending_work, reusable, unfinished
from saffron.review.diff.pairing import without_pictures
from saffron.review.pictures import pictures_of
from saffron.review.staleness.staleness import recording_state, step_fits
from saffron.values.escaping import Place, fill
from saffron.values.operands import action_tokens, map_operands, operands, resolve_action
from saffron.values.scope import Values
from saffron.values.tokens import TokenError, find_tokens
from saffron.wording.loose.taught import TaughtWordings
from saffron.wording.parse import read
from saffron_schema.actions import Action, Dialog, ExpectDialog, target_of, with_target
from saffron_schema.digests import digest, without_advice
from saffron_schema.proposal import Proposal
from saffron_schema.recording import RecordedStep, Recording
from saffron_schema.target import Target


@dataclass(frozen=True)
class Seed:
    actions: tuple[Action, ...]
    source: Recording
    reworded: bool = False
    """The step quotes other values than the recorded one did."""
    origin: Literal["accepted", "pending", "unfinished"] = "accepted"
    """`unfinished` is this scenario's last run, in which the agent's service failed."""
    read_as: str | None = None

    @property
    def has_check(self) -> bool:
        return any(action.is_check for action in self.actions)


def kept_steps(scenario: Scenario, stale: Recording, values: Values) -> dict[int, Seed]:
    """For each step whose words did not change, what the scenario's committed recording has for it."""
    before = [(step.gherkin, step.session) for step in stale.steps]
    now = [(step.text, step.session) for step in scenario.steps]
    blocks = SequenceMatcher(None, now, before, autojunk=False).get_matching_blocks()
    places = {block.a + offset: block.b + offset for block in blocks for offset in range(block.size)}
    kept = {}
    for index, step in enumerate(scenario.steps):
        # A check that was only moved, or given to another person, is still the committed check.
        # A picture is of one moment, so a second step with its words gets its own.
        moved = (
            at
            for at, was in enumerate(stale.steps)
            if was.gherkin == step.text and _checks(was) and not (pictures_of(was) and at in places.values())
        )
        if (at := places.get(index, next(moved, None))) is not None:
            actions = _own_actions(stale, at)
            if _serves(values, scenario, index, stale, stale.steps[at], actions):
                kept[index] = Seed(actions, stale, read_as=stale.steps[at].read_as)
    return kept


class Library:
    """The project's recordings by wording. Read on first use, so a plain replay never pays for it."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _by_wording(self) -> dict[tuple[str, str | None], list[tuple[str, Recording, int]]]:
        found = defaultdict(list)
        for scenario, recording in self._accepted:
            for index, step in enumerate(scenario.steps):
                if not recording.steps[index].read_as:
                    found[shape(step.wording)[0], step.session].append((scenario.key, recording, index))
        return found

    @cached_property
    def _accepted(self) -> list[tuple[Scenario, Recording]]:
        states = ((scenario, recording_state(self._project, scenario)) for scenario in self._project.scenarios())
        return [(scenario, state.recording) for scenario, state in states if state.state == "valid" and state.recording]

    @cached_property
    def taught(self) -> TaughtWordings:
        return TaughtWordings(recording for _, recording in self._accepted)

    def seeds(self, scenario: Scenario, index: int, values: Values) -> list[Seed]:
        """Each different way in which the step's wording was recorded. Those with its own quoted values come first."""
        step = scenario.steps[index]
        accepted = self._by_wording.get((shape(step.wording)[0], step.session), [])
        if (seeds := self._fitting(accepted, scenario, index, values)) or read(step) is not None:
            return seeds
        # Only an agent could record this wording, so what one has recorded need not wait for a review.
        if (own := unfinished(self._project, scenario)) and (seed := kept_steps(scenario, own, values).get(index)):
            return [replace(seed, actions=tuple(map(without_pictures, seed.actions)), origin="unfinished")]
        waiting = [
            (key, recording, at)
            for key, recording in self._pending.items()
            for at, was in enumerate(recording.steps)
            if (shape(split_session(was.gherkin)[1])[0], was.session) == (shape(step.wording)[0], step.session)
        ]
        return [replace(seed, origin="pending") for seed in self._fitting(waiting, scenario, index, values)]

    @cached_property
    def _pending(self) -> dict[str, Recording]:
        return dict(pending_work(self._project))

    def add_pending(self, key: str, proposal: Proposal) -> None:
        """One that this run has filed."""
        if recording := reusable(proposal):
            self._pending[key] = recording

    @staticmethod
    def _fitting(
        sources: list[tuple[str, Recording, int]], scenario: Scenario, index: int, values: Values
    ) -> list[Seed]:
        step = scenario.steps[index]
        wanted = shape(step.wording)[1]
        variants: dict[str, Seed] = {}
        for key, recording, at in sources:
            was = recording.steps[at]
            quoted = shape(split_session(was.gherkin)[1])[1]
            actions = _with_values(_own_actions(recording, at), quoted, wanted) if key != scenario.key else None
            # Under `Then`, a plain action needs its advice, which the built-in recorder gives.
            if actions and was.kind == step.kind and _serves(values, scenario, index, recording, was, actions):
                actions = tuple(map(without_pictures, actions))
                identity = digest([without_advice(action).to_json() for action in actions])
                if identity not in variants or quoted == wanted:
                    variants[identity] = Seed(actions, recording, reworded=quoted != wanted)
        seeds = list(variants.values())
        seeds = [seed for seed in seeds if not seed.reworded] or seeds
        # A seeded check that fails is red, so there is no trying one after another.
        return [] if len(seeds) > 1 and any(seed.has_check for seed in seeds) else seeds[:3]


def _checks(step: RecordedStep) -> bool:
    return any(action.is_check for action in step.actions)


def _own_actions(recording: Recording, index: int) -> tuple[Action, ...]:
    """Without the answer to a dialog when that answer is the following step's."""
    following = [action for step in recording.steps[index + 1 : index + 2] for action in step.actions]
    answered_later = any(isinstance(action, ExpectDialog) for action in following[:1])
    return tuple(
        action for action in recording.steps[index].actions if not (answered_later and isinstance(action, Dialog))
    )


def _serves(
    values: Values, scenario: Scenario, index: int, source: Recording, was: RecordedStep, actions: tuple[Action, ...]
) -> bool:
    step = scenario.steps[index]
    if not actions or (step.kind == "assertion" and not _checks(was)):
        return False
    if any(f"<{column}>" in step.text for column in source.row or {}):
        return False
    try:
        for action in actions:
            if not any(token.kind == "captured" for token in action_tokens(action)):  # not known before the run
                resolve_action(values, action, index)
    except TokenError:
        return False
    return step_fits(values, step, index, was, source.data)


def _with_values(actions: tuple[Action, ...], old: tuple[str, ...], new: tuple[str, ...]) -> tuple[Action, ...] | None:
    """None unless each changed value is found whole, and survives nowhere."""
    if len(old) != len(new):
        return None
    changes = {was: now for was, now in zip(old, new, strict=True) if was != now}
    if not changes:
        return actions
    if any(changes.get(was, was) != now for was, now in zip(old, new, strict=True)) or not all(map(str.strip, changes)):
        return None
    replaced: set[str] = set()
    rest: list[str] = []

    def swap(text: str, place: Place) -> str:
        if text in changes and place in (Place.TEXT, Place.NAME, Place.URL, Place.ADDRESS, Place.JSON_VALUE):
            replaced.add(text)
            return changes[text]
        for was, now in changes.items() if place is Place.SELECTOR else ():
            before, found, after = text.partition(f'="{was}"')
            if found and not find_tokens(before + after) and '"' not in was:
                replaced.add(was)
                rest.append(before + after)
                return fill([before + '="', '"' + after], [now], Place.SELECTOR)
        if place is not Place.KEYWORD:
            rest.append(text)
        return text

    swapped = tuple(map_operands(_unpinned(action, changes), swap) for action in actions)
    survives = any(_letters(was) in _letters(text) for was in changes for text in rest)
    # A value that names an element is found there once; twice, and one of them may be a coincidence.
    twice = any(
        sum(text == was for action in actions for text, _ in operands(action)) > old.count(was) for was in changes
    )
    return swapped if replaced == set(changes) and not survives and not (twice and len(actions) == 1) else None


def _unpinned(action: Action, changes: dict[str, str]) -> Action:
    """When another element is meant, what was noted about the old one no longer holds."""
    target = target_of(action)
    if target is None or not _names_any(target, changes):
        return action
    pins = [one.test_id or one.selector or "" for one in target.fallbacks or ()]
    if not any(_letters(was) in _letters(pin) for was in changes for pin in pins):  # else it survives there
        target = target.replace(fallbacks=None)
    return with_target(action, target.replace(seen=None))


def _names_any(target: Target, changes: dict[str, str]) -> bool:
    own = (target.name, target.text, target.has_text)
    in_selector = any(f'="{was}"' in (target.selector or "") for was in changes)
    return (
        in_selector
        or any(text in changes for text in own)
        or bool(target.within and _names_any(target.within, changes))
    )


def _letters(text: str) -> str:
    """`Blue Kayak` survives in `#blue-kayak` too."""
    return re.sub(r"[\W_]", "", text).casefold() or text
