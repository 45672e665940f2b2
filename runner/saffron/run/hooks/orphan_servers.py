"""Servers that a killed Saffron left running. They serve the code of that time, so they are never reused."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from saffron.process_tree import ProcessTree
from saffron.project.files import json_bytes, write_atomic
from saffron.project.project import Project
from saffron.run.hooks.processes import GRACE_SECONDS


def note_server(project: Project, processes: ProcessTree) -> None:
    with contextlib.suppress(OSError):  # a checkout that cannot be written can still be replayed
        note = {"owner": ProcessTree(os.getpid()).identity, "server": processes.identities()}
        write_atomic(_own_note(project), json_bytes(note))


def forget_server(project: Project) -> None:
    with contextlib.suppress(OSError):
        _own_note(project).unlink()


def end_leftovers(project: Project) -> bool:
    """Blocks. Returns whether there were any. The server of a Saffron that still runs is left alone."""
    trees = list(_abandoned(project))
    for tree in trees:
        tree.end(GRACE_SECONDS)
    return bool(trees)


def _abandoned(project: Project) -> Iterator[ProcessTree]:
    for path in _own_note(project).parent.glob("*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):  # such a note names nothing
            note = json.loads(path.read_bytes())
            if not ProcessTree.surviving([note["owner"]]):
                yield from ProcessTree.surviving(note["server"])
                path.unlink()


def _own_note(project: Project) -> Path:
    return project.store.local_dir / "servers" / f"{os.getpid()}-{project.worker}.json"
