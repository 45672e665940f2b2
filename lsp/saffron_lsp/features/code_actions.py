"""textDocument/codeAction"""

from collections.abc import Iterator

from lsprotocol import types

from saffron.language.model import Location, Problem, Step
from saffron.language.syntax import STEP_SET, WrittenStep
from saffron.language.wording import split_session
from saffron.review.diff.diff import diff_of
from saffron.status.diagnostics import failed_step, find_step
from saffron.status.state import ScenarioState, scenario_state
from saffron.status.vocabulary import existing_wording
from saffron_lsp.features import diagnostics
from saffron_lsp.features.code_lens import command, decisions
from saffron_lsp.live import status
from saffron_lsp.live.scenario import has_screen
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File

_QUICK_FIX = types.CodeActionKind.QuickFix
OPTIONS = types.CodeActionOptions(code_action_kinds=[_QUICK_FIX])

_INDEX_WAIT_S = 0.2
_OF_PROPOSALS = ("held", "advice", "unverified", "stale-proposal", "stale")


async def code_actions(
    ls: Server, file: File, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    if params.context.only and _QUICK_FIX not in params.context.only:
        return []
    if file.root:
        await file.root.background_index.complete(_INDEX_WAIT_S)
    first, last = params.range.start.line + 1, params.range.end.line + 1
    here = [problem for problem in diagnostics.problems(file) if first <= problem.location.line <= last]
    actions = [_correction(ls, file, problem) for problem in here if problem.replacement]
    plain: list[types.Command] = []
    if file.root and (scenario := file.scenario_at(first)):
        state, step = scenario_state(file.project, scenario), file.step_at(first)
        if step and not actions:
            actions += _rewordings(file, state, step)
        if pending := state.pending:
            about = [diagnostics.converted(ls.files, file, each) for each in here if each.code in _OF_PROPOSALS]
            for way in decisions(file, scenario.line, pending, diff_of(file.project, pending)):
                if not (pending.stale and way.command == "saffron.accept"):
                    title = f"{way.title} the proposal" if " " not in way.title else way.title
                    actions.append(types.CodeAction(title, _QUICK_FIX, about or None, command=way))
        actions = [*(list(_live_fixes(ls, file, first, last)) or _run_fixes(ls, file, state, here)), *actions]
        if step and (line := step.location.line) in status.failed_lines(state):
            debug = command(file, line, "Debug here", "live", before=True)
            actions.append(types.CodeAction(debug.title, _QUICK_FIX, command=debug))
        if step and not params.context.only:
            plain = _ways_to_go_live(ls, file, step.location.line)
    literals = ls.supports("text_document.code_action.code_action_literal_support")
    return [*(action if literals else action.command or action for action in actions), *plain]


def _correction(ls: Server, file: File, problem: Problem) -> types.CodeAction:
    text = problem.replacement or ""
    action = _edit(file, f'Change to "{text.strip()}"', problem.location, text)
    action.diagnostics, action.is_preferred = [diagnostics.converted(ls.files, file, problem)], True
    return action


def _live_fixes(ls: Server, file: File, first: int, last: int) -> Iterator[types.CodeAction]:
    if (live := ls.live_in(file)) is None:
        return
    for problem in (each for each in status.problems(live) if first <= each.location.line <= last):
        about = [diagnostics.converted(ls.files, file, problem)]
        if live.is_edited:
            again = command(file, first, status.AGAIN, "live.again")
            yield types.CodeAction(again.title, _QUICK_FIX, about, command=again)
        elif live.failure and live.next_step:
            yield from _suggested(file, live.next_step, live.failure.suggestions, about)


def _run_fixes(ls: Server, file: File, state: ScenarioState, here: list[Problem]) -> Iterator[types.CodeAction]:
    """For a step that the last run declined."""
    for result in state.results[:1]:
        index = failed_step(state.scenario, result)
        step = None if index is None else state.scenario.steps[index]
        if step and (failed := [each for each in here if each.code == "failed" and each.location == step.location]):
            yield from _suggested(file, step, result.suggestions, [diagnostics.converted(ls.files, file, failed[0])])


def _suggested(file: File, step: Step, lines: list[str], about: list[types.Diagnostic]) -> Iterator[types.CodeAction]:
    """Whole steps that work on the page, the closest first. A step of a StepSet has other callers, and is left."""
    written = None if step.call else file.step_at(step.location.line)
    for rank, line in enumerate(each for each in lines if each.startswith(step.keyword)):
        if written:
            text = line.removeprefix(step.keyword).strip()
            action = _edit(file, f"Change to: {line}", written.tail(written.text), text)
            action.diagnostics, action.is_preferred = about, rank == 0
            yield action


def _ways_to_go_live(ls: Server, file: File, line: int) -> list[types.Command]:
    """They mend nothing, so they are commands and not quick fixes."""
    ways = [command(file, line, "Run to here", "live")]
    if has_screen() and not (ls.live and ls.live.headed):
        ways.append(command(file, line, "Run to here, in a window", "live", headed=True))
    return ways


def _rewordings(file: File, state: ScenarioState, written: WrittenStep) -> Iterator[types.CodeAction]:
    index = next((at for at, step in enumerate(state.scenario.steps) if step.location == written.location), None)
    if index is None or written.keyword == STEP_SET or file.root is None:
        return
    offered = {written.text}
    proposal = state.pending.proposal if state.pending else None
    for edit in proposal.feature_edits if proposal else ():
        if edit.original == written.text and (edit.text not in offered or edit.keyword):
            offered.add(edit.text)
            duplicate = proposal and any(n.kind == "duplicate wording" and n.step == edit.step for n in proposal.notes)
            line = f"{edit.keyword.strip()} {edit.text}" if edit.keyword else edit.text
            title = f"Use the existing wording: {line}" if duplicate else f"Change to: {line}"
            yield _edit(file, title, written.location if edit.keyword else written.tail(written.text), line)
    recorded = [step.gherkin for step in proposal.recording.steps] if proposal else []
    for note in proposal.notes if proposal else ():
        is_here = find_step(state.scenario, recorded, note.step) == index
        for text in (each for each in note.suggestions or () if is_here and each not in offered):
            offered.add(text)
            yield _edit(file, f"Change to the runner-up: {text}", written.tail(written.text), text)
    recording = state.committed.recording
    reworded = recording and state.committed.step == index and len(recording.steps) == len(state.scenario.steps)
    if recording and reworded and (was := recording.steps[index].gherkin) not in offered and "\n" not in was:
        offered.add(was)
        yield _edit(file, f"Restore the recorded wording: {was}", written.tail(written.text), was)
    wording = split_session(written.text)[1]
    if (known := existing_wording(wording, file.root.background_index.wordings())) and known not in offered:
        yield _edit(file, f"Use the existing wording: {known}", written.tail(wording), known)


def _edit(file: File, title: str, place: Location, text: str) -> types.CodeAction:
    edit = types.WorkspaceEdit(changes={file.uri: [types.TextEdit(file.positions.range(place), text)]})
    return types.CodeAction(title, _QUICK_FIX, edit=edit)
