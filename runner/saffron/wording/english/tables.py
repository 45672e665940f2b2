"""A step's data table, with each cell as the token that follows it."""

from saffron.language.model import Table
from saffron.wording.words import Words

Pairs = tuple[tuple[str, str], ...]
_HEADINGS = {"field", "fields", "label", "key", "path", "property", "header", "name", "attribute", "element"}


def table(words: Words) -> Table | None:
    return words[0].table if len(words) == 1 and words[0].sort == "table" else None


def pairs(words: Words) -> Pairs | None:
    """Names with their values: a key/value table, or a header row over one record."""
    rows = table(words)
    if not rows:
        return None
    if len(rows[0]) == 2:
        headed = rows[0][0].lower() in _HEADINGS and rows[0][1].lower() in ("value", "values")
        found = tuple((row[0], f"<table:{row[0]}>") for row in rows[headed:])
    elif len(rows) == 2:
        found = tuple(zip(rows[0], records(rows)[0], strict=True))
    else:
        return None
    names = [name for name, _ in found]
    return found if found and all(names) and len(set(names)) == len(names) else None


def records(rows: Table) -> Table:
    """The rows under the header. A table of two columns is always key/value, so only its values have tokens."""
    if len(rows[0]) == 2:
        keys = [row[0] for row in rows]
        return tuple((key, f"<table:{key}>" if key and keys.count(key) == 1 else cell) for key, cell in rows[1:])
    if len(rows[0]) == 1:
        return rows[1:]
    return tuple(tuple(f"<table:{number}:{name}>" for name in rows[0]) for number in range(1, len(rows)))


def column(words: Words) -> tuple[str, ...] | None:
    """The cells of a table that is one column or one row."""
    rows = table(words)
    if not rows or (len(rows[0]) > 1 and len(rows) > 1):
        return None
    cells = tuple(cell for row in rows for cell in row)
    return cells if all(cells) else None
