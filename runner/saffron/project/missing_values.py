"""Tokens that will have no value when the scenario runs, each located on the token itself."""

import re
from collections.abc import Iterable, Iterator, Sequence

from saffron.language.model import Location, Problem, Row, Scenario, Step
from saffron.nearest import nearest
from saffron.project.project import Project
from saffron.values.parameters import texts_of
from saffron.values.tokens import all_tokens, find_tokens

_MOST_ROWS = 200
"""Enough for an editor to answer between two keystrokes. A run's preflight checks every row."""
_MARKUP = re.compile(
    r"\W.*|.*[=@:].*|.*/|[abipsu]|[bh]r|h[1-6]|[ou]l|li|t[dhr]|em|strong|div|span|img|svg|script|iframe|html|pre",
    re.IGNORECASE,
)


def missing_values(project: Project, scenario: Scenario, rows: Sequence[Row] | None = None) -> Iterator[Problem]:
    """In `rows`, or else in the first few."""
    rows = scenario.rows[:_MOST_ROWS] if rows is None else rows
    yield from unknown_columns(project, scenario, rows)
    has_tokens = any(find_tokens(text) for step in scenario.steps for text in texts_of(step))
    if not has_tokens or (scenario.outline and not rows):
        return
    first = next(iter(rows), None)
    by_row = any(token.text[0] == "{" and "<" in token.name for _, token in project.values(scenario, first).named)
    others = [row for row in rows[1:] if by_row or any(map(find_tokens, row.values.values()))]
    found = (
        (_with_advice(token, message), _place(project, scenario, scenario.steps[index], row, token))
        for row in (first, *others)
        for index, token, message in project.values(scenario, row).missing()
    )
    yield from (Problem("missing-value", "error", message, location) for message, location in dict.fromkeys(found))


def _with_advice(token: str, message: str) -> str:
    message = message.removeprefix(f"{token}: ").rstrip()
    message = message[:1].upper() + message[1:] if message.startswith(("the ", "no ", "these ")) else message
    message += "" if message.endswith((".", "?")) else "."
    return f"{message} Set it in the environment, or in .env." if token.startswith("{env:") else message


def unknown_columns(project: Project, scenario: Scenario, rows: Sequence[Row]) -> Iterator[Problem]:
    """Each `<name>` that one of `rows` has no value for, and that would reach the app as it is written."""
    texts = [(step, text) for step in scenario.steps for text in texts_of(step)]
    columns = {column for row in scenario.rows[:_MOST_ROWS] for column in row.values}
    for step, text in texts if rows else ():
        for token in (token for token in all_tokens(text) if token.kind == "column"):
            lacking = next((row for row in rows if token.name not in row.values), None)
            if lacking is None or (token.name not in columns and _is_markup(token.name, (text for _, text in texts))):
                continue
            location = _place(project, scenario, step, None, token.text)
            meant = None if token.name in columns else nearest(token.name, columns)
            advice = f"Did you mean <{meant}>?" if meant else f"Add it, or write \\{token.text} if it is plain text."
            has = ", ".join(list(lacking.values)[:12]) or "no columns"
            message = f'Example {lacking.number} has no column "{token.name}" (it has {has}). {advice}'
            mended = f"<{meant}>" if meant and location not in (step.location, step.call) else None
            yield Problem("missing-value", "error", message, location, None, mended)


def _is_markup(name: str, texts: Iterable[str]) -> bool:
    """A tag such as `<b>`, `<br/>` or `<a href=…>`, one that is closed somewhere, or `Ann <ann@example.test>`."""
    return bool(_MARKUP.fullmatch(name)) or any(f"</{name.split()[0]}>" in text for text in texts)


def _place(project: Project, scenario: Scenario, step: Step, row: Row | None, token: str) -> Location:
    """Where the token is written in the scenario's own file: in the step, its call or the row. Else the step."""
    own = step.call if step.call and step.location.file != scenario.feature else step.location
    document = project.index.document(scenario.feature)
    end = own.line
    while end < len(document.kinds) and document.kinds[end] in ("row", "fence", "content"):
        end += 1
    for line in [*range(own.line, end + 1), *(place.line for place in (step.call, row) if place)]:
        if (at := document.lines[line - 1].find(token)) >= 0:
            return Location(scenario.feature, line, at + 1, at + 1 + len(token))
    return own
