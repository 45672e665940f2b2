"""What the editor shows of a live scenario: its lenses, the marks on its steps, and what does not fit."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from saffron.language.model import Location, Problem, Step
from saffron.live.progress import Progress, line_of
from saffron.printable import printable
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.workspace.file import File

AGAIN = "Run again from the top"
_EDITED = "Edited above the current step"
_LONGEST_ACTIVITY = 50

Choice = tuple[str, str, dict[str, Any]]
"""A title, a command without its `saffron.`, and what it adds to the argument."""
_STOP: Choice = ("Stop", "stop", {})


def choices(live: LiveScenario, progress: Progress) -> list[Choice]:
    """The row of lenses. The first says the state."""
    state, show = live.state, "live.show"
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
    return [
        (f"● Live: {progress.done} of {len(progress.steps)}", show, {}),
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
        place = _place(progress.steps[last]) if progress.steps else file.document.whole_line(live.line)
        message = f"The steps above the current one were edited, so the page is no longer theirs. {AGAIN}."
        yield Problem("live", "info", message, place)
    elif (step := progress.next_step) and (failure := live.failure(progress)):
        inside = f"\nThe step is in this StepSet: {step.keyword} {step.text}" if step.call else ""
        yield Problem("not-on-page", "warning", printable(failure.message + inside), _place(step))


def hints(live: LiveScenario | None, file: File) -> list[types.InlayHint]:
    progress = live.progress(file) if live else None
    if live is None or progress is None:
        return []
    marks = {line_of(step): "✓" for step in progress.steps[: progress.done]}
    if step := progress.next_step:
        marks.pop(line_of(step), None)  # a StepSet that ran only in part
        if live.state.failure and live.failure(progress) is live.state.failure:
            marks[line_of(step)] = "✗"
    tips = {"✓": "This step has run on the live page.", "✗": "This step failed on the live page."}
    return [
        types.InlayHint(file.positions.whole_lines(line, line).end, mark, tooltip=tips[mark], padding_left=True)
        for line, mark in marks.items()
    ]


def _place(step: Step) -> Location:
    return step.call or step.location
