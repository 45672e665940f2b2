"""Replays a scenario, soundly or with one fault, and keeps a view of the page wherever a check could be added."""

import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from playwright.async_api import Error as PlaywrightError

from saffron.baseline.rows import is_complete
from saffron.deadline import Deadline
from saffron.failure import Failure, translating
from saffron.language.model import Row, Scenario
from saffron.mutate.faults import Fault
from saffron.mutate.page_faults import make_wrong, show_messages, without_effect
from saffron.mutate.tampering import Tamperer
from saffron.mutate.traffic import Traffic
from saffron.mutate.views import Place, View, take_view
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play
from saffron.run.isolation import may_reuse_page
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
    seconds: Sequence[float] = ()
    """How long each step took in a sound replay."""
    unique: Mapping[str, str] = field(default_factory=dict)
    """The values that were made up for it."""

    @cached_property
    def acting_steps(self) -> list[int]:
        steps = enumerate(self.recording.steps)
        return [index for index, step in steps if any(does(action, Effect.TRIGGERS) for action in step.actions)]

    @contextlib.asynccontextmanager
    async def replay(self, fault: Fault | None = None) -> AsyncIterator["Replay"]:
        resources = self.resources
        async with resources.execution(self.scenario, self.row) as execution:
            replay = Replay(self, execution, fault)
            if resources.resets:  # an answer that is given again then fits, even where it is signed
                execution.values.unique.update(self.unique)
            execution.observes_all = not fault and not is_complete(self.recording, self.scenario, self.row)
            if not resources.options.headed and may_reuse_page(execution, self.recording):
                execution.page_pool = resources.page_pool
            yield replay
            execution.has_passed = True  # a fault leaves nothing in the page that a wipe does not clear

    def timed_by(self, execution: Execution) -> "Subject":
        return replace(self, seconds=[each.seconds for each in execution.remarks], unique=dict(execution.values.unique))


class Replay:
    def __init__(self, subject: Subject, execution: Execution, fault: Fault | None) -> None:
        self.execution, self.traffic = execution, Traffic(execution)
        self.recorder = Recorder(execution)
        """Only for trying steps. It records nothing."""
        execution.keep_bodies = execution.screenshots.takes_firsts = False
        self.end = Place(len(subject.scenario.steps))
        self.views: dict[Place, View] = {}
        self.on_view: Callable[[Place], Awaitable[None]] | None = None
        self.keeps_answers = False
        self._subject, self._fault = subject, fault
        self._tamperer = Tamperer(execution, self.traffic, fault, subject.unique) if fault and fault.request else None
        self._changed_page = False

    @property
    def applied(self) -> bool:
        return self._tamperer.applied if self._tamperer else self._changed_page

    @property
    def refused(self) -> bool:
        return self._tamperer is not None and self._tamperer.refused

    async def play(self, looks_before: Collection[int] = ()) -> Stop | None:
        """It takes a view before each of these steps."""
        execution, fault, recording = self.execution, self._fault, self._subject.recording
        if fault:
            execution.config = execution.config.replace(retries=0)
            execution.new_deadline = partial(_UntilQuiet, patience=self._patience)
            recording = without_effect(recording, fault.step) if fault.kind == "inertAction" else recording
        stop = await play(execution, recording, partial(self._before_step, looks_before))
        if stop is None:
            with contextlib.suppress(Failure, PlaywrightError):  # every step has passed, whatever the page does now
                await self._after_step(self.end.before - 1)
        return stop

    async def look(self, place: Place) -> None:
        """At the page as it is. One that cannot be read has no view."""
        with contextlib.suppress(Failure, PlaywrightError):
            self.views[place] = await take_view(self.recorder, with_controls=place.before == self.end.before)
            if self.on_view:
                await self.on_view(place)

    async def _before_step(self, looks_before: Collection[int], index: int) -> None:
        execution, fault = self.execution, self._fault
        if self.refused:
            raise Failure("the app refused the changed request")
        if index:
            execution.step = index - 1  # on the page of that step's person
            try:
                with translating("change the page"):
                    await self._after_step(index - 1)
                if index in looks_before:
                    await self.look(Place(index))
            finally:
                execution.step = index
        if index in self._subject.acting_steps:
            await self._before_action()
        self._changed_page |= bool(fault and fault.kind == "inertAction" and index == fault.step)

    async def _before_action(self) -> None:
        if self._tamperer:
            await self._tamperer.before_action()
        elif self.keeps_answers:
            await self.traffic.keep_answers()
            if self.execution.observes_all or (self.execution.baseline and self.execution.baseline.writes):
                await self.traffic.intercept(self.traffic.keep_answer_to_write, lambda: True)

    async def _after_step(self, index: int) -> None:
        if (fault := self._fault) is None or index != fault.step:
            return
        if self._tamperer:
            await self._tamperer.note_other_choice()
        if fault.messages:
            await show_messages(self.execution, fault)
        if fault.texts:
            self._changed_page = await make_wrong(self.execution, fault)

    def _patience(self) -> float | None:
        """How long a failing step is tried at least. None while a page loads, or before the fault has struck."""
        if not self.applied or any(session.network.loading() for session in self.execution.sessions.values()):
            return None
        return _SLOWER * self._subject.seconds[self.execution.step]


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
