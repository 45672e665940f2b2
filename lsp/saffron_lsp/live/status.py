"""What the editor shows of a live scenario: its lenses, the marks on its steps, and what does not fit."""

from collections.abc import Iterator

from saffron.language.model import Problem
from saffron.live.progress import line_of
from saffron.printable import printable
from saffron.status.diagnostics import at_own_line, failed_step
from saffron.status.state import ScenarioState
from saffron_lsp.live.scenario import LiveScenario

AGAIN = "Run again from the top"
MARKS = {
    "✓": "This step has run on the live page.",
    "✗": "This step failed on the live page.",
    "?": "This step has run, but the page has been used by hand since.",
    "◀ live": "The live page uses this row.",
}
_LONGEST_ACTIVITY = 50


def lenses(live: LiveScenario) -> dict[str, str]:
    """Each title with its command, which lacks the `saffron.`. The first says the state."""
    state, show = live.state, "live.show"
    again, stop = {AGAIN: "live.again"}, {"Stop": "stop"}
    if live.is_lost:
        return {f'△ Live: "{printable(live.scenario.name)}" is no longer in this file': show, **stop}
    if state.activity:
        return {f"● Live: {printable(state.activity)[:_LONGEST_ACTIVITY]}…": show, **stop}
    if state.mode == "record":
        return {"● Live: recording": show, "Stop recording": "live.record"}
    if state.mode == "pick":
        return {"● Live: click an element in the page": show, "Cancel": "live.pick"}
    if why := "Edited above the current step" if live.is_edited else state.problem:
        return {f"△ Live: {why.rstrip('.')}": show, **again, **stop}
    count = f"{live.done} of {len(live.scenario.steps)}" + (f", example {live.row}" if live.row else "")
    first = {f"△ Live: {count}, page used by hand": show, **again} if state.used_by_hand else {f"● Live: {count}": show}
    ahead = {"Next step": "live.next", "Run the rest": "live.rest"} if live.next_step else {}
    return {**first, **ahead, "Pick": "live.pick", "Record": "live.record", "Finish": "live.finish", **stop}


def problems(live: LiveScenario) -> Iterator[Problem]:
    if live.state.mode == "record":
        return
    if live.is_edited:
        steps = live.scenario.steps[: live.done + 1]
        place = steps[-1].own_location if steps else live.file.document.whole_line(live.scenario.line)
        message = f"The steps above the current one were edited, so the page is no longer theirs. {AGAIN}."
        yield Problem("live", "info", message, place)
    elif (step := live.next_step) and live.failure:
        yield at_own_line(step, Problem("not-on-page", "warning", printable(live.failure.message), step.location))


def marks(live: LiveScenario) -> dict[int, str]:
    """By line. Each is one of `MARKS`."""
    found = {line_of(step): "?" if live.state.used_by_hand else "✓" for step in live.scenario.steps[: live.done]}
    if step := live.next_step:
        found.pop(line_of(step), None)  # a StepSet that ran only in part
        if live.has_failed:
            found[line_of(step)] = "✗"
    return found | {row.line: "◀ live" for row in live.scenario.rows if row.number == live.row}


def failed_lines(state: ScenarioState) -> dict[int, int | None]:
    """The lines of the scenario's own steps that failed in the last run, each with the first example that did."""
    lines: dict[int, int | None] = {}
    for result in sorted(state.failures, key=lambda each: each.example or 0):
        index = failed_step(state.scenario, result)
        if index is not None and not state.scenario.steps[index].background:
            lines.setdefault(line_of(state.scenario.steps[index]), result.example)
    return lines
