"""Tells the writes that a step is about from those beside it: telemetry, autosaves, and the page's own upkeep."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from saffron.baseline.entered_values import carries
from saffron.baseline.evidence import Entry, StepEvidence, Write
from saffron.baseline.routes import is_incidental, is_same_call, is_telemetry
from saffron.baseline.writes import has_failed, is_own

LONGEST_DEBOUNCE_MS = 1000


def set_aside(steps: Sequence[StepEvidence]) -> list[StepEvidence]:
    """Polls and telemetry are left out, and other background writes are marked as `unprompted` or `is_copy`."""
    return [replace(step, writes=[*_sorted_out(steps, at)]) for at, step in enumerate(steps)]


def _sorted_out(steps: Sequence[StepEvidence], at: int) -> Iterator[Write]:
    entries = [entry for step in steps[: at + 1] for entry in step.entries]
    polls = [write for step in steps for write in step.writes if write.is_poll]
    for write in steps[at].writes:
        carried = [entry for entry in entries if carries(write, entry)]
        texts = [entry for entry in carried if len(entry.value) > 1]
        if write.is_poll or (not carried and any(is_same_call(write, poll) for poll in polls)):
            continue
        if is_incidental(write.method, write.url, carries_value=bool(texts)):
            continue
        if texts and any(_saves(other, carried) for other in _may_supersede(write, steps, at)):
            yield replace(write, is_copy=True)
        elif not carried and _is_upkeep(write):
            yield replace(write, unprompted=True)
        else:
            yield write


def _is_upkeep(write: Write) -> bool:
    """A debounced command is the step's own. A timer's PUT stores some state, such as the layout, when it likes."""
    if write.timer_ms is None or write.method == "DELETE":
        return False
    return write.timer_ms > LONGEST_DEBOUNCE_MS or write.method == "PUT"


def _may_supersede(write: Write, steps: Sequence[StepEvidence], at: int) -> list[Write]:
    """An autosave follows typing, or leaves with its form. A click's own write is never one."""
    step, others = steps[at], [each for step in steps for each in step.writes if each is not write]
    if write.is_form:
        return []
    if is_telemetry(write.method, write.url):
        return others
    only_types = bool(step.entries) and all(entry.action.action in ("fill", "type") for entry in step.entries)
    later = [each for step in steps[at + 1 :] for each in step.writes] if write.timer_ms or only_types else []
    return [*later, *(each for each in step.writes if each.is_form)]


def _saves(write: Write, entries: Sequence[Entry]) -> bool:
    is_save = is_own(write) and not is_telemetry(write.method, write.url) and not has_failed(write)
    return is_save and all(carries(write, entry) for entry in entries)
