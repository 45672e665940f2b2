"""Indexes a project's saved files in the background, between the client's messages."""

import asyncio
import logging
import time
from collections.abc import Iterable

from saffron.project.project import Project
from saffron.status import vocabulary
from saffron.status.state import feature_states
from saffron.status.summary import FileSummary

_QUIET_S = 0.1
"""Work waits until the client has sent nothing for this long."""
_HANDOVER_S = 0.00002
"""Reading files lets go of the interpreter's lock too briefly for the thread that reads messages to get it."""
_log = logging.getLogger(__name__)


class BackgroundIndex:
    last_message = 0.0
    """When the client last sent something, by `time.monotonic`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        """Its own, which sees no unsaved text."""
        self._files: dict[str, FileSummary] = {}
        self._outdated: dict[str, None] = {}
        self._everything = True
        self._wordings: dict[str, vocabulary.Tally] | None = None
        self._waiting = 0
        self._task: asyncio.Task[None] | None = None

    def outdate(self, paths: Iterable[str] | None = None) -> None:
        """None means every file."""
        self._everything = self._everything or paths is None
        self._outdated |= dict.fromkeys(paths or ())
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def complete(self, timeout: float | None = None) -> bool:
        """Work without pauses until nothing is outdated, or until the time is up."""
        if self._task is None:
            self.outdate()
        assert self._task is not None
        self._waiting += 1
        try:
            if not self._task.done():
                await asyncio.wait([self._task], timeout=timeout)
        finally:
            self._waiting -= 1
        return self._task.done()

    def files(self) -> list[FileSummary]:
        return [self._files[path] for path in sorted(self._files)]

    def wordings(self) -> dict[str, vocabulary.Tally]:
        if self._wordings is None:
            self._wordings = vocabulary.merged(file.wordings for file in self.files())
        return self._wordings

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        index = self.project.index
        while self._everything or self._outdated:
            await self._give_way()
            if self._everything:
                self._everything, self._outdated = False, dict.fromkeys(reversed([*index.paths(), *self._files]))
                continue
            path, _ = self._outdated.popitem()
            try:
                await self._summarise(path)
            except Exception:
                _log.exception("Could not summarise %s", path)
            self._wordings = None

    async def _summarise(self, path: str) -> None:
        index = self.project.index
        if path not in index.with_slug(index.slug(path)):
            self._files.pop(path, None)
            return
        index.document(path)
        await self._give_way()
        feature = self.project.feature(path)
        summary = FileSummary.empty(feature)
        for state in feature_states(self.project, feature):
            summary.add(self.project, state)
            await self._give_way()
        self._files[path] = summary
        index.release(path)

    async def _give_way(self) -> None:
        if not self._waiting:
            time.sleep(_HANDOVER_S)  # noqa: ASYNC251
        await asyncio.sleep(0)
        while not self._waiting and time.monotonic() - self.last_message < _QUIET_S:  # noqa: ASYNC110 (silence is no event)
            await asyncio.sleep(_QUIET_S / 5)
