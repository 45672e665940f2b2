"""After a failed proof: the way back to the step that the agent should correct, and whether the scenario is red."""

from collections.abc import Iterable

from saffron.failure import Broken, NotSent
from saffron.heal.shielding import stopped_write
from saffron.proof.candidate import Verdict
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play, unless_tolerable
from saffron.run.attempt import ScenarioAttempt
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


def judge(attempt: ScenarioAttempt, authored: Execution, recording: Recording, verdict: Verdict) -> None:
    """The author's own pass stands, unless it checked nothing, the app broke or a committed check failed."""
    for index, step in enumerate(recording.steps):
        if step.kind == "assertion" and not any(action.is_check for action in step.actions):
            attempt.fail(Broken("this step is a check, but nothing was recorded to check it"), index)
            return
    stop = verdict.stop
    if broken := verdict.server_error:
        broken.failure.message = f"when the new recording was replayed, {broken.failure.message}"
        attempt.fail(broken.failure, broken.step)
    elif attempt.mode == "heal" and stop and (is_at_check(recording, stop) or stopped_write(authored)):
        stop.failure.message = f"the heal did not hold when it was replayed: {stop.failure.message}"
        attempt.fail(stop.failure, stop.step)
    else:
        attempt.warnings.append(f"unverified: {verdict.error}")


def is_at_check(recording: Recording, stop: Stop) -> bool:
    return stop.action is not None and recording.steps[stop.step].actions[stop.action].is_check
