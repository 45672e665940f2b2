"""Records or heals a scenario, proves the result, lets the agent correct it once, and files the proposal."""

import contextlib
import copy
from collections.abc import AsyncIterator

from saffron.agent.providers.selection import new_agent
from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.heal.shielding import stopped_write
from saffron.language.model import Row
from saffron.project.pictures import picture_ids, read_picture
from saffron.project.store import Unreadable
from saffron.proof.candidate import Candidate, Verdict
from saffron.proof.prove import prove
from saffron.record.job import Agent, AgentLost
from saffron.record.recorder import Recorder
from saffron.record.unaccepted import drop_unfinished, keep_unfinished
from saffron.replay.assertions.screenshots import Screenshots
from saffron.replay.execution import Execution
from saffron.replay.player import Stop
from saffron.review import baseline_changes, rejections
from saffron.review.accept.mergeable import mergeable_with
from saffron.review.binding import bind
from saffron.review.diff.flow import flow_changes
from saffron.review.pending import GUESSED_STEP, SUGGESTED_HEAL, pending
from saffron.review.pictures import with_pictures
from saffron.review.staleness.renames import Former
from saffron.review.staleness.stale_values import row_to_remember
from saffron.run.hooks.shell_hooks import HookFailed
from saffron.run.planning.earlier_recordings import earlier_work
from saffron.run.proposals import guesses, new_baseline, new_pictures
from saffron.run.proposals.failed_proof import back_to_fault, is_at_check
from saffron.run.proposals.guesses import is_same_suggestion, offer, try_suggestion, withdraw
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron.run.results.result_builder import ResultBuilder
from saffron.timestamps import timestamp
from saffron_schema.proposal import Mode, Note, Proposal
from saffron_schema.recording import VERSION, Recording

_HEALS_BEFORE = "These heals came before, and were not kept."
_NO_AGENT = "For steps in any words, set up an agent: set ANTHROPIC_API_KEY, or `provider` in saffron.config.json."


async def record(outcome: ResultBuilder, committed: Recording | None) -> None:
    proposing = ProposalBuilder(outcome, "record", committed)
    try:
        async with outcome.resources.execution(outcome.scenario, outcome.row, traced=True) as execution:
            execution.screenshots.defers = True
            await proposing.record(execution)
    except BaseException:
        await proposing.dismiss_agent()
        raise
    await proposing.finish()


class ProposalBuilder:
    def __init__(self, outcome: ResultBuilder, mode: Mode, committed: Recording | None) -> None:
        self._outcome, self._mode, self._committed = outcome, mode, committed
        self._resources, self._scenario = outcome.resources, outcome.scenario
        self._project = outcome.project
        self._agent: Agent | None = None
        self._job: ScenarioRecorder | None = None
        self._former: Former | None = None
        self._stopped_at = ""
        self._suggested_for: Failure | None = None
        """The scenario's error, when it passes with a suggested heal."""
        self._dismissed = False
        self._pictures: dict[str, bytes] = {}
        """By id, those that its authors took."""
        try:
            self._project.store.read_proposal(self._scenario.key)
        except Unreadable as error:
            raise Failure(
                f"the pending proposal is invalid: {error.message}", f"Discard it with `saffron reject {error.path}`."
            ) from None

    async def record(self, execution: Execution) -> None:
        self._outcome.mode = "record"
        self._outcome.busy("recording")
        project, scenario, recorder = self._project, self._scenario, Recorder(execution)
        known, self._former = earlier_work(
            project, scenario, self._committed, execution.values, self._resources.options, self._resources.renames
        )
        if self._former:
            recorder.notes.append(self._former.note(project, scenario))
        if self._earlier:
            execution.baselines = baseline_changes.committed_baselines(self._earlier, scenario, execution.row)
        self._job = ScenarioRecorder(recorder, "record", known, self._resources.library, self._has_no_agent)
        stop = await self._author(self._job)
        if stop:
            guesses.explain(stop.failure, recorder)
        await self._outcome.observe(execution, stop)

    async def heal(self, execution: Execution, stop: Stop) -> None:
        assert self._committed is not None
        self._outcome.mode = "heal"
        self._outcome.busy("healing")
        self._stopped_at = execution.page.url if execution.has_browser else ""
        self._job = job = ScenarioRecorder.repairing(self._committed, Recorder(execution), "heal")
        try:
            stopped = await self._author(job, (stop, self._committed))
            await self._outcome.observe(execution, stopped)
            for rename in job.renames:
                self._resources.early_heal.note_healed(rename.old)
            certain = [*map(self._resources.masker.mask, job.recorder.adaptations)]
            if stopped and job.gap and job.gap.has_suggestion and not job.stop and self._agent is None:
                execution.remarks = copy.deepcopy(execution.remarks)  # the result ends at the step that failed
                self._outcome.busy("trying a likely heal")
                self._suggested_for = stopped.failure if await try_suggestion(job, stopped.failure) else None
            if stopped and certain and not self._suggested_for:
                self._outcome.adaptations = certain
                undone = "This heal came before, and was not kept." if len(certain) == 1 else _HEALS_BEFORE
                stopped.failure.hint = "\n".join(filter(None, (stopped.failure.hint, undone)))
        except BaseException:
            await self.dismiss_agent()
            raise

    async def finish(self) -> None:
        """After the author's execution has closed, so that a `reset` can run."""
        try:
            if self._job and self._suggested_for:
                await self._suggest(self._job, self._suggested_for)
            elif self._job and not self._outcome.error:
                await self._prove_and_file(self._job)
        finally:
            await self.dismiss_agent()

    async def file(self, recorder: Recorder, *, by_agent: bool) -> None:
        """Prove and file what live authoring has recorded."""
        self._outcome.mode = "record"
        self._job = ScenarioRecorder(recorder, "record", {}, None)
        self._job.by_agent = by_agent
        await self._outcome.observe(recorder.execution, None)
        await self.finish()

    async def dismiss_agent(self) -> None:
        if self._agent and not self._dismissed:
            self._dismissed = True
            try:
                await self._agent.close()
            finally:  # an outside program tells its usage only as it ends
                self._outcome.usage += self._agent.usage

    async def _author(self, job: ScenarioRecorder, resume: tuple[Stop, Recording] | None = None) -> Stop | None:
        try:
            await (job.resume(*resume) if resume else job.advance())
            if job.gap:
                await self._call_agent(job)
        except NoBrowser:
            raise
        except SaffronError as error:
            if isinstance(error, AgentLost) and job.purpose == "record" and job.by_agent:
                recorder = job.recorder
                keep_unfinished(self._project, self._scenario, self._recording(job), recorder.notes, recorder.index)
                error.hint = f"{error.hint} The steps that the agent finished are kept for the next run."
            failure = error if isinstance(error, Failure) else Failure(error.message, error.hint)
            return job.stop or Stop(job.recorder.index, failure)
        return job.stop

    async def _call_agent(self, job: ScenarioRecorder) -> None:
        assert job.gap is not None
        failure = job.gap.failure
        try:
            self._agent = self._agent or await self._new_agent()
        except Failure as missing:
            raise Failure(f"{failure.message}; it needs an agent, and {missing.message}", missing.hint) from None
        if self._agent is None:
            needs_agent = job.purpose == "record" and not failure.is_misnamed
            failure.hint = "\n".join(filter(None, (failure.hint, _NO_AGENT if needs_agent else None)))
            raise failure
        self._outcome.busy("asking the agent")
        if shield := job.recorder.execution.shield:  # no recording says what the agent's own actions may send
            shield.tried.pop(job.recorder.index, None)
        try:
            await self._agent.work(job)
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

    async def _has_no_agent(self) -> bool:
        try:
            self._agent = self._agent or await self._new_agent()
        except Failure:  # one is set up and cannot start, which the step's error will say
            return False
        return self._agent is None

    async def _new_agent(self) -> Agent | None:
        if self._resources.options.agent:
            return self._resources.options.agent(self._scenario)
        return await new_agent(self._project, healing=self._mode == "heal", report=self._outcome.busy)

    async def _prove_and_file(self, job: ScenarioRecorder) -> None:
        recording, waiting = self._recording(job), pending(self._project, self._scenario)
        if waiting and self._mode == "record" and guesses.are_filed(waiting, recording):
            self._outcome.proposal = waiting.proposal  # it was proved, and someone may be reading this revision
            guesses.judge(self._outcome)
            return
        verdict = await self._prove(job, recording)
        if verdict.stop and self._agent and (refined := await self._refine(job, recording, verdict.stop)):
            job, recording = refined, self._recording(refined)
            verdict = await self._prove(job, recording)
        await self.dismiss_agent()
        self._file(proposal := self._proposal(job.recorder, recording, verdict))
        if verdict.verified is False:
            self._judge_unverified(job, recording, verdict)
        new_baseline.judge(self._outcome, self._earlier, proposal.recording)
        guesses.judge(self._outcome)
        if not self._outcome.error:
            new_pictures.judge(self._outcome, self._screenshots, is_filed=True)

    async def _suggest(self, job: ScenarioRecorder, failure: Failure) -> None:
        recording, waiting = self._recording(job), pending(self._project, self._scenario)
        if waiting and waiting.proposal and is_same_suggestion(waiting, recording):
            self._outcome.proposal = waiting.proposal  # it was proved, and someone may be reading this revision
        else:
            verdict = await self._prove(job, recording)
            why = stopped_write(job.recorder.execution)
            if why or verdict.verified is False:
                withdraw(failure, self._resources.masker.mask(why or f"its proof failed: {verdict.error}"))
                return
            self._file(self._proposal(job.recorder, recording, verdict))
        offer(failure, self._outcome.proposal_file)

    def _file(self, proposal: Proposal) -> None:
        store, pictures = self._project.store, dict(self._pictures)
        for identity in picture_ids(proposal.recording) if self._former else ():
            if self._former and (png := read_picture([store.recording_path(self._former.key)], identity)):
                pictures[identity] = png
        try:
            store.write_proposal(self._scenario.key, proposal, pictures)
        except OSError as error:
            raise Failure(f"the steps passed, but the proposal could not be saved: {error}") from None
        self._outcome.proposal = proposal
        drop_unfinished(self._project, self._scenario)
        if self._resources.library:
            self._resources.library.add_pending(self._scenario.key, proposal)

    def _judge_unverified(self, job: ScenarioRecorder, recording: Recording, verdict: Verdict) -> None:
        """The author's own pass stands, unless it checked nothing, the app broke or a committed check failed."""
        for index, step in enumerate(recording.steps):
            if step.kind == "assertion" and not any(action.is_check for action in step.actions):
                self._outcome.fail(Broken("this step is a check, but nothing was recorded to check it"), index)
                return
        stop = verdict.stop
        if broken := verdict.server_error:
            broken.failure.message = f"when the new recording was replayed, {broken.failure.message}"
            self._outcome.fail(broken.failure, broken.step)
        elif self._mode == "heal" and stop and (is_at_check(recording, stop) or stopped_write(job.recorder.execution)):
            stop.failure.message = f"the heal did not hold when it was replayed: {stop.failure.message}"
            self._outcome.fail(stop.failure, stop.step)
        else:
            self._outcome.warnings.append(f"unverified: {verdict.error}")

    def _recording(self, job: ScenarioRecorder) -> Recording:
        moved = self._former.recording if self._former and self._former.fits else None
        base = self._committed if self._mode == "heal" else moved
        recording = job.recorder.recording("agent" if job.by_agent else base.recorded_by if base else "builtin")
        screenshots = job.recorder.execution.screenshots
        recording = with_pictures(recording, screenshots.taken, self._scenario.rows)
        self._pictures |= screenshots.contents
        if base:  # fields that this release does not know outlive a heal
            steps = [step.with_unknown_fields_of(was) for step, was in zip(recording.steps, base.steps, strict=True)]
            recording = recording.replace(steps=steps).with_unknown_fields_of(base)
        recording = mergeable_with(self._committed or moved, recording)
        return recording.replace(row=row_to_remember(self._scenario, recording, self._outcome.row))

    async def _prove(self, job: ScenarioRecorder, recording: Recording) -> Verdict:
        self._outcome.busy("proving")
        row = self._outcome.row
        candidate = Candidate(
            self._project, self._scenario, row, self._mode, recording, self._committed, job.recorder.values
        )
        try:
            return await prove(candidate, self._execution)
        except HookFailed as error:
            return Verdict(False, f"the proof could not run: {error.message}")

    @contextlib.asynccontextmanager
    async def _execution(self, row: Row | None) -> AsyncIterator[Execution]:
        """For a recording that is not filed yet."""
        async with self._resources.execution(self._scenario, row) as execution:
            execution.screenshots = Screenshots(skips_missing=True, unfiled=self._pictures)
            execution.shield = self._job.recorder.execution.shield if self._job else None
            yield execution

    @property
    def _earlier(self) -> Recording | None:
        """The accepted recording, under this name or a former one."""
        return self._committed or (self._former.recording if self._former else None)

    @property
    def _screenshots(self) -> Screenshots:
        """That of the first author, who met the committed pictures."""
        assert self._job is not None
        return self._job.recorder.execution.screenshots

    async def _refine(self, first: ScenarioRecorder, recording: Recording, failed: Stop) -> ScenarioRecorder | None:
        """The agent's one second go, on the page where its recording fails. None when that leads nowhere."""
        own = set(first.agent_steps) if self._mode == "record" else set()
        if self._mode == "heal" and is_at_check(recording, failed):
            return None  # a heal is never reworked until a committed check passes
        self._outcome.busy("refining")
        try:
            async with self._execution(self._outcome.row) as execution:
                execution.observes_all = True
                stop = await back_to_fault(execution, recording, failed, own)
                if stop is None or stop.action is None:
                    return None
                job = ScenarioRecorder.repairing(recording, Recorder(execution), "refine")
                job.by_agent, job.agent_steps = True, own
                job.recorder.notes, job.recorder.edits = list(first.recorder.notes), list(first.recorder.edits)
                job.recorder.adaptations = list(first.recorder.adaptations)
                if stop := await self._author(job, (stop, recording)):
                    self._outcome.warnings.append(f"the refinement failed: {stop.failure.message}")
                return None if stop else job
        except HookFailed as error:
            self._outcome.warnings.append(f"the refinement could not run: {error.message}")
            return None

    def _proposal(self, recorder: Recorder, recording: Recording, verdict: Verdict) -> Proposal:
        mask = self._resources.masker.mask
        recording = verdict.recording or recording
        notes: list[Note] = [*recorder.notes, *verdict.notes]
        notes += baseline_changes.notes(self._earlier, self._scenario, recording)
        notes += new_pictures.notes(self._outcome, self._screenshots, self._committed, recording)
        if self._mode == "heal" and self._committed:
            notes += flow_changes(self._scenario, self._committed, recording, self._stopped_at)
            notes += rejections.notes(self._project, self._scenario, self._committed, recording)
        edited = {edit.step: edit for edit in (*verdict.edits, *recorder.edits)}
        edits = [
            edit.replace(text=mask(edit.text), reason=edit.reason and mask(edit.reason))
            for _, edit in sorted(edited.items())
        ]
        return Proposal(
            version=VERSION,
            mode=self._mode,
            created_at=timestamp(),
            verified=verdict.verified,
            proof_error=verdict.error and mask(verdict.error),
            narrative=mask(self._narrative(recorder)),
            adaptations=[mask(adaptation) for adaptation in recorder.adaptations],
            notes=[note.replace(message=mask(note.message)) for note in sorted(notes, key=lambda note: note.step or 0)],
            feature_edits=edits,
            usage=self._outcome.usage,
            binding=bind(self._scenario, self._committed, recording, edits),
            recording=recording,
        )

    def _narrative(self, recorder: Recorder) -> str:
        if self._agent and self._agent.narrative:
            return self._agent.narrative
        if self._mode == "heal":
            is_suggested = any(note.kind == SUGGESTED_HEAL for note in recorder.notes)
            done = "A heal is suggested" if is_suggested else "Healed"
            return f"{done} with no model, and every committed check passed."
        if self._former and self._former.fits:
            return "Taken over with no model from the recording of its former name."
        if any(note.kind == GUESSED_STEP for note in recorder.notes):
            return "Recorded with no model. Some steps were read by a guess: check that each is what it means."
        seeded = any(note.kind == "seeded from another recording" for note in recorder.notes)
        return f"Recorded with no model, by the built-in recorder{' and from other recordings' * seeded}."
