"""Replays a recording whose proof failed, up to the step that the agent should correct."""

from collections.abc import Iterable

from saffron.failure import NotSent
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play, unless_tolerable
from saffron_schema.recording import Recording


async def back_to_fault(execution: Execution, recording: Recording, failed: Stop, own: Iterable[int]) -> Stop | None:
    """Replays to the failure. If that is a check that the agent may not touch, only to its last action before."""
    acting = [
        index
        for index in own
        if index < failed.step and recording.steps[index].kind == "action"
        if recording.steps[index].actions and not recording.steps[index].actions[0].is_check
    ]
    if failed.step in own or not acting or not is_at_check(recording, failed):
        return unless_tolerable(await play(execution, recording))
    index, later = max(acting), execution.scenario.steps[failed.step]
    if unless_tolerable(await play(execution, recording.replace(steps=recording.steps[:index]))):
        return None
    await execution.enter(index)
    why = f"after this step, step {failed.step + 1} ({later.keyword} {later.text}) did not hold"
    return Stop(index, NotSent(f"{why}: {failed.failure.message}"), 0)


def is_at_check(recording: Recording, stop: Stop) -> bool:
    return stop.action is not None and recording.steps[stop.step].actions[stop.action].is_check
