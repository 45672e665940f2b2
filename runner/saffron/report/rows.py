"""An Examples row's result as people read it. The JSON report keeps the names that programs know."""

import re
from collections.abc import Mapping

from saffron.printable import shortened
from saffron_schema.report import Report, ScenarioResult

_COLUMN = re.compile(r"<([^<>\n]+)>")
_LONGEST_SUMMARY = 100


def filled(text: str, row: Mapping[str, str]) -> str:
    return _COLUMN.sub(lambda column: row.get(column[1], column[0]), text)


def with_values(result: ScenarioResult) -> ScenarioResult:
    """With the row's value in place of each `<column>` in its name and its steps."""
    if not result.row:
        return result
    return result.replace(
        scenario=filled(result.name, result.row) + result.scenario.removeprefix(result.name),
        steps=[step.replace(text=filled(step.text, result.row)) for step in result.steps],
    )


def all_with_values(report: Report) -> Report:
    return report.replace(scenarios=[with_values(result) for result in report.scenarios])


def row_summary(result: ScenarioResult) -> str:
    """The values that its name does not show, on one short line."""
    text = ", ".join(f"{column}: {value}" for column, value in result.row.items() if f"<{column}>" not in result.name)
    return shortened(text, _LONGEST_SUMMARY)
