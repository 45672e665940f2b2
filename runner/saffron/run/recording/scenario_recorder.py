"""Records or heals a scenario step by step, and stops at each step that needs an agent."""

import time
from collections.abc import Awaitable, Mapping, Sequence
from itertools import takewhile

from saffron.browser.executables import NoBrowser
from saffron.describe.action import describe_action
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.heal.dependent_checks import Rename
from saffron.record.drafts import Checkpoint
from saffron.record.job import Gap, Purpose
from saffron.record.recorder import Recorder
from saffron.record.seeding import Library, Seed
from saffron.replay.baseline.final_checks import run_final_checks
from saffron.replay.player import Stop, require_check
from saffron.run.recording.heal_step import repair
from saffron.run.recording.record_step import MayGuess, record_without_agent
from saffron_schema.actions import Action, Request
from saffron_schema.digests import without_advice
from saffron_schema.effects import Effect, does
from saffron_schema.recording import Recording


class ScenarioRecorder:
    """An agent's `Job`. `known` has the steps whose earlier recording is tried first."""

    def __init__(
        self,
        recorder: Recorder,
        purpose: Purpose,
        known: Mapping[int, Seed],
        library: Library | None,
        may_guess: MayGuess | None = None,
    ) -> None:
        self.recorder = recorder
        self.purpose = purpose
        self.gap: Gap | None = None
        self.stop: Stop | None = None
        """Set once the scenario is red, so that no agent can carry on past that."""
        self.by_agent = False
        """An agent wrote part of the recording, here or in a recording that seeded it."""
        self.agent_steps: set[int] = set()
        """The steps all of whose checks are the agent's own."""
        self.renames: list[Rename] = []
        self._known = known
        self._library = library
        self._may_guess = may_guess
        self._next = 0
        self._guessing = False
        self._checks_before_gap: dict[int, int] = {}

    @classmethod
    def repairing(cls, recording: Recording, recorder: Recorder, purpose: Purpose) -> "ScenarioRecorder":
        known = {index: Seed(tuple(step.actions), recording) for index, step in enumerate(recording.steps)}
        return cls(recorder, purpose, known, None)

    async def resume(self, stop: Stop, recording: Recording) -> None:
        """Take over the live page where a replay of `recording` stopped."""
        self.recorder.take_over(recording, stop.step, stop.action or 0)
        self._next = stop.step + 1
        await self._go_on(self._repair(recording.steps[stop.step].actions[stop.action or 0 :], stop.failure))

    async def advance(self) -> None:
        if self.stop:
            raise self.stop.failure
        await self._go_on(self._close(self.gap) if self.gap else None)

    async def guess(self) -> None:
        """Go on from the gap with the healer's likely answers, each under a held note."""
        assert self.gap is not None
        self._guessing = True
        await self._go_on(self._repair(self.gap.remaining, self.gap.failure))

    async def reopen(self, gap: Gap, before: Checkpoint) -> None:
        self.recorder.rollback(before)
        self.gap, self._next = gap, before.step + 1
        self.agent_steps = {index for index in self.agent_steps if index < before.step}
        await self.recorder.execution.enter(before.step)

    async def _go_on(self, current: Awaitable[Gap | None] | None) -> None:
        """Finish the current step with `current`, then go on until a gap or the end."""
        execution = self.recorder.execution
        try:
            if current:
                await self._work(current)
            while self.gap is None and self._next < len(self.recorder.drafts):
                await self._work(self._next_step())
        except NoBrowser:
            raise  # that ends the run, not this scenario
        except SaffronError as error:
            self.stop = Stop(execution.step, error if isinstance(error, Failure) else Broken(error.message, error.hint))
        if not self.stop and not self.gap:
            server_errors = execution.config.fail_on_server_error
            fault = await run_final_checks(execution, server_errors=server_errors, is_first=self.purpose == "record")
            for path, read in execution.failing_reads.items():
                message = f"GET {path} gets a {read.status} as the page loads. Accept only if it is meant to."
                self.recorder.notes.append(
                    self.recorder.scenario.note(read.step, "flaw on the page", message, held=True)
                )
            self.stop = Stop(*fault) if fault else None
        if self.stop:
            raise self.stop.failure

    async def _work(self, on_step: Awaitable[Gap | None]) -> None:
        execution, started = self.recorder.execution, time.monotonic()
        try:
            self.gap = await on_step
        finally:
            execution.remarks[execution.step].seconds += time.monotonic() - started
        if self.gap:
            self._checks_before_gap[execution.step] = _count_checks(self.recorder.draft.actions)

    async def _next_step(self) -> Gap | None:
        recorder, known = self.recorder, self._known.get(self._next)
        await recorder.execution.enter(self._next)
        self._next += 1
        if self.purpose == "record":
            recorded = await record_without_agent(recorder, known, self._library, self._may_guess)
            self.by_agent |= recorded.seed is not None and recorded.seed.source.recorded_by == "agent"
            return recorded.gap
        assert known is not None
        if self.purpose == "heal":
            require_check(recorder.step, known.source.steps[recorder.index])
        return await self._repair(known.actions)

    async def _repair(self, actions: Sequence[Action], failed: Failure | None = None) -> Gap | None:
        # A recording that fails its own proof has not drifted: its author got it wrong.
        healing = self.purpose == "heal"
        return await repair(
            self.recorder,
            actions,
            failed,
            healing=healing,
            guessing=self._guessing,
            renames=self.renames,
            may_adapt_check=self._may_adapt_check,
        )

    def _may_adapt_check(self) -> bool:
        recorder = self.recorder
        if self.purpose == "refine":  # a check that was recorded a moment ago is nobody's contract yet
            return recorder.index in self.agent_steps
        # What a later `Then` opens or fetches in order to check it does not count as an action.
        acts_later = any(
            _reaches_app(action)
            for index, seed in self._known.items()
            if index > recorder.index and recorder.drafts[index].kind == "action"
            for action in seed.actions
        )
        return recorder.config.assertion_policy == "adaptable-mid" and acts_later

    async def _close(self, gap: Gap) -> None:
        """Whoever finished the step, the checks that it had are still owed."""
        recorder = self.recorder
        self.by_agent = True
        checks_before = self._checks_before_gap[recorder.index]
        owed = [action for action in gap.remaining if action.is_check]
        if not owed and not checks_before:
            self.agent_steps.add(recorder.index)
        if gap.remaining and gap.remaining[0].is_check:
            adapted = owed.pop(0)
            if _count_checks(recorder.draft.actions) <= checks_before:
                if self.purpose != "refine" or not (owed or checks_before):
                    raise gap.failure
                message = (
                    f"The agent dropped its check `{describe_action(adapted)}`, which failed in the proof. "
                    "Accept only if the other checks still say what the step says."
                )
                recorder.note("recording", message, held=True)
            if self.purpose == "heal":
                message = (
                    f"The check `{describe_action(adapted)}` was replaced, as assertionPolicy adaptable-mid allows. "
                    "Accept only if the new one still says what the step says."
                )
                recorder.note("behavior change", message, held=True)
        # The same check, made before the step's last action, judged another page.
        since = takewhile(lambda action: not _reaches_app(action), reversed(recorder.draft.actions))
        made = [without_advice(action) for action in since]
        for check in owed:
            if without_advice(check) not in made:
                await recorder.adopt(check)


def _reaches_app(action: Action) -> bool:
    return does(action, Effect.TRIGGERS) or isinstance(action, Request)


def _count_checks(actions: Sequence[Action]) -> int:
    return sum(action.is_check for action in actions)
