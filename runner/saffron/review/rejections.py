"""Remembers the heals that a person rejected. The next run makes them again, and must not offer them as new."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from saffron.describe.action import describe_action
from saffron.language.model import Scenario
from saffron.project.files import BadFile, json_bytes, write_atomic
from saffron.project.json_files import read_json
from saffron.project.project import Project
from saffron.review.diff.pairing import identity
from saffron_schema.digests import digest
from saffron_schema.proposal import Note
from saffron_schema.recording import Recording

KIND = "rejected before"


def remember(project: Project, key: str, base: Recording, healed: Recording) -> None:
    changes = _remembered(project, key) | {digest(change): change for _, change in _changes(base, healed)}
    if changes:
        write_atomic(_path(project, key), json_bytes(dict(sorted(changes.items()))))


def forget(project: Project, key: str, base: Recording, accepted: Recording) -> None:
    """A person has accepted these changes after all."""
    before, taken = _remembered(project, key), [_changed_words(change) for _, change in _changes(base, accepted)]
    left = {mark: change for mark, change in before.items() if _changed_words(change) not in taken}
    with contextlib.suppress(OSError):  # at worst, a later heal is held once more
        if left and left != before:
            write_atomic(_path(project, key), json_bytes(left))
        elif before and not left:
            _path(project, key).unlink()
            _path(project, key).parent.rmdir()


def notes(project: Project, scenario: Scenario, base: Recording, healed: Recording) -> Iterator[Note]:
    rejected = [*map(_changed_words, _remembered(project, scenario.key).values())]
    for index, change in _changes(base, healed):
        if _changed_words(change) in rejected:
            message = f"A heal with this change was rejected: {change}. Accept it only if you have changed your mind."
            yield scenario.note(index, KIND, message, held=True)


def _changes(base: Recording, healed: Recording) -> Iterator[tuple[int, str]]:
    """Each changed step's index, and its change in words: `click button "Save" -> click button "Send"`."""
    for index, (was, now) in enumerate(zip(base.steps, healed.steps, strict=False)):
        if [*map(identity, was.actions)] != [*map(identity, now.actions)]:
            before, after = ([describe_action(action) for action in step.actions] for step in (was, now))
            gone = "; ".join(each for each in before if each not in after)
            new = "; ".join(each for each in after if each not in before)
            yield index, f"{gone or 'nothing'} -> {new or 'nothing'}"


def _changed_words(change: str) -> tuple[Counter[str], Counter[str]]:
    """Those that went and those that came. Releases differ in how they word the rest, such as a scope."""
    before, _, after = change.partition(" -> ")
    old, new = Counter(before.split()), Counter(after.split())
    return old - new, new - old


def _remembered(project: Project, key: str) -> dict[str, str]:
    with contextlib.suppress(BadFile, OSError):
        if isinstance(stored := read_json(_path(project, key)), dict):
            return {mark: str(what) for mark, what in stored.items()}
    return {}


def _path(project: Project, key: str) -> Path:
    return project.store.folder / "rejected" / f"{key}.json"
