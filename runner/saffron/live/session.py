"""One execution that stays open, and follows a scenario as its steps are written, changed and taken back."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import NotSent
from saffron.language.model import Location, Row, Scenario, Step
from saffron.live.app import App
from saffron.live.dialogs import Dialogs
from saffron.live.progress import agreeing, signature
from saffron.live.stepping import explain, run_step
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.wording.parse import read, reads_as_action
from saffron_schema.effects import Effect, does
from saffron_schema.live import LiveState, Misfit

CLOSED = "The browser was closed."
_DISTURBED = "A run has used the app meanwhile, and its hooks may have changed the data."
_PROVED = "The proof has reset the app's data."


@dataclass
class Pass:
    """One way through the steps from the top, in a fresh execution."""

    recorder: Recorder
    keeper: contextlib.AsyncExitStack
    steps: list[Step] = field(default_factory=list)
    acted: int = 0
    """How many of `steps` reach up to the last that acted."""
    acted_at: float = 0
    is_recorded: bool = True
    """The Recorder holds all that was done to the page. Not so after a person's own clicks, or half a step."""
    by_agent: bool = False
    was_reset: bool = False
    dialogs: Dialogs = field(default_factory=Dialogs)


class LiveSession:
    def __init__(self, app: App) -> None:
        self.app, self.project = app, app.project
        self.now: Pass | None = None
        self.failure: Misfit | None = None
        self.started_over = False
        """The latest `run_to` gave up a page and ran from the top."""
        self.on_page: Callable[[], Awaitable[None]] = _nothing
        """Awaited whenever another page may have become the current one, or a step has run."""
        self.before_acting: Callable[[Recorder], Awaitable[None]] | None = None
        """Awaited before the last action of a `run_to`."""

    @property
    def steps(self) -> Sequence[Step]:
        return self.now.steps if self.now else ()

    @property
    def is_closed(self) -> bool:
        execution = self.now.recorder.execution if self.now else None
        return bool(execution and any(session.page.is_closed() for session in execution.sessions.values()))

    @property
    def recorder(self) -> Recorder | None:
        """At the step after the last that ran. None while there is no page to look at."""
        execution = self.now.recorder.execution if self.now else None
        has_page = execution and execution.has_browser and execution.person in execution.sessions
        return self.now.recorder if self.now and has_page and not self.is_closed else None

    def state(self) -> LiveState:
        now, recorder = self.now, self.recorder
        problem = CLOSED if self.is_closed else _PROVED if now and now.was_reset else None
        return LiveState(
            ran=[signature(step) for step in self.steps],
            acted=now.acted if now else 0,
            url=self.mask(recorder.execution.page.url) if recorder else None,
            problem=problem or (_DISTURBED if now and self.app.was_disturbed else None),
            failure=self.failure,
        )

    def mask(self, text: str) -> str:
        return self.project.masker().mask(self.now.recorder.masker.mask(text) if self.now else text)

    async def take_over(self, execution: Execution, done: int) -> None:
        """Go on where a run has stopped, after `done` steps."""
        self.now = Pass(Recorder(execution), contextlib.AsyncExitStack(), is_recorded=False)
        self.now.steps, self.now.acted = list(execution.scenario.steps[:done]), done
        for session in execution.sessions.values():
            session.armed_dialogs.clear()
        await self.rest()

    async def run_to(self, scenario: Scenario, row: Row | None, count: int, *, again: bool = False) -> Misfit | None:
        """Bring the page to where the first `count` steps lead, from the top only if that is the one way there."""
        self.started_over = False
        if again or not self.can_go_on(scenario.steps[:count], row):
            self.started_over = bool(self.now and self.now.steps)
            await self.close()
            await self._start(scenario, row)
        return await self._go_on(scenario, count)

    async def take_back(self, scenario: Scenario, row: Row | None) -> Misfit | None:
        """Go back to the end of a shorter scenario. If its steps do not work a second time, the page stays as it is."""
        old = self.now
        if old is None or self.is_closed or self.can_go_on(scenario.steps, row):
            return await self.run_to(scenario, row, len(scenario.steps))
        await self._start(scenario, row)
        self.started_over = True
        if misfit := await self._go_on(scenario, len(scenario.steps)):
            await self.close()
            self.now, self.failure = old, None
            old.steps, old.acted, old.is_recorded = list(scenario.steps), len(scenario.steps), False
            old.dialogs.unanswered = None
            await self.rest()
        else:
            await old.keeper.aclose()
        return misfit

    def can_go_on(self, steps: Sequence[Step], row: Row | None) -> bool:
        now = self.now
        if now is None or self.is_closed or now.was_reset:
            return False
        was = now.recorder.execution.row
        same_row = (was and dict(was.values)) == (row and dict(row.values))
        return same_row and agreeing([signature(step) for step in now.steps], steps) >= now.acted

    async def done_by_hand(self, kept: int, said: Sequence[tuple[str, str | None]]) -> None:
        """After the first `kept` steps, a person has done what these steps say, each with its doc string."""
        assert self.now is not None
        blank = _blank(self.now.recorder.scenario, self.now.steps[:kept])
        self.now.steps[kept:] = [replace(blank, text=text, wording=text, doc_string=doc) for text, doc in said]
        self.now.acted, self.now.is_recorded, self.failure = len(self.now.steps), False, None
        self.now.acted_at = time.monotonic()
        await self.rest()

    async def rest(self) -> None:
        """Make an empty step the current one, after the last that ran."""
        assert self.now is not None
        self._aim_at(None)
        if not self.is_closed:
            await self.now.recorder.execution.enter(len(self.now.steps))
            self.now.dialogs.listen(self.now.recorder.execution)
        await self.on_page()

    @contextlib.contextmanager
    def at(self, upcoming: Step) -> Iterator[None]:
        """Inside, a step that has not run is the current one."""
        self._aim_at(upcoming)
        try:
            yield
        finally:
            self._aim_at(None)

    def _aim_at(self, upcoming: Step | None) -> None:
        assert self.now is not None
        recorder, steps = self.now.recorder, self.now.steps
        scenario = replace(recorder.scenario, steps=(*steps, upcoming or _blank(recorder.scenario, steps)))
        recorder.revise(scenario, min(len(steps), len(recorder.drafts)))
        recorder.execution.step = len(steps)

    async def close(self) -> None:
        now, self.now = self.now, None
        if now:
            await now.keeper.aclose()

    async def _start(self, scenario: Scenario, row: Row | None) -> None:
        keeper = contextlib.AsyncExitStack()
        execution = await self.app.open(replace(scenario, steps=(*scenario.steps, _blank(scenario, ()))), row, keeper)
        self.now = Pass(Recorder(execution), keeper)

    async def _go_on(self, scenario: Scenario, count: int) -> Misfit | None:
        now = self.now
        assert now is not None
        self.failure = None
        del now.steps[agreeing([signature(step) for step in now.steps], scenario.steps[:count]) :]
        try:
            while len(now.steps) < count and not self.failure:
                self.failure = await self._step(now, scenario, count)
        finally:
            await self.rest()
        return self.failure

    async def _step(self, now: Pass, scenario: Scenario, count: int) -> Misfit | None:
        index, recorder = len(now.steps), now.recorder
        step = scenario.steps[index]
        self.app.resources.busy(self.mask(f"{step.keyword} {step.text}"))
        first = index - now.dialogs.opens_again(step)
        recorder.revise(scenario, first)
        recorder.values.data = self.project.data
        before, triggered = recorder.checkpoint(), recorder.execution.trigger_step
        try:
            for each in range(first, index + 1):
                await recorder.execution.enter(each)
                now.dialogs.listen(recorder.execution)
                await self.on_page()
                acts = [reads_as_action(one) or not read(one) for one in scenario.steps[index:count]]
                if self.before_acting and self.recorder and acts[0] and not any(acts[1:]):
                    await self.before_acting(recorder)
                now.is_recorded &= not now.dialogs.hand_over(recorder, is_again=first < index)
                now.by_agent |= await run_step(self.app, recorder, now.acted_at if index + 1 == count else None)
        except SaffronError as error:
            if isinstance(error, NoBrowser):
                raise
            was_sent = recorder.execution.trigger_step != triggered and not isinstance(error, NotSent)
            now.is_recorded &= not (was_sent or _acts(recorder) or first < index)
            recorder.rollback(before)
            return await explain(self, index, step, error)
        now.steps.append(step)
        if _acts(recorder) or now.dialogs.unanswered or first < index:
            now.acted, now.acted_at = len(now.steps), time.monotonic()
        return None


def _acts(recorder: Recorder) -> bool:
    return any(does(action, Effect.ACTS | Effect.TRIGGERS | Effect.SWITCHES) for action in recorder.draft.actions)


def _blank(scenario: Scenario, after: Sequence[Step]) -> Step:
    person = after[-1].session if after else scenario.steps[0].session if scenario.steps else None
    return Step("When", "", "", "action", Location(scenario.feature, scenario.line), session=person)


async def _nothing() -> None:
    pass
