"""What `saffron mutate` found: the faults that each scenario catches, and the checks that it lacks."""

from typing import Literal

from pydantic import Field

from saffron_schema.base import Output

FaultKind = Literal[
    "droppedWrite", "changedValue", "lostValue", "staleRead", "emptyList", "inertAction", "wrongNumber", "extraRemoval"
]


class PlacedFault(Output):
    kind: FaultKind
    step: int
    """An index into the scenario's steps, Background and StepSets included."""
    step_text: str
    """With its keyword."""
    line: int
    """In the scenario's feature file. For a step of a StepSet, that of the call."""
    description: str


class FaultResult(PlacedFault):
    caught: bool
    suggestions: list[str] = Field(default_factory=list)
    """For a miss, the steps that were proved to catch it, in order and each with its keyword."""


class LeftOutFault(PlacedFault):
    reason: str


class ScenarioMutation(Output):
    """Also stored, as .saffron/local/mutation/<feature>/<scenario>.json."""

    feature: str
    scenario: str
    line: int
    digest: str
    """Of the steps, the recording and the data that were measured."""
    faults: list[FaultResult] = Field(default_factory=list)
    left_out: list[LeftOutFault] = Field(default_factory=list)
    """These do not count towards the score."""
    not_measured: str | None = None
    """Why there is no result."""
    unchanged: bool = False
    """The result is that of an earlier run."""
    proposal: str | None = None
    """The proposal that adds the suggested steps, while it waits for review."""
    warnings: list[str] = Field(default_factory=list)
    measure_ms: int = 0
    """For the sound replay and one replay with each fault."""
    search_ms: int = 0
    """For finding and proving checks."""

    @property
    def caught(self) -> int:
        return sum(fault.caught for fault in self.faults)


class Mutation(Output):
    """A mutation run."""

    version: Literal[1] = 1
    score: float | None
    """The share of faults that were caught, in per cent. Null when no fault could be measured."""
    caught: int
    missed: int
    duration_ms: int
    interrupted: bool
    errors: list[str]
    scenarios: list[ScenarioMutation]
