"""Accepts and rejects proposals. No other code writes a committed recording."""

from collections.abc import Sequence
from typing import NamedTuple

from saffron.project.project import Project
from saffron.review import rejections
from saffron.review.accept.changeset import planned_writes
from saffron.review.accept.outcome import Acceptance, Accepted, NotAccepted, Refused, proof_doubt
from saffron.review.accept.propagate import propagate_fixes
from saffron.review.accept.transaction import commit, recover
from saffron.review.diff.diff_text import note_text
from saffron.review.pending import Pending, all_pending, pending_at

__all__ = ["Choice", "Refused", "accept", "accept_all", "accept_chosen", "reject"]


class Choice(NamedTuple):
    key: str
    revision: str | None = None
    """The revision that the person looked at."""


def accept(
    project: Project, key: str, revision: str | None = None, with_feature_edit: bool = False, propagate: bool = False
) -> Acceptance:
    """Raises `Refused`."""
    outcome = accept_chosen(project, [Choice(key, revision)], with_feature_edit=with_feature_edit, propagate=propagate)
    if left := next(iter(outcome.left), None):
        raise Refused(f'"{left.name}" was not accepted. {left.reasons[0]}', left.hint)
    return outcome


def accept_chosen(
    project: Project, choices: Sequence[Choice], *, with_feature_edit: bool = False, propagate: bool = False
) -> Acceptance:
    """A person named these, so held and unverified ones are accepted too. Stale ones never are."""
    with project.store.lock():
        recover(project)
        _reread(project, [choice.key for choice in choices])
        found = [_chosen(project, choice) for choice in dict.fromkeys(choices)]
        judged = [_refusal(each) or each if isinstance(each, Pending) else each for each in found]
        return _apply(project, judged, with_feature_edit, propagate)


def accept_all(
    project: Project, *, include_unverified: bool = False, with_feature_edit: bool = False, propagate: bool = False
) -> Acceptance:
    with project.store.lock():
        recover(project)
        _reread(project, project.store.proposal_keys())
        judged = [_refusal(each) or _skip(each, include_unverified) or each for each in all_pending(project)]
        return _apply(project, judged, with_feature_edit, propagate)


def reject(project: Project, key: str, revision: str | None = None) -> Pending:
    """Discards a proposal, and returns what it was. Raises `Refused`."""
    with project.store.lock():
        recover(project)
        found = _chosen(project, Choice(key, revision))
        if isinstance(found, NotAccepted):
            raise Refused(f"{found.file} was not rejected. {found.reasons[0]}", found.hint)
        # A stale one is only cleared away, which says nothing about its heal.
        if found.proposal and found.base and found.proposal.mode == "heal" and not found.stale:
            rejections.remember(project, key, found.base, found.proposal.recording)
        project.store.delete_proposal(key)
        return found


def _reread(project: Project, keys: Sequence[str]) -> None:
    """A review can outlast an edit or a pull, so the files are judged as they are now."""
    paths = {path for key in keys for path in project.index.with_slug(key.partition("/")[0])}
    sets = {block.location.file for block in project.index.sets().definitions}
    for path in paths | sets:
        project.index.reload(path)


def _chosen(project: Project, choice: Choice) -> Pending | NotAccepted:
    found = pending_at(project, choice.key)
    if found is None:
        file = project.store.proposal_file(choice.key)
        reason = "There is no such proposal. It may have been accepted or rejected already."
        return NotAccepted(choice.key, file, [reason], "List the pending ones: saffron accept", refused=True)
    if choice.revision is not None and choice.revision != found.revision:
        reason = f"The proposal was replaced since revision {choice.revision}; it is now revision {found.revision}."
        return NotAccepted(
            found.name, found.file, [reason], f"Read the new one: saffron diff {found.file}", refused=True
        )
    return found


def _refusal(pending: Pending) -> NotAccepted | None:
    if pending.stale is None:
        return None
    scenario = pending.scenario
    hint = f"Discard it: saffron reject {pending.file}"
    if scenario and pending.proposal:
        hint = f"File a fresh one: saffron run {scenario.feature}:{scenario.line}"
    return NotAccepted(pending.name, pending.file, [f"STALE: {pending.stale}"], hint, refused=True)


def _skip(pending: Pending, include_unverified: bool) -> NotAccepted | None:
    assert pending.proposal is not None
    proposal = pending.proposal
    reasons = [f"held for {note_text(note)}" for note in proposal.notes if note.held]
    if not proposal.verified and not include_unverified:
        reasons.append(proof_doubt(proposal))
    other_way = "" if pending.held else ", or add --include-unverified"
    hint = f"To take it anyway: saffron accept {pending.file}{other_way}"
    return NotAccepted(pending.name, pending.file, reasons, hint, refused=False) if reasons else None


def _apply(
    project: Project, judged: Sequence[Pending | NotAccepted], with_feature_edit: bool, propagate: bool
) -> Acceptance:
    # Everything is judged before anything is written, so that one accept cannot make the next one stale.
    taken = {each.key: each for each in judged if isinstance(each, Pending)}
    accepted = [
        Accepted(each, each.proposal, project.store.cache_file(key)) for key, each in taken.items() if each.proposal
    ]
    recordings = {each.pending.key: each.proposal.recording for each in accepted}
    if propagate:
        recordings |= propagate_fixes(project, accepted)
    writes = planned_writes(project, accepted, recordings, with_feature_edit=with_feature_edit)
    if writes:
        commit(project, writes)
    for each in accepted:
        if each.pending.base:
            rejections.forget(project, each.pending.key, each.pending.base, each.proposal.recording)
    return Acceptance(
        accepted, [each for each in judged if isinstance(each, NotAccepted)], [write.path for write in writes]
    )
