"""A result in plain words, for the formats that CI systems read."""

from saffron.printable import printable
from saffron.report.rows import row_summary
from saffron_schema.report import Report, ScenarioResult, StepResult, Totals

MODES = {"record": "recorded", "heal": "healed", "proposal": "replayed its pending proposal"}
PROOFS = {True: "verified", False: "UNVERIFIED", None: "not checked"}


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


def explanation(result: ScenarioResult, *, with_step: bool = True) -> str:
    """Why a result is red, yellow or flaky."""
    step = failed_step(result) if with_step else None
    lines = [
        step and f"{step.keyword} {step.text}  ({step.file}:{step.line})",
        result.error or headline(result),
        row_summary(result) and f"row: {row_summary(result)}",
        None if result.expected is None else f"expected: {result.expected}",
        None if result.seen is None else f"seen: {result.seen}",
        result.hint,
        *(f"{problem.kind}: {problem.text}" for problem in result.page_problems),
        *failed_attempts(result),
        *result.adaptations,
        *(f"{'HELD' if note.held else 'advice,'} {note.kind}: {note.message}" for note in result.notes),
        *result.warnings,
        result.proposal and f"proposal: {result.proposal}",
    ]
    return printable("\n".join(line for line in lines if line))


def failed_attempts(result: ScenarioResult) -> list[str]:
    return [
        f"attempt {number} failed{f' at {each.failed_step}' if each.failed_step else ''}: "
        + each.error.partition("\n")[0]
        for number, each in enumerate(result.failed_attempts, 1)
    ]


def tally(report: Report) -> str:
    totals = report.totals
    not_run = max((report.planned or 0) - totals.scenarios, 0)
    counts = {"red": totals.red, "yellow": totals.yellow, "green": totals.green, "skipped": totals.skipped}
    listed = ", ".join(f"{count} {name}" for name, count in (counts | {"not run": not_run}).items() if count)
    return (listed or "no scenarios") + of_which(totals)


def of_which(totals: Totals) -> str:
    counts = {"flaky": totals.flaky, "red in quarantine": totals.quarantined}
    listed = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
    return f" ({listed})" if listed else ""


def run_errors(report: Report) -> list[str]:
    """What fails a run besides its scenarios."""
    return [*map(printable, report.errors), *(["The run was interrupted."] if report.interrupted else [])]
