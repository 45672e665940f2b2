"""Cucumber's older JSON, which test management tools import. It has no place for a Rule or for an earlier attempt."""

import json
import re
from itertools import groupby
from typing import Any

import cucumber_messages as cm

from saffron.language.slugs import distinct
from saffron.project.project import Project
from saffron.report.cucumber.cases import HOOK, Case, StepOutcome, cases, variant
from saffron.report.html import ReadPicture
from saffron.report.result_text import run_errors
from saffron.timestamps import timestamp
from saffron_schema.report import Report

_Json = dict[str, Any]
_RUN = "saffron run"


def legacy_json(project: Project, report: Report, pictures: ReadPicture) -> bytes:
    features = []
    for file, own in groupby(cases(project, report, pictures), lambda case: case.file):
        elements = [_element(case) for case in own]
        features.append(_heading(file.feature, file.feature.tags) | {"uri": file.path, "elements": elements})
    if errors := run_errors(report):
        features.append(_failed_run(report, "\n".join(errors)))
    _make_distinct(features)
    _make_distinct([element for feature in features for element in feature["elements"]])
    return json.dumps(features, indent=2).encode() + b"\n"


def _heading(node: cm.Feature | cm.Scenario, tags: list[cm.Tag]) -> _Json:
    return {
        "id": _id(node.name),
        "keyword": node.keyword,
        "name": node.name,
        "description": node.description,
        "line": node.location.line,
        "tags": [{"name": tag.name, "line": tag.location.line} for tag in tags],
    }


def _element(case: Case) -> _Json:
    nodes, result = case.nodes, case.result
    names = [case.file.feature.name, *([nodes.rule.name] if nodes.rule else []), nodes.scenario.name + variant(result)]
    tags, line = nodes.tags, nodes.scenario.location.line
    if result.example:
        examples, row = nodes.rows[result.example - 1]
        earlier = next(at for at, (each, _) in enumerate(nodes.rows) if each is examples)
        names += [examples.name, str(result.example - earlier + 1)]  # Cucumber counts the header as row 1
        tags, line = tags + examples.tags, row.location.line
    *verdicts, hook = case.attempts[-1]
    steps = [
        _step(node, step) | _outcome(verdict, result.cache_file)
        for node, step, verdict in zip(nodes.steps, case.pickle.steps, verdicts, strict=True)
    ]
    element = _heading(nodes.scenario, tags) | {
        "id": ";".join(map(_id, names)),
        "name": case.pickle.name,
        "line": line,
        "type": "scenario",
        "start_timestamp": timestamp(case.started),
        "steps": steps,
    }
    if hook.error or not steps:  # among the steps, because some importers pass over a failed hook
        steps.append({"keyword": "* ", "name": HOOK, "line": line} | _outcome(hook, HOOK))
    elif hook.attachments:
        element["after"] = [_outcome(hook, HOOK)]
    return element


def _step(node: cm.Step, step: cm.PickleStep) -> _Json:
    written: _Json = {"keyword": node.keyword, "name": step.text, "line": node.location.line}
    if step.argument and (table := step.argument.data_table):
        written["rows"] = [{"cells": [cell.value for cell in row.cells]} for row in table.rows]
    if step.argument and (text := step.argument.doc_string) and node.doc_string:
        line = node.doc_string.location.line
        written["doc_string"] = {"value": text.content, "content_type": text.media_type or "", "line": line}
    return written


def _outcome(verdict: StepOutcome, location: str) -> _Json:
    result = {"status": verdict.status.value.lower(), "duration": verdict.duration_ms * 1_000_000}
    embeddings = [{"mime_type": media_type, "data": body} for media_type, body in verdict.attachments]
    return {
        "match": {"location": location},
        "result": result | ({"error_message": verdict.error} if verdict.error else {}),
        **({"embeddings": embeddings} if embeddings else {}),
    }


def _failed_run(report: Report, errors: str) -> _Json:
    """Or a run whose app never started would show as one with no failures."""
    heading = {"id": _id(_RUN), "description": "", "line": 1, "tags": []}
    failure = StepOutcome(cm.TestStepResultStatus("FAILED"), error=errors)
    element = heading | {
        "keyword": "Scenario",
        "name": "The run itself",
        "type": "scenario",
        "start_timestamp": report.started_at,
        "steps": [{"keyword": "* ", "name": HOOK, "line": 1} | _outcome(failure, HOOK)],
    }
    return heading | {"keyword": "Feature", "name": _RUN, "uri": _RUN, "elements": [element]}


def _id(name: str) -> str:
    return re.sub(r"[\s_]", "-", name.lower())


def _make_distinct(entries: list[_Json]) -> None:
    """Importers take a second entry with the same id for a later try at the first, which would hide its failure."""
    for entry, unique in zip(entries, distinct([entry["id"] for entry in entries]), strict=True):
        entry["id"] = unique
