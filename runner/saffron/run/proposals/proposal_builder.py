"""Makes a recording of what an author did, proves it, and files it as a proposal with its notes."""

import contextlib
from collections.abc import AsyncIterator, Iterator
from functools import partial

from saffron.failure import Failure
from saffron.language.model import Row
from saffron.project.pictures import picture_ids, read_picture
from saffron.project.store import Unreadable
from saffron.proof.candidate import Candidate, Verdict
from saffron.proof.prove import prove
from saffron.record.recorder import Recorder
from saffron.record.unaccepted import drop_unfinished
from saffron.replay.execution import Execution
from saffron.review import baseline_changes, rejections
from saffron.review.accept.mergeable import mergeable_with
from saffron.review.binding import bind
from saffron.review.diff.flow import flow_changes
from saffron.review.pending import GUESSED_STEP, SUGGESTED_HEAL
from saffron.review.pictures import with_pictures
from saffron.review.staleness.renames import Former
from saffron.review.staleness.stale_values import row_to_remember
from saffron.run.attempt import ScenarioAttempt
from saffron.run.hooks.shell_hooks import HookFailed
from saffron.run.proposals import new_pictures
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron.timestamps import timestamp
from saffron_schema.proposal import Mode, Note, Proposal
from saffron_schema.recording import VERSION, Recording


class ProposalBuilder:
    def __init__(self, attempt: ScenarioAttempt, mode: Mode, committed: Recording | None) -> None:
        self._attempt, self._mode, self._committed = attempt, mode, committed
        self._project, self._scenario = attempt.project, attempt.scenario
        self.accepted = committed or attempt.accepted_recording()
        self.former: Former | None = None
        """The recording under a former name that the author started from."""
        self.stopped_at = ""
        """The page on which a heal began."""
        self._pictures: dict[str, bytes] = {}
        """By id, those that its authors took."""
        try:
            self._project.store.read_proposal(self._scenario.key)
        except Unreadable as error:
            raise Failure(
                f"the pending proposal is invalid: {error.message}", f"Discard it with `saffron reject {error.path}`."
            ) from None

    def recording(self, job: ScenarioRecorder) -> Recording:
        moved = self.former.recording if self.former and self.former.fits else None
        base = self._committed if self._mode == "heal" else moved
        recording = job.recorder.recording("agent" if job.by_agent else base.recorded_by if base else "builtin")
        screenshots = job.recorder.execution.screenshots
        recording = with_pictures(recording, screenshots.taken, self._scenario.rows)
        self._pictures |= screenshots.contents
        if base:  # fields that this release does not know outlive a heal
            steps = [step.with_unknown_fields_of(was) for step, was in zip(recording.steps, base.steps, strict=True)]
            recording = recording.replace(steps=steps).with_unknown_fields_of(base)
        recording = mergeable_with(self._committed or moved, recording)
        return recording.replace(row=row_to_remember(self._scenario, recording, self._attempt.row))

    async def prove(self, job: ScenarioRecorder, recording: Recording) -> Verdict:
        self._attempt.busy("proving")
        row, values = self._attempt.row, job.recorder.values
        candidate = Candidate(self._project, self._scenario, row, self._mode, recording, self._committed, values)
        try:
            return await prove(candidate, partial(self.execution, job))
        except HookFailed as error:
            return Verdict(False, f"the proof could not run: {error.message}")

    @contextlib.asynccontextmanager
    async def execution(self, job: ScenarioRecorder, row: Row | None) -> AsyncIterator[Execution]:
        """With the pictures that are not filed yet, and behind the author's write shield."""
        async with self._attempt.proof_execution(row) as execution:
            execution.screenshots.unfiled = self._pictures
            execution.shield = job.recorder.execution.shield
            yield execution

    def file(self, recorder: Recorder, recording: Recording, verdict: Verdict, account: str | None) -> None:
        """`account` is the agent's own narrative."""
        attempt, store, mask = self._attempt, self._project.store, self._attempt.resources.masker.mask
        edited = {edit.step: edit for edit in (*verdict.edits, *recorder.edits)}
        edits = [
            edit.replace(text=mask(edit.text), reason=edit.reason and mask(edit.reason))
            for _, edit in sorted(edited.items())
        ]
        notes = [*recorder.notes, *verdict.notes, *self._notes_on_changes(recording)]
        proposal = Proposal(
            version=VERSION,
            mode=self._mode,
            created_at=timestamp(),
            verified=verdict.verified,
            proof_error=verdict.error and mask(verdict.error),
            narrative=mask(account or self._narrative({note.kind for note in recorder.notes})),
            adaptations=[mask(adaptation) for adaptation in recorder.adaptations],
            notes=[note.replace(message=mask(note.message)) for note in sorted(notes, key=lambda note: note.step or 0)],
            feature_edits=edits,
            usage=attempt.usage,
            binding=bind(self._scenario, self._committed, recording, edits),
            recording=recording,
        )
        for identity in picture_ids(recording):
            if self.former and (png := read_picture([store.recording_path(self.former.key)], identity)):
                self._pictures[identity] = png
        try:
            store.write_proposal(self._scenario.key, proposal, self._pictures)
        except OSError as error:
            raise Failure(f"the steps passed, but the proposal could not be saved: {error}") from None
        attempt.proposal = proposal
        drop_unfinished(self._project, self._scenario)
        if library := attempt.resources.library:
            library.add_pending(self._scenario.key, proposal)

    def _notes_on_changes(self, recording: Recording) -> Iterator[Note]:
        scenario, committed = self._scenario, self._committed
        yield from baseline_changes.notes(self.accepted, scenario, recording)
        yield from new_pictures.notes(self._attempt, committed, recording)
        if self._mode == "heal" and committed:
            yield from flow_changes(scenario, committed, recording, self.stopped_at)
            yield from rejections.notes(self._project, scenario, committed, recording)

    def _narrative(self, note_kinds: set[str]) -> str:
        if self._mode == "heal":
            done = "A heal is suggested" if SUGGESTED_HEAL in note_kinds else "Healed"
            return f"{done} with no model, and every committed check passed."
        if self.former and self.former.fits:
            return "Taken over with no model from the recording of its former name."
        if GUESSED_STEP in note_kinds:
            return "Recorded with no model. Some steps were read by a guess: check that each is what it means."
        seeded = "seeded from another recording" in note_kinds
        return f"Recorded with no model, by the built-in recorder{' and from other recordings' * seeded}."
