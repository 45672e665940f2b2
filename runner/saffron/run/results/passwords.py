"""Test data in a column or under a key that is named like a password is hidden in its own scenario's result."""

import contextlib

from saffron.errors import SaffronError
from saffron.language.model import Row
from saffron.printable import shortened
from saffron.values.credentials import is_secret_name
from saffron.values.scope import Values
from saffron.values.secrets import HIDDEN, Masker

_WIDTH = 200


def shown_cell(column: str, value: str) -> str:
    return HIDDEN if value and is_secret_name(column) else value


def shown_row(row: Row | None, masker: Masker) -> dict[str, str]:
    def shown(column: str, value: str) -> str:
        return shortened(" ".join(masker.mask(shown_cell(column, value)).split()), _WIDTH)

    return {column: shown(column, value) for column, value in row.values.items() if column} if row else {}


def passwords_of(values: Values) -> list[str]:
    """As they reach the page: a cell may name a value in a data file."""
    written = [cell for column, cell in values.row.items() if is_secret_name(column)]
    written += [
        token.text for _, token in values.named if token.kind == "data" and is_secret_name(token.name.split(".")[-1])
    ]
    found = []
    for text in written:
        with contextlib.suppress(SaffronError):  # a token with no value
            found.append(values.resolve(text, 0))
    return found
