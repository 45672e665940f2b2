"""Text from pages and proposals, made safe to show."""

import re

# C0 and C1 controls except tab and line feed, the bidirectional overrides, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPE_SEQUENCES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")


def printable(text: str) -> str:
    """`text` without anything that a terminal would obey."""
    return _CONTROLS.sub("", _ESCAPE_SEQUENCES.sub("", text))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
