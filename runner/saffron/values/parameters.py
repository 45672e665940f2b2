"""The values that a step carries in its table and doc string, by the token that refers to each."""

from collections.abc import Iterator, Sequence

from saffron.language.model import Step

DOC_STRING = "<docstring>"
Cells = Sequence[Sequence[str]]


def cell_tokens(table: Cells | None) -> dict[str, tuple[int, int]]:
    """Each value cell's token, with its row and column. Of cells with one key, only the first has a token."""
    if not table:
        return {}
    tokens: dict[str, tuple[int, int]] = {}
    if len(table[0]) == 2:
        for row, cells in enumerate(table):
            tokens.setdefault(f"<table:{cells[0]}>", (row, 1))
    else:
        for row in range(1, len(table)):
            for column, heading in enumerate(table[0]):
                tokens.setdefault(f"<table:{row}:{heading}>", (row, column))
    return tokens


def table_keys(table: Cells | None) -> list[str]:
    """The keys of a two-column table, or the headings of any other."""
    if not table:
        return []
    return [cells[0] for cells in table] if len(table[0]) == 2 else list(table[0])


def parameters(step: Step) -> dict[str, str]:
    table = step.table or ()
    found = {token: table[row][column] for token, (row, column) in cell_tokens(table).items()}
    if step.doc_string is not None:
        found[DOC_STRING] = step.doc_string
    return found


def texts_of(step: Step) -> Iterator[str]:
    """Everything in a step that may hold a token."""
    yield step.text
    for cells in step.table or ():
        yield from cells
    if step.doc_string is not None:
        yield step.doc_string
