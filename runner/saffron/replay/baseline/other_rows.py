"""An Outline's recording learns about the app from its first row. Another row may be meant to fare differently."""

from saffron.replay.execution import Execution
from saffron.values.parameters import texts_of


def is_first_row(execution: Execution) -> bool:
    """True also for a scenario without rows."""
    return execution.row is None or execution.row.number == 1


def outcome_varies(execution: Execution, *, apart_from: int | None = None) -> bool:
    """Whether this is a later row of an Outline whose checks take their values from the row."""
    columns = [f"<{name}>" for name in execution.row.values] if execution.row and not is_first_row(execution) else []
    return any(
        column in text
        for index, step in enumerate(execution.scenario.steps)
        if step.kind == "assertion" and index != apart_from
        for text in texts_of(step)
        for column in columns
    )
