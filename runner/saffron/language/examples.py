"""The rows of an Outline, from its tables or from data files."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from saffron.errors import SaffronError
from saffron.language.model import Problem, Row, Severity
from saffron.language.syntax import Block

MOST_ROWS = 100_000
DATA_EXAMPLES = re.compile(r"\{data:\s*([^{}]+?)\s*\}")
_COLUMN = re.compile(r"<([^<>\n]+)>")

RowSource = Callable[[str, Collection[str]], Sequence[Mapping[str, str]]]
"""Gives the rows that a `{data:}` reference names, for an Outline that uses these columns, or raises `SaffronError`."""


def outline_rows(scenario: Block, source: RowSource) -> tuple[tuple[Row, ...], list[Problem]]:
    rows: list[Row] = []
    problems: list[Problem] = []
    for examples in scenario.children:
        found, problem = _rows_of(examples, scenario, source)
        if len(rows) + len(found) > MOST_ROWS:
            message = f"This Outline has more than {MOST_ROWS:,} Examples rows, which is the limit."
            return (), [*problems, _problem(examples, "error", message)]
        rows += [Row(len(rows) + at, values, line, examples.tags) for at, (line, values) in enumerate(found, 1)]
        problems += [problem] if problem else []
    return tuple(rows), problems


def _rows_of(
    examples: Block, scenario: Block, source: RowSource
) -> tuple[list[tuple[int, Mapping[str, str]]], Problem | None]:
    found: list[tuple[int, Mapping[str, str]]] = []
    if reference := DATA_EXAMPLES.search(examples.name):
        if examples.rows:
            return [], _problem(examples, "error", f"These Examples have both {reference[0]} and a table. Keep one.")
        try:
            found = [(examples.location.line, values) for values in source(reference[1], _columns(scenario))]
        except SaffronError as error:
            return [], Problem("missing-value", "error", error.message, examples.name_location)
    elif examples.rows:
        columns = examples.rows[0].cells
        found = [(row.line, dict(zip(columns, row.cells, strict=True))) for row in examples.rows[1:]]
        named = [column for column in columns if column]
        if len(set(named)) < len(named):
            twice = next(column for column in named if named.count(column) > 1)
            return found, _problem(examples, "error", f'Two columns are named "{twice}".', "duplicate-name")
    if not found:
        return [], _problem(examples, "warning", "These Examples have no rows, so nothing runs for them.")
    return found, None


def _columns(scenario: Block) -> set[str]:
    texts = [scenario.name]
    for step in scenario.steps:
        texts += [step.text, step.doc_string or "", *(cell for row in step.rows for cell in row.cells)]
    return {name for text in texts for name in _COLUMN.findall(text)}


def _problem(examples: Block, severity: Severity, message: str, code: str = "syntax") -> Problem:
    return Problem(code, severity, message, examples.location)
