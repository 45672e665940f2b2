"""Hands the steps that nothing else can record or heal to an agent, which starts only when one needs it."""

from collections.abc import Awaitable

from saffron.agent.providers.selection import new_agent
from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.record.job import Agent
from saffron.replay.player import Stop
from saffron.run.attempt import ScenarioAttempt
from saffron.run.recording.scenario_recorder import ScenarioRecorder

_NO_AGENT = "For steps in any words, set up an agent: set ANTHROPIC_API_KEY, or `provider` in saffron.config.json."


class AgentHandover:
    def __init__(self, attempt: ScenarioAttempt) -> None:
        self._attempt = attempt
        self.agent: Agent | None = None
        attempt.cleanup.push_async_callback(self.dismiss)

    async def complete(self, job: ScenarioRecorder, without_agent: Awaitable[None]) -> Stop | None:
        """The agent goes on from the gap that `without_agent` leaves, if it leaves one."""
        try:
            await without_agent
            if job.gap:
                await self._fill_gap(job, job.gap.failure)
        except NoBrowser:
            raise
        except SaffronError as error:
            failure = error if isinstance(error, Failure) else Failure(error.message, error.hint)
            return job.stop or Stop(job.recorder.index, failure)
        return job.stop

    async def has_no_agent(self) -> bool:
        try:
            return await self._start() is None
        except Failure:  # one is set up and cannot start, which the step's error will say
            return False

    async def dismiss(self) -> str | None:
        """Returns the agent's account of its work."""
        agent, self.agent = self.agent, None
        if agent is None:
            return None
        try:
            await agent.close()
        finally:  # an outside program tells its usage only as it ends
            self._attempt.usage += agent.usage
        return agent.narrative

    async def _start(self) -> Agent | None:
        attempt = self._attempt
        if self.agent is None and (stand_in := attempt.resources.options.agent):
            self.agent = stand_in(attempt.scenario)
        self.agent = self.agent or await new_agent(attempt.project, healing=attempt.mode == "heal", report=attempt.busy)
        return self.agent

    async def _fill_gap(self, job: ScenarioRecorder, failure: Failure) -> None:
        try:
            agent = await self._start()
        except Failure as missing:
            raise Failure(f"{failure.message}; it needs an agent, and {missing.message}", missing.hint) from None
        if agent is None:
            if job.purpose == "record" and not failure.is_misnamed:
                failure.add_hint(_NO_AGENT)
            raise failure
        self._attempt.busy("asking the agent")
        if shield := job.recorder.execution.shield:  # no recording says what the agent's own actions may send
            shield.tried.pop(job.recorder.index, None)
        try:
            await agent.work(job)
        except Failure as error:
            if job.purpose == "heal" and job.gap and job.gap.failure is failure and error is not failure:
                # What replay saw is the evidence; the agent's account is only its reading of it.
                message = f"{failure.message}; {error.message}"
                raise Failure(
                    message, error.hint, expected=failure.expected, seen=failure.seen, values=failure.values
                ) from None
            raise
        if job.gap and not job.stop:
            raise Failure(f"the agent stopped before this step was finished: {job.gap.failure.message}")
