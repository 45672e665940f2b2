"""Pairs the items of two lists without changing the order of either."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

Pair = tuple[int | None, int | None]
"""An index into each list. None where an item has no partner."""
Likeness = Callable[[int, int], float]

_MOST_COMPARISONS = 10_000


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
