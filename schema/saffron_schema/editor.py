"""What the language server's own commands and requests answer."""

from pydantic import ConfigDict, Field, RootModel

from saffron_schema.base import Output
from saffron_schema.diff import ProposalDiff
from saffron_schema.live import LiveAnswer
from saffron_schema.report import ScenarioResult, Totals
from saffron_schema.status import Status


class CommandResult(Output):
    """Every command's answer has these keys. One that was refused has no others."""

    ok: bool
    message: str


class RunResult(CommandResult):
    """saffron.run. `ok` means exit code 0."""

    exit_code: int | None
    cancelled: bool
    totals: Totals
    scenarios: list[ScenarioResult]


class DiffResult(CommandResult):
    """saffron.diff"""

    uri: str
    text: str


class ProjectStatus(Output):
    root: str
    """The URI of the project's folder. Paths in `status` are from there."""
    error: str | None
    """Why the config cannot be read. `status` then follows the last one that could."""
    status: Status
    failures: list[ScenarioResult] = Field(default_factory=list)
    """The red results behind each `lastStatus` that is red, whoever ran them."""


class WorkspaceStatus(Output):
    """saffron/status"""

    projects: list[ProjectStatus]


class ProposalSides(Output):
    """saffron/proposal: the committed and the proposed recording in words, for a side-by-side diff."""

    before: str
    after: str
    diff: ProposalDiff


class Answer(RootModel[RunResult | DiffResult | LiveAnswer | CommandResult | WorkspaceStatus | ProposalSides]):
    """The answer to one of the language server's own commands or requests."""

    model_config = ConfigDict(defer_build=True)
