"""All that is known about one scenario: its recording, its proposal and its last results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from saffron.baseline.rows import is_complete
from saffron.language.model import Feature, Scenario
from saffron.project.project import Project
from saffron.review.pending import Pending, pending
from saffron.review.staleness.staleness import RecordingState, recording_state
from saffron_schema.report import WORST_FIRST, ScenarioResult, Status

Results = Mapping[str, Sequence[ScenarioResult]]


@dataclass(frozen=True, slots=True)
class ScenarioState:
    scenario: Scenario
    committed: RecordingState
    pending: Pending | None
    results: tuple[ScenarioResult, ...]
    """The latest of each row that still exists."""

    @property
    def has_baseline(self) -> bool:
        recording = self.committed.recording if self.committed.state == "valid" else None
        return recording is not None and is_complete(recording, self.scenario, *self.scenario.rows or (None,))

    @property
    def failures(self) -> list[ScenarioResult]:
        """Not a guess or a suggested heal that passed: its proposal says that it waits, and accepting ends that."""
        return [result for result in self.results if result.status == "red" and not result.awaits_review]

    @property
    def last_status(self) -> Status | None:
        colours = {result.status for result in self.results}
        return next((colour for colour in WORST_FIRST if colour in colours), None)


def feature_states(project: Project, feature: Feature) -> Iterator[ScenarioState]:
    slug = project.index.slug(feature.path)
    results, any_pending = project.store.last_results(slug), (project.store.proposals_dir / slug).exists()
    for scenario in feature.scenarios:
        yield _state(project, scenario, results, pending(project, scenario) if any_pending else None)


def scenario_state(project: Project, scenario: Scenario) -> ScenarioState:
    results = project.store.last_results(scenario.key.partition("/")[0])
    return _state(project, scenario, results, pending(project, scenario))


def _state(project: Project, scenario: Scenario, results: Results, proposed: Pending | None) -> ScenarioState:
    rows = range(1, len(scenario.rows) + 1) if scenario.outline else range(0)
    own = results.get(project.store.cache_file(scenario.key), ())
    # An Outline that could not start has one result without a row, until its rows have run.
    current = [result for result in own if result.example in rows] or [each for each in own if each.example is None]
    return ScenarioState(scenario, recording_state(project, scenario), proposed, tuple(current))
