"""What `saffron status`, `saffron steps` and `saffron check` print with `--json`. Lines and columns count from 1."""

from typing import Literal

from pydantic import Field, JsonValue

from saffron_schema.base import Output
from saffron_schema.proposal import Mode, Note
from saffron_schema.prune import Orphan
from saffron_schema.report import Status as ResultStatus
from saffron_schema.report import Totals

CacheState = Literal["valid", "stale", "invalid", "missing"]
WordingState = Literal["recorded", "divergent", "unrecorded"]


class ScenarioStatus(Output):
    name: str
    line: int
    tags: list[str]
    outline: bool
    rows: int
    """How many Examples rows it has; 0 for a plain scenario."""
    cache_file: str
    """Where its recording is, or would be."""
    cache_state: CacheState
    cache_problem: str | None
    """Why the recording is stale or invalid."""
    has_baseline: bool
    """Its recording is valid, and knows what each step did, in every row."""
    proposal: str | None
    """The pending proposal's file."""
    last_status: ResultStatus | None
    """Its latest result in this checkout. For an Outline, the worst of its rows."""
    error: str | None
    """What keeps it from running, such as an unknown StepSet."""


class FeatureStatus(Output):
    path: str
    name: str
    error: str | None
    """Set when the file does not parse. `scenarios` then holds those that could still be read."""
    scenarios: list[ScenarioStatus]


class ProposalStatus(Output):
    file: str
    revision: str
    """`saffron accept <file>#<revision>` accepts it only if it has not been replaced since."""
    feature: str | None
    scenario: str | None
    mode: Mode | None
    """Null when the file cannot be read."""
    verified: bool | None
    """Null when no proof ran."""
    stale: bool
    stale_reason: str | None
    held: bool
    notes: list[Note]
    feature_edits: int = 0
    """How many steps `accept --with-feature-edit` is offered to reword."""


class Use(Output):
    file: str
    line: int


class Wording(Output):
    """One step text, wherever it is used."""

    text: str
    """Without its keyword, and without a leading `As "name"`."""
    status: WordingState
    """`divergent`: its accepted recordings do different things."""
    uses: int
    """How many times the project's scenarios take it."""
    first_use: Use


class LastRun(Output):
    started_at: str
    duration_ms: int
    interrupted: bool
    totals: Totals


class Status(Output):
    """The state of a project."""

    version: Literal[1] = 1
    features: list[FeatureStatus]
    proposals: list[ProposalStatus]
    tags: list[str]
    vocabulary: list[Wording]
    orphans: list[Orphan]
    """Empty while a feature file does not parse, since that hides its scenarios."""
    last_run: LastRun | None
    config: dict[str, JsonValue]
    """The settings in effect, defaults included."""
    warnings: list[str] = Field(default_factory=list)


class StepSetEntry(Output):
    name: str
    file: str
    line: int


class Steps(Output):
    """The project's wordings, the most used first."""

    version: Literal[1] = 1
    steps: list[Wording]
    step_sets: list[StepSetEntry]


class Diagnostic(Output):
    file: str
    line: int
    column: int
    """In Unicode code points."""
    end_column: int | None
    """One past the last character; null for the rest of the line."""
    severity: Literal["error", "warning", "info"]
    code: str
    message: str
    related: Use | None


class Check(Output):
    """What an editor would show for every file of the project."""

    version: Literal[1] = 1
    errors: int
    warnings: int
    diagnostics: list[Diagnostic]
