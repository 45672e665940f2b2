"""Starting a program so that it can be ended with all that it started, on every system."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

import psutil

OWN_GROUP: dict[str, Any] = {"start_new_session": True}
"""For `Popen`. A Ctrl-C in the terminal then does not reach the program, which Saffron ends in its own time."""
if sys.platform == "win32":
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

_KILL_SECONDS = 5


class ProcessTree:
    """A process, its descendants and its group. One that was seen once is not lost when its parent exits."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._root: psutil.Process | None = None
        with contextlib.suppress(psutil.Error):
            self._root = psutil.Process(pid)
        self._known = {self._root} if self._root else set()

    @property
    def is_alive(self) -> bool:
        return self._root is not None and _lives(self._root)

    @property
    def identity(self) -> tuple[int, float]:
        return self._pid, self._root.create_time() if self._root else 0

    def identities(self) -> list[tuple[int, float]]:
        """Each process with the time of its start, as its number alone may later be another's."""
        found = []
        for process in self._living():
            with contextlib.suppress(psutil.Error):
                found.append((process.pid, process.create_time()))
        return found

    @classmethod
    def surviving(cls, identities: Iterable[tuple[int, float]]) -> list["ProcessTree"]:
        trees = []
        for pid, started in identities:
            with contextlib.suppress(psutil.Error):
                if _lives(process := psutil.Process(pid)) and abs(process.create_time() - started) < 0.01:
                    trees.append(cls(pid))
        return trees

    def end(self, grace_seconds: float = 0) -> None:
        """Blocks. It asks first, and kills what is left after `grace_seconds`."""
        if grace_seconds:
            asked = self._send(psutil.Process.terminate)
            deadline = time.monotonic() + grace_seconds
            while any(map(_lives, asked)) and time.monotonic() < deadline:
                time.sleep(0.01)
        deadline = time.monotonic() + _KILL_SECONDS
        while self._send(psutil.Process.kill) and time.monotonic() < deadline:
            time.sleep(0.01)

    def end_children(self) -> None:
        with contextlib.suppress(psutil.Error):
            for child in self._root.children() if self._root else ():
                ProcessTree(child.pid).end()

    def _send(self, signal: Callable[[psutil.Process], None]) -> list[psutil.Process]:
        reached = []
        for process in self._living():
            with contextlib.suppress(psutil.Error):
                signal(process)
                reached.append(process)
        return reached

    def _living(self) -> list[psutil.Process]:
        living = set(filter(_lives, {*self._known, *self._group()}))
        found: set[psutil.Process] = set()
        for process in sorted(living, key=lambda each: each.pid):
            if process not in found:
                with contextlib.suppress(psutil.Error):
                    found.update(process.children(recursive=True))
        self._known |= living | found
        return list(filter(_lives, living | found))

    def _group(self) -> list[psutil.Process]:
        """A shell that has put a server in the background is no longer its parent, but has left it its group."""
        members = []
        if sys.platform != "win32":
            for pid in psutil.pids():
                with contextlib.suppress(OSError, psutil.Error):
                    if os.getpgid(pid) == self._pid:
                        members.append(psutil.Process(pid))
        is_anothers = any(each.pid == self._pid and each not in self._known for each in members)
        return [] if is_anothers else members


def _lives(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
