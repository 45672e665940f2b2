"""The results of the read-only tools: status, steps, step sets and diffs."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from saffron.project.project import Project
from saffron.review.accept.arguments import named_pending
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import diff_text, note_text, proof_words
from saffron.status.summary import project_status, project_steps
from saffron_schema.report import ScenarioResult

_MOST = 100


def status(project: Project, search: str) -> str:
    """`saffron status --json`, without the vocabulary and the settings."""
    whole, wanted = project_status(project).to_json(), search.casefold()
    features, room, left_out = [], _MOST, 0
    for feature in whole["features"]:
        found = [each for each in feature["scenarios"] if wanted in f"{feature['path']} {each['name']}".casefold()]
        if (found and room) or feature["error"]:
            features.append(feature | {"scenarios": found[:room]})
        left_out += len(found[room:])
        room -= len(found[:room])
    proposals = [each for each in whole["proposals"] if wanted in f"{each['feature']} {each['scenario']}".casefold()]
    answer = {"features": features, "proposals": proposals[:_MOST], "lastRun": whole["lastRun"]}
    if left_out:
        answer["more"] = f"{left_out} more scenarios: narrow it with search"
    return _json(project, answer | {"warnings": project.warnings})


def steps(project: Project, query: str) -> str:
    found = project_steps(project, query).to_json()
    more = {"more": f"{len(found['steps']) - _MOST} more: narrow the query"} if len(found["steps"]) > _MOST else {}
    return _json(project, found | {"steps": found["steps"][:_MOST]} | more)


def step_sets(project: Project) -> str:
    found = []
    for each in project.index.sets().definitions:
        file, line = each.location.file, each.location.line
        body = [text.strip() for text in project.index.document(file).lines[line : each.end_line] if text.strip()]
        found.append({"name": each.name, "file": file, "line": line, "steps": body})
    return _json(project, {"stepSets": found})


def diffs(project: Project, paths: Sequence[str]) -> str:
    found = named_pending(project, paths)
    shown = [diff_text(diff_of(project, each)) for each in found[:10]]
    shown += [f"Also pending: {each.file}" for each in found[10:]]
    return "\n\n".join(shown) or "No proposal is pending."


def result_lines(result: ScenarioResult) -> Iterator[str]:
    yield f'{result.status.upper()}: "{result.scenario}" ({result.feature}:{result.line})'
    if result.failed_step:
        yield f"  step: {result.failed_step}"
    yield from (f"  {text}" for text in (result.error, result.hint, *result.warnings, *result.adaptations) if text)
    if result.proposal:
        yield f"  proposal, {proof_words(result.verified)}: {result.proposal}"
    yield from (f"  {note_text(note)}" for note in result.notes)


def _json(project: Project, value: dict[str, Any]) -> str:
    return json.dumps(project.masker().mask_json(value), ensure_ascii=False, separators=(",", ":"))
