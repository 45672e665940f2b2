"""The committed file that a scenario replays from."""

from typing import Final, Literal

from pydantic import JsonValue

from saffron_schema.actions import Action
from saffron_schema.base import Model

VERSION: Final = 2

Kind = Literal["action", "assertion"]
Author = Literal["agent", "builtin", "manual"]


class RecordedStep(Model):
    gherkin: str
    """The step's text without its keyword, tokens kept."""
    keyword: str
    kind: Kind
    table: list[list[str]] | None = None
    doc_string: str | None = None
    from_step_set: str | None = None
    session: str | None = None
    other_fingerprints: list[str] | None = None
    """Pages that the other steps have had since this one changed. They are kept here, so that branches merge."""
    actions: list[Action]


class Recording(Model):
    """What one scenario does in the browser, step by step."""

    version: Literal[2]
    feature: str
    scenario: str
    recorded_at: str
    recorded_by: Author
    checks_only: bool | None = None
    """It was written without watching the app, so a server error or an error page fails it only through a check."""
    data: dict[str, JsonValue] | None = None
    """Each scalar `{data:}` reference, with its value when recorded."""
    row: dict[str, str] | None = None
    """For an Outline, the values of the columns that the recording does not follow. It serves no other values."""
    steps: list[RecordedStep]
