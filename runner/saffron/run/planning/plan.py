"""What a run would do with each scenario, worked out without a browser."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from saffron.language.model import Scenario, Step
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.record.seeding import Library
from saffron.review.recording_obstacles import obstacles
from saffron.review.staleness.renames import Renames
from saffron.run.options import RunOptions
from saffron.run.planning.earlier_recordings import earlier_work, goes_first, library_for, seeds_for
from saffron.run.planning.starting_point import StartingPoint
from saffron.values.scope import Values
from saffron.wording.parse import read

StepAuthor = Literal["keep", "seed", "built-in", "agent"]


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    author: StepAuthor
    obstacles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Planned:
    selected: Selected
    will: Literal["replay", "replay proposal", "seed", "record", "fail"]
    """`seed` records too, but takes every step from accepted recordings."""
    reason: str | None = None
    steps: tuple[PlannedStep, ...] = ()


def plan(project: Project, selection: Sequence[Selected], options: RunOptions) -> Iterator[Planned]:
    library, renames = library_for(project, options), Renames(project)
    for each in selection:
        start = StartingPoint(project, each.scenario, options, renames)
        if refusal := start.cannot_start:
            yield Planned(each, "fail", refusal.reason)
        elif start.committed:
            yield Planned(each, "replay")
        elif waiting := start.waiting:
            yield Planned(each, "replay proposal", waiting.file)
        elif unproved := start.unproved:
            yield Planned(each, "replay proposal", f"{unproved.file}, once its proof passes")
        else:
            values = project.values(each.scenario, next(iter(each.rows), None))
            known, former = earlier_work(project, each.scenario, start.state.recording, values, options, renames)
            steps = tuple(
                PlannedStep(step, "keep") if index in known else _step(project, each.scenario, index, values, library)
                for index, step in enumerate(each.scenario.steps)
            )
            reused = all(step.author in ("keep", "seed") for step in steps)
            reason = f"takes over {project.store.cache_file(former.key)}" if former else start.why_record
            yield Planned(each, "seed" if reused else "record", reason, steps)


def _step(project: Project, scenario: Scenario, index: int, values: Values, library: Library | None) -> PlannedStep:
    step, seeds = scenario.steps[index], seeds_for(scenario, index, values, library)
    if any(goes_first(seed, step) for seed in seeds):
        return PlannedStep(step, "seed")
    if step.wording and read(step) is None:
        return PlannedStep(step, "agent")
    problems = list(obstacles(project, scenario, index))
    if not any(problem.code == "unknown-page" for problem in problems):
        return PlannedStep(step, "built-in", tuple(problem.message for problem in problems))
    return PlannedStep(step, "seed") if seeds else PlannedStep(step, "agent", tuple(one.message for one in problems))
