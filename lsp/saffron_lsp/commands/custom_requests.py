"""Requests beyond LSP, for clients with a test tree, a list of proposals or a side-by-side diff."""

from collections.abc import Iterator
from typing import Any

from saffron.errors import SaffronError
from saffron.printable import printable
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional
from saffron.review.diff.field_words import describe_field
from saffron.status.summary import project_status
from saffron_lsp.commands.arguments import Arguments, fields_of, location_of
from saffron_lsp.commands.review import pending_of
from saffron_lsp.server.protocol import request_failed
from saffron_lsp.server.server import Server
from saffron_schema.diff import FieldChange, ProposalDiff
from saffron_schema.editor import ProjectStatus, ProposalSides, WorkspaceStatus
from saffron_schema.proposal import Note

STATUS = "saffron/status"
PROPOSAL = "saffron/proposal"


async def status(ls: Server, params: Any) -> dict[str, Any]:
    uri = getattr(params, "uri", None)
    projects = []
    for root in filter(None, [ls.files.root_at(uri)] if isinstance(uri, str) else ls.files.all_roots()):
        await root.background_index.complete()
        project, files = root.background_index.project, root.background_index.files()
        entry = ProjectStatus(
            root=root.uri,
            error=root.config_fault.message if root.config_fault else None,
            status=project_status(project, files),
            failures=[each for file in files for each in file.failures],
        )
        projects.append({**project.masker().mask_json(entry.to_json()), "root": root.uri})
    return {**WorkspaceStatus(projects=[]).to_json(), "projects": projects}


def proposal(ls: Server, params: Any) -> dict[str, Any] | None:
    try:
        location = location_of(ls, Arguments.read(fields_of(params)))
        diff = diff_of(location.file.project, pending_of(location.file.project, location.scenario))
    except SaffronError as error:
        raise request_failed(error.message) from None
    before, after = (printable("\n".join(_side(diff, side))) + "\n" for side in ("before", "after"))
    return location.file.project.masker().mask_json(ProposalSides(before=before, after=after, diff=diff).to_json())


def _side(diff: ProposalDiff, side: str) -> Iterator[str]:
    """One recording in words. A change that they do not show gets a line of its own."""
    yield from _feature_edits(diff, side)
    if diff.first and side == "before":
        yield "# No recording is committed yet."
        return
    yield f"Scenario: {_one_line(diff.scenario)}"
    for step in (each for each in diff.steps if getattr(each, side) is not None):
        own = {change.path: getattr(change, side) for change in step.fields}
        yield f"  {_one_line(str(own.pop('keyword', step.keyword)))} {_one_line(str(own.pop('gherkin', step.text)))}"
        yield from _fields([each for each in step.fields if each.path in own], side, "      ")
        for action in (each for each in step.actions if getattr(each, side)):
            words = getattr(action, side)
            yield f"    {_one_line(words.text)}"
            yield from (f"      or else {_one_line(other)}" for other in words.alternatives)
            yield from _fields(action.fields, side, "      ")
        left_out = "added" if side == "before" else "removed"
        yield from (f"      {_one_line(line.text)}" for line in step.baseline if line.change != left_out)
        for picture in (each for each in diff.pictures if each.step == step.after):
            shown = ("before",) if side == "before" else ("after", "difference")
            yield from (f"      {name}: {file}" for name, file in picture.files.items() if name in shown)
        yield from _notes([note for note in diff.notes if note.step == step.after], side, "    ")
    yield from _fields(diff.fields, side, "")
    yield from _notes([note for note in diff.notes if note.step is None], side, "")


def _notes(notes: list[Note], side: str, indent: str) -> Iterator[str]:
    for note in notes if side == "after" else ():
        yield f"{indent}# {'Held' if note.held else 'Advice'}, {_one_line(f'{note.kind}: {note.message}')}"


def _fields(changes: list[FieldChange], side: str, indent: str) -> Iterator[str]:
    for words in (describe_field(change) for change in changes if not change.in_words):
        yield f"{indent}{words.label}: {getattr(words, side)}"


def _feature_edits(diff: ProposalDiff, side: str) -> Iterator[str]:
    for edit in diff.feature_edits:
        made = "made only by Accept with Feature Edit" if are_optional(diff.feature_edits) else "made by Accept"
        how = f"skipped: {edit.skipped}" if edit.skipped else made
        yield _one_line(f"# Feature edit at {edit.place}, {how}")
        yield from (f"  {line}" for line in getattr(edit, side).splitlines())
        yield ""


def _one_line(text: str) -> str:
    return " ".join(text.strip().splitlines())
