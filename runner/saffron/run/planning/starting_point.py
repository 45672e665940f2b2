"""Decides whether a scenario is replayed or recorded, for the run and for `--plan`."""

from dataclasses import dataclass
from functools import cached_property

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.review.pending import Pending, pending
from saffron.review.staleness.renames import Renames
from saffron.review.staleness.staleness import RecordingState, recording_state
from saffron.run.options import RunOptions
from saffron_schema.recording import Recording


@dataclass(frozen=True)
class CannotStart:
    reason: str
    """In a few words."""
    error: SaffronError
    step: int | None = None


@dataclass(frozen=True)
class StartingPoint:
    """In order: `cannot_start`, the `committed` recording, the `waiting` proposal, and last an author."""

    project: Project
    scenario: Scenario
    options: RunOptions
    renames: Renames

    @cached_property
    def state(self) -> RecordingState:
        return recording_state(self.project, self.scenario)

    @property
    def cannot_start(self) -> CannotStart | None:
        state, problems = self.state, self.scenario.problems
        if problems:
            error = SaffronError("\n".join(map(str, problems)), "`saffron check` lists every problem.")
            return CannotStart(str(problems[0]), error)
        if state.state == "invalid":
            hint = "Mend it or restore it from git. To record again, delete it."
            return CannotStart(state.problem or "", SaffronError(f"the recording is invalid: {state.problem}", hint))
        if self.options.no_agent and state.state != "valid":
            why = f"the recording is stale: {state.problem}" if state.problem else "there is no committed recording"
            waiting = pending(self.project, self.scenario)
            hint = (
                f"Review its proposal: `saffron diff {waiting.file}`."
                if waiting and not waiting.stale
                else "Record it with `saffron run`, without --no-agent, and accept the proposal."
            )
            if not waiting and (former := self.renames.former(self.scenario)):
                old = self.project.store.cache_file(former.key)
                hint = f"If it was renamed or moved, `saffron run` without --no-agent takes over {old}."
            return CannotStart(self.why_record, SaffronError(why, hint), state.step)
        return None

    @property
    def committed(self) -> Recording | None:
        return self.state.recording if self.state.state == "valid" and not self.options.rerecord else None

    @property
    def waiting(self) -> Pending | None:
        """A pending proposal that may be replayed. It is read each time, as this run may have filed it."""
        found = None if self.options.no_agent or self.options.rerecord else pending(self.project, self.scenario)
        return found if found and found.is_replayed else None

    @property
    def unproved(self) -> Pending | None:
        """An agent's pending proposal whose proof failed. It is proved again before anything else is tried."""
        if self.options.no_agent or self.options.rerecord or not self.project.config.verify_proposals:
            return None
        found = pending(self.project, self.scenario)
        proposal = found.usable if found else None
        return found if proposal and not proposal.verified and proposal.recording.recorded_by == "agent" else None

    @property
    def why_record(self) -> str:
        return "--rerecord" if self.options.rerecord else self.state.problem or "no recording"
