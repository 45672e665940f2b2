"""Each scenario's last mutation result, for as long as the scenario stays as it was measured."""

import contextlib
from pathlib import Path

from saffron import __version__
from saffron.describe.counts import counted
from saffron.language.model import Scenario
from saffron.project.files import DATA_LIMIT, BadFile, json_bytes, write_atomic
from saffron.project.json_files import read_json
from saffron.project.project import Project
from saffron.review.accept.added_steps import adds_steps
from saffron.review.binding import bind
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron_schema.digests import digest
from saffron_schema.mutation import FaultResult, ScenarioMutation
from saffron_schema.recording import Recording


def measured_digest(project: Project, scenario: Scenario, recording: Recording) -> str:
    rows = [dict(row.values) for row in scenario.rows]
    binding = bind(scenario, None, recording)
    return digest([__version__, binding.scenario, binding.recording, rows, bool(project.config.reset)])


def last_mutation(project: Project, scenario: Scenario) -> ScenarioMutation | None:
    """With the lines that its steps are on now."""
    with contextlib.suppress(FileNotFoundError, BadFile, ValueError):  # only a memo: the next run writes it again
        stored = ScenarioMutation.from_json(read_json(_path(project, scenario), DATA_LIMIT, typed=False))
        state = recording_state(project, scenario)
        if state.state != "valid" or not state.recording:
            return None
        if stored.digest == measured_digest(project, scenario, state.recording):
            waiting = pending(project, scenario)
            is_filed = waiting and waiting.usable and adds_steps(waiting.usable)
            return stored.replace(
                line=scenario.line,
                faults=[each.replace(line=own_line(scenario, each.step)) for each in stored.faults],
                left_out=[each.replace(line=own_line(scenario, each.step)) for each in stored.left_out],
                proposal=waiting.file if waiting and is_filed else None,
                unchanged=True,
            )
    return None


def all_mutations(project: Project) -> list[ScenarioMutation]:
    keys = sorted(f"{path.parent.name}/{path.stem}" for path in project.store.mutation_dir.glob("*/*.json"))
    return [found for each in map(project.scenario, keys) if each and (found := last_mutation(project, each))]


def data_warning(project: Project, scenarios: int) -> str:
    """For a project that has no `reset`."""
    app = project.masker().mask(project.config.base_url or "the app")
    replays = f"This replays {counted(scenarios, 'scenario')} many times"
    return f"{replays} and writes wrong data to {app}, which no `reset` undoes."


def save_mutation(project: Project, scenario: Scenario, result: ScenarioMutation) -> None:
    with project.store.lock():
        write_atomic(_path(project, scenario), json_bytes(result.to_json()))


def own_line(scenario: Scenario, index: int) -> int:
    step = scenario.steps[index]
    return (step.call or step.location).line


def score_text(result: ScenarioMutation) -> str:
    return f"catches {result.caught} of {len(result.faults)}" if result.faults else "no fault to catch"


def misses(result: ScenarioMutation) -> list[FaultResult]:
    return [fault for fault in result.faults if not fault.caught]


def _path(project: Project, scenario: Scenario) -> Path:
    return project.store.mutation_dir / f"{scenario.key}.json"
