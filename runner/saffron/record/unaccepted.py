"""What an agent has recorded that nobody has accepted yet. It was paid for, so it is not asked for again."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.files import json_bytes, write_atomic
from saffron.project.json_files import read_json
from saffron.project.project import Project
from saffron.project.store import recording_from
from saffron.review.pending import pending_at
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording


def pending_work(project: Project) -> Iterator[tuple[str, Recording]]:
    for key in project.store.proposal_keys():
        waiting = pending_at(project, key)
        if waiting and waiting.proposal and not waiting.stale and (recording := reusable(waiting.proposal)):
            yield key, recording


def reusable(proposal: Proposal) -> Recording | None:
    if proposal.verified and proposal.mode == "record" and proposal.recording.recorded_by == "agent":
        return _sound_steps(proposal.recording, proposal.notes, len(proposal.recording.steps))
    return None


def keep_unfinished(
    project: Project, scenario: Scenario, recording: Recording, notes: Sequence[Note], end: int
) -> None:
    """The steps before `end`, for the scenario's next run."""
    with contextlib.suppress(OSError), project.store.lock():
        write_atomic(_path(project, scenario), json_bytes(_sound_steps(recording, notes, end).to_json()))


def unfinished(project: Project, scenario: Scenario) -> Recording | None:
    with contextlib.suppress(OSError, SaffronError):  # then the agent is asked again
        return recording_from(read_json(path := _path(project, scenario)), path.name)
    return None


def drop_unfinished(project: Project, scenario: Scenario) -> None:
    with contextlib.suppress(OSError):
        _path(project, scenario).unlink()


def _path(project: Project, scenario: Scenario) -> Path:
    return project.store.local_dir / "unfinished" / f"{scenario.key}.json"


def _sound_steps(recording: Recording, notes: Sequence[Note], end: int) -> Recording:
    """A held step is left empty: a copy of it would not be held."""
    held = {note.step for note in notes if note.held}
    steps = [
        step if at < end and at not in held else step.replace(actions=[]) for at, step in enumerate(recording.steps)
    ]
    return recording.replace(steps=steps)
