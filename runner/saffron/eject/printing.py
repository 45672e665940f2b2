"""What printing an expression has in common in both languages: escapes, and where a long line breaks."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import assert_never

from saffron.eject import syntax_tree as c

WIDTH = 120
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


@dataclass(frozen=True)
class Brackets:
    """A list that may be spread over lines. Each item has a label, such as `name=`, before it."""

    opening: str
    items: Sequence[tuple[str, "c.Expr | Brackets"]]
    closing: str


class Printer(ABC):
    indent: str
    constants: Mapping[bool | None, str]
    lambda_start: str
    long_escape: str
    """The format of a code point that takes more than four hex digits."""

    def name(self, name: str) -> str:
        return name

    def member(self, name: str) -> str:
        return name

    @abstractmethod
    def joined(self, text: c.Joined) -> str: ...
    @abstractmethod
    def entries(self, entries: c.Entries) -> Brackets: ...
    @abstractmethod
    def call(self, call: c.Call) -> Brackets:
        """All of it but `on`."""

    def visible(self, text: str) -> str:
        """With an escape for each character that does not show, or that would end a line or turn its direction."""
        return "".join(one if one.isprintable() else _ESCAPES.get(one) or self.code_point(ord(one)) for one in text)

    def code_point(self, number: int) -> str:
        return f"\\u{number:04x}" if number < 0x10000 else self.long_escape.format(number)

    def inside(self, text: str, quote: str) -> str:
        return self.visible(text.replace("\\", "\\\\").replace(quote, f"\\{quote}"))

    def string(self, text: str) -> str:
        quote = "'" if text.count('"') > text.count("'") else '"'
        return f"{quote}{self.inside(text, quote)}{quote}"

    def line(self, depth: int, before: str, value: c.Expr | Brackets, after: str = "") -> str:
        start = self.indent * depth + before
        return start + self._fitted(value, depth, len(start), len(after)) + after

    def flat(self, node: c.Expr | Brackets) -> str:
        match node:
            case c.Value(value):
                if isinstance(value, bool) or value is None:
                    return self.constants[value]
                return self.string(value) if isinstance(value, str) else json.dumps(value)
            case c.Name():
                return self.name(node.name)
            case c.Joined():
                return self.joined(node)
            case c.Later():
                return self.lambda_start + self.flat(node.value)
            case c.Member():
                return f"{self.flat(node.on)}.{self.member(node.name)}"
            case c.Index():
                return f"{self.flat(node.on)}[{self.string(node.key)}]"
            case c.Sum():
                terms = [term if isinstance(term, str) else self.flat(term) for term in node.terms]
                gaps = ["" if one == "(" or other == ")" else " " for one, other in pairwise(terms)]
                return "".join(term + gap for term, gap in zip(terms, [*gaps, ""], strict=True))
            case c.Call(on=on) if on:
                return f"{self.flat(on)}.{self.flat(self.call(node))}"
            case c.Call() | c.Items() | c.Entries():
                return self.flat(self._brackets(node))
            case Brackets():
                return node.opening + ", ".join(label + self.flat(item) for label, item in node.items) + node.closing
            case _:
                assert_never(node)

    def _brackets(self, node: c.Call | c.Items | c.Entries) -> Brackets:
        if isinstance(node, c.Items):
            return Brackets("[", [("", item) for item in node.items], "]")
        return self.call(node) if isinstance(node, c.Call) else self.entries(node)

    def _fitted(self, node: c.Expr | Brackets, depth: int, before: int, after: int) -> str:
        flat = self.flat(node)
        if before + len(flat) + after <= WIDTH:
            return flat
        if isinstance(node, c.Member):
            ending = f".{self.member(node.name)}"
            return self._fitted(node.on, depth, before, after + len(ending)) + ending
        if isinstance(node, c.Call) and node.on:
            own = self.call(node)
            least = len(own.opening) + 1 if own.items else len(self.flat(own)) + 1 + after
            start = self._fitted(node.on, depth, before, least) + "."
            column = len(start.rpartition("\n")[2]) + before * ("\n" not in start)
            return start + self._fitted(own, depth, column, after)
        spread = self._brackets(node) if isinstance(node, c.Call | c.Items | c.Entries) else node
        if not isinstance(spread, Brackets) or not spread.items:
            return flat
        lines = [self.line(depth + 1, label, item, ",") for label, item in spread.items]
        return "\n".join([spread.opening.rstrip(), *lines, self.indent * depth + spread.closing.lstrip()])
