"""What an accepted guess teaches: the same words with other values are read in the same way."""

import re
from collections import defaultdict
from collections.abc import Iterable

from saffron.language.wording import in_quotes, quoted_values, split_session
from saffron.wording.loose.rephrasing import has_pronoun
from saffron.wording.parse import read_wording
from saffron_schema.recording import Recording

_NUMBER = re.compile(r"(?<![\w.,+-])\d+(?![\w.,+-]\w|\w)")
_Slot = tuple[int, int, str]


class TaughtWordings:
    """Those of committed recordings, so that nothing else has to be stored."""

    def __init__(self, recordings: Iterable[Recording]) -> None:
        self._by_pattern: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for step in (step for recording in recordings for step in recording.steps):
            if step.read_as and not has_pronoun(step.gherkin):  # "it" is another thing each time
                known = split_session(step.gherkin)[1]
                self._by_pattern[_pattern_of(known)].append((known, step.read_as))

    def readings(self, wording: str) -> list[str]:
        """Plain wordings for it. Those that were accepted for its very values leave out all others."""
        lessons = self._by_pattern.get(_pattern_of(wording), [])
        lessons = [(known, plain) for known, plain in lessons if known == wording] or lessons
        return list(dict.fromkeys(filter(None, (_as_taught(wording, *lesson) for lesson in lessons))))


def _pattern_of(wording: str) -> str:
    """What two steps share when they differ only in their quoted values and their numbers."""
    return " ".join(
        _filled(wording, {value: "0" if value[0].isdigit() else '""' for *_, value in _slots(wording)}).split()
    )


def _as_taught(wording: str, known: str, read_as: str) -> str | None:
    """The plain wording of `wording`, given that of `known`, which has its pattern. None if it does not carry over."""
    pairs = [(old[2], new[2]) for old, new in zip(_slots(known), _slots(wording), strict=True)]
    changes = {old: new for old, new in pairs if old != new}
    if not changes:
        return read_as
    kept = [value for *_, value in _slots(read_as)]
    is_whole = all(old in kept and changes.get(old) == new for old, new in pairs if old in changes)
    # `"Edit Bob" in the "Bob" row` would go on naming Bob.
    survives = any(
        old.strip("\"'").casefold() in value.casefold()
        for old in changes
        for value in kept
        if value not in changes and not old[0].isdigit()
    )
    return _filled(read_as, changes) if is_whole and not survives and _has_own_words(known, read_as) else None


def _has_own_words(known: str, read_as: str) -> bool:
    """Which of two "Edit" links was meant says nothing about any other click."""
    said, plain = (set(_pattern_of(one).lower().split()) for one in (known, read_as))
    return bool(said - plain - {"on", "the", "a"}) or not any(
        read_wording(known, expecting) for expecting in (True, False)
    )


def _slots(wording: str) -> list[_Slot]:
    quoted = [(one.start, one.end, in_quotes(one.value)) for one in quoted_values(wording)]
    numbers = [(*found.span(), found[0]) for found in _NUMBER.finditer(wording)]
    return sorted([*quoted, *(one for one in numbers if not any(start < one[0] < end for start, end, _ in quoted))])


def _filled(wording: str, values: dict[str, str]) -> str:
    for start, end, value in reversed(_slots(wording)):
        wording = wording[:start] + values.get(value, value) + wording[end:]
    return wording
