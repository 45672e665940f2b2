"""Matches the steps and actions of a new recording with those of the old one."""

import json
from collections.abc import Sequence
from difflib import SequenceMatcher

from saffron.describe.action import describe_action
from saffron.review.diff.align import Pair, align
from saffron_schema.actions import Action
from saffron_schema.appearance import ExpectPicture
from saffron_schema.digests import without_advice
from saffron_schema.recording import RecordedStep

ActionPair = tuple[Action | None, Action | None]


def pair_steps(old: Sequence[RecordedStep], new: Sequence[RecordedStep]) -> list[Pair]:
    if [step.gherkin for step in old] == [step.gherkin for step in new]:
        return [(index, index) for index in range(len(old))]
    olds, news = ([(step.gherkin, *map(identity, step.actions)) for step in steps] for steps in (old, new))

    def likeness(i: int, j: int) -> float:
        if old[i].gherkin == new[j].gherkin:
            return 10
        alike = _ratio(old[i].gherkin, new[j].gherkin) + (olds[i][1:] == news[j][1:])
        return alike if old[i].kind == new[j].kind and alike >= 0.5 else 0

    return align(olds, news, likeness)


def pair_actions(old: Sequence[Action], new: Sequence[Action]) -> list[ActionPair]:
    def likeness(i: int, j: int) -> float:
        if old[i].is_check != new[j].is_check:
            return 0
        same_verb = old[i].action == new[j].action
        return 0.1 + (2 + _ratio(describe_action(old[i]), describe_action(new[j])) if same_verb else 0)

    pairs = align([*map(identity, old)], [*map(identity, new)], likeness)
    return [(None if i is None else old[i], None if j is None else new[j]) for i, j in pairs]


def identity(action: Action) -> str:
    """Equal for actions that do the same. As text, because to Python `1` is `true`."""
    return json.dumps(without_pictures(without_advice(action)).to_json(), sort_keys=True)


def without_pictures(action: Action) -> Action:
    return action.replace(pictures=None) if isinstance(action, ExpectPicture) else action


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200], autojunk=False).ratio()
