"""Tracks an agent through one recording, heal or refinement: its current step, and what that step still lacks."""

import asyncio
from typing import NamedTuple

from saffron.agent.prompts import gap_text
from saffron.agent.tools import definitions as c
from saffron.agent.tools.allowed_origins import OriginGuard
from saffron.agent.tools.page_view import PageView
from saffron.agent.tools.weak_checks import listed, unused_values
from saffron.describe.action import describe_action
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.record.drafts import Checkpoint
from saffron.record.job import Gap, Job
from saffron.record.refusal import Refusal
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does

_ALL_RECORDED = "Every step is recorded. Call saffron_done."


class _Finished(NamedTuple):
    """One of the agent's steps, as it was when the agent left it."""

    gap: Gap
    checkpoint: Checkpoint
    inherited: int
    excused: bool


class Attempt:
    def __init__(self, job: Job, view: PageView) -> None:
        self.job, self.recorder, self.view = job, job.recorder, view
        self.origins = OriginGuard(job.recorder)
        self.over = asyncio.Event()
        self.error: SaffronError | None = None
        """Why the scenario is red."""
        self.narrative = ""
        self._advancing = False
        self._finished: dict[int, _Finished] = {}
        """By step number."""
        self._enter()

    def _enter(self) -> None:
        self.announced = False
        self.claimed: int | None = None
        """The number of a step that the agent announced, and that is not its own."""
        self.excused = False
        """The agent has said why its checks cannot use what the step quotes."""
        self.advice: str | None = None
        """For the person who wrote the step, should the agent give up."""
        self.detours: list[tuple[int, str]] = []
        """For each click of a `Then` that changed the address: its position, and the address before it."""
        self._inherited = len(self.recorder.draft.actions)
        self._warned: set[str] = set()

    @property
    def number(self) -> int:
        return self.recorder.index + 1

    @property
    def is_on_own_step(self) -> bool:
        return self.announced and self.claimed is None

    def open_gap(self) -> Gap:
        if self.job.gap is None:
            raise Refusal("no step is left for you", "Call saffron_done.")
        return self.job.gap

    @property
    def adapts_check(self) -> bool:
        return any(action.is_check for action in self.open_gap().remaining[:1])

    def end(self, error: SaffronError | None = None) -> None:
        if not self.over.is_set():
            cut_short = Failure("the recording ended while Saffron was doing the steps after the agent's")
            self.error = error or (cut_short if self._advancing else None)
            self.origins.disable()
            self.over.set()

    def agent_stopped(self, cause: Failure) -> None:
        """With every step recorded, only the narrative is missing, and that is no failure."""
        self.end(cause if self.job.gap or self._advancing else None)

    async def go_on_without_agent(self, cause: Failure) -> None:
        """The model's service is gone. If the agent had done its last step, the recording is not thrown away."""
        if self.job.gap and self.is_on_own_step and self._has_done_something():
            self._hold(
                f"The agent never said that this step was finished, as {cause.message}. "
                "Accept only if the step does all that it says."
            )
            try:
                await self._finish()
            except SaffronError as error:
                # The step may have been half done, so what fails after it is no finding about the app.
                error.message, error.hint = f"{cause.message}; without the agent, {error.message}", cause.hint
        self.agent_stopped(cause)

    def _has_done_something(self) -> bool:
        own = self.recorder.draft.actions[self._inherited :]
        return any(action.is_check for action in own) if self.recorder.draft.kind == "assertion" else bool(own)

    async def briefing(self) -> str:
        if self.job.gap is None:
            return _ALL_RECORDED
        await self.origins.enable()
        execution = self.recorder.execution
        may_look = not execution.has_browser or self.origins.allows(execution.page.url)
        return await gap_text(self.job, self.job.gap, self.view, may_look=may_look)

    async def step(self, call: c.Step) -> str:
        if call.reopen:
            return await self._reopen(call.step)
        if self.job.gap is None and call.step not in self._finished:
            return _ALL_RECORDED
        is_at_work = self.job.gap is not None and self.is_on_own_step
        moved = is_at_work and (call.step is None or call.step > self.number)
        if moved:
            if call.step is None and call.reword:
                self._reword(call.reword)
            await self._finish()
            if self.job.gap is None and call.step is None:
                return _ALL_RECORDED
            if call.step is None:
                self.announced = self.job.purpose == "record"
                return await self.briefing()
        if call.step is not None and (self.job.gap is None or call.step != self.number):
            self.claimed = call.step
            if call.step in self._finished:
                raise Refusal(f"step {call.step} is finished", "To change it, repeat this call with reopen=true.")
            passed = self.job.gap is None or call.step < self.number
            why = "is not yours: Saffron has recorded it" if passed else f"must wait for step {self.number}"
            exists = 0 < call.step <= len(self.recorder.drafts)
            raise Refusal(f"step {call.step} {why if exists else 'does not exist'}", await self.briefing())
        repeated = self.is_on_own_step
        await self._announce(call, is_new=moved)
        return await self.briefing() if moved or repeated else f"Recording step {self.number}."

    async def _reopen(self, number: int | None) -> str:
        if number is None or number not in self._finished:
            own = ", ".join(map(str, self._finished)) or "none"
            raise Refusal("only a step that you finished can be reopened", f"Give its number as `step`: {own}.")
        was = self._finished[number]
        self._finished = {at: each for at, each in self._finished.items() if at < number}
        later = (action for draft in self.recorder.drafts[number:] for action in draft.actions)
        since = [describe_action(action) for action in later if does(action, Effect.ACTS)]
        await self.job.reopen(was.gap, was.checkpoint)
        self._enter()
        self.announced, self.excused, self._inherited = True, was.excused, was.inherited
        told = f"Step {number} is open again. Add to it, or take actions back with saffron_undo."
        if since:
            told += (
                f" The later steps will be done again, but the page is still as they left it ({'; '.join(since)})."
                " First bring it back, and take those moves out with saffron_undo."
            )
        return f"{told}\n{await self.briefing()}"

    async def _announce(self, call: c.Step, *, is_new: bool) -> None:
        if self.job.purpose == "heal" and not self.announced:
            if not (call.change and call.diagnosis and call.diagnosis.strip()):
                hint = "Take a snapshot. Then give `change` and `diagnosis`, or call saffron_done with success=false."
                raise Refusal("a heal starts with a diagnosis", await self.briefing() if is_new else hint)
            self.recorder.adaptations.append(f"Step {self.number}, {call.change}: {call.diagnosis.strip()}")
        self.announced, self.claimed = True, None
        if call.reword:
            self._reword(call.reword)

    def _reword(self, words: str) -> None:
        step = self.recorder.step
        words = " ".join(words.split()).removeprefix(f"{step.keyword} ")
        person = step.text.removesuffix(step.wording)
        self.recorder.edit(person + words.removeprefix(person), reason="The agent suggests these words.")

    async def done(self, call: c.Done) -> str:
        if not call.success:
            why = f"the agent could not {self.job.purpose} this step: {call.narrative.strip()}"
            self.end(Failure(why, self.advice))
            return "The scenario is red."
        if self.job.gap:
            if not self.announced and (self.job.purpose != "record" or self.recorder.draft.kind != "assertion"):
                raise Refusal(f"step {self.number} is not done", await self.briefing())
            await self._finish()
        if self.job.gap:
            raise Refusal(f"step {self.number} is not done", await self.briefing())
        self.narrative = call.narrative.strip()
        self.end()
        return "Every step is recorded."

    def undo(self, count: int | None) -> str:
        self.open_gap()
        actions = self.recorder.draft.actions
        start = self._inherited if count is None else max(len(actions) - count, 0)
        if start >= len(actions) or not self.is_on_own_step:
            raise Refusal(
                f"you have recorded nothing for step {self.number}",
                "To change a finished step, call saffron_step with its number and reopen=true.",
            )
        if any(action.is_check for action in actions[start : self._inherited]):
            raise Refusal("that would take back a check that is not yours", "Give a smaller `count`.")
        taken = self.take_back(start)
        if acted := [describe_action(action) for action in taken if not action.is_check]:
            self.recorder.note("recording", f"The agent took back what it had done: {'; '.join(acted)}.")
        kept = "; ".join(map(describe_action, actions[:start])) or "nothing"
        return f"Took back: {'; '.join(map(describe_action, taken))}. Step {self.number} now holds: {kept}."

    def take_back(self, start: int) -> tuple[a.Action, ...]:
        self._inherited = min(self._inherited, start)
        return self.recorder.take_back(start)

    def note_late_exit(self) -> None:
        if origin := self.origins.stopped_since():
            self._hold(
                f"After an action the page tried to open {origin}, outside allowedOrigins. A replay will let it."
            )

    async def _finish(self) -> None:
        self.note_late_exit()
        finished = _Finished(self.open_gap(), self.recorder.checkpoint(), self._inherited, self.excused)
        self._review()
        self._finished[self.number] = finished
        self.origins.disable()
        self._advancing = True
        try:
            await self.job.advance()
        except SaffronError as error:
            self.end(error)
            raise
        self._advancing = False
        self._enter()

    def _review(self) -> None:
        """What the step lacks is said once, and then it stands."""
        recorder, owed = self.recorder, [action for action in self.open_gap().remaining if action.is_check]
        actions, own = recorder.draft.actions, recorder.draft.actions[self._inherited :]
        give_up = "If the app does not allow that, call saffron_done with success=false."
        if self.adapts_check:
            has_others = any(action.is_check for action in (*actions, *owed[1:]))
            if not any(action.is_check for action in own) and not (has_others and self.job.purpose == "refine"):
                fault = f"has no check in place of `{describe_action(owed[0])}`"
                self._warn_once(fault, f"Record one with saffron_assert. {give_up}")
        elif recorder.draft.kind == "assertion":
            if not any(action.is_check for action in (*actions, *owed)):
                self._warn_once("has no check", f"Record one with saffron_assert. {give_up}")
            elif not self.excused and (unused := unused_values(recorder, [*actions, *owed])):
                self._warn_once(f"quotes {listed(unused)}, and no check uses that", f"Add a check that does. {give_up}")
                self._hold(f"No check uses {listed(unused)}. Accept only if the checks still say what the step says.")
        elif not own:
            self._warn_once("has no new action", f"Do what it says, or repeat this call if nothing is to do. {give_up}")
            if self.job.purpose == "record":
                self._hold("The agent found nothing to do for this step. Accept only if it needs no action.")

    def _warn_once(self, fault: str, hint: str) -> None:
        if fault not in self._warned:
            self._warned.add(fault)
            raise Refusal(f"step {self.number} {fault}", hint)

    def _hold(self, message: str) -> None:
        self.recorder.note("recording", message, held=True)
