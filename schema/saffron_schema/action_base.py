"""What every action and check has."""

from typing import Annotated, Any

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from saffron_schema.base import Model
from saffron_schema.learned_waits import LearnedWaits

Status = Annotated[str, Field(pattern=r"^([1-5][0-9xX]{2}|.*[<{].+[>}].*)$")] | Annotated[int, Field(ge=100, le=599)]
Count = Annotated[int, Field(ge=0)] | Annotated[str, Field(pattern=r"^([0-9]+|[<{].+[>}])$")]


class BaseAction(Model):
    action: str
    optional: bool | None = None
    """Skip the action when its target is absent. Only for a step that says "if"; never on a check."""
    sets_off: LearnedWaits | None = None

    @property
    def is_check(self) -> bool:
        return self.action.startswith("expect")

    @model_serializer(mode="wrap")
    def _operands_first(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return annotation would replace the model's own schema.
        fields: dict[str, Any] = dump(self)
        for key in ("optional", "setsOff"):
            if key in fields:
                fields[key] = fields.pop(key)
        return fields
