"""Which scenarios and Examples rows a command line names."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from saffron.errors import SaffronError
from saffron.language.model import Feature, Location, Problem, Row, Scenario
from saffron.nearest import did_you_mean
from saffron.project.config import projects_under
from saffron.project.project import Project
from saffron.project.tags import tag_filter

_WITH_PART = re.compile(r"(.*?\.(?:feature|saffron)):(.*)", re.IGNORECASE | re.DOTALL)
_EXAMPLE = re.compile(r"(.*) \(example ([0-9]{1,6})\)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Selected:
    scenario: Scenario
    rows: tuple[Row, ...]
    """The chosen rows of an Outline. Empty for a plain scenario, and for an Outline whose rows are in error."""


def select(project: Project, arguments: Sequence[str], tag_expression: str | None) -> list[Selected]:
    """In the order of the files, each scenario once. No arguments means the whole project."""
    matches = tag_filter(tag_expression)
    chosen: dict[tuple[str, int], tuple[Scenario, set[Row]]] = {}
    for paths, part in [_files(project, argument) for argument in arguments] or [(project.index.paths(), None)]:
        features = [project.feature(path) for path in paths]
        _refuse_broken(features)
        for feature in features:
            for each in _part(project, feature, part):
                chosen.setdefault((feature.path, each.scenario.line), (each.scenario, set()))[1].update(each.rows)
    selection = []
    for _, (scenario, named) in sorted(chosen.items()):
        rows = tuple(row for row in scenario.rows if row in named and matches(scenario.tags + row.tags))
        if rows or (not scenario.rows and matches(scenario.tags) and (not scenario.outline or scenario.problems)):
            selection.append(Selected(scenario, rows))
        elif not scenario.rows and matches(scenario.tags):
            selection.append(_without_rows(scenario))
    for problem in (problem for each in selection for problem in each.scenario.problems):
        if problem.code == "missing-value":
            raise SaffronError(str(problem), "`saffron check` lists every missing value.")
    if not selection:
        raise _nothing(project, [scenario for scenario, _ in chosen.values()], arguments, tag_expression)
    return selection


def _without_rows(outline: Scenario) -> Selected:
    """It tests nothing, so it is red."""
    message = f'The Examples of "{outline.name}" have no rows, so it tests nothing.'
    problem = Problem("syntax", "error", message, Location(outline.feature, outline.line))
    return Selected(replace(outline, problems=(problem,)), ())


def where_to_start(project: Project) -> str:
    """Advice for a folder that has no feature files."""
    if inner := [project.relative(folder) for folder in projects_under(project.root) if folder != project.root]:
        return f"Run Saffron inside a project: {', '.join(inner[:10])}."
    return "Write a .feature file there, or run `saffron init` to start a project."


def named_files(project: Project, arguments: Sequence[str]) -> list[str]:
    """The feature files that folders and files name, whether they parse or not. No arguments means all."""
    named = {path for argument in arguments for path in _files(project, argument)[0]}
    return sorted(named) if arguments else project.index.paths()


def _files(project: Project, argument: str) -> tuple[list[str], str | None]:
    every = project.index.paths()
    split = _WITH_PART.fullmatch(argument)
    name, part = (split[1], split[2]) if split else (argument, None)
    places = [base / name.replace("\\", "/") for base in (Path.cwd(), project.root, project.features_dir)]
    existing = [place for place in places if os.path.exists(place)]  # noqa: PTH110
    for place in [*(Path(os.path.normpath(place)) for place in existing), *(place.resolve() for place in existing)]:
        if project.features_dir.is_relative_to(place):
            return every, part
        wanted = _composed(project.relative(place))
        inside = [path for path in every if f"{_composed(path)}/".startswith(f"{wanted}/")]
        if inside or (place.is_dir() and place.is_relative_to(project.features_dir)):
            return inside, part
    folder = project.relative(project.features_dir)
    if existing:
        hint = 'Move it there, or set "features" in saffron.config.json.'
        raise SaffronError(f"{name} is not a .feature or .saffron file under {folder}/.", hint)
    raise SaffronError(f"There is no file or folder {name}.{did_you_mean(name, every)}")


def _refuse_broken(features: Sequence[Feature]) -> None:
    errors = [str(feature.error) for feature in features if feature.error]
    if errors:
        raise SaffronError("\n".join(errors[:10]), "`saffron check` lists every problem.")


def _part(project: Project, feature: Feature, part: str | None) -> list[Selected]:
    if not part:
        return [Selected(scenario, scenario.rows) for scenario in feature.scenarios]
    if re.fullmatch(r"[0-9]{1,9}(:[0-9]{1,9})*", part):
        lines = [_at_line(project, feature, int(line)) for line in part.split(":")]
        if all(lines):
            return [each for found in lines for each in found]
    wanted = _composed(part.strip())
    if named := [Selected(each, each.rows) for each in feature.scenarios if _composed(each.name) == wanted]:
        return named
    if example := _EXAMPLE.fullmatch(wanted):
        outlines = [each for each in feature.scenarios if _composed(each.name) == example[1]]
        if rows := [Selected(each, (row,)) for each in outlines for row in each.rows if row.number == int(example[2])]:
            return rows
    if part.replace(":", "").isdecimal():
        starts = ", ".join(str(scenario.line) for scenario in feature.scenarios[:20])
        raise SaffronError(
            f"{feature.path} has no scenario at line {part}.", starts and f"Scenarios start at: {starts}."
        )
    suggestion = did_you_mean(part, [scenario.name for scenario in feature.scenarios])
    raise SaffronError(f'{feature.path} has no scenario named "{part}".{suggestion}')


def _at_line(project: Project, feature: Feature, line: int) -> list[Selected]:
    """The Examples row, Examples, scenario, Rule or Feature at a line."""
    block = project.index.document(feature.path).block_at(line)
    if block is None:
        return []
    if block.kind == "examples":
        scenario = next((each for each in feature.scenarios if each.line <= line <= each.end_line), None)
        rows = [row for row in scenario.rows if block.holds(row.line)] if scenario else []
        return [Selected(scenario, tuple([row for row in rows if row.line == line] or rows))] if scenario else []
    if block.kind != "scenario" and line > block.location.line:
        return []
    return [Selected(each, each.rows) for each in feature.scenarios if block.holds(each.line)]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _nothing(
    project: Project, named: Sequence[Scenario], arguments: Sequence[str], tag_expression: str | None
) -> SaffronError:
    if named and tag_expression:
        tags = {tag for each in named for tag in (*each.tags, *(tag for row in each.rows for tag in row.tags))}
        hint = f"Tags in use: {' '.join(sorted(tags)[:30])}" if tags else "No scenario has a tag."
        return SaffronError(f'No scenario matches the filter "{tag_expression}".', hint)
    where = ", ".join(arguments) or f"{project.features_dir}"
    return SaffronError(
        f"No scenario was found in {where}.", None if project.index.paths() else where_to_start(project)
    )
