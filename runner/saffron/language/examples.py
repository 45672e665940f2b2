"""The rows of an Outline, from its tables or from data files."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from saffron.errors import SaffronError
from saffron.language.model import Problem, Row, Severity, Step
from saffron.language.syntax import Block

MOST_ROWS = 100_000
DATA_EXAMPLES = re.compile(r"\{data:\s*([^{}]+?)\s*\}")
_COLUMN = re.compile(r"<([^<>\n]+)>")

RowSource = Callable[[str, Collection[str]], Sequence[Mapping[str, str]]]
"""Gives the rows that a `{data:}` reference names, for an Outline that uses these columns, or raises `SaffronError`."""


def outline_rows(scenario: Block, steps: Sequence[Step], source: RowSource) -> tuple[tuple[Row, ...], list[Problem]]:
    """`steps` has those of the Background and of StepSets too."""
    rows: list[Row] = []
    problems: list[Problem] = []
    used = _placeholders(scenario.name, steps) if scenario.children else set()
    for examples in scenario.children:
        found, problem = _rows_of(examples, used, source)
        if len(rows) + len(found) > MOST_ROWS:
            message = f"This Outline has more than {MOST_ROWS:,} Examples rows, which is the limit."
            return (), [*problems, _problem(examples, "error", message)]
        for line, values in found:
            rows.append(Row(len(rows) + 1, _spelled_as(used, values), line, examples.tags))
        problems += [problem] if problem else []
    return tuple(rows), problems


def _rows_of(
    examples: Block, used: set[str], source: RowSource
) -> tuple[list[tuple[int, Mapping[str, str]]], Problem | None]:
    found: list[tuple[int, Mapping[str, str]]] = []
    if reference := DATA_EXAMPLES.search(examples.name):
        if examples.rows:
            return [], _problem(examples, "error", f"These Examples have both {reference[0]} and a table. Keep one.")
        try:
            found = [(examples.location.line, values) for values in source(reference[1], used)]
        except SaffronError as error:
            return [], Problem("missing-value", "error", error.message, examples.name_location)
        if not found:
            message = f"{reference[0]} has no rows, so these Examples would test nothing."
            return [], Problem("missing-value", "error", message, examples.name_location)
    elif examples.rows:
        columns = examples.rows[0].cells
        found = [(row.line, dict(zip(columns, row.cells, strict=True))) for row in examples.rows[1:]]
        if twice := repeated(columns):
            return found, _problem(examples, "error", f'Two columns are named "{twice}".', "duplicate-name")
    if not found:
        return [], _problem(examples, "warning", "These Examples have no rows, so nothing runs for them.")
    return found, None


def _spelled_as(used: set[str], values: Mapping[str, str]) -> Mapping[str, str]:
    """The column `Name` serves `<name>`, unless another column could too."""
    renamed: dict[str, str] = {}
    for name in sorted(used.difference(values)):
        fitting = [column for column in values if column.casefold() == name.casefold()]
        if len(fitting) == 1:
            renamed[name] = fitting[0]
    if not renamed:
        return values
    kept = {column: value for column, value in values.items() if column in used or column not in renamed.values()}
    return {name: values[column] for name, column in renamed.items()} | kept


def _placeholders(title: str, steps: Sequence[Step]) -> set[str]:
    texts = [title]
    for step in steps:
        texts += [step.text, step.doc_string or "", *(cell for row in step.table or () for cell in row)]
    return {name for text in texts for name in _COLUMN.findall(text)}


def _problem(examples: Block, severity: Severity, message: str, code: str = "syntax") -> Problem:
    return Problem(code, severity, message, examples.location)


def repeated(names: Iterable[str]) -> str:
    """The first name that stands twice, if one does."""
    return next((name for name, count in Counter(names).items() if name and count > 1), "")
