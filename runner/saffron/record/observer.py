"""Watches what a Recorder's actions set off, and which page its checks are about."""

import asyncio
import contextlib
import time
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError

from saffron.browser.session import Session
from saffron.browser.side_effects import SideEffects
from saffron.failure import Broken
from saffron.locators.selector_engine import script
from saffron.record.learning import TIMER_LENGTHS, Learner
from saffron.replay.assertions.elements import purpose_of
from saffron.replay.assertions.matchers import OnElements
from saffron.replay.assertions.network import download_flaws
from saffron.replay.assertions.url_and_title import fits, names_query
from saffron.replay.baseline.error_pages import claims_absence, error_page, is_about_page
from saffron.replay.baseline.flaws import shared_flaws
from saffron.replay.baseline.landmarks import survey
from saffron.replay.baseline.other_rows import is_first_row
from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.replay.waiting.after_action import waits_its_turn
from saffron.replay.waiting.page_idle import come_to_rest
from saffron.values.operands import resolve_action
from saffron.values.secrets import Masker
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does

_AUTOSAVE_SECONDS = 1.6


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
            await self._execution.session.watch_timers(learning=True)
            if waits_its_turn(action):
                await self.catch_up()
                if not isinstance(action, a.Enter):
                    await self._await_autosave()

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
        await come_to_rest(self._execution, latest.session, self._execution.deadline(), timer_ms=TIMER_LENGTHS[-1])
        latest.quiet_at = max(latest.quiet_at, *(timer.at for timer in latest.effects.timers if not timer.recurs), 0)

    async def _await_autosave(self) -> None:
        """A form that polls itself for edits saves them after all the timers that the typing set."""
        latest = self._followed[-1] if self._followed else None
        if latest is None or not isinstance(latest.action, a.Enter):
            return
        with contextlib.suppress(PlaywrightError):  # its page may be gone
            if not await latest.session.page.evaluate(script("polls")):
                return
            while time.monotonic() < latest.quiet_at + _AUTOSAVE_SECONDS:
                if any(each.is_write for each in latest.effects.exchanges):
                    await come_to_rest(self._execution, latest.session, self._execution.deadline())
                    return
                await asyncio.sleep(0.05)

    async def with_its_page(self, check: a.Action, masker: Masker, *, is_new: bool) -> a.Action:
        """A check that has just passed. One from an earlier recording gains only what it does not have yet."""
        execution = self._execution
        if isinstance(check, a.ExpectDownload) and check.despite is None and is_first_row(execution):
            return check.replace(despite=sorted(await download_flaws(execution.session.downloads[-1][1])))
        if not execution.has_browser or not is_about_page(check):
            return check
        is_error = error_page(execution, check) is not None
        if check.on_error_page is None and (is_new if is_error else is_first_row(execution)):
            check = check.replace(on_error_page=is_error, despite=await self._flaws(check) or None)
        if is_new and isinstance(check, a.ExpectPage) and self._holds_without_query(check):
            check = check.replace(ignore_query=True)
        if check.landmarks or not _passes_on_an_empty_page(check) or not (page := await survey(execution)):
            return check
        if page.is_blank and "exception" in page.signs:
            raise Broken(f"this holds only because the page is blank: {page.signs['exception']}")
        return check.replace(landmarks=Learner(execution, masker).landmarks(page)) if is_first_row(execution) else check

    def with_effects(self, action: a.Action, masker: Masker) -> a.Action:
        """Worked out last, as an answer may come long after its step."""
        followed = next((each for each in self._followed if each.action is action), None)
        if followed is None:
            return action
        sets_off = Learner(self._execution, masker).sets_off(
            followed.session, followed.effects, loads=does(action, Effect.LOADS), quiet_at=followed.quiet_at
        )
        return action.replace(sets_off=sets_off)

    async def _flaws(self, check: a.Action) -> list[str]:
        execution = self._execution
        resolved = resolve_action(execution.values, check, execution.step)
        if not isinstance(resolved, OnElements) or claims_absence(resolved):
            return []
        return shared_flaws(resolved, await look(execution, resolved.target, None, purpose_of(resolved)))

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


def _passes_on_an_empty_page(check: a.Action) -> bool:
    if isinstance(check, a.ExpectPage):
        return check.action == "expectUrl" and not check.negated
    is_upper_bound = isinstance(check, a.ExpectCount) and check.bound == "atMost"
    return claims_absence(check) or is_upper_bound or check.action == "expectAccessible"
