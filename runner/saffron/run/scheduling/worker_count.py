"""How many scenarios run at a time. Under `auto`, as many as keep the machine busy."""

import asyncio
import contextlib
import math
import os
import time
from collections.abc import AsyncIterator

import psutil

_LOOK_SECONDS = 0.5
_IDLE, _AIM, _FULL = 0.92, 0.95, 0.97
"""Shares of the processors' time."""
_FULL_LOOKS = 4
"""Scenarios that start together fill the machine for a moment, and one too many costs less than one too few."""
_MOST = 16
"""One driver process serves all workers, and past this it is the limit."""


class WorkerLimit:
    """Scenarios on a quick app keep a core busy each, and those on a slow one mostly wait. Only a run can tell."""

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most
        self.allowed = least
        self._running = self._full_looks = 0
        self._changed = asyncio.Condition()

    @classmethod
    def of(cls, workers: int | str, variants: int, *, app_per_worker: bool) -> "WorkerLimit":
        cores = len(_cores())
        if isinstance(workers, int):
            least = most = workers
        elif app_per_worker:  # each of those apps has to be started beforehand
            least = most = cores
        else:
            least, most = min(cores, _MOST // 2), min(cores * 4, _MOST)
        return cls(max(min(least, variants), 1), max(min(most, variants), 1))

    @contextlib.asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(lambda: self._running < self.allowed)
            self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            await self._wake()

    async def adjust(self, busy: float) -> None:
        """`busy` is the share of the time that the scarcest resource was in use since the last call."""
        self._full_looks = self._full_looks + 1 if busy > _FULL else 0
        if busy < _IDLE and self._running >= self.allowed:
            wanted = math.ceil(self.allowed * _AIM / max(busy, _AIM / 2))
            self.allowed = min(wanted, self.most)
            await self._wake()
        elif self._full_looks == _FULL_LOOKS:
            self._full_looks = 0
            self.allowed = max(self.allowed - 1, self.least)

    async def follow_load(self) -> None:
        """Until it is cancelled. This process is one resource, as its tasks share a core."""
        cores = _cores()
        while True:
            psutil.cpu_percent(percpu=True)
            started, used = time.monotonic(), time.process_time()
            await asyncio.sleep(_LOOK_SECONDS)
            loads = [load / 100 for core, load in enumerate(psutil.cpu_percent(percpu=True)) if core in cores]
            own = (time.process_time() - used) / (time.monotonic() - started)
            await self.adjust(max(sum(loads) / len(loads) if loads else _AIM, own))

    async def _wake(self) -> None:
        async with self._changed:
            self._changed.notify_all()


def _cores() -> set[int]:
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set(range(os.cpu_count() or 1))
