"""Every format that has a JSON Schema. After a change here or in a model, run `make schemas`."""

import importlib
from dataclasses import dataclass
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from saffron_schema.base import Model, Output


@dataclass(frozen=True)
class Format:
    model: str
    """`module.Class` in this package. It is imported only when its schema is asked for."""
    summary: str
    version: int = 1


FORMATS = {
    "recording": Format("recording.Recording", ".saffron/cache/<feature>/<scenario>.json"),
    "proposal": Format("proposal.Proposal", ".saffron/proposals/<feature>/<scenario>.json"),
    "config": Format("config.Config", "saffron.config.json"),
    "report": Format("report.Report", ".saffron/reports/latest.json"),
    "history": Format("history.HistoryEntry", "each line of .saffron/history.jsonl"),
    "results": Format("results.LastResults", ".saffron/local/results/<feature>.json"),
    "status": Format("status.Status", "saffron status --json"),
    "diff": Format("diff.Diff", "saffron diff --json"),
    "prune": Format("prune.Prune", "saffron prune --json"),
    "steps": Format("status.Steps", "saffron steps --json"),
    "check": Format("status.Check", "saffron check --json"),
    "event": Format("events.Event", "each line of saffron run --events"),
    "live": Format("live.LiveAnswer", "each line of saffron live --json"),
    "editor": Format("editor.Answer", "answers to the language server's own commands and requests"),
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
    module, _, class_name = entry.model.rpartition(".")
    model: type[Model] = getattr(importlib.import_module(f"saffron_schema.{module}"), class_name)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:saffron:schema:{name}:{entry.version}",
        **model.model_json_schema(schema_generator=_Generator),
    }
