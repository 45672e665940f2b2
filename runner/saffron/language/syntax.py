"""One file as it is written, before anything is looked up in another. Only the parser changes these."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from saffron.language.model import Location, Problem, Table
from saffron_schema.recording import Kind

STEP_SET = "StepSet"

BlockKind = Literal["feature", "rule", "background", "scenario", "set", "examples"]
LineKind = Literal["empty", "comment", "tags", "header", "step", "row", "fence", "content", "description", "error"]


@dataclass(slots=True)
class TableRow:
    line: int
    cells: tuple[str, ...]


@dataclass(slots=True)
class WrittenStep:
    keyword: str
    text: str
    kind: Kind | None
    """None for a keyword that inherits it."""
    location: Location
    end_line: int
    rows: list[TableRow] = field(default_factory=list)
    doc_string: str | None = None
    is_when: bool = False

    @property
    def table(self) -> Table | None:
        return tuple(row.cells for row in self.rows) if self.rows else None

    def tail(self, text: str) -> Location:
        """Where `text`, an ending of the step's text, stands."""
        end = self.location.end_column or 1
        return Location(self.location.file, self.location.line, end - len(text), end)


@dataclass(slots=True)
class Block:
    """A header line such as `Scenario: Sign in`, and all that stands under it."""

    kind: BlockKind
    keyword: str
    name: str
    location: Location
    end_line: int
    tags: tuple[str, ...] = ()
    start_line: int = 0
    """The line of its first tag, or else of the header."""
    description: list[int] = field(default_factory=list)
    """Line numbers."""
    steps: list[WrittenStep] = field(default_factory=list)
    rows: list[TableRow] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Errors on its own lines."""

    @property
    def name_location(self) -> Location:
        end = self.location.end_column or 1
        return Location(self.location.file, self.location.line, end - len(self.name), end)

    def holds(self, line: int) -> bool:
        """Its tags count as part of it."""
        return self.start_line <= line <= self.end_line

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Document:
    path: str
    lines: list[str]
    kinds: list[LineKind] = field(default_factory=list)
    """What each of `lines` was read as."""
    language: str = "en"
    feature: Block | None = None
    errors: list[Problem] = field(default_factory=list)
    """Faults that make the whole file unfit to run."""
    warnings: list[Problem] = field(default_factory=list)

    @property
    def allows_sets(self) -> bool:
        return self.path.lower().endswith(".saffron")

    def blocks(self, *kinds: BlockKind) -> list[Block]:
        every = self.feature.walk() if self.feature else ()
        return [block for block in every if not kinds or block.kind in kinds]

    def steps(self) -> list[WrittenStep]:
        return [step for block in self.blocks() for step in block.steps]

    def block_at(self, line: int, *kinds: BlockKind) -> Block | None:
        """The innermost one."""
        return next((block for block in reversed(self.blocks(*kinds)) if block.holds(line)), None)

    def whole_line(self, number: int) -> Location:
        """The text of a line, without the space around it."""
        text = self.lines[number - 1]
        return Location(self.path, number, len(text) - len(text.lstrip()) + 1, max(len(text.rstrip()), 1) + 1)
