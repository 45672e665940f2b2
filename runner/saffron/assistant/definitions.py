"""The tools that `saffron mcp` has besides those that record. None of them accepts a proposal."""

import json
from abc import abstractmethod
from typing import Any

from saffron.agent.tools.tool import Call
from saffron.project.project import Project
from saffron.review.accept.arguments import named_pending
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import diff_text
from saffron.status.summary import project_status, project_steps

_MOST = 100


class Question(Call):
    read_only = True

    @abstractmethod
    def answer(self, project: Project) -> str: ...


class ProjectStatus(Question):
    """Scenarios, their last results, and pending proposals."""

    tool = "project_status"
    search: str = ""

    def answer(self, project: Project) -> str:
        whole, wanted = project_status(project).to_json(), self.search.casefold()
        features, room, left_out = [], _MOST, 0
        for feature in whole["features"]:
            found = [one for one in feature["scenarios"] if wanted in f"{feature['path']} {one['name']}".casefold()]
            if (found and room) or feature["error"]:
                features.append(feature | {"scenarios": found[:room]})
            left_out += len(found[room:])
            room -= len(found[:room])
        proposals = [one for one in whole["proposals"] if wanted in f"{one['feature']} {one['scenario']}".casefold()]
        answer = {"features": features, "proposals": proposals[:_MOST], "lastRun": whole["lastRun"]}
        if left_out:
            answer["more"] = f"{left_out} more scenarios: narrow it with search"
        return _json(project, answer | {"warnings": project.warnings})


class SearchSteps(Question):
    """The project's wordings with every word of `query`. Reuse recorded ones."""

    tool = "search_steps"
    query: str = ""

    def answer(self, project: Project) -> str:
        found = project_steps(project, self.query).to_json()
        more = {"more": f"{len(found['steps']) - _MOST} more: narrow the query"} if len(found["steps"]) > _MOST else {}
        return _json(project, found | {"steps": found["steps"][:_MOST]} | more)


class ListStepSets(Question):
    """The project's StepSets, with their steps."""

    tool = "list_step_sets"

    def answer(self, project: Project) -> str:
        found = []
        for each in project.index.sets().definitions:
            file, line = each.location.file, each.location.line
            body = [text.strip() for text in project.index.document(file).lines[line : each.end_line] if text.strip()]
            found.append({"name": each.name, "file": file, "line": line, "steps": body})
        return _json(project, {"stepSets": found})


class ShowDiff(Question):
    """What pending proposals would change. `path` is a proposal or feature file; default: all."""

    tool = "show_diff"
    path: str | None = None

    def answer(self, project: Project) -> str:
        found = named_pending(project, [self.path] if self.path else [])
        shown = [diff_text(diff_of(project, each)) for each in found[:10]]
        shown += [f"Also pending: {each.file}" for each in found[10:]]
        return "\n\n".join(shown) or "No proposal is pending."


class ReplayScenario(Call):
    """Replay committed recordings only. `scenario` is a folder, file, file:line or "file:Scenario name"."""

    tool = "replay_scenario"
    scenario: str


class RecordScenario(Call):
    """Run `scenario`, recording or healing if need be. Answers with the result, or a step for you to do with the
    other tools. Only a person can accept its proposal."""

    tool = "record_scenario"
    scenario: str
    rerecord: bool = False


CALLS: tuple[type[Call], ...] = (ProjectStatus, SearchSteps, ListStepSets, ShowDiff, ReplayScenario, RecordScenario)


def _json(project: Project, value: dict[str, Any]) -> str:
    return json.dumps(project.masker().mask_json(value), ensure_ascii=False, separators=(",", ":"))
