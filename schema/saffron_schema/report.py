"""What a run leaves in .saffron/reports/latest.json and .saffron/local/results/."""

from typing import Literal

from pydantic import Field

from saffron_schema.appearance import PictureChange
from saffron_schema.base import Output
from saffron_schema.proposal import Note, Usage

Colour = Literal["green", "yellow", "red"]
Status = Literal["green", "yellow", "red", "skipped"]
WORST_FIRST: tuple[Status, ...] = ("red", "yellow", "green", "skipped")


class StepResult(Output):
    keyword: str
    text: str
    file: str
    line: int
    status: Literal["passed", "failed", "skipped"]
    duration_ms: int = 0
    retries: int = 0
    drift: bool = False
    """The step has `fallbacks`."""
    fallbacks: list[str] = Field(default_factory=list)
    """Each fallback that stood in for its target."""
    baseline: list[str] = Field(default_factory=list)
    """What the step did when it was recorded, in words."""
    acted_on: list[str] = Field(default_factory=list)
    """Each action, with its values and its page. Only for a red scenario, or under --verbose."""


class PageProblem(Output):
    """Something that went wrong in the browser, whether or not a step noticed."""

    kind: Literal["uncaught error", "console error", "failed request"]
    text: str
    step: int
    """The index of the step that was running."""


class Attempt(Output):
    """A try at a scenario that failed, and was followed by another."""

    error: str
    failed_step: str | None = None
    failed_step_index: int | None = None
    screenshot: str | None = None
    trace: str | None = None


class ScenarioResult(Output):
    """One scenario, or one Examples row of an Outline."""

    feature: str
    scenario: str
    """For an Examples row, `Name (example 2)`. Several devices add `[Pixel 7]`, and --repeat `(repeat 2)`."""
    name: str
    """The scenario's name as written."""
    example: int | None = None
    row: dict[str, str] = Field(default_factory=dict)
    """The Examples row by column, for showing: long values are cut, and passwords are hidden."""
    device: str | None = None
    """Only in a run over several devices."""
    repeat: int | None = None
    """From 1, under --repeat."""
    line: int
    tags: list[str] = Field(default_factory=list)
    cache_file: str
    """Where the scenario's recording belongs. It identifies the scenario."""
    status: Status
    awaits_review: bool = False
    """It is red only because nobody has accepted its guess or its suggested heal yet."""
    flaky: bool = False
    """It passed only when it was run again."""
    failed_attempts: list[Attempt] = Field(default_factory=list)
    quarantined: bool = False
    """Whatever its status, it does not fail the run."""
    signs_in: list[str] = Field(default_factory=list)
    """The sessions whose `signIn` it is."""
    blocked_by: str | None = None
    """The sign-in whose failure kept it from running."""
    mode: Literal["replay", "proposal", "record", "heal", "none"] = "none"
    """What ran: the committed recording, a pending proposal, an author, a healer, or nothing."""
    error: str | None = None
    failed_step: str | None = None
    """The text of the step that failed, without its keyword."""
    failed_step_index: int | None = None
    expected: str | None = None
    seen: str | None = None
    expected_value: str | None = None
    """Where a check compared two texts, the one that `expected` quotes."""
    seen_value: str | None = None
    """The one that `seen` quotes."""
    hint: str | None = None
    """What to do next."""
    suggestions: list[str] = Field(default_factory=list)
    """Whole steps that work on the page in place of the failed one, the closest first."""
    page_problems: list[PageProblem] = Field(default_factory=list)
    """All of them for a red scenario, or under --verbose. Otherwise the app's exceptions and failed files."""
    started_at: str | None = None
    duration_ms: int = 0
    steps: list[StepResult] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    screenshot: str | None = None
    trace: str | None = None
    video: str | None = None
    pictures: list[PictureChange] = Field(default_factory=list)
    """Of each visual check whose picture is new or differs."""
    proposal: str | None = None
    """The pending proposal's file."""
    verified: bool | None = None
    narrative: str | None = None
    """The author's own account of the proposal."""
    notes: list[Note] = Field(default_factory=list)
    adaptations: list[str] = Field(default_factory=list)
    usage: Usage = Field(default_factory=Usage)

    @property
    def place(self) -> tuple[str, int, int, str, int]:
        """Its order in a report."""
        return self.feature, self.line, self.example or 0, self.device or "", self.repeat or 0

    def fails_run(self, *, strict: bool) -> bool:
        doubtful = self.status == "yellow" or self.flaky
        return not self.quarantined and (self.status == "red" or (strict and doubtful))


class Totals(Output):
    scenarios: int
    green: int
    yellow: int
    red: int
    ai_calls: int
    skipped: int = 0
    flaky: int = 0
    """Of the green and yellow ones."""
    quarantined: int = 0
    """Of the red ones."""
    awaiting_review: int = 0
    """Of the red ones outside quarantine."""

    @classmethod
    def of(cls, results: list[ScenarioResult]) -> "Totals":
        colours = [result.status for result in results]
        return cls(
            scenarios=len(results),
            green=colours.count("green"),
            yellow=colours.count("yellow"),
            red=colours.count("red"),
            ai_calls=sum(result.usage.ai_calls for result in results),
            skipped=colours.count("skipped"),
            flaky=sum(result.flaky for result in results),
            quarantined=sum(result.quarantined and result.status == "red" for result in results),
            awaiting_review=sum(result.awaits_review and not result.quarantined for result in results),
        )


class Shard(Output):
    index: int
    """From 1."""
    count: int
    suite: str
    """A digest of the whole selection, the same in every shard of one run."""


class DiffLine(Output):
    style: Literal["plain", "heading", "faint", "added", "removed", "good", "warning", "error"]
    text: str


class Report(Output):
    """The result of one run."""

    version: Literal[1] = 1
    started_at: str
    duration_ms: int
    base_url: str | None = Field(default=None, alias="baseURL")
    browser: str
    shard: Shard | None = None
    interrupted: bool = False
    errors: list[str] = Field(default_factory=list)
    """Failures of the run itself, such as a hook's."""
    totals: Totals
    usage: Usage = Field(default_factory=Usage)
    scenarios: list[ScenarioResult]
    planned: int | None = None
    """How many results the run set out to get. It has fewer when it was stopped, or could not start the app."""
    strict: bool = False
    """Yellow and flaky scenarios fail the run too."""
    merged_shards: int | None = None
    """How many shards `saffron report --merge` made it of."""
    commit: str | None = None
    """As the CI system named it."""
    run_url: str | None = None
    """The CI run's page."""
    diffs: dict[str, list[DiffLine]] = Field(default_factory=dict)
    """What `saffron diff` showed for each scenario's `proposal` when the run ended."""
    revisions: dict[str, str] = Field(default_factory=dict)
    """The revision of each proposal in `diffs`, for `saffron accept FILE#REVISION`."""

    @property
    def failed(self) -> bool:
        return (
            bool(self.errors) or self.interrupted or any(each.fails_run(strict=self.strict) for each in self.scenarios)
        )


class LastResults(Output):
    """The latest result of each scenario in one feature file, whichever run gave it."""

    version: Literal[1] = 1
    scenarios: list[ScenarioResult]
