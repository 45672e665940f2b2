"""textDocument/hover, on a step or a scenario."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lsprotocol import types

from saffron.describe.action import describe_action
from saffron.describe.counts import counted
from saffron.language.model import Location, Scenario
from saffron.language.syntax import WrittenStep
from saffron.project.pictures import picture_path
from saffron.project.set_calls import scenarios_running
from saffron.review.diff.baseline_lines import baseline_words
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional, diff_text, summary_text
from saffron.review.pending import Pending
from saffron.review.pictures import pictures_of
from saffron.status.diagnostics import failed_step, failure_details, find_step, note_sentence, sentence, verdict
from saffron.status.state import ScenarioState, scenario_state
from saffron_lsp.features.token_hover import describe_token
from saffron_lsp.markdown import Markdown, PlainText
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.appearance import PictureChange
from saffron_schema.diff import EditPreview, FieldChange, ProposalDiff, StepDiff
from saffron_schema.proposal import Note, Usage
from saffron_schema.recording import Recording
from saffron_schema.report import ScenarioResult

_MOST_SCENARIOS = 10
"""How many scenarios are asked about a step that they share."""
_MOST_PICTURES = 4
_MOST_EVIDENCE = 6
_AUTHORS = {"agent": "by an agent", "builtin": "by the built-in recorder", "manual": "by hand"}


def hover(ls: Server, file: File, params: types.HoverParams) -> types.Hover | None:
    if file.root is None:
        return None
    is_markdown = types.MarkupKind.Markdown in (ls.supports("text_document.hover.content_format") or ())
    point, out = file.point(params.position), (Markdown if is_markdown else PlainText)(file.project.masker())
    step, token = file.step_at(point.line), file.token_at(point)
    if token and describe_token(out, file, token, point.line):
        place = Location(file.path, point.line, token.start + 1, token.end + 1)
    elif step:
        _step(out, file, step)
        place = file.document.whole_line(point.line)
    elif (scenario := file.scenario_at(point.line)) and scenario.line == point.line:
        _scenario(out, file, scenario_state(file.project, scenario))
        place = file.document.whole_line(point.line)
    if not out.parts:
        return None
    kind = types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, str(out)), file.positions.range(place))


def _step(out: Markdown, file: File, written: WrittenStep) -> None:
    found = islice(scenarios_running(file.project.index, written.location), _MOST_SCENARIOS)
    states = [(scenario_state(file.project, scenario), indices) for scenario, indices in found]
    if not states:
        return
    # Of the scenarios that share a step, the one that needs attention speaks for it.
    state, indices = min(states, key=lambda each: (each[0].pending is None, each[0].committed.recording is None))
    scenario, first = state.scenario, state.scenario.steps[indices[0]]
    if first.call == written.location:
        out.say(f"{first.from_step_set} ({first.location.file})", "StepSet")
    elif first.function:
        function = first.function
        out.say(f"{function.name}() in {function.location}. {function.summary or ''}", "Python step")
    shared = f'in "{scenario.name}"' if first.background or (first.location == written.location and first.call) else ""
    if not _proposed_step(out, file, state, indices, shared):
        _recorded_step(out, file, state, indices, shared)
    for result in state.failures:
        if failed_step(scenario, result) in indices:
            _failure(out, result)
            break


def _proposed_step(out: Markdown, file: File, state: ScenarioState, indices: list[int], shared: str) -> bool:
    pending = state.pending
    if pending is None or pending.proposal is None:
        return False
    own = _recorded_as(pending.proposal.recording, state.scenario, indices)
    diff = diff_of(file.project, pending)
    steps = [step for step in diff.steps if step.after in own]
    if not steps:
        return False
    if all(step.change == "same" for step in steps):
        out.say(f"{shared} and unchanged by the proposal" if shared else "and unchanged by the proposal", "Recorded")
        out.block(_actions(pending.proposal.recording, state.scenario, own))
    else:
        what = "Proposed heal" if diff.mode == "heal" else "Proposed recording"
        out.say(f"{shared} (stale)" if pending.stale else shared, what)
        out.block([_only(diff, steps)], "diff")
        _pictures(out, file, [each for each in diff.pictures if each.step in own])
    _edits(out, [each for each in diff.feature_edits if each.step in own], diff.feature_edits)
    _notes(out, [note for note in diff.notes if note.step in own])
    return True


def _recorded_step(out: Markdown, file: File, state: ScenarioState, indices: list[int], shared: str) -> None:
    committed = state.committed
    if committed.recording is None:
        _no_recording(out, state)
        if len(indices) > 1 or state.scenario.steps[indices[0]].call:
            out.block(f"{step.keyword} {step.text}" for step in (state.scenario.steps[at] for at in indices))
        return
    own = _recorded_as(committed.recording, state.scenario, indices)
    steps = [committed.recording.steps[at] for at in own]
    if committed.step in indices:
        out.say(sentence(committed.problem or ""), "Stale.")
    if steps:
        out.say(shared, "Recorded")
        out.block(_actions(committed.recording, state.scenario, own))
        owner = file.project.store.recording_path(state.scenario.key)
        for variant, identity in [each for step in steps for each in pictures_of(step).items()][:_MOST_PICTURES]:
            out.say(f"for {variant}", "Picture")
            out.pictures({"accepted": picture_path(owner, identity)})
    elif committed.step not in indices:
        out.say("Run the scenario to record it.", "Not recorded.")


def _recorded_as(recording: Recording, scenario: Scenario, indices: list[int]) -> list[int]:
    """Where these steps of the scenario are in a recording, which may be of an earlier text."""
    texts = [step.gherkin for step in recording.steps]
    return [at for at in range(len(texts)) if find_step(scenario, texts, at) in indices]


def _actions(recording: Recording, scenario: Scenario, steps: Sequence[int], *, titled: bool = False) -> Iterator[str]:
    titled, baselines = titled or len(steps) > 1, baseline_words(recording, scenario)
    for at in steps:
        step = recording.steps[at]
        if titled:
            yield f"{step.keyword.strip()} {step.gherkin}"
        actions = [describe_action(action) for action in step.actions] or ["(nothing)"]
        for words in [*actions, *(f"  {each}" for each in baselines[at])]:
            yield f"    {words}" if titled else words


def _scenario(out: Markdown, file: File, state: ScenarioState) -> None:
    recording = state.committed.recording
    if state.pending:
        _proposal(out, file, state.pending)
    elif recording is None:
        _no_recording(out, state)
    else:
        if state.committed.problem:
            out.say(sentence(state.committed.problem), "Stale.")
        out.say(f"{_AUTHORS[recording.recorded_by]} on {recording.recorded_at[:10]}.", "Recorded")
        out.block(_actions(recording, state.scenario, range(len(recording.steps)), titled=True))
    _last_run(out, state)


def _proposal(out: Markdown, file: File, pending: Pending) -> None:
    proposal = pending.proposal
    if pending.stale:
        out.say(sentence(pending.stale), "This proposal cannot be accepted.")
    if proposal is None:
        return
    diff = diff_of(file.project, pending)
    out.say(summary_text(diff), "Proposed heal." if proposal.mode == "heal" else "Proposed recording.")
    _notes(out, [note for note in diff.notes if note.held], diff)
    out.block([_only(diff, diff.steps, diff.fields)], "diff")
    _pictures(out, file, diff.pictures)
    _edits(out, diff.feature_edits, diff.feature_edits)
    _notes(out, [note for note in diff.notes if not note.held], diff)
    if proposal.narrative.strip():
        out.say(proposal.narrative)
    out.items(proposal.adaptations)
    label, _, rest = verdict(proposal).partition(": ")
    out.say(rest, f"{label}:")
    out.say(_cost(proposal.usage), "Cost:")


def _only(diff: ProposalDiff, steps: list[StepDiff], fields: Sequence[FieldChange] = ()) -> str:
    """The part of the CLI's diff that belongs in a code block. The rest reads better as text."""
    bare = diff.replace(mode=None, stale=None, proof_error=None, narrative="", adaptations=[], notes=[])
    return diff_text(bare.replace(steps=steps, fields=list(fields), feature_edits=[], pictures=[]), heading=False)


def _pictures(out: Markdown, file: File, changes: list[PictureChange]) -> None:
    for change in changes[:_MOST_PICTURES]:
        out.say(f"for {change.variant}", "New picture" if change.after else "Dropped picture")
        out.pictures({side: file.project.root / name for side, name in change.files.items()})
    if more := changes[_MOST_PICTURES:]:
        out.say(f"The diff has {counted(len(more), 'more picture')}.")


def _edits(out: Markdown, edits: list[EditPreview], every: list[EditPreview]) -> None:
    for edit in edits:
        if edit.skipped:
            out.say(sentence(edit.skipped), "A feature edit is skipped.")
        else:
            shared = f' in the StepSet "{edit.step_set}", for every scenario that uses it' if edit.step_set else ""
            if are_optional(every):
                out.say(f"also rewords the step{shared}", "Accept with feature edit")
            else:
                out.say("also rewords the step" if edit.before else "also adds this step", "Accept")
            sides = (("-", edit.before), ("+", edit.after))
            out.block([f"{sign} {line}" for sign, text in sides for line in text.splitlines()], "diff")


def _notes(out: Markdown, notes: list[Note], diff: ProposalDiff | None = None) -> None:
    """With `diff`, each names its step."""
    steps = {step.after: f" ({step.keyword} {step.text})" for step in diff.steps} if diff else {}
    for note in notes:
        step = "" if note.step is None else steps.get(note.step, "")
        out.say(f"· {note_sentence(note)}{step}", "Held" if note.held else "Advice")


def _cost(usage: Usage) -> str:
    if not usage.ai_calls:
        return "none, no model was used."
    tokens = usage.input_tokens + usage.output_tokens + usage.cache_read_tokens + usage.cache_write_tokens
    dollars = "" if usage.cost_usd is None else f"${usage.cost_usd:.{2 if usage.cost_usd >= 0.01 else 4}f}, "
    model = f" ({usage.model})" if usage.model else ""
    return f"{dollars}{counted(usage.ai_calls, 'model call')}, {tokens:,} tokens{model}."


def _no_recording(out: Markdown, state: ScenarioState) -> None:
    if state.committed.state == "invalid":
        out.say(state.committed.problem or "", "The recording is invalid.")
    else:
        out.say("Run the scenario to record it.", "Not recorded.")


def _last_run(out: Markdown, state: ScenarioState) -> None:
    scenario, results = state.scenario, state.results
    if state.failures:
        _failure(out, state.failures[0])
    elif flaky := next((result for result in results if result.flaky), None):
        out.say(f"it passed on attempt {len(flaky.failed_attempts) + 1}.", "Flaky in the last run:")
        out.block([attempt.error for attempt in flaky.failed_attempts])
    elif results and all(result.status == "green" for result in results):
        rows = f"{counted(len(results), 'row')} " if scenario.outline else ""
        out.say(f"{rows}passed in {sum(result.duration_ms for result in results) / 1000:.1f} s.", "Last run:")


def _failure(out: Markdown, result: ScenarioResult) -> None:
    out.say(f"(example {result.example})" if result.example else "", "Failed in the last run")
    out.block([result.error or "", *failure_details(result)])
    if problems := [f"{problem.kind}: {problem.text}" for problem in result.page_problems[-_MOST_EVIDENCE:]]:
        out.say("", "In the page")
        out.block(problems)
    if before := [line for step in result.steps if step.status == "passed" for line in step.acted_on]:
        out.say("", "Before it")
        out.block(before[-_MOST_EVIDENCE:])
