"""saffron.diff, saffron.accept and saffron.reject"""

import asyncio
import contextlib

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.files import write_atomic
from saffron.project.project import Project
from saffron.review.accept import accept as gate
from saffron.review.accept.arguments import choices_with
from saffron.review.accept.outcome import Accepted
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional, diff_text
from saffron.review.pending import Pending, pending, pending_at
from saffron.status.diagnostics import hold_reason, sentence, verdict
from saffron_lsp.commands.arguments import Arguments, location_of, proposal_named, require_saved
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.root import Root
from saffron_schema.editor import CommandResult, DiffResult

_MOST_REMARKS = 6


def pending_of(project: Project, scenario: Scenario) -> Pending:
    if (found := pending(project, scenario)) is None:
        raise SaffronError(f'"{scenario.name}" has no pending proposal.')
    return found


async def diff(ls: Server, arguments: Arguments) -> CommandResult:
    location = location_of(ls, arguments)
    project, found = location.file.project, pending_of(location.file.project, location.scenario)
    text = project.masker().mask(diff_text(diff_of(project, found))) + "\n"
    path = project.store.local_dir / "diffs" / f"{found.key}.diff"

    def write() -> None:
        with project.store.lock():
            write_atomic(path, text.encode())

    await asyncio.to_thread(write)
    uri, message = location.root.uri_of(project.relative(path)), f"The diff is in {project.relative(path)}."
    if not (ls.supports("window.show_document.support") and await _shown(ls, uri)):
        ls.show_message(message)
    return DiffResult(ok=True, message=message, uri=uri, text=text)


async def _shown(ls: Server, uri: str) -> bool:
    with contextlib.suppress(JsonRpcException):
        answer = await ls.window_show_document_async(types.ShowDocumentParams(uri, take_focus=True))
        return bool(answer and answer.success)
    return False


async def accept(ls: Server, arguments: Arguments) -> CommandResult:
    location, revision, with_edit = location_of(ls, arguments), arguments.revision, arguments.with_feature_edit
    if arguments.change:
        return await _accept_change(ls, location.root, arguments.change)
    root, scenario = location.root, location.scenario
    saved, found = _saved_proposal(root, scenario, with_edit)
    # Nobody is asked about a proposal that is going to be refused.
    if revision not in (None, found.revision):
        ls.scenarios_changed(root)
        raise SaffronError(f'"{found.name}" was not accepted: its proposal was replaced.', "Read the new diff first.")
    if found.stale:
        raise SaffronError(
            f'"{found.name}" was not accepted: its proposal is stale. {sentence(found.stale)}', "Run again."
        )
    if not await _confirmed(ls, saved, found, f'"{found.name}"'):
        return CommandResult(ok=False, message=f'"{found.name}" was not accepted.')
    saved, _ = _saved_proposal(root, scenario, with_edit)  # the question may have been open for a long time
    outcome = await asyncio.to_thread(gate.accept, saved, found.key, found.revision, with_edit, arguments.propagate)
    details = saved.masker().mask("\n".join(line.text for line in outcome.lines()))
    ls.window_log_message(types.LogMessageParams(types.MessageType.Info, details))
    return _done(ls, root, outcome.written, _in_brief(outcome.accepted[0]))


def _in_brief(accepted: Accepted) -> str:
    """Warnings come first. Indented details are left to the log."""
    main = (line for line in accepted.remarks if not line.text.startswith("    "))
    remarks = [sentence(line.text) for line in sorted(main, key=lambda line: line.style != "warning")]
    more = [f"The log has {len(remarks) - _MOST_REMARKS} more."] if remarks[_MOST_REMARKS:] else []
    return " ".join([f'Accepted "{accepted.pending.name}".', *remarks[:_MOST_REMARKS], *more])


async def _accept_change(ls: Server, root: Root, change: str) -> CommandResult:
    """Every proposal whose baseline changed in this one way."""
    choices = choices_with(saved := root.saved(), change)
    found = pending_at(saved, choices[0].key)
    assert found is not None
    scenarios = counted(len(choices), "scenario")
    if not await _confirmed(ls, saved, found, f"this change in {scenarios}"):
        return CommandResult(ok=False, message="The change was not accepted.")
    outcome = await asyncio.to_thread(gate.accept_chosen, root.saved(), choices)
    return _done(ls, root, outcome.written, outcome.summary)


async def reject(ls: Server, arguments: Arguments) -> CommandResult:
    if named := proposal_named(ls, arguments):
        root, key = named
    else:
        location = location_of(ls, arguments)
        root, key = location.root, pending_of(location.file.project, location.scenario).key
    gone = await asyncio.to_thread(gate.reject, root.saved(), key, arguments.revision)
    return _done(ls, root, [gone.file], f'Rejected the proposal for "{gone.name}".')


def _saved_proposal(root: Root, scenario: Scenario, with_edit: bool) -> tuple[Project, Pending]:
    """The project on disk and its proposal, unless unsaved edits stand in the way of accepting it."""
    if (shown := root.project.scenario(scenario.key)) is None:
        raise SaffronError("The scenario has unsaved changes. Save them, or undo them, to accept it.")
    require_saved(saved := root.saved(), [shown], "accept")
    found = pending_of(saved, saved.scenario(shown.key) or shown)
    edits = diff_of(saved, found).feature_edits
    for edit in edits if with_edit or not are_optional(edits) else ():
        if edit.file and root.project.index.text(edit.file) != saved.index.text(edit.file):
            raise SaffronError(f"{edit.file} has unsaved changes, and the feature edit would rewrite it.", "Save it.")
    return saved, found


async def _confirmed(ls: Server, project: Project, found: Pending, what: str) -> bool:
    assert found.proposal is not None
    reasons = [hold_reason(note) for note in found.proposal.notes if note.held]
    reasons += [] if found.proposal.verified else [verdict(found.proposal)]
    if not reasons:
        return True
    question = project.masker().mask(" ".join([f"Accept {what}?", *reasons]))
    return await ls.confirm(question, "Accept anyway", f"saffron accept {found.file}")


def _done(ls: Server, root: Root, written: list[str], message: str) -> CommandResult:
    root.follow(root.folder / path for path in written)
    ls.flush()
    return ls.answer(CommandResult(ok=True, message=root.project.masker().mask(message)))
