"""Follows one project's files on disk, whether or not the client offers to."""

import contextlib
import logging
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from saffron.project.files import stamp

_TICK_MS = 300
_log = logging.getLogger(__name__)


class Watcher:
    """Watches `folders` at any depth, also those that do not exist yet, and single `files`.

    `report` is called on the watcher's thread with the changed paths, or with None when changes may have been missed.
    The rest of the repository is not watched: its node_modules alone could use up the system's watches.
    """

    def __init__(
        self, folders: Sequence[Path], files: Sequence[Path], report: Callable[[set[Path] | None], None]
    ) -> None:
        self._folders = folders
        self._files = {file: stamp(file) for file in files}
        self._report = report
        self._stop = threading.Event()
        threading.Thread(target=self._run, name="saffron-watcher", daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        polling = None
        while not self._stop.is_set():
            try:
                self._watch(polling)
            except FileNotFoundError:
                continue  # a folder went just as the watch began
            except Exception:
                _log.exception("File notifications failed; polling instead")
                polling = True
                self._stop.wait(1)

    def _watch(self, polling: bool | None) -> None:
        """Returns when a folder has come, gone or been replaced."""
        from watchfiles import watch

        present = self._present()
        if not present:
            self._report(None)
            while not self._stop.wait(_TICK_MS / 1000) and not self._present():
                self._report_changes(set())
            return
        batches = watch(
            *present,
            watch_filter=None,
            debounce=300,
            step=30,
            stop_event=self._stop,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        with contextlib.closing(batches):
            for number, batch in enumerate(batches):
                # Some systems call a folder modified whenever a file in it is.
                changed = {Path(at) for kind, at in batch if kind.name != "modified" or not Path(at).is_dir()}
                if number == 0:
                    self._report(None)  # only now is the watch certain to be up
                self._report_changes(changed)
                if self._present() != present or any(
                    kind.name == "deleted" and Path(at) in present for kind, at in batch
                ):
                    return

    def _report_changes(self, changed: set[Path]) -> None:
        stamps = {file: stamp(file) for file in self._files}
        changed |= {file for file in stamps if stamps[file] != self._files[file]}
        self._files = stamps
        if changed:
            self._report(changed)

    def _present(self) -> dict[Path, int]:
        """Each folder that exists, with its inode."""
        return {folder: found[0] for folder in self._folders if (found := stamp(folder))}
