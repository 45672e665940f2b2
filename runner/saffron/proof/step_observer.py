"""What can be seen between the steps of a replay, gathered for the checks that judge it afterwards."""

import asyncio
import contextlib
from collections.abc import Mapping

from playwright.async_api import Error as PlaywrightError

from saffron.baseline.evidence import Write
from saffron.baseline.routes import is_read
from saffron.browser.network_log import Exchange
from saffron.errors import SaffronError
from saffron.proof.check_groups import ActionIndex, CheckGroup, check_groups
from saffron.proof.probes import ProbeResult, probe
from saffron.replay.baseline.verdict import evidence_of
from saffron.replay.execution import Execution
from saffron.replay.find_element import frame_is_absent, look
from saffron.replay.waiting.settle import settle
from saffron.values.operands import resolve_target
from saffron_schema import actions as a
from saffron_schema.effects import Effect, claims_absence, does
from saffron_schema.recording import Recording

_LOOK_AROUND = 15
"""How many steps away a check is still tried, to see it fail at least once."""
_TARGET_MS = 1500


class StepObserver:
    """The proof must meet the races that a replay will, so only a `patient` observer lets the page settle."""

    def __init__(self, recording: Recording, *, patient: bool = False) -> None:
        self.recording = recording
        self.check_groups = check_groups(recording)
        self.before: dict[ActionIndex, ProbeResult] = {}
        """Each check, just before the step that it follows."""
        self.after: dict[ActionIndex, ProbeResult] = {}
        """Just after it passed: each check that held before too, and each `expectText`."""
        self.seen_false: set[ActionIndex] = set()
        """The checks that were false on some page of this execution."""
        self.hurried: set[int] = set()
        """The steps before which the page was still loading."""
        self.writes: list[tuple[int, Write]] = []
        """Each with its step. Set by `finish`, as are the three below."""
        self.exchanges: list[Exchange] = []
        """With the app's own site."""
        self.captured: Mapping[str, str] = {}
        self.unique: Mapping[str, str] = {}
        self._patient = patient

    async def before_step(self, execution: Execution, index: int) -> None:
        if not execution.has_browser:
            return
        await self._look_back(execution, index - 1)
        caused = next((group for group in self.check_groups if group.cause == index), None)
        sought = self._yet_to_fail(index)
        if not caused and not sought:
            return
        ready = await self._await_page(execution, index, is_cause=caused is not None)
        sent = _activity(execution)
        checks = {**sought, **(caused.checks if caused else {})}
        results = await asyncio.gather(*(probe(execution, step, check) for (step, _), check in checks.items()))
        for place, result in zip(checks, results, strict=True):
            if result and caused and place in caused.checks:
                self.before[place] = result
            if result and result.url and not result.holds:
                self.seen_false.add(place)
        if not self._patient and (not ready or sent != _activity(execution)):
            self.hurried.add(index)

    async def finish(self, execution: Execution, *, passed: bool) -> None:
        if passed and execution.has_browser:
            await self.before_step(execution, len(self.recording.steps))
        self.captured, self.unique = execution.values.captured, execution.values.unique
        self.exchanges = [
            exchange
            for session in execution.sessions.values()
            for exchange in session.network.exchanges
            if execution.is_own(exchange) and not session.network.is_background(exchange)
        ]
        self.writes = [
            (step, write)
            for step, evidence in enumerate(evidence_of(execution))
            for write in evidence.writes
            if not (write.is_copy or is_read(write))
        ]

    def _yet_to_fail(self, index: int) -> dict[ActionIndex, a.Action]:
        return {
            place: check
            for group in self.check_groups
            for place, check in group.checks.items()
            if place not in self.seen_false
            and abs(place[0] - index) <= _LOOK_AROUND
            and (index != place[0] + 1 if claims_absence(check) else self._may_predate(group, index))
        }

    def _may_predate(self, group: CheckGroup, index: int) -> bool:
        """What a page load should keep, or a form's earlier field brought about, is rightly true before its step."""
        loads = any(does(action, Effect.LOADS) for action in self.recording.steps[group.cause].actions)
        return index in group.form or (loads and index < group.cause)

    async def _look_back(self, execution: Execution, index: int) -> None:
        for position, check in enumerate(self.recording.steps[index].actions if index >= 0 else ()):
            before = self.before.get((index, position))
            wanted = (before is not None and before.holds) or check.action == "expectText"
            if wanted and (result := await probe(execution, index, check)):
                self.after[index, position] = result

    async def _await_page(self, execution: Execution, index: int, *, is_cause: bool) -> bool:
        """Whether the page is the one that the step will act on, with nothing more on its way."""
        try:
            if self._patient:
                for session in execution.sessions.values():
                    await settle(session, execution.deadline())
            return (not is_cause or await self._await_target(execution, index)) and not _activity(execution)[1]
        except PlaywrightError:
            return False

    async def _await_target(self, execution: Execution, index: int) -> bool:
        """The step's first action waits for its target anyway."""
        first = next(action for action in self.recording.steps[index].actions if not isinstance(action, a.Dialog))
        target = a.target_of(first)
        may_be_unseen = does(first, Effect.REACHES_UNSEEN) or getattr(first, "advance", None)
        if target is None or first.optional or first.is_check or may_be_unseen:
            return True
        with contextlib.suppress(SaffronError):  # the action itself will say what is wrong
            target = resolve_target(execution.values, target, index)
            async for _ in execution.deadline(min(_TARGET_MS, execution.config.action_timeout_ms)).attempts():
                if not await frame_is_absent(execution, target) and (await look(execution, target)).count:
                    return True
        return False


def _activity(execution: Execution) -> tuple[int, bool]:
    """How many requests were sent, and whether any may still change a page."""
    logs = [session.network for session in execution.sessions.values()]
    return sum(exchange.is_data for log in logs for exchange in log.exchanges), any(log.loading() for log in logs)
