"""CSV as spreadsheets save it: any of the usual separators, a title above the header, empty rows and columns."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from saffron.describe.counts import counted
from saffron.language.examples import repeated
from saffron.language.syntax_errors import excerpt
from saffron.project.files import DATA_LIMIT, BadFile
from saffron.values.amounts import the_amount

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 50
_UNIT = re.compile(r"[$€£¥%]|°[CF]|USD|EUR|GBP|CHF|[kmc]?[gml]|m?s|min|h|days|pcs|\(\D+\)|\[\D+\]")
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt\w*|totale|totaal|合计|合計):?", re.IGNORECASE)
_NO_SEPARATOR = "\x1f"


def parse_csv(
    text: str, path: str, columns: Collection[str] = (), most_rows: int | None = None
) -> list[dict[str, str]]:
    """One object for each row under the header. Cells are trimmed, as in a Gherkin table.

    `columns` are those that the reader expects. They tell a header of one column from a title.
    """
    columns = {column.casefold() for column in columns}
    csv.field_size_limit(max(csv.field_size_limit(), DATA_LIMIT))
    text = text.removesuffix("\x1a")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    elif (above := _lines_above_lone_header(text, columns)) is not None:
        separator, text = _NO_SEPARATOR, "\n" * above + text.split("\n", above)[above]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    every = list(islice(_rows(text, separator, path), most_rows and most_rows + _SAMPLE_ROWS))
    if not every:
        raise BadFile(path, "The file is empty. It needs a header, and a row for each example.")
    rows = _below_title(every)
    if len(every) - len(rows) == 1 and not _is_set_off(every, 1) and columns.isdisjoint(map(str.casefold, rows[0][1])):
        _refuse_doubtful_header(text, separator, every, path)
    (header_line, header), body = rows[0], rows[1:]
    if most_rows and len(body) > most_rows:
        raise too_many_rows(path, most_rows)
    if twice := repeated(header):
        raise BadFile(path, f'Two columns are named "{twice}".', header_line)
    width = max(index for index, name in enumerate(header) if name) + 1
    for line, cells in body:
        if len(cells) < width or any(cells[width:]):
            advice = f' Put a value that holds "{separator}" in double quotes.' if len(cells) > width else ""
            count = len(cells) if len(cells) < width else max(at for at, cell in enumerate(cells, 1) if cell)
            counts = f"{counted(width, 'cell')}; this row has {count}"
            raise BadFile(path, f"The header on line {header_line} has {counts}.{advice}", line)
        if cells == header and sum(map(bool, header)) > 1:
            raise BadFile(path, "This row repeats the header. Remove it.", line)
    if len(body) > 1:
        _refuse_units(body, path)
        _refuse_totals(body, path)
    return [{name: cell for name, cell in zip(header, cells, strict=False) if name} for _, cells in body]


def too_many_rows(path: str, most: int) -> BadFile:
    return BadFile(path, f"The file has more than {most:,} rows, which is the limit for Examples.")


def _refuse_units(body: list[tuple[int, list[str]]], path: str) -> None:
    """A line under the header that only says `$` or `(kg)` above columns of numbers is no example."""
    (line, cells), others = body[0], [row for _, row in body[1:_SAMPLE_ROWS]]
    filled = [at for at, cell in enumerate(cells) if cell]
    are_numbers = all(the_amount(cell) is not None for row in others for at in filled for cell in row[at : at + 1])
    if len(cells) > 1 and are_numbers and all(_UNIT.fullmatch(cells[at]) for at in filled):
        raise BadFile(path, "This row only names units, and would run as an example. Remove it.", line)


def _refuse_totals(body: list[tuple[int, list[str]]], path: str) -> None:
    """A spreadsheet's last line is no example: under its label it has only sums and gaps."""
    line, cells = body[-1]
    label, *rest = filter(None, cells)
    if not _TOTAL.fullmatch(label) or any(the_amount(cell) is None for cell in rest):
        return
    has_sum = any(_is_sum(cell, [row[at] for _, row in body[:-1] if at < len(row)]) for at, cell in enumerate(cells))
    has_gap = any(not cell and all(any(row[at : at + 1]) for _, row in body[:-1]) for at, cell in enumerate(cells))
    if has_sum or has_gap:
        raise BadFile(path, f'This row, "{label}", sums up the others, and would run as an example. Remove it.', line)


def _is_sum(cell: str, above: list[str]) -> bool:
    return the_amount(cell) == sum(filter(None, map(the_amount, above)))


def _lines_above_lone_header(text: str, columns: Collection[str]) -> int | None:
    """A spreadsheet that separates with semicolons saves a lone column of `1,50` or `Smith, John` with no quotes."""
    lines = [
        (at, line.casefold()) for at, line in enumerate(text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]) if line.strip()
    ]
    naming = [
        any(cell.strip(' "') in columns for cell in (line, *re.split(f"[{_SEPARATORS}]", line))) for _, line in lines
    ]
    if not any(naming):
        return None
    first = naming.index(True)
    at, line = lines[first]
    # A title may be a column's name too. The header then follows it.
    return at if line.strip().strip('"') in columns and not any(naming[first + 1 : first + 2]) else None


def _refuse_doubtful_header(text: str, separator: str, rows: list[tuple[int, list[str]]], path: str) -> None:
    """Under a lone cell, a line that reads like a number, an address or prose may be that column's first value."""
    (_, (title, *_)), (line, cells) = rows[:2]
    written = text.split("\n", line)[line - 1].strip()
    if f"{separator} " in written or any("@" in cell or not re.match(r"\W*[^\W\d]", cell) for cell in cells if cell):
        reason = (
            f'"{excerpt(title)}" may be a title, or the header of one column whose first value is {excerpt(written)}. '
            f'Put values that hold "{separator}" in double quotes, or leave an empty line under the title.'
        )
        raise BadFile(path, reason, line)


def _rows(text: str, separator: str, path: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        reason = 'A quoted cell is not closed where it should be. Write "" for a quote inside a cell.'
        raise BadFile(path, reason, line) from None


def _fit(text: str, separator: str) -> tuple[float, int]:
    """How well a separator cuts the first rows into a table: the share of rows as wide as the header, and its width."""
    sample: list[tuple[int, list[str]]] = []
    try:
        sample.extend(islice(_rows(text, separator, ""), _SAMPLE_ROWS))
    except BadFile:
        sample.append((0, []))
    table = _below_title(sample)
    if not table or len(table[0][1]) < 2:
        return 0, 0
    width = len(table[0][1])
    return sum(len(cells) == width for _, cells in table) / len(sample), width


def _below_title(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Skip the lone cells above a wider table. In a table of one column, nothing is a title."""
    first = next((index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    below = rows[first:]
    is_table = len(below) > 1 and all(len(cells) > 1 for _, cells in below[:_SAMPLE_ROWS])
    # A header of one word over values such as `Smith, John` is no title: a title is set off, padded or a phrase.
    is_title = first > 0 and (_is_set_off(rows, first) or " " in rows[0][1][0])
    return below if is_table and is_title else rows


def _is_set_off(rows: list[tuple[int, list[str]]], first: int) -> bool:
    return first > 1 or rows[first][0] > rows[0][0] + 1 or len(rows[0][1]) > 1
