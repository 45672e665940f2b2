"""Rewriting lines of feature files, and keeping recordings in step with them."""

from collections.abc import Mapping, Sequence

from saffron.language.model import Location, Scenario, Step
from saffron.language.parser import parse
from saffron.language.step_sets import StepSets
from saffron.project.project import Project
from saffron.project.set_calls import scenarios_running
from saffron.review.staleness.staleness import same_text
from saffron_schema.recording import Recording

NewLines = Mapping[Location, str]
"""By a file and a line number, the text that takes the place of that line. It may be several lines."""


def source_line(project: Project, place: Location) -> str:
    return project.index.document(place.file).lines[place.line - 1]


def reworded_line(project: Project, step: Step, keyword: str, text: str) -> str:
    """Indentation and spacing stay as they are. `keyword` has the space after it, where the dialect has one."""
    indent, _, rest = source_line(project, step.location).partition(step.keyword)
    gap, trailing = rest[: len(rest) - len(rest.lstrip())], rest[len(rest.rstrip()) :]
    return indent + (keyword.strip() + gap if gap else keyword) + text + trailing


def rewritten_texts(project: Project, new_lines: NewLines) -> dict[str, str]:
    files = {place.file: project.index.text(place.file).split("\n") for place in new_lines}
    for place, text in new_lines.items():
        files[place.file][place.line - 1] = text
    return {path: "\n".join(lines) for path, lines in files.items()}


def as_rewritten(project: Project, new_lines: NewLines, scenarios: Sequence[Scenario]) -> list[Scenario | None]:
    """Each of `scenarios` as it would be. None if it would no longer be there."""
    index = project.index
    documents = {path: parse(path, text) for path, text in rewritten_texts(project, new_lines).items()}
    others = [block for block in index.sets().definitions if block.location.file not in documents]
    sets = StepSets([*others, *(block for document in documents.values() for block in document.blocks("set"))])
    paths = {scenario.feature for scenario in scenarios}
    features = [index.expanded(documents.get(path) or index.document(path), sets) for path in paths]
    after = {each.key: each for feature in features for each in feature.scenarios}
    return [after.get(scenario.key) for scenario in scenarios]


def rewritten(project: Project, new_lines: NewLines) -> list[tuple[Scenario, Scenario | None]]:
    """Each scenario that runs one of the lines, as it is and as it would be."""
    running = {each.key: each for place in new_lines for each, _ in scenarios_running(project.index, place)}
    return list(zip(running.values(), as_rewritten(project, new_lines, [*running.values()]), strict=True))


def in_step(recording: Recording, before: Scenario, after: Scenario) -> Recording:
    """`recording` with the new words of each step that it had recorded under the old ones."""
    steps = list(recording.steps)
    for index, (old, new, was) in enumerate(zip(before.steps, after.steps, recording.steps, strict=False)):
        if (old.keyword, old.text) != (new.keyword, new.text) and same_text(was.gherkin, old.text):
            keyword = was.keyword if old.keyword == new.keyword else new.keyword
            read_as = None if was.read_as == new.wording else was.read_as
            steps[index] = was.replace(gherkin=new.text, keyword=keyword, read_as=read_as)
    return recording.replace(steps=steps)
