"""Replays a recording's steps in one execution."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from saffron.baseline.evidence import Change
from saffron.baseline.facts import DECISIVE
from saffron.baseline.rows import baselines_for
from saffron.failure import Broken, Failure
from saffron.language.model import Step
from saffron.replay.baseline.final_checks import run_final_checks, server_error
from saffron.replay.baseline.page_evidence import perform_observed
from saffron.replay.baseline.verdict import BaselineChanged, changes_so_far, judge
from saffron.replay.execution import Execution
from saffron_schema.actions import Response, target_of
from saffron_schema.recording import RecordedStep, Recording


@dataclass(frozen=True)
class Stop:
    """Where and why an execution ended early."""

    step: int
    failure: Failure
    action: int | None = None
    """Its place in the step's actions. None when no single action is at fault."""


async def play(
    execution: Execution, recording: Recording, before_step: Callable[[int], Awaitable[None]] | None = None
) -> Stop | None:
    """None means that everything passed. `before_step` is awaited once each step's page is current."""
    execution.recorded_at_rest = watches_app = not recording.checks_only
    execution.baselines = baselines_for(recording, execution.scenario, execution.row)
    if needs_bodies(recording.steps):
        execution.keep_bodies = True
    has_timers = execution.observes_all or any(map(_needs_timers, recording.steps))
    last_read = max((at for at, step in enumerate(recording.steps) if any(map(target_of, step.actions))), default=0)
    for index, step in enumerate(recording.steps):
        if stop := await _play_step(
            execution, index, step, before_step, has_timers=has_timers, reads=index < last_read
        ):
            return _explained(execution, recording, stop)
    fault = await run_final_checks(execution, server_errors=watches_app and execution.config.fail_on_server_error)
    fault = fault or await judge(execution, recording)
    return Stop(*fault) if fault else None


def unless_tolerable(stop: Stop | None) -> Stop | None:
    """For a replay that only has to get somewhere, or whose baseline is not settled yet."""
    return None if stop and isinstance(stop.failure, BaselineChanged) and not stop.failure.is_decisive else stop


async def _play_step(
    execution: Execution,
    index: int,
    step: RecordedStep,
    before_step: Callable[[int], Awaitable[None]] | None,
    *,
    has_timers: bool,
    reads: bool,
) -> Stop | None:
    position = None
    started = time.monotonic()
    try:
        await execution.enter(index)
        if execution.has_browser:
            execution.session.will_be_read = reads
            if has_timers:
                await execution.session.watch_timers(reporting=execution.observes_all)
        if before_step:
            await before_step(index)
        require_check(execution.scenario.steps[index], step)
        for position, action in enumerate(step.actions):  # noqa: B007 - read when it fails
            await perform_observed(execution, action, retries=execution.config.retries)
    except Failure as failure:
        return Stop(index, failure, position)
    finally:
        execution.remarks[index].seconds += time.monotonic() - started
    return None


def _explained(execution: Execution, recording: Recording, stop: Stop) -> Stop:
    """A server error, a refused write or a broken page explains a missing button better than drift does."""
    failure = stop.failure
    if isinstance(failure, Broken):
        return stop
    error = None if recording.checks_only else server_error(execution)
    changes = [each for each in changes_so_far(execution, recording) if each.step < stop.step or each.fact in DECISIVE]
    decisive = (_placed(each, recording) for each in changes if each.fact in DECISIVE)
    if cause := error[1].message if error else next(decisive, None):
        failure = Broken(f"{failure.message}; before that, {cause}", expected=failure.expected, seen=failure.seen)
    elif changes and not failure.hint:
        failure.hint = f"Before that, {_placed(changes[0], recording)}."
    return Stop(stop.step, failure, stop.action)


def _placed(change: Change, recording: Recording) -> str:
    return f"at `{recording.steps[change.step].gherkin}`, {change.message}"


def require_check(step: Step, recorded: RecordedStep) -> None:
    """A `Then` with nothing to judge would always pass. A plain action under `Then` is recorded as an action."""
    is_check_step = recorded.kind == "assertion" or (step.kind == "assertion" and not recorded.actions)
    if is_check_step and not any(action.is_check for action in recorded.actions):
        raise Broken("this step is a check, but its recording checks nothing", "Record it again with `--rerecord`.")
    if sum(action.action == "expectPicture" for action in recorded.actions) > 1:
        raise Broken("a step can compare only one picture", "Give each visual check a step of its own.")


def _needs_timers(step: RecordedStep) -> bool:
    has_absence = step.baseline and any(not page.address_only for page in step.baseline.pages or ())
    return bool(has_absence) or any(action.sets_off and action.sets_off.timer_ms for action in step.actions)


def needs_bodies(steps: Sequence[RecordedStep]) -> bool:
    return any(isinstance(action, Response) and action.body_pattern for step in steps for action in step.actions)
