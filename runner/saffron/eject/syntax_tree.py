"""Playwright code in no language yet. Names are in snake case, and all outside text is in a `Value`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pydantic import JsonValue


@dataclass(frozen=True)
class Value:
    value: str | int | float | bool | None


@dataclass(frozen=True)
class Name:
    """A variable, a fixture, or a constant in capitals."""

    name: str


@dataclass(frozen=True)
class Joined:
    """Texts, one after another."""

    parts: "tuple[Expr, ...]"


@dataclass(frozen=True)
class Items:
    items: "tuple[Expr, ...]"


@dataclass(frozen=True)
class Entries:
    entries: "tuple[tuple[Expr, Expr], ...]"


@dataclass(frozen=True)
class Call:
    """Without `on`, a function: mostly one of the support package. `options` are keywords, or a last object."""

    on: "Expr | None"
    name: str
    arguments: "tuple[Expr, ...]"
    options: "tuple[tuple[str, Expr], ...]"


@dataclass(frozen=True)
class Member:
    on: "Expr"
    name: str


@dataclass(frozen=True)
class Index:
    on: "Expr"
    key: str


@dataclass(frozen=True)
class Later:
    """A function of no arguments, for a value that belongs to the moment when its test runs."""

    value: "Expr"


@dataclass(frozen=True)
class Sum:
    """Numbers, with + - * ( ) between them."""

    terms: "tuple[Expr | str, ...]"


Expr: TypeAlias = Value | Name | Joined | Items | Entries | Call | Member | Index | Later | Sum
Given: TypeAlias = Expr | str | int | float | bool | None
Type = Literal["string", "number", "Page", "APIResponse", "Download"]


@dataclass(frozen=True)
class Let:
    name: str
    type: Type
    value: Expr


@dataclass(frozen=True)
class If:
    condition: Expr
    body: "tuple[Statement, ...]"


Statement: TypeAlias = Call | Let | If


@dataclass
class Block:
    """One step."""

    title: str
    statements: list[Statement] = field(default_factory=list)


@dataclass
class Test:
    title: str
    tags: tuple[str, ...]
    opening: list[Statement] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    examples: dict[int, dict[str, Expr]] = field(default_factory=dict)
    """For an Outline, the parameters of each row, by its number."""
    skip: str | None = None
    quarantine: str | None = None
    gaps: list[str] = field(default_factory=list)
    """Why it fails whatever the app does."""

    @property
    def statements(self) -> list[Statement]:
        return [*self.opening, *(statement for block in self.blocks for statement in block.statements)]

    @property
    def parameters(self) -> list[str]:
        return list(next(iter(self.examples.values()), ()))


@dataclass
class Module:
    title: str
    constants: dict[str, Expr]
    tests: list[Test]

    @property
    def nodes(self) -> list[Expr | Statement]:
        cells = [cell for test in self.tests for row in test.examples.values() for cell in row.values()]
        statements = [statement for test in self.tests for statement in test.statements]
        return list(walk((*self.constants.values(), *cells, *statements)))

    @property
    def variables(self) -> set[str]:
        return {node.name for node in self.nodes if isinstance(node, Name)}

    @property
    def functions(self) -> set[str]:
        return {node.name for node in self.nodes if isinstance(node, Call) and node.on is None}


def expr(given: Given) -> Expr:
    return given if isinstance(given, Expr) else Value(given)


def call(on: Expr | None, name: str, /, *arguments: Given, **options: Given) -> Call:
    """An option that is None is left out."""
    kept = tuple((key, expr(value)) for key, value in options.items() if value is not None)
    return Call(on, name, tuple(map(expr, arguments)), kept)


def helper(name: str, /, *arguments: Given, **options: Given) -> Call:
    return call(None, name, *arguments, **options)


def expect(subject: Expr, matcher: str, /, *arguments: Given, negated: bool | None = None, **options: Given) -> Call:
    return call(helper("expect", subject), "not_" * bool(negated) + matcher, *arguments, **options)


def joined(parts: list[Expr]) -> Expr:
    flat: list[Expr] = []
    for part in (one for each in parts for one in (each.parts if isinstance(each, Joined) else (each,))):
        if flat and isinstance(last := flat[-1], Value) and isinstance(part, Value):
            flat[-1] = Value(f"{last.value}{part.value}")
        elif part != Value(""):
            flat.append(part)
    return Joined(tuple(flat)) if len(flat) > 1 else flat[0] if flat else Value("")


def entries(values: Mapping[str, Given]) -> Entries:
    return Entries(tuple((Value(key), expr(value)) for key, value in values.items()))


def literal(value: JsonValue) -> Expr:
    if isinstance(value, dict):
        return entries({key: literal(item) for key, item in value.items()})
    return Items(tuple(map(literal, value))) if isinstance(value, list) else Value(value)


def walk(node: object) -> Iterator[Expr | Statement]:
    """Every node in a node, or in a tuple of them."""
    if isinstance(node, Expr | Statement):
        yield node
        node = tuple(vars(node).values())
    for child in node if isinstance(node, tuple) else ():
        yield from walk(child)


def names_in(statements: list[Statement]) -> set[str]:
    nodes = walk(tuple(statements))
    return {node.name for node in nodes if isinstance(node, Name) or (isinstance(node, Call) and node.on is None)}
