"""saffron.diff, saffron.accept and saffron.reject"""

import asyncio
import contextlib
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.project.files import write_atomic
from saffron.project.project import Project
from saffron.review.accept import accept as gate
from saffron.review.accept.arguments import choices_with
from saffron.review.accept.outcome import Accepted
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional, diff_text
from saffron.review.pending import Pending, pending, pending_at
from saffron.status.diagnostics import hold_reason, sentence, verdict
from saffron_lsp.commands.arguments import ScenarioLocation, field, location_of, proposal_named, require_saved
from saffron_lsp.markdown import without_links
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.root import Root
from saffron_schema.editor import CommandResult, DiffResult

_ACCEPT_ANYWAY = "Accept anyway"


def pending_of(location: ScenarioLocation) -> Pending:
    found = pending(location.file.project, location.scenario)
    if found is None:
        raise SaffronError(f'"{location.scenario.name}" has no pending proposal.')
    return found


async def diff(ls: Server, arguments: dict[str, Any]) -> dict[str, Any]:
    location = location_of(ls, arguments)
    project, found = location.file.project, pending_of(location)
    text = project.masker().mask(diff_text(diff_of(project, found))) + "\n"
    path = project.store.local_dir / "diffs" / f"{found.key}.diff"

    def write() -> None:
        with project.store.lock():
            write_atomic(path, text.encode())

    await asyncio.to_thread(write)
    uri, message = location.root.uri_of(project.relative(path)), f"The diff is in {project.relative(path)}."
    if not (ls.supports("window.show_document.support") and await _shown(ls, uri)):
        ls.show_message(message)
    return DiffResult(ok=True, message=message, uri=uri, text=text).to_json()


async def _shown(ls: Server, uri: str) -> bool:
    with contextlib.suppress(JsonRpcException):
        answer = await ls.window_show_document_async(types.ShowDocumentParams(uri, take_focus=True))
        return bool(answer and answer.success)
    return False


async def accept(ls: Server, arguments: dict[str, Any]) -> dict[str, Any]:
    location, revision = location_of(ls, arguments), field(arguments, "revision", str)
    if change := field(arguments, "change", str):
        return await _accept_change(ls, location.root, change)
    with_edit, propagate = bool(field(arguments, "withFeatureEdit", bool)), bool(field(arguments, "propagate", bool))
    key, saved = location.scenario.key, location.root.saved()
    _require_saved(location, saved, key, with_edit)
    found = pending_at(saved, key)
    if found is None:
        raise SaffronError(f'"{location.scenario.name}" has no pending proposal.')
    # Nobody is asked about a proposal that is going to be refused.
    if revision not in (None, found.revision):
        ls.scenarios_changed(location.root)
        raise SaffronError(f'"{found.name}" was not accepted: its proposal was replaced.', "Read the new diff first.")
    if found.stale:
        raise SaffronError(
            f'"{found.name}" was not accepted: its proposal is stale. {sentence(found.stale)}', "Run again."
        )
    if not await _confirmed(ls, saved, found, f'"{found.name}"'):
        return CommandResult(ok=False, message=f'"{found.name}" was not accepted.').to_json()
    saved = location.root.saved()  # the question may have been open for a long time
    _require_saved(location, saved, key, with_edit)
    accepted = await asyncio.to_thread(gate.accept, saved, key, found.revision, with_edit, propagate)
    details = saved.masker().mask("\n".join(line.text for line in accepted.lines()))
    ls.window_log_message(types.LogMessageParams(types.MessageType.Info, details))
    others = [*accepted.synced, *(each.file for each in accepted.reached or ())]
    edited = [edit.file for edit in accepted.edits or () if edit.file]
    return _done(ls, location.root, [accepted.recording_file, *others, *edited], _in_words(accepted))


async def _accept_change(ls: Server, root: Root, change: str) -> dict[str, Any]:
    """Every proposal whose baseline changed in this one way."""
    choices = choices_with(saved := root.saved(), change)
    found = pending_at(saved, choices[0].key)
    assert found is not None
    scenarios = counted(len(choices), "scenario")
    if not await _confirmed(ls, saved, found, f"this change in {scenarios}"):
        return CommandResult(ok=False, message="The change was not accepted.").to_json()
    outcome = await asyncio.to_thread(gate.accept_chosen, root.saved(), choices)
    return _done(ls, root, [each.recording_file for each in outcome.accepted], outcome.summary)


async def reject(ls: Server, arguments: dict[str, Any]) -> dict[str, Any]:
    if named := proposal_named(ls, arguments):
        root, key = named
    else:
        location = location_of(ls, arguments)
        root, key = location.root, pending_of(location).key
    gone = await asyncio.to_thread(gate.reject, root.saved(), key, field(arguments, "revision", str))
    return _done(ls, root, [gone.file], f'Rejected the proposal for "{gone.name}".')


def _require_saved(location: ScenarioLocation, saved: Project, key: str, with_edit: bool) -> None:
    shown = location.root.project.scenario(key)
    if shown is None:
        raise SaffronError("The scenario has unsaved changes. Save them, or undo them, to accept it.")
    require_saved(saved, [shown], "accept")
    found = pending_at(saved, key)
    edits = diff_of(saved, found).feature_edits if found else []
    for edit in edits if with_edit or not are_optional(edits) else ():
        if edit.file and location.root.project.index.text(edit.file) != saved.index.text(edit.file):
            raise SaffronError(
                f"{edit.file} has unsaved changes, and the feature edit would rewrite it. Save it first."
            )


async def _confirmed(ls: Server, project: Project, found: Pending, what: str) -> bool:
    assert found.proposal is not None
    reasons = [hold_reason(note) for note in found.proposal.notes if note.held]
    reasons += [] if found.proposal.verified else [verdict(found.proposal)]
    if not reasons:
        return True
    question = without_links(project.masker().mask(" ".join([f"Accept {what}?", *reasons])))
    return await ls.confirm(question, _ACCEPT_ANYWAY, f"saffron accept {found.file}")


def _in_words(accepted: Accepted) -> str:
    parts = [f'Accepted "{accepted.pending.name}".']
    if added := [edit for edit in accepted.edits or () if not edit.before]:
        parts.append(f"Added {counted(len(added), 'step')}.")
    elif applied := [edit for edit in accepted.edits or () if not edit.skipped]:
        parts.append(f"Rewrote {counted(len(applied), 'step')}.")
    parts += [sentence(f"An edit was skipped: {edit.skipped}") for edit in accepted.edits or () if edit.skipped]
    if reached := [f'"{each.scenario}"' for each in accepted.reached or ()]:
        parts.append(f"The fix also went to {', '.join(reached[:5])}{' and more' if reached[5:] else ''}.")
    elif accepted.reached is not None and not accepted.old_checks:
        parts.append("No other recording took the fix.")
    parts += [sentence(f"A check still names the old control: {check}") for check in accepted.old_checks[:5]]
    return " ".join([*parts, *(sentence(f"Not propagated: {reason}") for reason in accepted.withheld)])


def _done(ls: Server, root: Root, written: list[str], message: str) -> dict[str, Any]:
    root.follow(root.folder / path for path in written)
    ls.flush()
    message = root.project.masker().mask(message)
    ls.show_message(message)
    return CommandResult(ok=True, message=message).to_json()
