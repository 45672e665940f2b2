"""Replays a recording's steps in one execution."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from saffron.failure import Broken, Failure
from saffron.language.model import Step
from saffron.replay.baseline.error_pages import refuse_error_page
from saffron.replay.baseline.final_checks import loose_end, server_error
from saffron.replay.baseline.other_rows import is_first_row
from saffron.replay.engine import perform
from saffron.replay.execution import Execution
from saffron.replay.waiting.page_idle import needs_rest
from saffron_schema.actions import Action, Response, target_of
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
    # Other rows have other words on the page.
    compares = is_first_row(execution)
    fingerprints = {each for step in recording.steps for each in step.other_fingerprints or ()} if compares else None
    if needs_bodies(recording.steps):
        execution.keep_bodies = True
    has_timers = any(map(_needs_timers, (action for step in recording.steps for action in step.actions)))
    last_read = max((at for at, step in enumerate(recording.steps) if any(map(target_of, step.actions))), default=0)
    for index, step in enumerate(recording.steps):
        if stop := await _play_step(
            execution,
            index,
            step,
            fingerprints,
            before_step,
            watches_app=watches_app,
            has_timers=has_timers,
            reads=index < last_read,
        ):
            # A server error explains a missing button better than drift does.
            if watches_app and (cause := server_error(execution)) and not isinstance(stop.failure, Broken):
                failure = stop.failure
                message = f"{failure.message}; before that, {cause[1].message}"
                return Stop(
                    index,
                    Broken(message, expected=failure.expected, seen=failure.seen, values=failure.values),
                    stop.action,
                )
            return stop
    if loose := await loose_end(execution, server_errors=watches_app and execution.config.fail_on_server_error):
        return Stop(*loose)
    return None


async def _play_step(
    execution: Execution,
    index: int,
    step: RecordedStep,
    fingerprints: set[str] | None,
    before_step: Callable[[int], Awaitable[None]] | None,
    *,
    watches_app: bool,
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
                await execution.session.watch_timers()
        if before_step:
            await before_step(index)
        require_check(execution.scenario.steps[index], step)
        for position, action in enumerate(step.actions):  # noqa: B007 - read when it fails
            await _play_action(execution, action, fingerprints)
            if watches_app:
                refuse_error_page(execution, action)
    except Failure as failure:
        return Stop(index, failure, position)
    finally:
        execution.remarks[index].seconds += time.monotonic() - started
    return None


async def _play_action(execution: Execution, action: Action, fingerprints: set[str] | None) -> None:
    """`fingerprints` are no drift, beside the action's own. With None, no page is compared."""
    recorded = None if fingerprints is None else action.page_fingerprint
    now = await perform(execution, action, retries=execution.config.retries, fingerprint=recorded is not None)
    if now is not None and now != recorded and now not in (fingerprints or ()):
        execution.remarks[execution.step].drift = True


def require_check(step: Step, recorded: RecordedStep) -> None:
    """A `Then` with nothing to judge would always pass. A plain action under `Then` is recorded as an action."""
    is_check_step = recorded.kind == "assertion" or (step.kind == "assertion" and not recorded.actions)
    if is_check_step and not any(action.is_check for action in recorded.actions):
        raise Broken("this step is a check, but its recording checks nothing", "Record it again with `--rerecord`.")
    if sum(action.action == "expectPicture" for action in recorded.actions) > 1:
        raise Broken("a step can compare only one picture", "Give each visual check a step of its own.")


def _needs_timers(action: Action) -> bool:
    return bool((action.landmarks and needs_rest(action)) or (action.sets_off and action.sets_off.timer_ms))


def needs_bodies(steps: Sequence[RecordedStep]) -> bool:
    return any(isinstance(action, Response) and action.body_pattern for step in steps for action in step.actions)
