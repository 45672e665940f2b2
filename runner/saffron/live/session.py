"""A live session: a browser context that stays open while a scenario's steps are written, run and undone."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import NotSent
from saffron.language.model import Location, Row, Scenario, Step
from saffron.live.app import AppUnderTest
from saffron.live.dialogs import Dialogs
from saffron.live.progress import common_prefix, signature
from saffron.live.step_runner import run_step
from saffron.record.builtin.elements.view import Unclear
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.status.diagnostics import sentence
from saffron.wording.parse import read, reads_as_action
from saffron_schema.effects import Effect, does
from saffron_schema.live import LiveAnswer, LiveState, StepFailure

CLOSED = "The browser was closed."
_DISTURBED = "A run has used the app meanwhile, and its hooks may have changed the data."
_PROVED = "The proof has reset the app's data."


@dataclass
class LiveExecution:
    """One run of the steps from the top, in a fresh browser context."""

    recorder: Recorder
    exit_stack: contextlib.AsyncExitStack
    steps: list[Step] = field(default_factory=list)
    acted: int = 0
    """How many of `steps` reach up to the last that acted."""
    acted_at: float = 0
    is_recorded: bool = True
    """The Recorder holds all that was done to the page. Not so after a person's own clicks, or half a step."""
    used_by_hand: bool = False
    """A person has clicked or typed in the page, and no step says so."""
    by_agent: bool = False
    was_reset: bool = False
    dialogs: Dialogs = field(default_factory=Dialogs)


class LiveSession:
    def __init__(self, app: AppUnderTest) -> None:
        self.app, self.project = app, app.project
        self.now: LiveExecution | None = None
        self.failure: StepFailure | None = None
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
        sessions = self.now.recorder.execution.sessions.values() if self.now else ()
        return any(session.page.is_closed() for session in sessions)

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
            used_by_hand=bool(now and now.used_by_hand),
            failure=self.failure,
        )

    def mask(self, text: str) -> str:
        return self.project.masker().mask(self.now.recorder.masker.mask(text) if self.now else text)

    def refusal(self, error: SaffronError) -> LiveAnswer:
        return LiveAnswer(ok=False, message=self.mask("\n".join(filter(None, (sentence(error.message), error.hint)))))

    def failure_of(self, step: Step, error: SaffronError) -> StepFailure:
        """`step` is the one after the last that ran."""
        lines = [sentence(error.message), None if error.suggestions else error.hint]
        return StepFailure(
            index=len(self.steps),
            signature=signature(step),
            message=self.mask("\n".join(filter(None, lines))),
            suggestions=[self.mask(f"{step.keyword} {text}") for text in error.suggestions],
        )

    async def attach(self, execution: Execution, done: int) -> None:
        """Go on where a run has stopped, after `done` steps."""
        self.now = LiveExecution(Recorder(execution), contextlib.AsyncExitStack(), is_recorded=False)
        self.now.steps, self.now.acted = list(execution.scenario.steps[:done]), done
        for session in execution.sessions.values():
            session.armed_dialogs.clear()
        await self.rest()

    async def run_to(
        self, scenario: Scenario, row: Row | None, count: int, *, again: bool = False
    ) -> StepFailure | None:
        """Bring the page to where the first `count` steps lead, from the top only if that is the one way there."""
        self.started_over = False
        if again or not self.can_continue(scenario.steps[:count], row):
            self.started_over = bool(self.now and self.now.steps)
            await self.close()
            await self._start(scenario, row)
        return await self._continue(scenario, count)

    async def undo_to(self, scenario: Scenario, row: Row | None) -> StepFailure | None:
        """Go back to the end of a shorter scenario. If its steps do not work a second time, the page stays as it is."""
        old = self.now
        if old is None or self.is_closed or self.can_continue(scenario.steps, row):
            return await self.run_to(scenario, row, len(scenario.steps))
        await self._start(scenario, row)
        self.started_over = True
        if failure := await self._continue(scenario, len(scenario.steps)):
            await self.close()
            self.now, self.failure = old, None
            old.steps, old.acted, old.is_recorded = list(scenario.steps), len(scenario.steps), False
            old.dialogs.unanswered = None
            await self.rest()
        else:
            await old.exit_stack.aclose()
        return failure

    def can_continue(self, steps: Sequence[Step], row: Row | None) -> bool:
        now = self.now
        if now is None or self.is_closed or now.was_reset:
            return False
        was = now.recorder.execution.row
        same_row = (was and dict(was.values)) == (row and dict(row.values))
        return same_row and common_prefix([signature(step) for step in now.steps], steps) >= now.acted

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
        self._set_current_step(None)
        if not self.is_closed:
            await self.now.recorder.execution.enter(len(self.now.steps))
        await self.on_page()

    @contextlib.contextmanager
    def at(self, upcoming: Step) -> Iterator[None]:
        """Inside, a step that has not run is the current one."""
        self._set_current_step(upcoming)
        try:
            yield
        finally:
            self._set_current_step(None)

    def _set_current_step(self, upcoming: Step | None) -> None:
        assert self.now is not None
        recorder, steps = self.now.recorder, self.now.steps
        scenario = replace(recorder.scenario, steps=(*steps, upcoming or _blank(recorder.scenario, steps)))
        recorder.revise(scenario, min(len(steps), len(recorder.drafts)))
        recorder.execution.step = len(steps)

    async def close(self) -> None:
        now, self.now = self.now, None
        if now:
            await now.exit_stack.aclose()

    async def _start(self, scenario: Scenario, row: Row | None) -> None:
        exit_stack = contextlib.AsyncExitStack()
        open_ended = replace(scenario, steps=(*scenario.steps, _blank(scenario, ())))
        self.now = LiveExecution(Recorder(await self.app.open(open_ended, row, exit_stack)), exit_stack)

    async def _continue(self, scenario: Scenario, count: int) -> StepFailure | None:
        now = self.now
        assert now is not None
        self.failure = None
        del now.steps[common_prefix([signature(step) for step in now.steps], scenario.steps[:count]) :]
        try:
            while len(now.steps) < count and not self.failure:
                self.failure = await self._step(now, scenario, count)
        finally:
            await self.rest()
        return self.failure

    async def _step(self, now: LiveExecution, scenario: Scenario, count: int) -> StepFailure | None:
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
            return await self._diagnose(step, error)
        now.steps.append(step)
        if _acts(recorder) or now.dialogs.unanswered or first < index:
            now.acted, now.acted_at = len(now.steps), time.monotonic()
        return None

    async def _diagnose(self, step: Step, error: SaffronError) -> StepFailure:
        """For a step that was run, the cause may lie outside it."""
        failure = self.failure_of(step, error)
        if self.is_closed:
            return failure.replace(message="The browser was closed during this step.")
        if not isinstance(error, Unclear) and (url := await self.app.down_at()):
            return failure.replace(message=self.mask(f"The app does not answer at {url}.\n{sentence(error.message)}"))
        if self.now and (dialog := self.now.dialogs.unanswered):
            return failure.replace(suggestions=dialog.answers)
        return failure


def _acts(recorder: Recorder) -> bool:
    return any(does(action, Effect.ACTS | Effect.TRIGGERS | Effect.SWITCHES) for action in recorder.draft.actions)


def _blank(scenario: Scenario, after: Sequence[Step]) -> Step:
    person = after[-1].session if after else scenario.steps[0].session if scenario.steps else None
    return Step("When", "", "", "action", Location(scenario.feature, scenario.line), session=person)


async def _nothing() -> None:
    pass
