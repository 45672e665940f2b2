"""The problems that `saffron check` prints and an editor underlines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from saffron.errors import SaffronError
from saffron.language.model import Location, Problem, Scenario, Severity, Step
from saffron.printable import printable
from saffron.project.config import CONFIG_FILE
from saffron.project.json_files import line_of
from saffron.project.missing_values import missing_values
from saffron.project.project import Project
from saffron.project.sessions import Sessions
from saffron.project.store import unknown_fields
from saffron.review.pending import Pending, pending_at
from saffron.review.recording_obstacles import needs_agent, obstacles
from saffron.status.mutation import last_mutation, misses
from saffron.status.state import ScenarioState, feature_states
from saffron_schema.proposal import Note, Proposal
from saffron_schema.report import ScenarioResult
from saffron_schema.status import Check, Diagnostic, Use

_LONGEST_MESSAGE = 1500
_OF_THE_STEP = ("stale", "unknown-page", "missing-file", "needs-agent")


def diagnose(project: Project, path: str) -> list[Problem]:
    """Everything that lies in one file, by line."""
    feature = project.feature(path)
    problems = list(feature.problems)
    for state in feature_states(project, feature):
        problems += _of_scenario(project, state)
    if project.index.document(path).blocks("set"):
        for key in project.store.proposal_keys():
            pending = pending_at(project, key)
            if pending and pending.scenario and pending.scenario.feature != path:
                problems += _notes(pending.scenario, pending)
    own = dict.fromkeys(problem for problem in problems if problem.location.file == path)
    return _presentable(project, sorted(own, key=lambda problem: (problem.location.line, problem.location.column)))


def diagnose_project(project: Project, paths: Iterable[str] | None = None) -> list[Problem]:
    of_project = [*map(_of_settings, project.warnings), *_of_sign_ins(project), *project.index.step_files().problems]
    problems = _presentable(project, of_project)
    for path in project.index.paths() if paths is None else paths:
        problems += diagnose(project, path)
        project.index.release(path)
    return problems


def as_output(problems: list[Problem]) -> Check:
    severities = [problem.severity for problem in problems]
    diagnostics = [
        Diagnostic(
            file=problem.location.file,
            line=problem.location.line,
            column=problem.location.column,
            end_column=problem.location.end_column,
            severity=problem.severity,
            code=problem.code,
            message=problem.message,
            related=Use(file=problem.related.file, line=problem.related.line) if problem.related else None,
        )
        for problem in problems
    ]
    return Check(errors=severities.count("error"), warnings=severities.count("warning"), diagnostics=diagnostics)


def _of_settings(warning: str) -> Problem:
    parts = re.fullmatch(r"([^:]+)(?::(\d+))?: (.*)", warning, re.DOTALL)
    file, line, message = parts.groups() if parts else (CONFIG_FILE, None, warning)
    return Problem("syntax", "warning", sentence(message), Location(file, int(line or 1)))


def _of_sign_ins(project: Project) -> Iterator[Problem]:
    try:
        Sessions(project)
    except SaffronError as error:
        yield replace(_of_settings(error.message), severity="error")


def _presentable(project: Project, problems: Iterable[Problem]) -> list[Problem]:
    return [
        replace(problem, message=printable(project.masker().mask(problem.message))[:_LONGEST_MESSAGE])
        for problem in problems
    ]


def _of_scenario(project: Project, state: ScenarioState) -> Iterator[Problem]:
    scenario, committed, pending = state.scenario, state.committed, state.pending
    header = project.index.document(scenario.feature).whole_line(scenario.line)
    recording = Location(project.store.cache_file(scenario.key), 1)
    yield from (missing := list(missing_values(project, scenario)))
    if fault := committed.fault:
        keys = re.findall(r"[^.\[\]]+", fault.json_path or "")
        at_fault = Location(fault.path, fault.line or line_of(project.root / fault.path, keys))
        yield Problem("invalid", "error", f"The recording {fault.path} is invalid. {fault.reason}", header, at_fault)
    if committed.recording:
        for warning in unknown_fields(committed.recording):
            yield Problem("invalid", "warning", f"In the recording, {warning}", header, recording)
    if scenario.problems:
        return  # its steps are in doubt, so anything said about them would mislead
    if committed.state == "stale":
        waits = pending is not None and pending.stale is None
        advice = "A new recording waits for review." if waits else "Run the scenario to record it again."
        message = f"The recording is stale: {sentence(committed.problem or '', capital=False)} {advice}"
        yield from _on_step(scenario, committed.step, Problem("stale", "warning", message, header, recording))
    if pending:
        yield from _of_proposal(scenario, pending, header)
    if committed.state in ("missing", "stale") and (pending is None or pending.stale) and not missing:
        yield from _foreseen(project, state)
    yield from _failures(state, header)
    yield from _missed_faults(project, scenario, header)


def _missed_faults(project: Project, scenario: Scenario, header: Location) -> Iterator[Problem]:
    result = last_mutation(project, scenario)
    for fault in misses(result) if result else ():
        message = "\n".join([fault.description, *["This catches it:"] * bool(fault.suggestions), *fault.suggestions])
        yield from _on_step(scenario, fault.step, Problem("missed-fault", "info", message, header))


def _foreseen(project: Project, state: ScenarioState) -> Iterator[Problem]:
    """Of the steps that are yet to be recorded. Once a scenario has run, its failure says the same and more."""
    scenario, recording = state.scenario, state.committed.recording
    recorded = {step.gherkin for step in recording.steps} if recording else set()
    is_new = recording is None and state.pending is None and not state.results
    failed = {failed_step(scenario, result) for result in state.results}
    for index, step in enumerate(scenario.steps):
        if step.text not in recorded and index not in failed:
            for problem in (*obstacles(project, scenario, index), *(needs_agent(step) if is_new else ())):
                yield from _on_step(scenario, index, problem)


def _of_proposal(scenario: Scenario, pending: Pending, header: Location) -> Iterator[Problem]:
    proposal, file = pending.proposal, Location(pending.file, 1)
    if proposal is None:
        yield Problem("invalid", "error", f"{sentence(pending.stale or '')} Reject it and run again.", header, file)
        return
    if pending.stale:
        message = f"This proposal cannot be accepted: {sentence(pending.stale, capital=False)} Run again for a new one."
        yield Problem("stale-proposal", "warning", message, header, file)
    if proposal.verified is not True:
        yield Problem("unverified", "warning", verdict(proposal), header, file)
    yield from _notes(scenario, pending, header)


def verdict(proposal: Proposal) -> str:
    if proposal.verified:
        return "Verified: it replayed on its own, in a fresh browser."
    if proposal.verified is None:
        return "Not verified: no proof replay ran for this proposal."
    return f"Unverified: the proof replay failed. {sentence(proposal.proof_error or '')}".rstrip()


def note_sentence(note: Note) -> str:
    named = note.message if note.message.startswith(note.kind) else f"{note.kind}: {note.message}"
    return sentence(named, capital=False)


def hold_reason(note: Note) -> str:
    """For someone who is about to accept."""
    return f"Held ({note.kind}): {sentence(note.message)}"


def _notes(scenario: Scenario, pending: Pending, header: Location | None = None) -> Iterator[Problem]:
    if pending.proposal is None:
        return
    recorded = [step.gherkin for step in pending.proposal.recording.steps]
    for note in pending.proposal.notes:
        code = "held" if note.held else "advice"
        severity: Severity = "warning" if note.held else "info"
        index = find_step(scenario, recorded, note.step)
        if note.step is not None and index is None and pending.stale:
            continue  # its step has been rewritten
        problem = Problem(code, severity, note_sentence(note), header or Location(scenario.feature, scenario.line))
        yield from _on_step(scenario, index, problem)


def _failures(state: ScenarioState, header: Location) -> Iterator[Problem]:
    by_step: dict[int | None, list[ScenarioResult]] = {}
    is_bare = state.committed.state == "missing" and state.pending is None and not state.results
    for result in state.failures:
        index = failed_step(state.scenario, result)
        # Left out: a step that has been edited since, and a run that could not start for want of a recording.
        if index is not None or (result.failed_step is None and (result.mode != "none" or is_bare)):
            by_step.setdefault(index, []).append(result)
    for index, (first, *others) in by_step.items():
        rows = f" (example {first.example}{f' and {len(others)} more' if others else ''})" if first.example else ""
        lines = [f"Failed in the last run{rows}: {first.error or 'no reason was kept'}", *failure_details(first)]
        screenshot = Location(first.screenshot, 1) if first.screenshot else None
        yield from _on_step(state.scenario, index, Problem("failed", "error", "\n".join(lines), header, screenshot))


def failure_details(result: ScenarioResult) -> list[str]:
    details = (("Expected: ", result.expected), ("Seen: ", result.seen), ("", result.hint))
    return [label + text for label, text in details if text and text not in (result.error or "")]


def failed_step(scenario: Scenario, result: ScenarioResult) -> int | None:
    """The index that the failed step has now, unless it has been edited since."""
    index = result.failed_step_index
    if index is None or result.failed_step is None:
        return None
    texts = [step.text for step in result.steps] if index < len(result.steps) else [""] * index + [result.failed_step]
    if (found := find_step(scenario, texts, index)) is not None:
        return found
    # A result may show a step with its row's values filled in.
    return index if index < len(scenario.steps) and scenario.outline and "<" in scenario.steps[index].text else None


def find_step(scenario: Scenario, earlier: list[str], index: int | None) -> int | None:
    """Where step `index` of an earlier version of the scenario is now."""
    if index is None or not 0 <= index < len(earlier):
        return None
    same = [at for at, step in enumerate(scenario.steps) if step.text == earlier[index]]
    return same[min(earlier[:index].count(earlier[index]), len(same) - 1)] if same else None


def _on_step(scenario: Scenario, index: int | None, problem: Problem) -> Iterator[Problem]:
    """On the step, and for a step of a StepSet on the call too. With no step, it stays where it is."""
    if index is None or not 0 <= index < len(scenario.steps):
        yield problem
        return
    step = scenario.steps[index]
    if step.background or step.call:
        # Other scenarios share this line. The same thing said of all of them is said once.
        whose = f' (in "{scenario.name}")' if problem.code not in _OF_THE_STEP else ""
        shared = replace(problem, message=problem.message + whose, related=problem.related if whose else None)
        yield replace(shared, location=step.location)
        if step.call:
            said = shared if step.background else problem
            yield replace(at_own_line(step, said), related=step.location)
    else:
        yield at_own_line(step, problem)


def at_own_line(step: Step, problem: Problem) -> Problem:
    inside = f"\nThe step is in this StepSet: {step.keyword} {step.text}" if step.call else ""
    return replace(problem, message=problem.message + inside, location=step.own_location)


def sentence(text: str, *, capital: bool = True) -> str:
    text = text.strip()
    text = text[:1].upper() + text[1:] if capital else text
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
