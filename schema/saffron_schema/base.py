"""What all of Saffron's formats share."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """A frozen value with camelCase keys. Unknown keys are kept, so that a later release's files survive this one."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="allow",
        frozen=True,
        strict=True,
        defer_build=True,
        use_attribute_docstrings=True,
        protected_namespaces=(),
    )

    @classmethod
    def from_json(cls, value: object) -> Self:
        """Validate parsed JSON. Only the camelCase spelling of a key counts."""
        return cls.model_validate(value, by_name=False)

    def to_json(self) -> dict[str, Any]:
        """The value as it is stored: keys in a stable order, absent fields left out."""
        return self.model_dump(mode="json", exclude_none=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, given by their Python names. mypy checks them too, by a plugin."""
        if unknown := changes.keys() - self.__dict__.keys() - (self.model_extra or {}).keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)}")
        return self.model_copy(update=changes)

    def with_unknown_fields_of(self, other: "Model") -> Self:
        return self.from_json({**self.to_json(), **other.model_extra}) if other.model_extra else self


class Output(Model):
    """A `--json` output or a report. Every key is always there, so that readers need no existence checks."""

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")
