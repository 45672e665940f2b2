"""Reads a command's arguments: which project, file and scenario it is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root


@dataclass(frozen=True, slots=True)
class ScenarioLocation:
    file: File
    root: Root
    line: int | None
    """From 1. None means the whole file."""

    @property
    def scenario(self) -> Scenario:
        scenario = self.file.scenario_at(self.line) if self.line else None
        if scenario is None:
            raise SaffronError(f"There is no scenario at {self.file.path}:{self.line or 1}.")
        return scenario


def require_saved(saved: Project, scenarios: Iterable[Scenario], verb: str) -> None:
    """Commands work on the files. Unsaved edits that only move a scenario, or change another, do no harm."""
    for scenario in scenarios:
        on_disk = saved.scenario(scenario.key)
        if on_disk is None or _content(on_disk) != _content(scenario):
            raise SaffronError(f'"{scenario.name}" has unsaved changes. Save them, or undo them, to {verb} it.')


def location_of(ls: Server, arguments: dict[str, Any]) -> ScenarioLocation:
    if named := proposal_named(ls, arguments):
        root, key = named
        if (scenario := root.project.scenario(key)) is None:
            raise SaffronError(
                f"{arguments['proposal']} belongs to no scenario. Undo any unsaved renaming, or reject it."
            )
        return ScenarioLocation(ls.files.file_in(root, scenario.feature), root, scenario.line)
    file, line = ls.files.file(_uri(arguments)), field(arguments, "line", int)
    if file is None or file.root is None:
        raise SaffronError("This is not one of the feature files of a Saffron project.", "`saffron init` starts one.")
    return ScenarioLocation(file, file.root, None if line is None else line + 1)


def root_of(ls: Server, arguments: dict[str, Any]) -> Root:
    root = ls.files.root_at(_uri(arguments))
    if root is None:
        raise SaffronError("This is not in a Saffron project.", "`saffron init` starts one.")
    return root


def proposal_named(ls: Server, arguments: dict[str, Any]) -> tuple[Root, str] | None:
    """A list of proposals names one by its file, since unsaved edits move lines and an orphan has none."""
    file = field(arguments, "proposal", str)
    if file is None:
        return None
    root = root_of(ls, arguments)
    project = root.project
    for key in project.store.proposal_keys():
        if file.endswith(f"{key}.json") and project.relative(project.store.proposal_path(key)) == file:
            return root, key
    raise SaffronError(f"{file} is not a pending proposal.")


def _uri(arguments: dict[str, Any]) -> str:
    uri: str | None = field(arguments, "uri", str)
    if uri is None:
        raise JsonRpcInvalidParams("Expected one argument: an object with `uri` and `line`.")
    return uri


def field(arguments: dict[str, Any], name: str, kind: type) -> Any:
    value = arguments.get(name)
    if value is not None and type(value) is not kind:
        raise JsonRpcInvalidParams(f"`{name}` must be a {kind.__name__}.")
    return value


def _content(scenario: Scenario) -> object:
    steps = [(step.keyword, step.text, step.kind, step.table, step.doc_string) for step in scenario.steps]
    return steps, [row.values for row in scenario.rows], scenario.tags, len(scenario.problems)
