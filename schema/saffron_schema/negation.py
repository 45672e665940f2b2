"""A pattern that opens with a negative lookahead denies something, and must be judged as a `negated` check is."""

import re

_OPENING = "^(?!"
_ESCAPE_OR_CLASS = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]")


def denied_by(pattern: str) -> str | None:
    """The pattern that matches exactly where `pattern` does not. None unless it opens with `^(?!`."""
    if not pattern.startswith(_OPENING):
        return None
    inner = pattern[len(_OPENING) : -1]
    if pattern.endswith(")") and _is_balanced(inner):
        return f"^(?:{inner})" if "|" in inner else f"^{inner}"
    return rf"^(?![\s\S]*?(?:{pattern}))"


def _is_balanced(pattern: str) -> bool:
    depth = 0
    for character in _ESCAPE_OR_CLASS.sub("", pattern):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0
