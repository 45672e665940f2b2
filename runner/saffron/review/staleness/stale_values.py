"""Which edits of tables, doc strings, data and Examples a recording follows, and which it cannot."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from pydantic import JsonValue

from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario, Step
from saffron.printable import shortened
from saffron.project.project import Project
from saffron.values.escaping import REGEXES, Place
from saffron.values.occurrences import is_data, is_whole, occurrences, stands_apart
from saffron.values.operands import action_tokens, is_lost_column, operands
from saffron.values.parameters import DOC_STRING, Cells, cell_tokens, parameters, table_keys, texts_of
from saffron.values.scope import DataSource, Values, is_scalar, leaves, scalar_text
from saffron.values.tokens import TokenError, all_tokens, find_tokens, split
from saffron_schema.actions import Action
from saffron_schema.recording import RecordedStep, Recording

_SAMPLED_ROWS = 20


@dataclass(frozen=True, slots=True)
class Stale:
    step: int | None
    reason: str


def changed_arguments(scenario: Scenario, recording: Recording) -> Stale | None:
    """For a recording whose steps have the scenario's words."""
    edited = [
        index
        for index, (step, was) in enumerate(zip(scenario.steps, recording.steps, strict=True))
        if step.doc_string != was.doc_string or ((step.table or was.table) and _rows(step.table) != _rows(was.table))
    ]
    if not edited:
        return None
    owners = [parameters(step) for step in scenario.steps]
    used = [{token.text for action in was.actions for token in action_tokens(action)} for was in recording.steps]
    for index in edited:
        borrowed = {token for own, tokens in zip(owners, used, strict=True) for token in tokens - own.keys()}
        if reason := _edit_not_followed(scenario.steps[index], recording.steps[index], used[index], borrowed):
            return Stale(index, reason)
        if gone := _days(_recorded_texts(recording.steps[index])) - _days(texts_of(scenario.steps[index])):
            # The page's own spelling of a cell's {date+3} is a token of its own, which no edit of the cell reaches.
            for step, tokens in zip(scenario.steps, used, strict=True):
                if (gone & _days(tokens)) - _days(texts_of(step)):
                    return Stale(
                        index, "a date in the table or doc string changed, and the recording keeps the old one"
                    )
    for index, tokens in enumerate(used):
        for token in sorted(tokens - owners[index].keys()):
            if token.startswith(("<table:", DOC_STRING)) and len({own[token] for own in owners if token in own}) != 1:
                return Stale(index, f"this step was recorded with {token}, which no longer has one value")
    return None


def _edit_not_followed(step: Step, was: RecordedStep, used: set[str], borrowed: set[str]) -> str | None:
    if was.doc_string is not None and step.doc_string is None:
        return "the doc string was removed"
    if was.table and (reason := _changed_shape(step.table, was.table)):
        return reason
    before = {token: was.table[row][column] for token, (row, column) in cell_tokens(was.table).items() if was.table}
    if was.doc_string is not None:
        before[DOC_STRING] = was.doc_string
    now = parameters(step)
    if step.table and not was.table and not cell_tokens(step.table):
        return "a table was added"
    for token, value in now.items():
        old = before.get(token)
        if old == value or token in used or (token in borrowed and not (old and _step_spells(was, old))):
            continue
        if old is None:
            return f"a {'doc string' if token == DOC_STRING else 'table'} was added"
        what = "the doc string" if token == DOC_STRING else f"the table's value for {_cell_name(token)}"
        return f'{what} changed, and the recording does not follow it; it was "{_short(old)}"'
    return None


def _recorded_texts(was: RecordedStep) -> list[str]:
    return [*(cell for cells in was.table or () for cell in cells), was.doc_string or ""]


def _days(texts: Iterable[str]) -> set[str]:
    tokens = (token for text in texts for token in find_tokens(text) if token.kind == "date")
    return {token.name.partition(":")[0] or "+0" for token in tokens}


def _changed_shape(table: Cells | None, old: Cells) -> str | None:
    if not table:
        return "the table was removed"
    if any(len(cells) != len(old[0]) for cells in old):
        return "the recorded table has rows of different lengths"
    if (len(table[0]) == 2) != (len(old[0]) == 2) or sorted(table_keys(table)) != sorted(table_keys(old)):
        return f"the table's keys changed; they were: {_short(', '.join(table_keys(old)))}"
    if len(table) != len(old):
        return f"the table's rows changed; there were {len(old) - 1}, and there are now {len(table) - 1}"
    if _unnamed(table) != _unnamed(old):
        return "a table cell changed whose key stands twice, so the recording cannot follow it"
    return None


def _unnamed(table: Cells) -> list[str]:
    named = set(cell_tokens(table).values())
    first_row, first_column = (0, 1) if len(table[0]) == 2 else (1, 0)
    places = ((row, column) for row in range(first_row, len(table)) for column in range(first_column, len(table[0])))
    return [table[row][column] for row, column in places if (row, column) not in named]


def changed_data(project: Project, scenario: Scenario, recording: Recording) -> Stale | None:
    for token, old in _old_data(project.data, recording.data):
        for index, (step, was) in enumerate(zip(scenario.steps, recording.steps, strict=True)):
            if _keeps_data(step, was, token, old):
                return Stale(index, f'{token} changed, and the recording spells out its old value "{_short(old)}"')
    return None


def step_fits(
    values: Values, step: Step, index: int, recorded: RecordedStep, data: Mapping[str, JsonValue] | None
) -> bool:
    """Whether one recorded step can serve `step` as far as its table, doc string and data go."""
    tokens = [token for action in recorded.actions for token in action_tokens(action)]
    if _edit_not_followed(step, recorded, {token.text for token in tokens}, set()):
        return False
    try:
        for token in tokens:
            if token.kind in ("table", "docstring"):
                values.source(token, index)
    except TokenError:
        return False
    return not any(_keeps_data(step, recorded, token, old) for token, old in _old_data(values.data, data))


def _old_data(source: DataSource, recorded: Mapping[str, JsonValue] | None) -> Iterator[tuple[str, str]]:
    """The token and the former value of each reference that has changed."""
    for reference, old in (recorded or {}).items():
        try:
            now = source.lookup(reference)
            # A recording may hold 19.9 for a file's 19.90.
            if is_scalar(old) and scalar_text(old) not in (scalar_text(now), json.dumps(now)):
                yield f"{{data:{reference}}}", scalar_text(old)
        except SaffronError:
            continue  # a run stops for that by name, and recording again would not help


def _keeps_data(step: Step, was: RecordedStep, token: str, old: str) -> bool:
    names_it = any(token in written for written in texts_of(step))
    return (names_it or not _says(step, old)) and _step_spells(was, old, loosely=names_it)


def changed_columns(scenario: Scenario, recording: Recording) -> Stale | None:
    if not scenario.rows:
        return None
    for index, was in enumerate(recording.steps):
        for text, place in (operand for action in was.actions for operand in operands(action)):
            for token in find_tokens(text):
                if place not in REGEXES and is_lost_column(token, text, scenario.rows[0].values, scenario.steps):
                    return Stale(index, f"this step was recorded with {token.text}, which is no longer a column")
    recorded = recording.row or {}
    for column, index in ignored_columns(scenario, recording).items():
        cells = {row.values.get(column) for row in scenario.rows}
        if column in recorded and recorded[column] not in cells:
            return Stale(index, f'the recording does not follow <{column}>, which was "{_short(recorded[column])}"')
        if column not in recorded and len(cells) > 1:
            return Stale(index, f"the recording does not follow <{column}>, so it cannot serve rows that differ in it")
    return None


def row_to_remember(scenario: Scenario, recording: Recording, row: Row | None) -> dict[str, str] | None:
    """`Recording.row` for a recording that was just made on `row`."""
    ignored = ignored_columns(scenario, recording) if row else {}
    return {column: row.values[column] for column in ignored if row and column in row.values} or None


def unserved(recording: Recording, row: Row | None) -> str | None:
    """Why `row` must not replay this recording: it would pass while doing what another row says."""
    for column, value in (recording.row or {}).items():
        if row and row.values.get(column, value) != value:
            return (
                f'the recording was made with <{column}> = "{_short(value)}" and does not follow that column, '
                f'so it cannot serve "{_short(row.values[column])}"'
            )
    return None


def ignored_columns(scenario: Scenario, recording: Recording) -> dict[str, int]:
    """Each column that a step uses and the recording does not follow, with that step's index."""
    if not scenario.rows:
        return {}
    owners = [parameters(step) for step in scenario.steps]
    followed = [_followed(was, own, owners) for was, own in zip(recording.steps, owners, strict=False)]
    ignored: dict[str, int] = {}
    for index, (step, was) in enumerate(zip(scenario.steps, recording.steps, strict=False)):
        for column in (token.text[1:-1] for text in texts_of(step) for token in all_tokens(text)):
            if column in scenario.rows[0].values and column not in followed[index]:
                cells = (row.values.get(column, "") for row in islice(scenario.rows, _SAMPLED_ROWS))
                spelled = (_step_spells(was, cell, loosely=True) for cell in cells if not _says(step, cell))
                if not any(column in others for others in followed) or any(spelled):
                    ignored.setdefault(column, index)
    return ignored


def _followed(was: RecordedStep, own: dict[str, str], owners: list[dict[str, str]]) -> set[str]:
    tokens = [token for action in was.actions for token in action_tokens(action)]
    cells = (own.get(token.text) or next((o[token.text] for o in owners if token.text in o), "") for token in tokens)
    return {token.text[1:-1] for token in [*tokens, *(inner for cell in cells for inner in all_tokens(cell))]}


def spells(action: Action, value: str, *, loosely: bool = False) -> bool:
    """Whether an operand holds `value` as text. A short one counts only as a whole operand, unless `loosely`."""
    if not value.strip():
        return False
    texts = [*operands(action), *((number, Place.TEXT) for number in _numbers(action) if loosely)]
    for text, place in texts:
        if place is Place.KEYWORD and not loosely:
            continue
        if find_tokens(value) and value in text:
            return True
        plain = "".join(part if isinstance(part, str) else "\ufffc" for part in split(text))
        for start, end in occurrences(value, plain):
            before, found, after = plain[:start], plain[start:end], plain[end:]
            counts = loosely or len(value) > 2 or is_whole(before, after, place)
            if counts and stands_apart(before, found, after, place) and is_data(before, found, after, place):
                return True
    return False


def _numbers(action: Action) -> list[str]:
    values = leaves([action.to_json().get(key) for key in ("count", "status", "ms", "body", "checks")])
    return [scalar_text(value) for value in values if isinstance(value, int | float)]


def _step_spells(was: RecordedStep, value: str, *, loosely: bool = False) -> bool:
    return any(spells(action, value, loosely=loosely) for action in was.actions)


def _says(step: Step, value: str) -> bool:
    """Whether the step spells `value` itself, so that the literal is its own."""
    plain = (part for text in texts_of(step) for part in split(text) if isinstance(part, str))
    return any(value in part and re.search(rf"(?<!\w){re.escape(value)}(?!\w)", part) for part in plain)


def _rows(table: Cells | None) -> list[list[str]]:
    return [list(cells) for cells in table or ()]


def _cell_name(token: str) -> str:
    key = token.removeprefix("<table:")[:-1]
    record = re.fullmatch(r"(\d+):(.*)", key)
    return f'"{record[2]}" in row {record[1]}' if record else f'"{key}"'


def _short(text: str) -> str:
    return shortened(" ".join(text.split()), 80)
