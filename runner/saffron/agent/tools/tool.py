"""What a tool is: a model of its arguments, and the short MCP definition that follows from it."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from mcp import types
from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import core_schema

from saffron.nearest import did_you_mean
from saffron.project.json_files import first_fault
from saffron.record.refusal import Refusal


class Arguments(BaseModel):
    # An unknown argument is refused: dropping it would record something else than what was asked for.
    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )


class Call(Arguments):
    """One call of a tool. A subclass's docstring is the tool's description."""

    tool: ClassVar[str]
    read_only: ClassVar[bool] = False


A = TypeVar("A", bound=Arguments)


def one_of(choices: Sequence[str]) -> GetPydanticSchema:
    """Narrows an `Annotated[str, …]` argument to a list that is worked out."""
    return GetPydanticSchema(lambda *_: core_schema.literal_schema(list(choices)))


def definition(call: type[Call]) -> types.Tool:
    schema = _short(call.model_json_schema())
    schema.pop("description", None)
    return types.Tool(
        name=call.tool,
        description=" ".join(inspect.cleandoc(call.__doc__ or "").split()),
        input_schema=schema,
        annotations=types.ToolAnnotations(read_only_hint=True) if call.read_only else None,
    )


def _short(schema: dict[str, Any]) -> dict[str, Any]:
    """Without what costs tokens on every turn and tells a model nothing."""
    if choices := [choice for choice in schema.get("anyOf", ()) if choice != {"type": "null"}]:
        schema = {**choices[0], **schema}
    short: dict[str, Any] = {key: schema[key] for key in ("type", "enum", "description", "required") if key in schema}
    if schema.get("items"):
        short["items"] = _short(schema["items"])
    if "properties" in schema:
        short["properties"] = {name: _short(each) for name, each in schema["properties"].items()}
    return short


def parse(model: type[A], what: str, given: Mapping[str, Any]) -> A:
    known = [field.alias or name for name, field in model.model_fields.items()]
    if unknown := next((name for name in given if name not in known), None):
        raise Refusal(
            f'{what} takes no "{unknown}".{did_you_mean(unknown, known)}', f"It takes: {', '.join(known) or 'nothing'}."
        )
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise invalid(what, error, given) from None


def invalid(what: str, error: ValidationError, given: object) -> Refusal:
    path, fault = first_fault(error, given)
    return Refusal(": ".join(filter(None, (what, path, fault))), "Correct the call and send it again.")


def text_result(text: str, *, is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def text_of(result: types.CallToolResult) -> str:
    return "\n".join(block.text for block in result.content if isinstance(block, types.TextContent))
