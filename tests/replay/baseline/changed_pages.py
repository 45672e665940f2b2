"""Records a scenario once, and replays it on many changes to its app, each served by a site of its own."""

import asyncio

from saffron.project.project import Project
from saffron.replay.execution import Execution
from saffron.replay.player import play
from saffron.review.pending import all_pending
from tests.harness.pages import Site
from tests.harness.runs import run_in

_AT_ONCE = 4
"""A broken change is mostly waited out."""


async def recorded(host, folder, site, steps):
    """The pending proposal."""
    folder.configure(baseURL=site.url, provider="builtin")
    folder.write("features/a.feature", f'Feature: A\nScenario: A\nGiven I open "/"\n{steps}'.encode())
    await run_in(host, folder)
    (waiting,) = all_pending(Project.open(folder.root))
    assert waiting.proposal.verified
    return waiting


async def wrong_verdicts(host, folder, waiting, serve, changes):
    """`serve(site, change)` makes a change. `changes` has a part of each one's failure, or None if it is harmless."""
    turns = asyncio.Semaphore(_AT_ONCE)

    async def failure_of(change):
        async with turns:
            with Site() as site:
                serve(site, change)
                settings = {"baseURL": site.url, "actionTimeoutMs": 2000 if changes[change] else 8000}
                execution = Execution(host, Project.open(folder.root, settings), waiting.scenario)
                try:
                    stop = await play(execution, waiting.proposal.recording)
                finally:
                    await execution.close()
        return stop and stop.failure.message

    failures = dict(zip(changes, await asyncio.gather(*map(failure_of, changes)), strict=True))
    return {
        change: failure
        for change, failure in failures.items()
        if (changes[change] not in (failure or "") if changes[change] else failure)
    }
