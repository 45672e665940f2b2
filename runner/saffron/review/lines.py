"""Styled lines of text, which the terminal, the editor and the report each colour."""

from typing import Literal, NamedTuple

from saffron.printable import printable

Style = Literal["plain", "heading", "faint", "added", "removed", "good", "warning", "error"]


class Line(NamedTuple):
    style: Style
    text: str
    """With nothing in it that a terminal would obey, and no line break."""


def lines(style: Style, text: str, prefix: str = "") -> list[Line]:
    """Later lines of `text` are indented under the first, so that none can pass for a line of ours."""
    first, *rest = printable(text).splitlines() or [""]
    hanging = (prefix[:1] if prefix[:1] in ("+", "-") else "").ljust(len(prefix) + 2)
    return [Line(style, (prefix + first).rstrip()), *(Line(style, (hanging + more).rstrip()) for more in rest)]
