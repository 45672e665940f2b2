"""Rewriting step lines in feature files, and keeping recordings in step with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from saffron.language.model import Location, Scenario, Step
from saffron.language.parser import parse
from saffron.language.scenarios import expand
from saffron.language.step_sets import StepSets
from saffron.project.project import Project
from saffron.review.staleness.staleness import same_text
from saffron_schema.recording import Recording


@dataclass(frozen=True, slots=True)
class Rewrite:
    location: Location
    old_keyword: str
    keyword: str
    """With the space after it, where the dialect has one."""
    text: str
    in_step_set: bool


def written_text(project: Project, step: Step) -> str:
    """A step's text as its file has it: in a StepSet, with the parameters not yet bound."""
    line = project.index.document(step.location.file).lines[step.location.line - 1]
    return line.strip().removeprefix(step.keyword).strip()


def rewritten_texts(project: Project, rewrites: Sequence[Rewrite]) -> dict[str, str]:
    """The new text of each file. Indentation and spacing stay as they are."""
    files: dict[str, list[str]] = {}
    for rewrite in dict.fromkeys(rewrites):
        path, index = rewrite.location.file, rewrite.location.line - 1
        if path not in files:
            files[path] = project.index.text(path).split("\n")
        indent, _, rest = files[path][index].partition(rewrite.old_keyword)
        gap, trailing = rest[: len(rest) - len(rest.lstrip())], rest[len(rest.rstrip()) :]
        keyword = rewrite.keyword.strip() + gap if gap else rewrite.keyword
        files[path][index] = indent + keyword + rewrite.text + trailing
    return {path: "\n".join(lines) for path, lines in files.items()}


def rewritten(project: Project, rewrites: Sequence[Rewrite]) -> list[tuple[Scenario, Scenario | None]]:
    """Each scenario that has a rewritten line, as it is and as it would be. None if it would no longer be there."""
    index = project.index
    documents = {path: parse(path, text) for path, text in rewritten_texts(project, rewrites).items()}
    locations = {rewrite.location for rewrite in rewrites}
    paths, sets = list(documents), index.sets()
    if any(rewrite.in_step_set for rewrite in rewrites):
        others = [block for block in sets.definitions if block.location.file not in documents]
        paths = index.paths()
        sets = StepSets([*others, *(block for document in documents.values() for block in document.blocks("set"))])
    pairs: list[tuple[Scenario, Scenario | None]] = []
    for path in paths:
        scenarios = project.feature(path).scenarios
        if touched := [each for each in scenarios if any(step.location in locations for step in each.steps)]:
            feature = expand(documents.get(path) or index.document(path), index.slug(path), sets, project.data.rows)
            after = {each.key: each for each in feature.scenarios}
            pairs += [(each, after.get(each.key)) for each in touched]
    return pairs


def in_step(recording: Recording, before: Scenario, after: Scenario) -> Recording:
    """`recording` with the new words of each step that it had recorded under the old ones."""
    steps = list(recording.steps)
    for index, (old, new, was) in enumerate(zip(before.steps, after.steps, recording.steps, strict=False)):
        if (old.keyword, old.text) != (new.keyword, new.text) and same_text(was.gherkin, old.text):
            keyword = was.keyword if old.keyword == new.keyword else new.keyword
            read_as = None if was.read_as == new.wording else was.read_as
            steps[index] = was.replace(gherkin=new.text, keyword=keyword, read_as=read_as)
    return recording.replace(steps=steps)
