"""Builds Python source. Whatever is not `Code` is written as a literal, so text from outside stays text."""

import ast
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

_WIDTH = 105
"""Of an expression, which leaves room for its indent."""
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


class Code(str):
    """An expression, or a statement."""


class Constant(Code):
    value: object

    def __new__(cls, value: object) -> Self:
        is_raw = isinstance(value, str) and "\\" in value and value.isprintable() and '"' not in value
        if is_raw and not str(value).endswith("\\"):
            source = f'r"{value}"'
        else:
            source = quoted(value) if isinstance(value, str) else repr(value)
        constant = super().__new__(cls, source)
        constant.value = value
        return constant


@dataclass
class Block:
    """One step."""

    title: str
    statements: list[Code] = field(default_factory=list)


@dataclass
class Test:
    title: str
    tags: tuple[str, ...]
    opening: list[Code] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    examples: dict[int, dict[str, Code]] = field(default_factory=dict)
    """For an Outline, the parameters of each row, by its number."""
    skip: str | None = None
    quarantine: str | None = None
    gaps: list[str] = field(default_factory=list)
    """Why it fails whatever the app does."""

    @property
    def statements(self) -> list[Code]:
        return [*self.opening, *(statement for block in self.blocks for statement in block.statements)]

    @property
    def parameters(self) -> list[str]:
        return list(next(iter(self.examples.values()), ()))


@dataclass
class Module:
    title: str
    constants: dict[str, Code]
    tests: list[Test]

    @property
    def code(self) -> list[Code]:
        cells = [cell for test in self.tests for row in test.examples.values() for cell in row.values()]
        return [*self.constants.values(), *cells, *(statement for test in self.tests for statement in test.statements)]


def expr(given: object) -> Code:
    """JSON, in which any value may be `Code`."""
    if isinstance(given, Mapping):
        return bracketed("{", [f"{expr(key)}: {expr(value)}" for key, value in given.items()], "}")
    if isinstance(given, list):
        return bracketed("[", [expr(item) for item in given], "]")
    return given if isinstance(given, Code) else Constant(given)


def helper(function: str, /, *arguments: object, **options: object) -> Code:
    """A call, mostly of a function of the support package. An option that is None is left out."""
    keywords = [f"{name}={expr(value)}" for name, value in options.items() if value is not None]
    return bracketed(f"{function}(", [*map(expr, arguments), *keywords], ")")


def call(on: Code, method: str, /, *arguments: object, **options: object) -> Code:
    return helper(member(on, method), *arguments, **options)


def member(on: Code, name: str) -> Code:
    return Code(f"{on}.{name}")


def expect(subject: Code, matcher: str, /, *arguments: object, negated: bool | None = None, **options: object) -> Code:
    return call(helper("expect", subject), "not_" * bool(negated) + matcher, *arguments, **options)


def let(name: str, value: Code) -> Code:
    return Code(f"{name} = {value}")


def joined(parts: Iterable[Code]) -> Code:
    """Texts, one after another."""
    merged: list[Code] = []
    for part in parts:
        if merged and isinstance(last := merged[-1], Constant) and isinstance(part, Constant):
            merged[-1] = Constant(f"{last.value}{part.value}")
        elif part != Constant(""):
            merged.append(part)
    if len(merged) < 2:
        return merged[0] if merged else Constant("")
    pieces = []
    for part in merged:
        if isinstance(part, Constant):
            pieces.append(escaped(str(part.value), '"').replace("{", "{{").replace("}", "}}"))
        elif set(part) & set("'\\#{}\n"):  # before Python 3.12, no f-string can hold these
            return Code(" + ".join(merged))
        else:
            pieces.append("{" + part.replace('"', "'") + "}")
    return Code(f'f"{"".join(pieces)}"')


def bracketed(opening: str, items: Sequence[str], closing: str, indent: str = "    ") -> Code:
    """On one line if that is short, and otherwise with a line for each item."""
    flat = ", ".join(items)
    if not items or ("\n" not in flat and len(opening.rpartition("\n")[2] + flat) <= _WIDTH):
        return Code(opening + flat + closing)
    lines = "".join(textwrap.indent(f"{item},\n", indent) for item in items)
    return Code(f"{opening.rstrip()}\n{lines}{closing.lstrip()}")


def quoted(text: str) -> str:
    """A string literal of both Python and TypeScript."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + escaped(text, quote) + quote


def escaped(text: str, quote: str) -> str:
    return visible(text.replace("\\", "\\\\").replace(quote, f"\\{quote}"))


def visible(text: str) -> str:
    """With an escape for each control or format character, which could end a line or turn its direction."""
    return "".join(
        one if one.isprintable() or ord(one) > 0xFFFF else _ESCAPES.get(one, f"\\u{ord(one):04x}") for one in text
    )


def nodes_in(*code: Code) -> Iterator[ast.AST]:
    return ast.walk(ast.parse("\n".join(code)))


def names_in(*code: Code) -> set[str]:
    """The variables that it reads and the functions that it calls."""
    return {node.id for node in nodes_in(*code) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def assigned_in(*code: Code) -> list[str]:
    return [node.id for node in nodes_in(*code) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def has_call(*code: Code) -> bool:
    """Whether its value is known only when the test runs."""
    return any(isinstance(node, ast.Call) for node in nodes_in(*code))
