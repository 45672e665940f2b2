"""Records or heals a scenario, has the result proved, lets the agent correct it once, and has it filed."""

import copy

from saffron.failure import Failure
from saffron.heal.shielding import stopped_write
from saffron.record.job import AgentLost
from saffron.record.recorder import Recorder
from saffron.record.unaccepted import keep_unfinished
from saffron.replay.execution import Execution
from saffron.replay.player import Stop
from saffron.review import baseline_changes
from saffron.review.pending import is_suggestion
from saffron.run.attempt import ScenarioAttempt
from saffron.run.hooks.shell_hooks import HookFailed
from saffron.run.planning.earlier_recordings import earlier_work
from saffron.run.proposals import failed_proof, guesses, new_baseline, new_pictures
from saffron.run.proposals.proposal_builder import ProposalBuilder
from saffron.run.recording.agent_handover import AgentHandover
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron_schema.proposal import Mode
from saffron_schema.recording import Recording

_HEAL_BEFORE = "This heal came before, and was not kept."
_HEALS_BEFORE = "These heals came before, and were not kept."


class Authoring:
    def __init__(self, attempt: ScenarioAttempt, mode: Mode, committed: Recording | None) -> None:
        self._attempt, self._committed = attempt, committed
        self._builder = ProposalBuilder(attempt, mode, committed)
        self._handover = AgentHandover(attempt)
        self._suggested_for: Failure | None = None
        """The replay's failure, if the scenario passes with the heal that was suggested for it."""
        attempt.mode = mode

    async def record(self) -> None:
        attempt, builder = self._attempt, self._builder
        project, scenario, resources = attempt.project, attempt.scenario, attempt.resources
        async with resources.execution(scenario, attempt.row, traced=True) as execution:
            attempt.busy("recording")
            execution.screenshots.defers = True
            recorder = Recorder(execution)
            known, builder.former = earlier_work(
                project, scenario, self._committed, execution.values, resources.options, resources.renames
            )
            if builder.former:
                recorder.notes.append(builder.former.note(project, scenario))
            if builder.accepted:
                execution.baselines = baseline_changes.committed_baselines(builder.accepted, scenario, attempt.row)
            job = ScenarioRecorder(recorder, "record", known, resources.library, self._handover.has_no_agent)
            if stop := await self._handover.complete(job, job.advance()):
                if isinstance(stop.failure, AgentLost) and job.by_agent:
                    keep_unfinished(project, scenario, builder.recording(job), recorder.notes, recorder.index)
                    stop.failure.add_hint("The steps that the agent finished are kept for the next run.")
                guesses.explain(stop.failure, recorder)
            await attempt.observe(execution, stop)
        await self.propose(job)

    async def heal(self, execution: Execution, at: Stop) -> ScenarioRecorder:
        """On the page where a replay stopped. Pass the result to `propose`."""
        attempt = self._attempt
        assert self._committed is not None
        attempt.busy("healing")
        self._builder.stopped_at = execution.page.url if execution.has_browser else ""
        job = ScenarioRecorder.repairing(self._committed, Recorder(execution), "heal")
        stop = await self._handover.complete(job, job.resume(at, self._committed))
        await attempt.observe(execution, stop)
        for rename in job.renames:
            attempt.resources.early_heal.note_healed(rename.old)
        if stop is None:
            return job
        certain = list(job.recorder.adaptations)
        is_only_drift = attempt.error is stop.failure and not job.stop
        if is_only_drift and job.gap and job.gap.has_suggestion and not self._handover.agent:
            execution.remarks = copy.deepcopy(execution.remarks)  # the result ends at the step that failed
            attempt.busy("trying a likely heal")
            self._suggested_for = stop.failure if await guesses.try_suggestion(job, stop.failure) else None
        if certain and not self._suggested_for:
            attempt.adaptations = certain
            stop.failure.add_hint(_HEAL_BEFORE if len(certain) == 1 else _HEALS_BEFORE)
        return job

    async def propose(self, job: ScenarioRecorder) -> None:
        """After the author's execution has closed, so that a `reset` can run."""
        attempt, builder, suggested_for = self._attempt, self._builder, self._suggested_for
        if attempt.error and not suggested_for:
            return
        recording = builder.recording(job)
        is_unsure = suggested_for or (job.purpose == "record" and any(step.read_as for step in recording.steps))
        if is_unsure and (proposal := guesses.already_proved(attempt, recording)):
            attempt.proposal = proposal  # someone may be reading this revision
        else:
            verdict = await builder.prove(job, recording)
            if suggested_for and ((write := stopped_write(job.recorder.execution)) or verdict.verified is False):
                guesses.withdraw(suggested_for, write or f"its proof failed: {verdict.error}")
                return
            if verdict.stop and self._handover.agent and (refined := await self._refine(job, recording, verdict.stop)):
                job, recording = refined, builder.recording(refined)
                verdict = await builder.prove(job, recording)
            account = await self._handover.dismiss()
            builder.file(job.recorder, verdict.recording or recording, verdict, account)
            if verdict.verified is False:
                failed_proof.judge(attempt, job.recorder.execution, recording, verdict)
        if suggested_for and attempt.proposal and is_suggestion(attempt.proposal):
            attempt.error = None  # the scenario stays red, and `guesses.judge` says why
        new_baseline.judge(attempt)
        if not attempt.error:
            new_pictures.judge(attempt, is_filed=True)
        guesses.judge(attempt)

    async def _refine(self, first: ScenarioRecorder, recording: Recording, failed: Stop) -> ScenarioRecorder | None:
        """The agent's one second go, on the page where its recording fails. None when that leads nowhere."""
        attempt = self._attempt
        own = set(first.agent_steps) if attempt.mode == "record" else set()
        if attempt.mode == "heal" and failed_proof.is_at_check(recording, failed):
            return None  # a heal is never reworked until a committed check passes
        attempt.busy("refining")
        try:
            async with self._builder.execution(first, attempt.row) as execution:
                execution.observes_all = True
                stop = await failed_proof.back_to_fault(execution, recording, failed, own)
                if stop is None or stop.action is None:
                    return None
                job = ScenarioRecorder.repairing(recording, Recorder(execution), "refine")
                job.by_agent, job.agent_steps = True, own
                job.recorder.notes, job.recorder.edits = list(first.recorder.notes), list(first.recorder.edits)
                job.recorder.adaptations = list(first.recorder.adaptations)
                if stop := await self._handover.complete(job, job.resume(stop, recording)):
                    attempt.warnings.append(f"the refinement failed: {stop.failure.message}")
                return None if stop else job
        except HookFailed as error:
            attempt.warnings.append(f"the refinement could not run: {error.message}")
            return None
