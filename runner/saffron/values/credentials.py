"""Tells a credential from an ordinary value, by its name and by its shape."""

import re

_SECRET_NAME = re.compile(
    r"pass(?:wor[dt]|wd|phrase|code)|secret|token|api.?key|(?<![a-z])(?:pass|pwd?|pin|otp|cv[cv])(?![a-z])",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"[^\W\d_]{,11}|\d{,7}")


def is_secret_name(name: str) -> bool:
    """Whether a field, a column or a variable is named like a password."""
    return _SECRET_NAME.search(name) is not None


def is_plain(value: str) -> bool:
    """A word or a small number, which other text can hold by chance."""
    return _PLAIN.fullmatch(value) is not None
