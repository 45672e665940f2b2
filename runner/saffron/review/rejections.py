"""Remembers the heals that a person rejected. The next run makes them again, and must not offer them as new."""

import contextlib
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
    changes = _remembered(project, key) | {mark: what for _, mark, what in _changes(base, healed)}
    if changes:
        write_atomic(_path(project, key), json_bytes(dict(sorted(changes.items()))))


def forget(project: Project, key: str, base: Recording, accepted: Recording) -> None:
    """A person has accepted these changes after all."""
    before, taken = _remembered(project, key), {mark for _, mark, _ in _changes(base, accepted)}
    left = {mark: what for mark, what in before.items() if mark not in taken}
    with contextlib.suppress(OSError):  # at worst, a later heal is held once more
        if left and left != before:
            write_atomic(_path(project, key), json_bytes(left))
        elif before and not left:
            _path(project, key).unlink()
            _path(project, key).parent.rmdir()


def notes(project: Project, scenario: Scenario, base: Recording, healed: Recording) -> Iterator[Note]:
    rejected = _remembered(project, scenario.key)
    for index, mark, what in _changes(base, healed):
        if mark in rejected:
            message = f"A heal with this change was rejected: {what}. Accept it only if you have changed your mind."
            yield scenario.note(index, KIND, message, held=True)


def _changes(base: Recording, healed: Recording) -> Iterator[tuple[int, str, str]]:
    """Each changed step's index, a digest that outlives changes to other steps, and the change in words."""
    for index, (was, now) in enumerate(zip(base.steps, healed.steps, strict=False)):
        before, after = ([describe_action(action) for action in step.actions] for step in (was, now))
        if [*map(identity, was.actions)] != [*map(identity, now.actions)]:
            gone, new = (
                [one for one in ones if one not in others] for ones, others in ((before, after), (after, before))
            )
            what = f"{'; '.join(gone) or 'nothing'} -> {'; '.join(new) or 'nothing'}"
            yield index, digest([was.gherkin, before, after]), what


def _remembered(project: Project, key: str) -> dict[str, str]:
    with contextlib.suppress(BadFile, OSError):
        if isinstance(stored := read_json(_path(project, key)), dict):
            return {mark: str(what) for mark, what in stored.items()}
    return {}


def _path(project: Project, key: str) -> Path:
    return project.store.folder / "rejected" / f"{key}.json"
