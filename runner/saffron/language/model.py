"""Scenarios as the rest of Saffron sees them. Paths are from the project root; lines and columns count from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from saffron_schema.proposal import Note
from saffron_schema.recording import Kind

Severity = Literal["error", "warning", "info"]
Table = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Location:
    file: str
    line: int
    column: int = 1
    end_column: int | None = None
    """One past the last character. Without it, the location runs to the end of the line."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    severity: Severity
    message: str
    location: Location
    related: Location | None = None
    """Another place that explains it."""
    replacement: str | None = None
    """Text to put in place of `location`, when the fix is plain."""

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


@dataclass(frozen=True, slots=True)
class Function:
    """A step or a hook in steps/*.py, as its source declares it."""

    kind: str
    """`step`, `before` or `after`."""
    pattern: str
    """For a hook, its tag expression."""
    name: str
    location: Location
    """Of the decorator."""
    first_line: int
    """Of the function's first decorator, which is how Python places it."""
    parameters: tuple[str, ...]
    required: tuple[str, ...]
    timeout_ms: int
    summary: str | None = None
    fault: str | None = None
    """Why it cannot be called."""


@dataclass(frozen=True, slots=True)
class Step:
    keyword: str
    """As written, without the space after it."""
    text: str
    """Everything after the keyword. Tokens and a leading `As "name"` are kept; a StepSet's parameters are bound."""
    wording: str
    """`text` without a leading `As "name"`: what an author has to understand."""
    kind: Kind
    location: Location
    """From the keyword to the end of the text."""
    table: Table | None = None
    doc_string: str | None = None
    session: str | None = None
    """Whose browser context the step runs in, inherited from the latest `As`."""
    from_step_set: str | None = None
    call: Location | None = None
    """For a step of a StepSet, the line of the scenario or Background that led to it."""
    background: bool = False
    inner_calls: tuple[Location, ...] = ()
    """The lines in between, where one set calls another."""
    under_when: bool = False
    """It stands under `When`, and not under `Given` or `Then`."""
    function: Function | None = None
    """The Python step that it calls."""

    @property
    def own_location(self) -> Location:
        """The line of the scenario or Background: for a step of a StepSet, the call."""
        return self.call or self.location


@dataclass(frozen=True, slots=True)
class Row:
    """One Examples row."""

    number: int
    """From 1, across all of the Outline's Examples."""
    values: Mapping[str, str] = field(hash=False)
    line: int
    tags: tuple[str, ...] = ()
    """The tags of its Examples block."""


@dataclass(frozen=True, slots=True)
class Scenario:
    feature: str
    """The feature file's path."""
    name: str
    key: str
    """`<feature slug>/<scenario slug>`: where its recording, proposal and artifacts go."""
    line: int
    end_line: int
    tags: tuple[str, ...]
    """With their `@`; the Feature's and the Rule's are included."""
    steps: tuple[Step, ...]
    """Backgrounds and StepSets inlined."""
    outline: bool = False
    rows: tuple[Row, ...] = ()
    problems: tuple[Problem, ...] = ()
    """The errors that keep it from running."""

    def title(self, row: Row | None) -> str:
        return f"{self.name} (example {row.number})" if row else self.name

    def tags_of(self, row: Row | None) -> tuple[str, ...]:
        return self.tags + row.tags if row else self.tags

    def note(self, step: int | None, kind: str, message: str, *, held: bool) -> Note:
        """For the reviewer, on one step or on the scenario as a whole."""
        where = Location(self.feature, self.line) if step is None else self.steps[step].location
        return Note(kind=kind, held=held, step=step, file=where.file, line=where.line, message=message)


@dataclass(frozen=True, slots=True)
class Feature:
    """One .feature or .saffron file."""

    path: str
    name: str
    scenarios: tuple[Scenario, ...] = ()
    """With an `error`, those that could still be read."""
    problems: tuple[Problem, ...] = ()
    """Every error and warning that lies in this file."""
    error: Problem | None = None
    """The first reason why the file as a whole cannot be trusted, such as a syntax error."""
