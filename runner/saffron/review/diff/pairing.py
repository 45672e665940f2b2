"""Matches the steps and actions of a new recording with those of the old one."""

import json
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from saffron.describe.action import describe_action
from saffron_schema.actions import Action
from saffron_schema.appearance import ExpectPicture
from saffron_schema.digests import without_advice
from saffron_schema.recording import RecordedStep

ActionPair = tuple[Action | None, Action | None]
Pair = tuple[int | None, int | None]
"""An index into each list. None where an item has no partner."""
Likeness = Callable[[int, int], float]

_MOST_COMPARISONS = 10_000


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


def unchanged(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """From the index of each item that `new` has kept to its index in `old`."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {now + at: was + at for was, now, size in blocks for at in range(size)}


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200], autojunk=False).ratio()


def align(old: Sequence[Hashable], new: Sequence[Hashable], likeness: Likeness) -> list[Pair]:
    """Equal items pair first. Between them, items pair so that their `likeness` is greatest; at 0 they never do."""
    shortest = min(len(old), len(new))
    head = next((index for index in range(shortest) if old[index] != new[index]), shortest)
    tail = next((index for index in range(shortest - head) if old[-1 - index] != new[-1 - index]), shortest - head)
    middle_old, middle_new = old[head : len(old) - tail], new[head : len(new) - tail]
    # difflib is quadratic on long runs of equal items unless it may ignore them.
    matcher = SequenceMatcher(None, middle_old, middle_new, autojunk=len(middle_old) * len(middle_new) > 1_000_000)
    pairs: list[Pair] = [(index, index) for index in range(head)]
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        olds, news = range(head + old_start, head + old_end), range(head + new_start, head + new_end)
        pairs += zip(olds, news, strict=True) if tag == "equal" else _most_alike(olds, news, likeness)
    return pairs + [(len(old) - back, len(new) - back) for back in range(tail, 0, -1)]


def _most_alike(olds: range, news: range, likeness: Likeness) -> list[Pair]:
    pairs: list[Pair] = []
    if len(olds) * len(news) > _MOST_COMPARISONS:
        for old, new in zip(olds, news, strict=False):
            pairs += [(old, new)] if likeness(old, new) else [(old, None), (None, new)]
        return [*pairs, *((old, None) for old in olds[len(news) :]), *((None, new) for new in news[len(olds) :])]
    best = [[0.0] * (len(news) + 1) for _ in range(len(olds) + 1)]
    score = [[likeness(old, new) for new in news] for old in olds]
    for i in reversed(range(len(olds))):
        for j in reversed(range(len(news))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], score[i][j] + best[i + 1][j + 1])
    i = j = 0
    while i < len(olds) and j < len(news):
        if score[i][j] and best[i][j] == score[i][j] + best[i + 1][j + 1]:
            pairs.append((olds[i], news[j]))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            pairs.append((olds[i], None))
            i += 1
        else:
            pairs.append((None, news[j]))
            j += 1
    return [*pairs, *((old, None) for old in olds[i:]), *((None, new) for new in news[j:])]
