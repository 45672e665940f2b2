"""A result and a run's totals in words. The terminal colours them, and the formats for CI systems take the text."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from saffron.printable import printable
from saffron.report.rows import row_summary
from saffron.review.lines import Style
from saffron.review.pending import PROOFS, SUGGESTED_HEAL
from saffron_schema.report import WORST_FIRST, Report, ScenarioResult, Status, StepResult

MODES = {"record": "recorded", "heal": "healed", "proposal": "replayed its pending proposal"}


class Detail(NamedTuple):
    style: Style
    text: str
    where: str = ""


def failed_step(result: ScenarioResult) -> StepResult | None:
    return next((step for step in result.steps if step.status == "failed"), None)


def headline(result: ScenarioResult) -> str:
    if result.status == "red":
        return printable(result.error or "Failed").partition("\n")[0]
    if result.status == "green" and result.flaky:
        return f"Flaky: it passed on attempt {len(result.failed_attempts) + 1}."
    if result.status == "green" and not result.proposal:
        return "Passed."
    return f"{MODES.get(result.mode, 'passed').capitalize()} ({PROOFS[result.verified]}). A proposal waits for review."


def details(result: ScenarioResult, *, with_step: bool = True) -> Iterator[Detail]:
    if with_step and (step := failed_step(result)):
        yield Detail("plain", f"{step.keyword} {step.text}", f"{step.file}:{step.line}")
    if result.error:
        yield Detail("error", result.error)
    for label, text in (("expected", result.expected), ("seen", result.seen)):
        if text is not None:
            yield Detail("plain", f"{label}: {text}")
    during = {index: f"during line {step.line}" for index, step in enumerate(result.steps)}
    for problem in result.page_problems:
        yield Detail("warning", f"{problem.kind}: {problem.text}", during.get(problem.step, ""))
    if result.hint:
        yield Detail("plain", result.hint)
    yield from (Detail("warning", warning) for warning in result.warnings)
    for number, attempt in enumerate(result.failed_attempts, 1):
        at, cause = f" at {attempt.failed_step}" if attempt.failed_step else "", attempt.error.partition("\n")[0]
        yield Detail("warning", f"attempt {number} failed{at}: {cause}")
    yield from (Detail("warning", fallback) for step in result.steps for fallback in step.fallbacks)
    yield from _for_review(result)


def _for_review(result: ScenarioResult) -> Iterator[Detail]:
    """Heals and notes, less the guesses and suggestions that the error has told. `saffron diff` has their evidence."""
    told = [note for note in result.notes if note.message in f"{result.error or ''}\n{result.hint or ''}"]
    suggested_at = [f" at {note.file}:{note.line}: " for note in told if note.kind == SUGGESTED_HEAL]
    for adaptation in result.adaptations:
        if not any(place in adaptation for place in suggested_at):
            yield Detail("warning", adaptation)
    for note in (note for note in result.notes if note not in told):
        text = ": ".join(filter(None, (note.kind, note.file and f"{note.file}:{note.line}", note.message)))
        yield Detail("warning", f"held {text}") if note.held else Detail("faint", text)


def explanation(result: ScenarioResult, *, with_step: bool = True) -> str:
    """Why a result is red, yellow or flaky."""
    lines = [
        None if result.error else headline(result),
        *(f"{text}  ({where})" if where else text for _, text, where in details(result, with_step=with_step)),
        row_summary(result) and f"row: {row_summary(result)}",
        result.proposal and f"proposal: {result.proposal}",
    ]
    return printable("\n".join(filter(None, lines)))


def tally(
    report: Report, order: Sequence[Status] = WORST_FIRST, paint: Callable[[str, str], str] = lambda text, _: text
) -> str:
    """`paint` is given each count in words, and its status."""
    totals = report.totals
    counts = {name: getattr(totals, name) for name in order} | {"not run": (report.planned or 0) - totals.scenarios}
    of_which = {
        "flaky": totals.flaky,
        "red waiting for review": totals.awaiting_review,
        "red in quarantine": totals.quarantined,
    }
    listed = ", ".join(paint(f"{count} {name}", name) for name, count in counts.items() if count > 0)
    in_brackets = ", ".join(f"{count} {name}" for name, count in of_which.items() if count)
    return (listed or "No scenarios") + f" ({in_brackets})" * bool(in_brackets)


def run_errors(report: Report) -> list[str]:
    """What fails a run besides its scenarios."""
    return [*map(printable, report.errors), *(["The run was interrupted."] if report.interrupted else [])]
