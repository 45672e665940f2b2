"""Reads a command's arguments: which project, file and scenario it is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ValidationError
from pygls.exceptions import JsonRpcInvalidParams

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.json_files import first_fault
from saffron.project.project import Project
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root
from saffron_schema.base import Model

ONE_ARGUMENT = "Expected one argument: an object with `uri` and `line`."


class Arguments(Model):
    """Those of every command. docs/formats.md says which takes which."""

    uri: str | None = None
    line: int | None = None
    """From 0, as `cursor` is."""
    cursor: int | None = None
    proposal: str | None = None
    scenarios: list[str] | None = None
    revision: str | None = None
    change: str | None = None
    step: str = ""
    mode: Literal["run", "replay", "headed", "rerecord"] = "run"
    headed: bool | None = None
    before: bool = False
    panel: bool = False
    propagate: bool = False
    with_feature_edit: bool = False
    quiet: bool = False
    work_done_token: int | str | None = None

    @classmethod
    def read(cls, given: dict[str, Any]) -> "Arguments":
        try:
            return cls.from_json({key: value for key, value in given.items() if value is not None})
        except ValidationError as error:
            raise JsonRpcInvalidParams(": ".join(first_fault(error, given))) from None

    @property
    def required_uri(self) -> str:
        if self.uri is None:
            raise JsonRpcInvalidParams(ONE_ARGUMENT)
        return self.uri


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


def fields_of(params: Any) -> dict[str, Any]:
    """pygls gives the parameters of a custom request as a named tuple."""
    return params._asdict() if hasattr(params, "_asdict") else {}


def require_saved(saved: Project, scenarios: Iterable[Scenario], verb: str) -> None:
    """Commands work on the files. Unsaved edits that only move a scenario, or change another, do no harm."""
    for scenario in scenarios:
        on_disk = saved.scenario(scenario.key)
        if on_disk is None or _content(on_disk) != _content(scenario):
            raise SaffronError(f'"{scenario.name}" has unsaved changes. Save them, or undo them, to {verb} it.')


def location_of(ls: Server, arguments: Arguments) -> ScenarioLocation:
    if named := proposal_named(ls, arguments):
        root, key = named
        if (scenario := root.project.scenario(key)) is None:
            raise SaffronError(f"{arguments.proposal} belongs to no scenario. Undo any unsaved renaming, or reject it.")
        return ScenarioLocation(ls.files.file_in(root, scenario.feature), root, scenario.line)
    file, line = ls.files.file(arguments.required_uri), arguments.line
    if file is None or file.root is None:
        raise SaffronError("This is not one of the feature files of a Saffron project.", "`saffron init` starts one.")
    return ScenarioLocation(file, file.root, None if line is None else line + 1)


def root_of(ls: Server, arguments: Arguments) -> Root:
    root = ls.files.root_at(arguments.required_uri)
    if root is None:
        raise SaffronError("This is not in a Saffron project.", "`saffron init` starts one.")
    return root


def proposal_named(ls: Server, arguments: Arguments) -> tuple[Root, str] | None:
    """A list of proposals names one by its file, since unsaved edits move lines and an orphan has none."""
    if arguments.proposal is None:
        return None
    root = root_of(ls, arguments)
    for key in root.project.store.proposal_keys():
        if root.project.store.proposal_file(key) == arguments.proposal:
            return root, key
    raise SaffronError(f"{arguments.proposal} is not a pending proposal.")


def _content(scenario: Scenario) -> object:
    steps = [(step.keyword, step.text, step.kind, step.table, step.doc_string) for step in scenario.steps]
    return steps, [row.values for row in scenario.rows], scenario.tags, len(scenario.problems)
