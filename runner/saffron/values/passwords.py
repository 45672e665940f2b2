"""Test data in a column or under a key that is named like a password is hidden in results, and not recorded."""

import contextlib

from pydantic import JsonValue

from saffron.errors import SaffronError
from saffron.language.model import Row
from saffron.printable import shortened
from saffron.values.credentials import is_secret_name
from saffron.values.scope import Values, scalar_text
from saffron.values.secrets import HIDDEN, Masker
from saffron.values.tokens import only_token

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
    written += [token.text for _, token in values.named if token.kind == "data" and _is_password(token.name)]
    found = []
    for text in written:
        with contextlib.suppress(SaffronError):  # a token with no value
            found.append(values.resolve(text, 0))
    return found


def storable_data(values: Values, masker: Masker) -> list[dict[str, JsonValue]]:
    """By step, the `{data:}` values that a recording may note. A secret gets no digest, which can be guessed."""
    passwords = passwords_of(values)
    masker = masker.hiding(passwords)

    def is_storable(reference: str, text: str) -> bool:
        is_secret = _is_password(reference) or text in passwords or masker.mask(text) != text
        return not is_secret or only_token(text) is not None

    return [
        {reference: value for reference, value in data.items() if is_storable(reference, scalar_text(value))}
        for data in values.data_by_step()
    ]


def _is_password(reference: str) -> bool:
    return is_secret_name(reference.split(".")[-1])
