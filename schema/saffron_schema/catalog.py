"""Every format that has a JSON Schema. After a change here or in a model, run `make schemas`."""

import importlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from saffron_schema.base import Model, Output


@dataclass(frozen=True)
class Format:
    model: str
    """`module.Class` in this package, imported only when its schema is asked for; or the file of a frozen schema."""
    summary: str
    version: int = 1
    earlier: str | None = None
    """The format of its version before. Such files stay in projects, so its own schema accepts them too."""


FORMATS = {
    "recording": Format("recording.Recording", ".saffron/cache/<feature>/<scenario>.json", 2, "recording-v1"),
    "proposal": Format("proposal.Proposal", ".saffron/proposals/<feature>/<scenario>.json", 2, "proposal-v1"),
    "config": Format("config.Config", "saffron.config.json"),
    "report": Format("report.Report", ".saffron/reports/latest.json"),
    "history": Format("history.HistoryEntry", "each line of .saffron/history.jsonl"),
    "results": Format("report.LastResults", ".saffron/local/results/<feature>.json"),
    "status": Format("status.Status", "saffron status --json"),
    "diff": Format("diff.Diff", "saffron diff --json"),
    "prune": Format("prune.Prune", "saffron prune --json"),
    "steps": Format("status.Steps", "saffron steps --json"),
    "check": Format("status.Check", "saffron check --json"),
    "mutate": Format("mutation.Mutation", "saffron mutate --json"),
    "event": Format("events.EventLine", "each line of saffron run --events"),
    "live": Format("live.LiveAnswer", "each line of saffron live --json"),
    "editor": Format("editor.Answer", "answers to the language server's own commands and requests"),
    "recording-v1": Format("version1/recording.schema.json", "a recording of version 1"),
    "proposal-v1": Format("version1/proposal.schema.json", "a proposal of version 1"),
}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # it would only repeat the key

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().tagged_union_schema(schema)
        generated.pop("discriminator", None)  # an OpenAPI keyword, which strict validators refuse
        return generated

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().model_schema(schema)
        if issubclass(schema["cls"], Output) and "properties" in generated:
            generated["required"] = list(generated["properties"])
        return generated


def json_schema(name: str) -> dict[str, Any]:
    entry = FORMATS[name]
    if entry.model.endswith(".json"):
        return dict(json.loads((Path(__file__).parent / entry.model).read_bytes()))
    module, _, class_name = entry.model.rpartition(".")
    model: type[Model] = getattr(importlib.import_module(f"saffron_schema.{module}"), class_name)
    schema = model.model_json_schema(schema_generator=_Generator)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:saffron:schema:{name}:{entry.version}",
        **(_or_earlier(schema, entry.earlier) if entry.earlier else schema),
    }


def _or_earlier(schema: dict[str, Any], name: str) -> dict[str, Any]:
    """One schema that follows a file's `version`, as an editor can be given only one for a folder."""
    earlier = json.loads(json.dumps(json_schema(name)).replace("#/$defs/", f"#/$defs/{name}."))
    definitions = schema.pop("$defs") | {f"{name}.{key}": value for key, value in earlier["$defs"].items()}
    return {
        "title": schema["title"],
        "if": {"properties": {"version": {"const": FORMATS[name].version}}, "required": ["version"]},
        "then": {key: value for key, value in earlier.items() if not key.startswith("$")},
        "else": schema,
        "$defs": definitions,
    }
