"""textDocument/codeLens"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from saffron.describe.counts import counted
from saffron.project.tags import tag_filter
from saffron.review.accept.added_steps import adds_steps
from saffron.review.accept.propagate import has_fixes
from saffron.review.baseline_changes import is_only_baseline
from saffron.review.change_groups import ChangeGroup, change_groups
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional
from saffron.review.pending import Pending, pending_at
from saffron.status.mutation import last_mutation, score_text
from saffron.status.state import ScenarioState, feature_states
from saffron_lsp.live import status
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.diff import ProposalDiff

_RUNS = {"Run": "run", "Replay only": "replay", "Run headed": "headed", "Re-record": "rerecord"}
_STATES = {"valid": "✓ Recorded", "stale": "△ Stale", "invalid": "✗ Invalid recording", "missing": "○ Not recorded"}


def code_lenses(ls: Server, file: File, params: types.CodeLensParams) -> list[types.CodeLens]:
    if file.root is None:
        return []
    running, live = ls.running(file.root), ls.live_in(file)
    rows: dict[int, list[types.Command]] = defaultdict(list)
    if file.feature.scenarios and (feature := file.document.feature) and feature.keyword:
        rows[feature.location.line].append(command(file, feature.location.line, "Run feature", "run", mode="run"))
    if ls.live and ls.live.file.uri == file.uri and ls.live.is_lost:
        rows[1] += (command(file, 1, *lens) for lens in status.lenses(ls.live).items())
    states = list(feature_states(file.project, file.feature))
    groups = _groups(file, states)
    for state in states:
        line = state.scenario.line
        if state.scenario.key in running:
            rows[line].append(command(file, line, "Running… Stop", "stop"))
        elif live and line == live.scenario.line:
            rows[line] += (command(file, line, *lens) for lens in status.lenses(live).items())
        else:
            rows[line] += _commands(file, state, groups.get(state.scenario.key))
            for at in sorted(status.failed_lines(state)):
                rows[at].append(command(file, at, "Debug here", "live", before=True))
    return [types.CodeLens(_range(file, line, at), each) for line, row in rows.items() for at, each in enumerate(row)]


def _range(file: File, line: int, place: int) -> types.Range:
    """Each lens of a row starts one further on: Neovim sorts them by their start, and shuffles those that tie."""
    whole = file.positions.range(file.document.whole_line(line))
    start = types.Position(whole.start.line, whole.start.character + place)
    return types.Range(start, max(start, whole.end))


def command(file: File, line: int, title: str, name: str, **more: Any) -> types.Command:
    return types.Command(title, f"saffron.{name}", arguments=[{"uri": file.uri, "line": line - 1, **more}])


def _state_title(state: ScenarioState) -> str:
    if state.scenario.problems:
        return "✗ Cannot run"
    if (pending := state.pending) and pending.proposal and not pending.stale:
        doubts = ["held"] * pending.held + ["unverified"] * (not pending.proposal.verified)
        what = "Heal" if pending.proposal.mode == "heal" else "Recording"
        what = "Baseline" if is_only_baseline(pending.proposal) else "Checks" if adds_steps(pending.proposal) else what
        return ", ".join([f"● {what} proposed", *doubts, *(["failed"] if state.failures else [])])
    if state.committed.state in ("valid", "missing") and state.failures:
        failed = "✗ Recorded, failed" if state.committed.state == "valid" else "✗ Not recorded, failed"
        return failed + " in quarantine" * all(each.quarantined for each in state.failures)
    if state.committed.state == "valid" and any(result.flaky for result in state.results):
        return "● Recorded, flaky"
    if state.committed.state == "valid" and state.last_status == "green":
        return "✓ Recorded, passed"
    return _STATES[state.committed.state]


def _groups(file: File, states: list[ScenarioState]) -> dict[str, ChangeGroup]:
    """By scenario. The project's other proposals are read only when this file has a changed baseline."""
    if not change_groups(state.pending for state in states if state.pending):
        return {}
    waiting = (pending_at(file.project, key) for key in file.project.store.proposal_keys())
    groups = (group for group in change_groups(filter(None, waiting)) if len(group.members) > 1)
    return {each.key: group for group in groups for each in group.members}


def _commands(file: File, state: ScenarioState, group: ChangeGroup | None) -> Iterator[types.Command]:
    scenario, line, skip = state.scenario, state.scenario.line, file.project.config.skip
    is_skipped = skip and all(tag_filter(skip)(scenario.tags_of(row)) for row in scenario.rows or (None,))
    yield command(file, line, "– Skipped" if is_skipped else _state_title(state), "run", mode="run")
    if pending := state.pending:
        diff = diff_of(file.project, pending)
        size = "stale" if pending.stale else counted(_changes(diff), "change")
        yield command(file, line, f"Diff ({size})", "diff", revision=pending.revision)
        # Propagating is the rarer wish and the row is long already, so it is left to the quick fixes.
        yield from decisions(file, line, pending, diff, propagate=False)
        if group:
            yield command(file, line, f"Accept in all {len(group.members)} scenarios", "accept", change=group.id)
    yield from (command(file, line, title, "run", mode=mode) for title, mode in _RUNS.items())
    yield command(file, line, "Live", "live")
    if state.committed.state == "valid" and "@api" not in scenario.tags:
        measured = last_mutation(file.project, scenario)
        yield command(file, line, f"Mutate ({score_text(measured)})" if measured else "Mutate", "mutate")


def decisions(
    file: File, line: int, pending: Pending, diff: ProposalDiff, *, propagate: bool = True
) -> Iterator[types.Command]:
    """The ways to settle a proposal. Accept is there for a stale one too, and then says why it refuses."""
    revision = pending.revision
    yield command(file, line, "Accept", "accept", revision=revision)
    if not pending.stale and are_optional(diff.feature_edits) and any(not edit.skipped for edit in diff.feature_edits):
        yield command(file, line, "Accept with feature edit", "accept", revision=revision, withFeatureEdit=True)
    if propagate and not pending.stale and has_fixes(pending):
        yield command(file, line, "Accept and propagate", "accept", revision=revision, propagate=True)
    yield command(file, line, "Reject", "reject", revision=revision)


def _changes(diff: ProposalDiff) -> int:
    reworded = sum(bool(step.fields) or step.has_another_baseline for step in diff.steps)
    return diff.summary.actions.total + diff.summary.checks.total + reworded + len(diff.fields)
