"""What a run would do with each scenario, worked out without a browser."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from saffron.language.model import Step
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.record.seeding import Library
from saffron.review.pending import pending
from saffron.review.renames import Renames
from saffron.review.staleness import recording_state
from saffron.run.authors import goes_first, inherited_steps, known_steps, seeds_for
from saffron.run.options import RunOptions
from saffron.wording.reading import read

StepAuthor = Literal["keep", "seed", "built-in", "agent"]


@dataclass(frozen=True)
class Planned:
    selected: Selected
    will: Literal["replay", "replay proposal", "seed", "record", "fail"]
    """`seed` records too, but takes every step from accepted recordings."""
    reason: str | None = None
    steps: tuple[tuple[Step, StepAuthor], ...] = ()


def plan(project: Project, selection: Sequence[Selected], options: RunOptions) -> Iterator[Planned]:
    library = Library(project) if project.config.reuse_steps and not options.rerecord else None
    renames = Renames(project)
    for each in selection:
        scenario, state = each.scenario, recording_state(project, each.scenario)
        reason = "--rerecord" if options.rerecord else state.problem or "no recording"
        waiting = None if options.rerecord or state.state == "valid" else pending(project, scenario)
        if scenario.problems or state.state == "invalid":
            yield Planned(each, "fail", str(scenario.problems[0]) if scenario.problems else state.problem)
        elif state.state == "valid" and not options.rerecord:
            yield Planned(each, "replay")
        elif options.no_agent:
            yield Planned(each, "fail", reason)
        elif waiting and waiting.proposal and waiting.proposal.verified and not waiting.stale:
            yield Planned(each, "replay proposal", waiting.file)
        else:
            values = project.values(scenario, next(iter(each.rows), None))
            known = known_steps(project, scenario, None if options.rerecord else state.recording, values)
            if former := None if options.rerecord else renames.former(scenario):
                known = inherited_steps(project, scenario, former, values)
                reason = f"takes over {project.store.cache_file(former.key)}"
            steps: list[tuple[Step, StepAuthor]] = []
            for index, step in enumerate(scenario.steps):
                if index in known:
                    steps.append((step, "keep"))
                elif any(goes_first(seed, step) for seed in seeds_for(scenario, index, values, library)):
                    steps.append((step, "seed"))
                else:
                    steps.append((step, "built-in" if read(step) is not None or not step.wording else "agent"))
            reused = all(author in ("keep", "seed") for _, author in steps)
            yield Planned(each, "seed" if reused else "record", reason, tuple(steps))
