"""The checks that only read, run over committed recordings: `saffron check --recordings`."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from saffron.describe.action import describe_action
from saffron.language.model import Location, Problem, Scenario
from saffron.locators.selector_parser import leans_on_position
from saffron.project.project import Project
from saffron.proof.candidate import Candidate
from saffron.proof.impossible import faults
from saffron.proof.static_checks import read_notes
from saffron.review.staleness.staleness import recording_state
from saffron_schema.actions import Action, targets_of
from saffron_schema.recording import Recording
from saffron_schema.target import with_scopes


def recording_problems(project: Project, paths: Iterable[str]) -> list[Problem]:
    """For the scenarios of these feature files. A stale or invalid recording has a diagnostic of its own."""
    found: dict[tuple[Location, str], Problem] = {}
    for scenario in (scenario for path in paths for scenario in project.feature(path).scenarios):
        state = None if scenario.problems else recording_state(project, scenario)
        if state and state.state == "valid" and state.recording:
            for problem in _problems(project, scenario, state.recording):
                found.setdefault((problem.location, problem.message), problem)  # scenarios share Background steps
    return list(found.values())


def _problems(project: Project, scenario: Scenario, recording: Recording) -> Iterator[Problem]:
    row = next(iter(scenario.rows), None)
    values = project.values(scenario, row, now=_recorded_at(recording))
    candidate = Candidate(project, scenario, row, "record", recording, recording, values)
    file = Location(project.store.cache_file(scenario.key), 1)
    for index, reason in faults(candidate):
        message = f"The recording cannot be right: {reason}. Record it again with `--rerecord`."
        yield Problem("invalid", "error", message, scenario.steps[index].location, file)
    for step, recorded in zip(scenario.steps, recording.steps, strict=False):
        if counted := next((action for action in recorded.actions if _counts_its_way(action, step.text)), None):
            message = (
                f"leans on a position: `{describe_action(counted)}` counts its way to the element, so it can pass on "
                f"the wrong one. Renew it: `saffron run --rerecord {scenario.feature}:{scenario.line}`, "
                "then accept."
            )
            yield Problem("advice", "warning", message, step.location, file)
    for note in read_notes(candidate):
        where, message = scenario.steps[note.step or 0].location, f"{note.kind}: {note.message}"
        yield (
            Problem("held", "warning", message, where, file)
            if note.held
            else Problem("advice", "info", message, where, file)
        )


def _counts_its_way(action: Action, said: str) -> bool:
    """A selector that the step itself gives is its writer's choice."""
    targets = (each for target in targets_of(action).values() for each in with_scopes(target))
    return any(leans_on_position(each) and (each.selector or "") not in said for each in targets)


def _recorded_at(recording: Recording) -> datetime | None:
    """The text beside a `{date}` token was right on that day."""
    try:
        recorded = datetime.fromisoformat(recording.recorded_at)
    except ValueError:
        return None
    return recorded if 1970 < recorded.year < 9000 else None
