"""The committed file that a scenario replays from."""

from typing import Final, Literal

from pydantic import JsonValue

from saffron_schema.actions import Action
from saffron_schema.base import Model
from saffron_schema.baseline import Baseline

VERSION: Final = 2

Kind = Literal["action", "assertion"]
Author = Literal["agent", "builtin", "manual"]


class RecordedStep(Model):
    gherkin: str
    """The step's text without its keyword, tokens kept."""
    read_as: str | None = None
    """For a step that a guess has read, the plain wording. It teaches how the same words read with other values."""
    keyword: str
    kind: Kind
    table: list[list[str]] | None = None
    doc_string: str | None = None
    from_step_set: str | None = None
    session: str | None = None
    data: dict[str, JsonValue] | None = None
    """Each scalar `{data:}` reference of the step, with its value when recorded. Secrets are left out."""
    actions: list[Action]
    baseline: Baseline | None = None
    """Absent when nothing is known of what the step did."""


class Recording(Model):
    """What one scenario does in the browser, step by step."""

    version: Literal[2]
    feature: str
    scenario: str
    recorded_at: str
    recorded_by: Author
    checks_only: bool | None = None
    """It was written without watching the app, so a server error fails it only through a check."""
    row: dict[str, str] | None = None
    """For an Outline, the values of the columns that the recording does not follow. It serves no other values."""
    baseline_rows: list[str] | None = None
    """For an Outline, a digest of each row that has baselines of its own. Absent, only the first row has."""
    steps: list[RecordedStep]

    @property
    def data(self) -> dict[str, JsonValue]:
        return {reference: value for step in self.steps for reference, value in (step.data or {}).items()}
