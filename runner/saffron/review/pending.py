"""The proposals that wait for review, each with its revision and whether it can still be accepted."""

from dataclasses import dataclass

from saffron.language.model import Scenario
from saffron.language.slugs import slug
from saffron.project.files import stamp
from saffron.project.project import Project
from saffron.project.store import Unreadable
from saffron.review.accept.added_steps import adds_steps, plan_additions
from saffron.review.accept.transaction import recover
from saffron.review.baseline_changes import is_only_baseline
from saffron.review.binding import what_moved
from saffron.review.pictures import lost_picture
from saffron.review.staleness.stale_values import changed_data
from saffron.review.staleness.staleness import step_staleness
from saffron_schema.digests import digest
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

SUGGESTED_HEAL = "suggested heal"
GUESSED_STEP = "guessed step"
SUGGESTED_CHECK = "suggested check"
PROOFS = {True: "verified", False: "UNVERIFIED", None: "not checked"}
"""A proposal's `verified`, in words."""


@dataclass(frozen=True, slots=True)
class Pending:
    key: str
    file: str
    """From the project root."""
    revision: str
    """Changes whenever the proposal's content does."""
    scenario: Scenario | None
    """None for an orphan."""
    proposal: Proposal | None
    """None when the file cannot be read."""
    base: Recording | None
    """The committed recording as it is now."""
    stale: str | None
    """Why it cannot be accepted. An orphan and an unreadable file have a reason too."""

    @property
    def notes(self) -> list[Note]:
        return self.proposal.notes if self.proposal else []

    @property
    def held(self) -> bool:
        return any(note.held for note in self.notes)

    @property
    def usable(self) -> Proposal | None:
        """The proposal, if it can be accepted."""
        return None if self.stale else self.proposal

    @property
    def is_replayed(self) -> bool:
        """Whether a run may replay it before it is accepted."""
        proposal = self.proposal
        if proposal is None or is_suggestion(proposal) or is_only_baseline(proposal) or adds_steps(proposal):
            return False
        return bool(proposal.verified and not self.stale)

    @property
    def name(self) -> str:
        return self.scenario.name if self.scenario else self.proposal.recording.scenario if self.proposal else self.key


def is_suggestion(proposal: Proposal) -> bool:
    """Its scenario is red until a person has accepted it."""
    return any(note.kind in (SUGGESTED_HEAL, GUESSED_STEP) for note in proposal.notes)


def pending(project: Project, scenario: Scenario) -> Pending | None:
    return _read(project, scenario.key, scenario)


def pending_at(project: Project, key: str) -> Pending | None:
    return _read(project, key, project.scenario(key))


def all_pending(project: Project) -> list[Pending]:
    """In the order of the feature files, orphans last."""
    recover(project)
    found = [each for key in project.store.proposal_keys() if (each := pending_at(project, key))]
    return sorted(
        found, key=lambda each: (0, each.scenario.feature, each.scenario.line) if each.scenario else (1, "", 0)
    )


def _read(project: Project, key: str, scenario: Scenario | None) -> Pending | None:
    file = project.store.proposal_file(key)
    try:
        proposal = project.store.read_proposal(key)
    except Unreadable as error:
        revision = _revision([error.reason, stamp(project.root / file)])
        reason = f"the proposal cannot be read: {error.reason}"
        return Pending(key, file, revision, scenario, None, None, reason)
    if proposal is None:
        return None
    stale: str | None
    try:
        base = project.store.read_recording(key)
    except Unreadable as error:
        base, stale = None, f"the committed recording cannot be read: {error.message}"
    else:
        stale = why_stale(project, scenario, base, proposal) if scenario else why_orphaned(project, key)
        stale = stale or lost_picture(project, key, base, proposal.recording)
    return Pending(key, file, _revision(proposal.to_json()), scenario, proposal, base, stale)


def why_stale(project: Project, scenario: Scenario, base: Recording | None, proposal: Proposal) -> str | None:
    recording = proposal.recording
    if problem := project.feature(scenario.feature).error or next(iter(scenario.problems), None):
        return f"the scenario has an error: {problem}"
    if moved := what_moved(scenario, base, proposal):
        return moved
    # Anyone can compute a digest, so the recording itself must fit too.
    if recording.feature != scenario.feature or slug(recording.scenario) != slug(scenario.name):
        return f'the proposal records another scenario: "{recording.scenario}" of {recording.feature}'
    if adds_steps(proposal):
        if (additions := plan_additions(project, scenario, proposal.feature_edits)) is None:
            return "the steps that it adds do not fit into the scenario"
        scenario = additions.scenario
    stale = step_staleness(scenario, recording) or changed_data(project, scenario, recording)
    return f"the proposal's recording does not fit the scenario: {stale.reason}" if stale else None


def why_orphaned(project: Project, key: str) -> str:
    path = next(iter(project.index.with_slug(key.partition("/")[0])), None)
    if path is None:
        return "the scenario's feature file is gone"
    error = project.feature(path).error
    return f"the feature file has an error: {error}" if error else f"the scenario is no longer in {path}"


def _revision(value: object) -> str:
    return digest(value).removeprefix("sha256:")[:12]
