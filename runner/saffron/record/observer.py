"""Watches what a Recorder's actions set off."""

import time
from dataclasses import dataclass

from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.record.learning import TIMER_LENGTHS, Learner
from saffron.replay.assertions.url_and_title import fits, names_query
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import waits_for_side_effects
from saffron.replay.waiting.page_idle import wait_for_idle
from saffron.values.operands import resolve_action
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does


@dataclass
class _Followed:
    action: a.Action
    session: Session
    effects: SideEffects
    quiet_at: float
    caught_up: bool = False


class Observer:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._followed: list[_Followed] = []

    async def before(self, action: a.Action) -> None:
        if self._execution.has_browser:
            self._execution.session.is_learning = True
            await self._execution.session.watch_timers(reporting=True)
            if waits_for_side_effects(action):
                await self.catch_up()

    def follow(self, action: a.Action) -> None:
        """`action`, as it is kept, has just been performed."""
        session = self._execution.session
        self._followed.append(_Followed(action, session, session.side_effects[-1], time.monotonic()))

    async def catch_up(self) -> None:
        """Let the latest action's timers and slow requests end. A check does not: its message may be brief."""
        latest = self._followed[-1] if self._followed else None
        if latest is None or latest.caught_up or latest.session.page.is_closed():
            return
        latest.caught_up = True
        await wait_for_idle(self._execution, latest.session, self._execution.deadline(), timer_ms=TIMER_LENGTHS[-1])
        latest.quiet_at = max(latest.quiet_at, *(timer.at for timer in latest.effects.timers if not timer.recurs), 0)

    def with_its_query(self, check: a.Action) -> a.Action:
        """A new check on the URL that has just passed. If it did so without the query, it always must."""
        holds = isinstance(check, a.ExpectPage) and self._execution.has_browser and self._holds_without_query(check)
        return check.replace(ignore_query=True) if isinstance(check, a.ExpectPage) and holds else check

    def with_effects(self, action: a.Action) -> a.Action:
        """Worked out last, as an answer may come long after its step."""
        followed = next((each for each in self._followed if each.action is action), None)
        if followed is None:
            return action
        sets_off = Learner(self._execution).sets_off(
            followed.session, followed.effects, loads=does(action, Effect.LOADS), quiet_at=followed.quiet_at
        )
        return action.replace(sets_off=sets_off)

    def _holds_without_query(self, check: a.ExpectPage) -> bool:
        execution = self._execution
        if not _is_found_in_url(check):
            return False
        resolved = resolve_action(execution.values, check.replace(ignore_query=True), execution.step)
        assert isinstance(resolved, a.ExpectPage)
        return not names_query(resolved) and fits(resolved, execution.page.url, execution.config.base_url)


def about_the_path(action: a.Action) -> a.Action:
    """A path that only stands in the query, as in `/login?next=/orders`, is not where the page is."""
    if isinstance(action, a.ExpectPage) and _is_found_in_url(action) and not names_query(action):
        return action.replace(ignore_query=True) if action.value.startswith("/") else action
    return action


def _is_found_in_url(check: a.ExpectPage) -> bool:
    return check.action == "expectUrl" and check.match != "exact" and not check.negated
