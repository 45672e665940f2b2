"""The status of a project, put together from a small summary of each file, so that an editor can keep it current."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from saffron.language.model import Feature
from saffron.project.files import DATA_LIMIT, BadFile
from saffron.project.json_files import read_json
from saffron.project.project import Project
from saffron.review.pending import Pending, pending_at
from saffron.review.prune import orphans_among
from saffron.status import vocabulary
from saffron.status.state import ScenarioState, feature_states
from saffron_schema.report import ScenarioResult
from saffron_schema.status import FeatureStatus, LastRun, ProposalStatus, ScenarioStatus, Status, Steps, StepSetEntry


@dataclass(slots=True)
class FileSummary:
    path: str
    name: str
    error: str | None
    scenarios: dict[str, ScenarioStatus] = field(default_factory=dict)
    """By key."""
    proposals: list[ProposalStatus] = field(default_factory=list)
    failures: list[ScenarioResult] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    wordings: dict[str, vocabulary.Tally] = field(default_factory=dict)

    @classmethod
    def empty(cls, feature: Feature) -> "FileSummary":
        return cls(feature.path, feature.name, str(feature.error) if feature.error else None)

    def add(self, project: Project, state: ScenarioState) -> None:
        scenario = state.scenario
        self.scenarios[scenario.key] = ScenarioStatus(
            name=scenario.name,
            line=scenario.line,
            tags=list(dict.fromkeys(scenario.tags)),
            outline=scenario.outline,
            rows=len(scenario.rows),
            cache_file=project.store.cache_file(scenario.key),
            cache_state=state.committed.state,
            cache_problem=state.committed.problem,
            has_baseline=state.has_baseline,
            proposal=state.pending.file if state.pending else None,
            last_status=state.last_status,
            error=str(scenario.problems[0]) if scenario.problems else None,
        )
        self.proposals += [_proposal(state.pending)] if state.pending else []
        self.failures += [result for result in state.results if result.status == "red"]
        self.tags.update(scenario.tags, *{row.tags for row in scenario.rows})
        vocabulary.count(self.wordings, state)


def summaries(project: Project) -> list[FileSummary]:
    found = []
    for path in project.index.paths():
        feature = project.feature(path)
        found.append(FileSummary.empty(feature))
        for state in feature_states(project, feature):
            found[-1].add(project, state)
    return found


def project_status(project: Project, files: Sequence[FileSummary] | None = None) -> Status:
    """Secrets are not masked yet: pass what is shown through `project.masker()`."""
    files = summaries(project) if files is None else files
    owned = {key for file in files for key in file.scenarios}
    ownerless = [pending_at(project, key) for key in project.store.proposal_keys() if key not in owned]
    return Status(
        features=[
            FeatureStatus(path=file.path, name=file.name, error=file.error, scenarios=list(file.scenarios.values()))
            for file in files
        ],
        proposals=[*(each for file in files for each in file.proposals), *map(_proposal, filter(None, ownerless))],
        tags=sorted({tag for file in files for tag in file.tags}),
        vocabulary=vocabulary.wordings(vocabulary.merged(file.wordings for file in files)),
        orphans=[] if any(file.error for file in files) else orphans_among(project, owned),
        last_run=_last_run(project),
        config=project.written.model_dump(mode="json"),
        warnings=project.warnings,
    )


def project_steps(project: Project, search: str = "") -> Steps:
    def is_wanted(text: str) -> bool:
        return all(word in text.casefold() for word in search.casefold().split())

    wordings = vocabulary.wordings(vocabulary.merged(file.wordings for file in summaries(project)))
    sets = [each for each in project.index.sets().definitions if is_wanted(each.name)]
    return Steps(
        steps=[each for each in wordings if is_wanted(each.text)],
        step_sets=[StepSetEntry(name=each.name, file=each.location.file, line=each.location.line) for each in sets],
    )


def _proposal(pending: Pending) -> ProposalStatus:
    proposal = pending.proposal
    filed_for = proposal.recording.feature if proposal else None
    return ProposalStatus(
        file=pending.file,
        revision=pending.revision,
        feature=pending.scenario.feature if pending.scenario else filed_for,
        scenario=pending.name,
        mode=proposal.mode if proposal else None,
        verified=proposal.verified if proposal else None,
        stale=pending.stale is not None,
        stale_reason=pending.stale,
        held=pending.held,
        notes=pending.notes,
        feature_edits=len(proposal.feature_edits) if proposal else 0,
    )


def _last_run(project: Project) -> LastRun | None:
    with contextlib.suppress(FileNotFoundError, BadFile, KeyError, TypeError, ValueError):  # the next run replaces it
        report = read_json(project.store.reports_dir / "latest.json", 50 * DATA_LIMIT, typed=False)
        return LastRun.from_json({key: report[key] for key in ("startedAt", "durationMs", "interrupted", "totals")})
    return None
