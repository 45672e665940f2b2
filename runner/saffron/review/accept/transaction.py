"""Changing several files as one.

The old and new content of every file is staged first, and then a journal is written. Until the journal exists nothing
has changed. If the change is then cut short, it is undone: by this process, or by the next command if this one dies.
It is never finished later, as by then its owner may have put the files back with git.
"""

import contextlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from saffron.errors import SaffronError
from saffron.project.config import STATE_FOLDER
from saffron.project.files import json_bytes, write_atomic
from saffron.project.project import Project


class NotWritten(SaffronError):
    exit_code = 1


class Interrupted(SaffronError):
    exit_code = 130


@dataclass(frozen=True, slots=True)
class Write:
    path: str
    """From the project root."""
    old: bytes | None
    """What the change was planned against. None is an absent file."""
    new: bytes | None


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def commit(project: Project, writes: Sequence[Write]) -> None:
    """All of `writes`, or none of them and a `NotWritten`."""
    with project.store.lock():
        recover(project)
        folder, at = _folder(project), ".saffron/local"
        for write in writes:
            if content_of(project.root / write.path) != write.old:
                raise NotWritten(f"{write.path} changed just now, so nothing was written.", "Try again.")
        try:
            shutil.rmtree(folder, ignore_errors=True)
            for number, write in enumerate(writes):
                for side, content in (("old", write.old), ("new", write.new)):
                    if content is not None:
                        write_atomic(folder / f"{number}.{side}", content)
            write_atomic(folder / "journal.json", json_bytes([write.path for write in writes]))
            for write in writes:
                at = write.path
                _put(project, write.path, write.new)
        except (OSError, KeyboardInterrupt) as error:
            with contextlib.suppress(OSError):  # the journal then stays
                _undo(project, writes)
            outcome = "The next command will undo the rest" if _journal(project).exists() else "Nothing was changed"
            if isinstance(error, KeyboardInterrupt):
                raise Interrupted(f"The accept was interrupted. {outcome}.") from None
            raise NotWritten(f"{at} cannot be written: {error.strerror or error}. {outcome}.") from None
        _close(project)


def recover(project: Project) -> None:
    """Undoes a change that was cut short, and says so in the project's warnings. A file edited since is left alone."""
    if not _journal(project).exists():
        return
    with project.store.lock():
        if not _journal(project).exists():
            return  # its own process was still at work
        writes = _staged(project)
        try:
            for folder in {(project.root / write.path).parent for write in writes}:
                for scratch in folder.glob(f".{'[0-9a-f]' * 12}.tmp"):  # what `write_atomic` was writing
                    scratch.unlink()
            written = [write.path for write in writes if content_of(project.root / write.path) == write.new]
            if len(written) == len(writes):
                _close(project)
                outcome = "It had written every file, so it stands."
            else:
                _undo(project, writes)
                some = ", ".join(written[:5]) + (f" and {len(written) - 5} more" if len(written) > 5 else "")
                outcome = f"{f'Put back: {some}. ' if written else ''}Nothing is accepted: run it again if you want it."
            project.warnings.append(f"{STATE_FOLDER}: An earlier `saffron accept` was cut short. {outcome}")
        except OSError as error:
            raise NotWritten(
                f"An accept was cut short and cannot be undone: {error}.", "Make the file writable and try again."
            ) from None


def _staged(project: Project) -> list[Write]:
    folder = _folder(project)
    try:
        paths = json.loads(_journal(project).read_bytes())
    except ValueError:
        paths = None
    # A checkout can bring a journal with it, so it may name only the kinds of file that an accept writes.
    if not isinstance(paths, list) or not all(isinstance(path, str) and _is_ours(project, path) for path in paths):
        raise NotWritten(f"{project.relative(_journal(project))} is not a journal of an accept.", "Delete its folder.")
    return [
        Write(path, content_of(folder / f"{number}.old"), content_of(folder / f"{number}.new"))
        for number, path in enumerate(paths)
    ]


def _is_ours(project: Project, path: str) -> bool:
    stored = path.startswith((".saffron/cache/", ".saffron/proposals/")) and path.endswith((".json", ".png"))
    return (stored and ".." not in path.replace("\\", "/").split("/")) or path in project.index.paths()


def _undo(project: Project, writes: Sequence[Write]) -> None:
    for write in reversed(writes):
        if content_of(project.root / write.path) == write.new:
            _put(project, write.path, write.old)
    _close(project)


def _put(project: Project, name: str, content: bytes | None) -> None:
    path = project.root / name
    if content is None:
        path.unlink(missing_ok=True)
        if name.startswith(".saffron/"):
            with contextlib.suppress(OSError):  # the folder holds other files
                path.parent.rmdir()
    elif content_of(path) != content:
        write_atomic(path, content)
    if project.index.covers(name):
        project.index.reload(name)


def _close(project: Project) -> None:
    _journal(project).unlink(missing_ok=True)
    shutil.rmtree(_folder(project), ignore_errors=True)


def _folder(project: Project) -> Path:
    return project.store.local_dir / "accept"


def _journal(project: Project) -> Path:
    return _folder(project) / "journal.json"
