"""A step's words in a pattern."""

from saffron.values.spellings import escape_regex
from saffron.values.tokens import Token, split


def as_pattern(template: str) -> str:
    """A pattern for the literal text of `template`. Its tokens stay, and are escaped when they resolve."""
    return "".join(part.text if isinstance(part, Token) else escape_regex(part) for part in split(template))
