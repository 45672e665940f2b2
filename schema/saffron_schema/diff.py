"""What `saffron diff --json` prints."""

from typing import Literal

from pydantic import Field, JsonValue

from saffron_schema.appearance import PictureChange
from saffron_schema.base import Output
from saffron_schema.proposal import Mode, Note
from saffron_schema.recording import Kind

Change = Literal["same", "changed", "added", "removed"]


class FieldChange(Output):
    path: str
    """Such as `target.name` or `checks[0].equals`."""
    change: Change
    before: JsonValue
    after: JsonValue
    in_words: bool = False
    """The action's `text` shows this change, so it needs no line of its own."""


class ActionSide(Output):
    """One action, committed or proposed."""

    text: str
    """In words."""
    alternatives: list[str]
    """Its target's fallbacks, in words."""
    action: dict[str, JsonValue]
    """As stored, without its hints for the healer and for waiting."""


class ActionDiff(Output):
    change: Change
    check: bool
    locator: bool
    """Only a target changed."""
    before: ActionSide | None
    after: ActionSide | None
    fields: list[FieldChange]


class BaselineLine(Output):
    """One thing that a step does, in words."""

    change: Change
    text: str


class StepDiff(Output):
    change: Change
    before: int | None
    """An index into the committed recording's steps."""
    after: int | None
    """An index into the proposed recording's steps."""
    keyword: str
    text: str
    kind: Kind
    fields: list[FieldChange]
    """Changes to the step itself, such as its text or its table."""
    actions: list[ActionDiff]
    baseline: list[BaselineLine] = Field(default_factory=list)

    @property
    def has_another_baseline(self) -> bool:
        in_details = any(field.path.startswith("baseline") for field in self.fields)
        return self.change == "changed" and (in_details or any(line.change != "same" for line in self.baseline))


class Counts(Output):
    changed: int
    added: int
    removed: int

    @property
    def total(self) -> int:
        return self.changed + self.added + self.removed


class Summary(Output):
    steps: Counts
    actions: Counts
    """Checks are not among them."""
    checks: Counts
    locators: int
    """How many of the changed actions differ only in a target."""


class EditPreview(Output):
    """A line that `accept --with-feature-edit` would rewrite, or a step that `accept` would add."""

    step: int
    file: str | None
    line: int | None
    before: str
    """Empty for a step that is added."""
    after: str
    """With its keyword, as `before` is."""
    step_set: str | None
    """The StepSet in which the line stands. The edit then reaches every scenario that calls it."""
    reason: str | None
    skipped: str | None
    """Why the edit would not be applied."""

    @property
    def place(self) -> str:
        where = f"{self.file}:{self.line}" if self.file else f"step {self.step + 1}"
        return f'{where}, in the StepSet "{self.step_set}"' if self.step_set else where


class ProposalDiff(Output):
    file: str
    revision: str
    feature: str | None
    scenario: str
    line: int | None
    mode: Mode | None
    """Null when the file cannot be read."""
    verified: bool | None
    proof_error: str | None
    stale: str | None
    """Why `accept` would refuse it."""
    held: bool
    first: bool
    """There is no committed recording to compare against."""
    narrative: str
    adaptations: list[str]
    notes: list[Note]
    summary: Summary
    fields: list[FieldChange]
    """Changes outside the steps."""
    steps: list[StepDiff]
    feature_edits: list[EditPreview]
    pictures: list[PictureChange] = Field(default_factory=list)


class SameChange(Output):
    """Proposals whose baselines changed in the same way. `saffron accept --change <id>` accepts them together."""

    id: str
    changes: list[str]
    files: list[str]


class Diff(Output):
    """Each pending proposal against its committed recording."""

    proposals: list[ProposalDiff]
    groups: list[SameChange] = Field(default_factory=list)
