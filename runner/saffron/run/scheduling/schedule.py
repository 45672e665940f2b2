"""Which scenarios this machine runs, and how many at a time."""

import asyncio
import heapq
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from saffron.language.model import Row
from saffron.project.selection import Selected
from saffron.run.scheduling.worker_count import WorkerLimit
from saffron_schema.digests import digest


@dataclass(frozen=True)
class Variant:
    """What gives one result: a scenario or one of its Examples rows, on one device, once."""

    row: Row | None = None
    device: str | None = None
    """Only in a run over several."""
    repeat: int | None = None
    """From 1, under --repeat."""


@dataclass(frozen=True)
class Job:
    """One scenario's variants."""

    variants: Sequence[Variant]
    run: Callable[[Variant, int], Awaitable[None]]
    """Takes the index of its worker too."""
    alone: bool = False


def shard_of(selection: Sequence[Selected], index: int, count: int, by: str) -> list[Selected]:
    """The heaviest first, each to the lightest shard. It depends only on the feature files, so every machine agrees."""
    if by == "file":
        groups = [list(group) for _, group in groupby(selection, key=lambda each: each.scenario.feature)]
    else:
        groups = [[each] for each in selection]
    loads = [(0, shard) for shard in range(1, min(count, len(groups)) + 1)]
    mine = set()
    for group in sorted(groups, key=lambda group: -_weight(group)):
        load, shard = heapq.heappop(loads)
        heapq.heappush(loads, (load + _weight(group), shard))
        if shard == index:
            mine |= {each.scenario.key for each in group}
    return [each for each in selection if each.scenario.key in mine]


def _weight(group: Sequence[Selected]) -> int:
    # Opening a context costs about as much as two steps.
    return sum((len(each.scenario.steps) + 2) * max(len(each.rows), 1) for each in group)


def suite_digest(selection: Sequence[Selected], by: str) -> str:
    return digest(
        [by, [[each.scenario.key, len(each.scenario.steps), [row.number for row in each.rows]] for each in selection]]
    )


def variants_of(each: Selected, devices: Sequence[str | None] = (None,), repeat: int = 1) -> list[Variant]:
    repeats = range(1, repeat + 1) if repeat > 1 else [None]
    return [Variant(row, device, number) for number in repeats for device in devices for row in each.rows or (None,)]


async def run_all(jobs: Sequence[Job], limit: WorkerLimit) -> None:
    """Those that must be alone run after the others."""
    await _run([job for job in jobs if limit.most == 1 or not job.alone], limit)
    await _run([job for job in jobs if limit.most > 1 and job.alone], WorkerLimit(1, 1))


async def _run(jobs: Sequence[Job], limit: WorkerLimit) -> None:
    """In file order. A scenario's later variants are queued when its first has finished, as that one may record."""
    queue: asyncio.PriorityQueue[tuple[int, int]] = asyncio.PriorityQueue()
    for position in range(len(jobs)):
        queue.put_nowait((position, 0))

    async def work(worker: int) -> None:
        while True:
            position, number = await queue.get()
            job = jobs[position]
            async with limit.slot():
                await job.run(job.variants[number], worker)
            for later in range(1, len(job.variants)) if number == 0 else ():
                queue.put_nowait((position, later))
            queue.task_done()

    tasks = [asyncio.create_task(queue.join()), *(asyncio.create_task(work(worker)) for worker in range(limit.most))]
    if limit.least < limit.most:
        tasks.append(asyncio.create_task(limit.follow_load()))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()  # a worker ends only by raising
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
