"""textDocument/publishDiagnostics"""

from lsprotocol import types

from saffron.language.model import Location, Problem
from saffron.project.config import CONFIG_FILE
from saffron.status.diagnostics import diagnose
from saffron_lsp.live import status
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File

_MOST = 500
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}
_RELATED = {
    ".saffron/cache/": "The recording",
    ".saffron/proposals/": "The proposal",
    ".saffron/artifacts/": "The screenshot",
    CONFIG_FILE: "The config",
}


def problems(file: File) -> list[Problem]:
    if file.root is None:
        lost_steps = [each for block in file.document.blocks() for each in block.problems if each.code == "not-a-step"]
        return [*file.document.errors, *file.document.warnings, *lost_steps]
    found = diagnose(file.project, file.path)
    if fault := file.root.config_fault:
        config = Location(CONFIG_FILE, fault.line or 1)
        return [Problem("syntax", "error", fault.message, Location(file.path, 1), config), *found]
    return found


def of_file(ls: Server, file: File) -> list[types.Diagnostic]:
    of_live = status.problems(live) if (live := ls.live_in(file)) else ()
    return [converted(ls.files, file, each) for each in (*problems(file)[:_MOST], *of_live)]


def converted(workspace: Workspace, file: File, problem: Problem) -> types.Diagnostic:
    related = None
    if place := problem.related:
        other = "The other one" if problem.code == "duplicate-name" else "In the StepSet"
        label = next((label for start, label in _RELATED.items() if place.file.startswith(start)), other)
        related = [types.DiagnosticRelatedInformation(workspace.location(file, place), label)]
    return types.Diagnostic(
        range=file.positions.range(problem.location),
        message=problem.message,
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="saffron",
        related_information=related,
    )
