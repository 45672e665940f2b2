"""Whether a healed action set off what the recorded one did. It is the only evidence that comes after the action."""

import time

from saffron.failure import Broken
from saffron.heal.attributes import is_same_path
from saffron.record.learning import Learner
from saffron.record.recorder import Recorder
from saffron_schema.actions import Action
from saffron_schema.effects import Effect, does


def same_consequences(recorder: Recorder, recorded: Action, what: str, *, is_guess: bool) -> list[str]:
    """What matched, in words. Raises `Broken` if it did something else: the page is past mending then."""
    was, session = recorded.sets_off, recorder.execution.session
    if was is None or not does(recorded, Effect.TRIGGERS) or not session.side_effects:
        return []
    learner = Learner(recorder.execution)
    now = learner.sets_off(session, session.side_effects[-1], loads=False, quiet_at=time.monotonic())
    before, after = was.writes, now.writes if now else []
    kept = [old for old in before if any(_is_same_route(old, new) for new in after)]
    # A write that is not seen yet may still be on a timer, which only a guess is not forgiven.
    if before and not kept and (after or (is_guess and not was.timer_ms and not (now and now.requests))):
        raise Broken(
            f"{what} was tried in place of the recorded one, which sent {', '.join(before)}, "
            f"but it sent {', '.join(after) or 'nothing like it'}"
        )
    kept += [route for route in was.requests or () if now and route in (now.requests or ())]
    return [f"it sent {kept[0]} as before"] if kept else []


def _is_same_route(old: str, new: str) -> bool:
    """A form without an action posts to its own page, which may have moved with it."""
    return old == new or is_same_path(old.partition(" ")[2], new.partition(" ")[2])
