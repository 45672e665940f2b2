"""What the editor shows of a live scenario: its lenses, the marks on its steps, and what does not fit."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from saffron.language.model import Problem
from saffron.live.progress import Progress, line_of
from saffron.printable import printable
from saffron.status.diagnostics import at_own_line, failed_step
from saffron.status.state import ScenarioState
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.workspace.file import File

AGAIN = "Run again from the top"
_EDITED = "Edited above the current step"
_LONGEST_ACTIVITY = 50
_MARKS = {
    "✓": "This step has run on the live page.",
    "✗": "This step failed on the live page.",
    "?": "This step has run, but the page has been used by hand since.",
    "◀ live": "The live page uses this row.",
}

Choice = tuple[str, str, dict[str, Any]]
"""A title, a command without its `saffron.`, and what it adds to the argument."""
_STOP: Choice = ("Stop", "stop", {})


def choices(live: LiveScenario, progress: Progress | None) -> list[Choice]:
    """The row of lenses. The first says the state."""
    state, show = live.state, "live.show"
    if progress is None:
        return [(f'△ Live: "{printable(live.name)}" is no longer in this file', show, {}), _STOP]
    if state.activity:
        activity = printable(state.activity)
        return [(f"● Live: {activity[:_LONGEST_ACTIVITY]}…", show, {}), _STOP]
    if state.mode == "record":
        return [("● Live: recording", show, {}), ("Stop recording", "live.record", {})]
    if state.mode == "pick":
        return [("● Live: click an element in the page", show, {}), ("Cancel", "live.pick", {})]
    if why := _EDITED if progress.edited else state.problem:
        return [(f"△ Live: {why.rstrip('.')}", show, {}), (AGAIN, "live.again", {}), _STOP]
    ahead: list[Choice] = [("Next step", "live.next", {}), ("Run the rest", "live.rest", {})]
    count = f"{progress.done} of {len(progress.steps)}" + (f", example {live.row}" if live.row else "")
    by_hand: list[Choice] = [(f"△ Live: {count}, page used by hand", show, {}), (AGAIN, "live.again", {})]
    return [
        *(by_hand if state.used_by_hand else [(f"● Live: {count}", show, {})]),
        *(ahead if progress.next_step else []),
        ("Pick", "live.pick", {}),
        ("Record", "live.record", {}),
        ("Finish", "live.finish", {}),
        _STOP,
    ]


def problems(live: LiveScenario | None, file: File) -> Iterator[Problem]:
    progress = live.progress(file) if live else None
    if live is None or progress is None or live.state.mode == "record":
        return
    if progress.edited:
        last = min(progress.done, len(progress.steps) - 1)
        place = progress.steps[last].own_location if progress.steps else file.document.whole_line(live.line)
        message = f"The steps above the current one were edited, so the page is no longer theirs. {AGAIN}."
        yield Problem("live", "info", message, place)
    elif (step := progress.next_step) and (failure := live.failure(progress)):
        yield at_own_line(step, Problem("not-on-page", "warning", printable(failure.message), step.location))


def hints(live: LiveScenario | None, file: File) -> list[types.InlayHint]:
    progress = live.progress(file) if live else None
    if live is None or progress is None:
        return []
    marks = {line_of(step): "?" if live.state.used_by_hand else "✓" for step in progress.steps[: progress.done]}
    if step := progress.next_step:
        marks.pop(line_of(step), None)  # a StepSet that ran only in part
        if live.state.failure and live.failure(progress) is live.state.failure:
            marks[line_of(step)] = "✗"
    scenario = live.scenario(file)
    marks |= {row.line: "◀ live" for row in (scenario.rows if scenario else ()) if row.number == live.row}
    return [
        types.InlayHint(file.positions.whole_lines(line, line).end, mark, tooltip=_MARKS[mark], padding_left=True)
        for line, mark in marks.items()
    ]


def failed_lines(state: ScenarioState) -> dict[int, int | None]:
    """The lines of the scenario's own steps that failed in the last run, each with the first example that did."""
    lines: dict[int, int | None] = {}
    for result in sorted(state.results, key=lambda each: each.example or 0):
        index = failed_step(state.scenario, result) if result.status == "red" else None
        if index is not None and not state.scenario.steps[index].background:
            lines.setdefault(line_of(state.scenario.steps[index]), result.example)
    return lines
