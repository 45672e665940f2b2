"""The committed file that a scenario replays from."""

from typing import Any, Literal

from pydantic import JsonValue, SerializerFunctionWrapHandler, model_serializer

from saffron_schema.actions import Action
from saffron_schema.base import Model
from saffron_schema.requirements import requirements_of

VERSION = 1
PRODUCER = "saffron-runner"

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

    version: Literal[1]
    requires: list[str] | None = None
    """Features that a reader must know. A reader that does not know one refuses the file."""
    producer: str | None = None
    feature: str
    scenario: str
    recorded_at: str
    recorded_by: Author
    data: dict[str, JsonValue] | None = None
    """Each scalar `{data:}` reference, with its value when recorded."""
    row: dict[str, str] | None = None
    """For an Outline, the values of the columns that the recording does not follow. It serves no other values."""
    steps: list[RecordedStep]

    @model_serializer(mode="wrap")
    def _with_requirements(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # Derived when it is written, so that no author can forget an entry. An annotation would replace the schema.
        fields: dict[str, Any] = dump(self)
        needed = requirements_of(action for step in self.steps for action in step.actions)
        if not needed:
            return fields
        fields.pop("requires", None)
        return {"version": self.version, "requires": sorted({*needed, *(self.requires or ())}), **fields}
