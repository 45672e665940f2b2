"""Replays a scenario, soundly or with one fault, and keeps a view of the page wherever a check could be added."""

import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Route

from saffron.browser.session import Session
from saffron.deadline import Deadline
from saffron.failure import Failure, translate
from saffron.language.model import Row, Scenario
from saffron.mutate.faults import Fault
from saffron.mutate.page_faults import make_wrong, without_effect
from saffron.mutate.tampering import Tamperer
from saffron.mutate.traffic import Traffic
from saffron.mutate.views import Place, View, come_to_rest, take_view
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play
from saffron.run.shared_resources import SharedResources
from saffron_schema.effects import Effect, does
from saffron_schema.recording import Recording

_QUIET_SECONDS = 0.2
_QUIET_ATTEMPTS = 5
_SLOWER = 1.5
"""How many times as long as in the sound replay a step may take in any case."""


@dataclass(frozen=True)
class Subject:
    """A scenario under test."""

    resources: SharedResources
    scenario: Scenario
    recording: Recording
    row: Row | None
    seconds: Mapping[int, float] = field(default_factory=dict)
    """How long each step took in a sound replay."""
    unique: Mapping[str, str] = field(default_factory=dict)
    """The values that were made up for it."""

    @cached_property
    def acting_steps(self) -> list[int]:
        steps = enumerate(self.recording.steps)
        return [index for index, step in steps if any(does(action, Effect.TRIGGERS) for action in step.actions)]

    @contextlib.asynccontextmanager
    async def replay(self, fault: Fault | None = None) -> AsyncIterator["Replay"]:
        async with self.resources.execution(self.scenario, self.row) as execution:
            if self.resources.resets:  # an answer that is given again then fits, even where it is signed
                execution.values.unique.update(self.unique)
            yield Replay(self, execution, fault)


class Replay:
    def __init__(self, subject: Subject, execution: Execution, fault: Fault | None) -> None:
        self.execution, self.traffic = execution, Traffic(execution)
        self.recorder = Recorder(execution)
        """Only for trying steps. It records nothing."""
        execution.keep_bodies = execution.screenshots.takes_firsts = False
        self.views: dict[Place, View] = {}
        self.seconds: dict[int, float] = {}
        self.on_view: Callable[[Place], Awaitable[None]] | None = None
        self.keeps_answers = False
        self._subject, self._fault = subject, fault
        self._tamperer = Tamperer(execution, self.traffic, fault, subject.unique) if fault and fault.request else None
        self._changed_page = False
        self._looks_before: Collection[int] = ()
        self._listened: set[Session] = set()

    @property
    def applied(self) -> bool:
        return self._tamperer.applied if self._tamperer else self._changed_page

    @property
    def refused(self) -> bool:
        return self._tamperer is not None and self._tamperer.refused

    @property
    def end(self) -> Place:
        return Place(len(self._subject.scenario.steps))

    async def play(self, looks_before: Collection[int] = ()) -> Stop | None:
        """It takes a view before each of these steps."""
        execution, fault, recording = self.execution, self._fault, self._subject.recording
        self._looks_before = looks_before
        if fault:
            execution.config = execution.config.replace(retries=0)
            execution.new_deadline = partial(_UntilQuiet, patience=self._patience)
            recording = without_effect(recording, fault.step) if fault.kind == "inertAction" else recording
        stop = await play(execution, recording, self._before_step)
        for index, remarks in enumerate(execution.remarks):
            self.seconds[index] = remarks.seconds - self.seconds.get(index, 0)
        if stop is None:
            with contextlib.suppress(Failure):  # every step has passed, whatever the page does now
                await self._after_step(self.end.before - 1)
        return stop

    async def look_at_end(self) -> None:
        with contextlib.suppress(Failure, PlaywrightError):
            await self._look(self.end, with_controls=True)

    async def _before_step(self, index: int) -> None:
        started, execution = time.monotonic(), self.execution
        if self.refused:
            raise Failure("the app refused the changed request")
        if index:
            execution.step = index - 1  # on the page of that step's person
            try:
                await self._after_step(index - 1)
                await self._await_earlier_answer(index)
                if index in self._looks_before:
                    await self._look(Place(index))
            finally:
                execution.step = index
        await self._watch(execution.session, index)
        self._changed_page |= bool(self._fault and self._fault.kind == "inertAction" and index == self._fault.step)
        self.seconds[index] = time.monotonic() - started

    async def _after_step(self, index: int) -> None:
        if (fault := self._fault) is None or index != fault.step:
            return
        try:
            if self._tamperer:
                await self._tamperer.note_other_choice()
            elif fault.texts:
                self._changed_page = await make_wrong(self.execution, fault)
        except PlaywrightError as error:
            raise translate(error, "change the page") from None

    async def _await_earlier_answer(self, index: int) -> None:
        """A stale read needs it, and the browser drops it when the next step leaves the page."""
        earlier = self._fault.earlier_step if self._fault else None
        if earlier is not None and index == next((each for each in self._subject.acting_steps if each > earlier), None):
            await come_to_rest(self.execution)
            await self.traffic.await_answers()

    async def _look(self, place: Place, *, with_controls: bool = False) -> None:
        try:
            self.views[place] = await take_view(self.recorder, with_controls=with_controls)
        except PlaywrightError as error:
            raise translate(error, "read the page") from None
        if self.on_view:
            await self.on_view(place)

    async def _watch(self, session: Session, index: int) -> None:
        fault, tamperer = self._fault, self._tamperer
        if session not in self._listened:
            self._listened.add(session)
            if self.keeps_answers:
                self.traffic.keep_answers(session.context, lambda _: True)
            elif fault and tamperer and fault.kind == "staleRead":
                self.traffic.keep_answers(session.context, lambda read: tamperer.is_the_read(read) and not self.applied)
        if fault and tamperer and index >= fault.step:
            if self._is_over(fault):
                await self.traffic.release(session.context)
            else:
                await self.traffic.intercept(session.context, tamperer.handle, lambda _: self._is_over(fault))
        elif self.keeps_answers and index in self._subject.acting_steps:
            baseline = self._subject.recording.steps[index].baseline
            if baseline is None or baseline.writes or baseline.answers or baseline.unobserved:
                await self.traffic.intercept(session.context, self._keep_answer, lambda _: False)
            else:
                await self.traffic.release(session.context)

    def _is_over(self, fault: Fault) -> bool:
        """Its last step may not have sent its request yet, although an earlier one has."""
        later_action = any(fault.last_step < index < self.execution.step for index in self._subject.acting_steps)
        return self.applied and (later_action or bool(self._tamperer and self._tamperer.struck_at >= fault.last_step))

    async def _keep_answer(self, route: Route) -> bool:
        """A page that moves on as soon as its write is answered takes the answer with it."""
        request = route.request
        if request.is_navigation_request() or not self.traffic.as_write(request):
            return False
        if (content := self.traffic.content_of(request)) is None or b'filename="' in content:
            return False
        self.traffic.answers[request] = answer = await self.traffic.forward(route, content)
        await self.traffic.answer(route, answer)
        return True

    def _patience(self) -> float | None:
        """How long a failing step is tried at least. None while a page loads, or before the fault has struck."""
        if not self.applied or any(session.network.loading() for session in self.execution.sessions.values()):
            return None
        return _SLOWER * self._subject.seconds.get(self.execution.step, 0)


class _UntilQuiet(Deadline):
    """A red check would wait out its whole time-out. This ends once the page has long had nothing to wait for."""

    def __init__(self, timeout_ms: float, poll_ms: float, *, patience: Callable[[], float | None]) -> None:
        super().__init__(timeout_ms, poll_ms)
        self._patience = patience

    async def attempts(self) -> AsyncIterator[None]:
        # Attempts are counted too, as they are slow when the machine is.
        started = quiet_since = time.monotonic()
        attempts = 0
        async for _ in super().attempts():
            yield
            now, attempts = time.monotonic(), attempts + 1
            if (patience := self._patience()) is None:
                quiet_since, attempts = now, 0
            elif attempts >= _QUIET_ATTEMPTS and now > max(started + patience, quiet_since + _QUIET_SECONDS):
                return
