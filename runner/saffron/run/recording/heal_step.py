"""Replays a step's earlier actions, heals those whose element has drifted, and decides what an agent may try."""

from collections.abc import Callable, Sequence

from saffron.failure import Broken, Failure, NotFound, NotSent
from saffron.heal.dependent_checks import Rename, follow
from saffron.heal.healer import heal
from saffron.heal.outcomes import BrokenLabel, Unsure
from saffron.record.builtin.declined import Declined
from saffron.record.job import Gap
from saffron.record.recorder import Recorder
from saffron.replay.baseline.final_checks import server_error
from saffron_schema.actions import Action, Request, Response, target_of

_NOT_HEALED = "\nnot healed: "


async def repair(
    recorder: Recorder,
    actions: Sequence[Action],
    failed: Failure | None = None,
    *,
    healing: bool = True,
    guessing: bool = False,
    renames: list[Rename] | None = None,
    may_adapt_check: Callable[[], bool] = lambda: False,
) -> Gap | None:
    """Raises the `Failure` that is no drift.

    `failed` says that the first of `actions` has been tried already. With `guessing`, a likely heal is made too.
    `renames` has the execution's earlier heals, and gains these.
    """
    renames = [] if renames is None else renames
    for position, action in enumerate(actions):
        if action.is_check and await follow(recorder, action, renames):
            continue
        failure = failed if failed and position == 0 else await _failure_of(recorder, action)
        if failure is None:
            continue
        if action.is_check and not isinstance(failure, Broken) and may_adapt_check():
            _refuse_after_server_error(recorder, failure)
        else:
            refuse_unless_drift(recorder, action, failure)
            if healing and isinstance(failure, NotSent) and target_of(action):
                if (declined := await _declined(recorder, action, failure, renames, guessing=guessing)) is None:
                    continue
                return Gap(failure, tuple(actions[position:]), has_suggestion=isinstance(declined, Unsure))
        return Gap(failure, tuple(actions[position:]))
    return None


def refuse_unless_drift(recorder: Recorder, action: Action, failure: Failure) -> None:
    """Only an action that never reached the page, or traffic that may have moved, gets another author."""
    may_have_moved = isinstance(failure, NotSent) or isinstance(action, Request | Response)
    if action.is_check or recorder.draft.kind == "assertion" or isinstance(failure, Broken) or not may_have_moved:
        raise failure
    _refuse_after_server_error(recorder, failure)


def _refuse_after_server_error(recorder: Recorder, failure: Failure) -> None:
    if cause := server_error(recorder.execution):
        message = f"{failure.message}; before that, {cause[1].message}"
        raise Broken(message, expected=failure.expected, seen=failure.seen)


async def _failure_of(recorder: Recorder, action: Action) -> Failure | None:
    try:
        await recorder.adopt(action, retries=recorder.config.retries)
    except Failure as failure:
        return failure
    return None


async def _declined(
    recorder: Recorder, action: Action, failure: Failure, renames: list[Rename], *, guessing: bool
) -> Declined | None:
    """None once it is healed. Otherwise `failure` now says why not, for the report and for the agent."""
    try:
        renames += filter(None, [await heal(recorder, action, guessing=guessing)])
    except Declined as declined:
        # An element that was there but covered may have been renamed since. If not, nothing was to be healed.
        if isinstance(failure, NotFound) or isinstance(declined, Unsure | BrokenLabel):
            failure.message = f"{failure.message.partition(_NOT_HEALED)[0]}{_NOT_HEALED}{declined.message}"
            failure.tidy(recorder.execution.masker)
        if isinstance(declined, BrokenLabel):  # no agent is to work round it
            raise Broken(failure.message, expected=failure.expected, seen=failure.seen) from None
        return declined
    return None
