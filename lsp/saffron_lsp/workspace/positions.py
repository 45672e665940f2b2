"""The one place where Saffron's lines and columns become the protocol's, and back."""

from collections.abc import Sequence
from dataclasses import dataclass

from lsprotocol import types

from saffron.language.model import Location


@dataclass(frozen=True, slots=True)
class Positions:
    lines: Sequence[str]
    encoding: str
    """What the client counts in: utf-8, utf-16 or utf-32 code units."""
    has_bom: bool = False
    """The client's text starts with a BOM, which `lines` leave out."""

    def units(self, text: str) -> int:
        if text.isascii() or self.encoding == "utf-32":
            return len(text)
        if self.encoding == "utf-8":
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def text(self, line: int) -> str:
        return self.lines[line - 1] if 1 <= line <= len(self.lines) else ""

    def position(self, line: int, column: int) -> types.Position:
        return types.Position(line - 1, self._margin(line) + self.units(self.text(line)[: column - 1]))

    def range(self, location: Location) -> types.Range:
        end = location.end_column or len(self.text(location.line)) + 1
        return types.Range(self.position(location.line, location.column), self.position(location.line, end))

    def whole_lines(self, first: int, last: int) -> types.Range:
        return types.Range(types.Position(first - 1, 0), self.position(last, len(self.text(last)) + 1))

    def column(self, position: types.Position) -> int:
        """From 1. A position past the end of its line is that end."""
        text = self.text(position.line + 1)
        left = position.character - self._margin(position.line + 1)
        for index, char in enumerate(text):
            if left <= 0:
                return index + 1
            left -= self.units(char)
        return len(text) + 1

    def _margin(self, line: int) -> int:
        return self.units("\ufeff") if self.has_bom and line == 1 else 0
