"""A run in a terminal: a line for each scenario as it finishes, and what to do next."""

import contextlib
import os
import shutil
import sys

import click

from saffron.describe.counts import counted
from saffron.printable import printable
from saffron.project.project import Project
from saffron.report.result_text import MODES, details, tally
from saffron.report.rows import row_summary, with_values
from saffron.review.pending import PROOFS
from saffron_schema.events import Event, Notice, Progress, RunFinished, RunStarted, ScenarioFinished
from saffron_schema.report import Report, ScenarioResult, Status

_MARKS = {"green": "✓", "yellow": "●", "red": "✗", "skipped": "-"}
_COLOURS = {"error": "red", "warning": "yellow"}
_BEST_FIRST: tuple[Status, ...] = ("green", "yellow", "red", "skipped")
_EARLIER_STEPS = 4
_MOST_PROBLEMS = 6
_SEEDED = "seeded from another recording"


class Terminal:
    def __init__(self, project: Project, *, verbose: bool = False) -> None:
        self._project = project
        self._verbose = verbose
        self._blockers: set[str] = set()
        self._live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._colour = False if os.environ.get("NO_COLOR") else None
        self._total = self._finished = 0
        self._feature = ""
        self._in_order = True

    def __call__(self, event: Event) -> None:
        match event:
            case RunStarted():
                self._total, self._in_order = event.total, event.workers == 1
            case Progress() if self._live:
                text = " ".join(filter(None, (f"[{self._finished}/{self._total}]", event.activity, event.scenario)))
                self._write("\r\x1b[K" + _dim(" ".join(text.split())[: shutil.get_terminal_size().columns - 1]))
            case Notice():
                self._print(f"{click.style('warning:', fg='yellow')} {printable(event.message)}")
            case ScenarioFinished():
                self._finished += 1
                self._scenario(with_values(event.result))
            case RunFinished():
                self._summary(event.report)

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # the reader has gone, and the run still has its teardown to do
            click.echo(text, nl=False, color=self._colour)

    def _print(self, text: str = "", indent: int = 0) -> None:
        lines = "".join(f"{' ' * indent}{line}\n" for line in text.split("\n"))
        self._write(("\r\x1b[K" if self._live else "") + lines)

    def _scenario(self, result: ScenarioResult) -> None:
        if self._in_order and result.feature != self._feature:
            self._feature = result.feature
            self._print(click.style(printable(result.feature), bold=True))
        mark = click.style(_MARKS[result.status], fg=None if result.status == "skipped" else result.status)
        remarks = ["skipped"] if result.status == "skipped" else [_seconds(result.duration_ms), *_remarks(result)]
        if not self._in_order:  # the results of several files interleave, so there are no headings
            remarks.append(f"{result.feature}:{result.line}")
        name = "  ".join(filter(None, (result.scenario, row_summary(result))))
        self._print(f"{mark} {printable(name)}  {_dim(', '.join(remarks))}", 2)
        if result.blocked_by:
            if result.blocked_by not in self._blockers:
                self._print(
                    click.style(f"{printable(result.error or '')}. Nor is any other that needs it.", fg="red"), 6
                )
            self._blockers.add(result.blocked_by)
            return
        self._steps(result)
        shown, left_out = self._in_brief(result)
        for style, text, where in details(shown):
            painted = click.style(printable(text), fg=_COLOURS.get(style), dim=style == "faint" or None)
            self._print(f"{painted}  {_dim(where)}" if where else painted, 6)
        for line in (*left_out, *_files(result)):
            self._print(_dim(line), 6)

    def _in_brief(self, result: ScenarioResult) -> tuple[ScenarioResult, list[str]]:
        """Without what is repeated or is no news, and what to say in its place."""
        left_out = []
        expected, seen = (
            text if text and text not in (result.error or "") else None for text in (result.expected, result.seen)
        )
        result = result.replace(expected=expected, seen=seen)
        if result.mode not in ("record", "heal"):
            result = result.replace(notes=[], adaptations=[])
        if self._verbose:
            return result, []
        problems = result.page_problems if result.error else []
        if (earlier := len(problems) - _MOST_PROBLEMS) > 0:
            left_out.append(f"{counted(earlier, 'earlier page error')}, which --verbose and the report show")
        if (seeded := sum(note.kind == _SEEDED for note in result.notes)) > 1:
            result = result.replace(notes=[note for note in result.notes if note.kind != _SEEDED])
            left_out.append(f"{_SEEDED}: {seeded} steps, whose sources `saffron diff` names")
        return result.replace(page_problems=problems[-_MOST_PROBLEMS:]), left_out

    def _steps(self, result: ScenarioResult) -> None:
        """Those that passed: all under --verbose, and else what the last few before a failure acted on."""
        passed = [step for step in result.steps if step.status == "passed"]
        if not self._verbose:
            earlier = (step for step in result.steps[: result.failed_step_index] if step.status == "passed")
            for line in [line for step in earlier for line in step.acted_on][-_EARLIER_STEPS:]:
                self._print(_dim(f"before: {line}"), 6)
            return
        for step in passed:
            self._print(f"{printable(f'{step.keyword} {step.text}')}  {_dim(f'{step.duration_ms} ms')}", 6)
            for line in step.acted_on:
                self._print(_dim(line), 8)

    def _summary(self, report: Report) -> None:
        for error in report.errors:
            self._print(f"{click.style('error:', fg='red', bold=True)} {printable(error)}")
        totals, usage = report.totals, report.usage
        cost = f", ${usage.cost_usd:.{2 if usage.cost_usd >= 0.01 else 4}f}" if usage.cost_usd else ""
        verdict = "Interrupted: " * report.interrupted + tally(report, _BEST_FIRST, _in_its_colour)
        self._print(f"\n{verdict} in {_seconds(report.duration_ms)}, {counted(usage.ai_calls, 'AI call')}{cost}")
        proposals = {result.proposal: result for result in report.scenarios if result.proposal}
        if proposals:
            ready = sum(
                bool(result.verified) and not any(note.held for note in result.notes) for result in proposals.values()
            )
            waiting = "1 proposal waits" if len(proposals) == 1 else f"{len(proposals)} proposals wait"
            accept = "`saffron accept --all`" if ready == len(proposals) else "`saffron review`"
            self._print(f"{waiting} for review: `saffron diff`, then {accept}.")
        page = self._project.store.reports_dir / "latest.html"
        if totals.red and page.exists():
            self._print(_dim(f"Report: {self._project.relative(page)} (`saffron report` opens it)"))


def _remarks(result: ScenarioResult) -> list[str]:
    remarks = [MODES[result.mode]] if result.status == "yellow" else []
    if result.proposal and result.status == "green":
        remarks.append("baseline proposed")
    elif result.awaits_review:
        remarks.append("waits for your review")
    elif result.proposal and result.mode != "proposal":
        remarks.append(PROOFS[result.verified])
    if result.mode == "proposal" and any(note.held for note in result.notes):
        remarks.append("held")
    remarks += ["flaky"] * result.flaky + ["in quarantine"] * result.quarantined + ["not run"] * bool(result.blocked_by)
    remarks += [f"signs in as {session}" for session in result.signs_in]
    if result.status != "red":
        remarks += ["retried"] * any(step.retries for step in result.steps)
        remarks += [counted(len(result.page_problems), "page error")] * bool(result.page_problems)
    return remarks


def _files(result: ScenarioResult) -> list[str]:
    files = {result.screenshot: "screenshot", result.trace: "trace", result.video: "video"}
    files |= {path: side for picture in result.pictures for side, path in picture.files.items()}
    return [f"{label}: {path}" for path, label in files.items() if path and result.error]


def _in_its_colour(text: str, status: str) -> str:
    return click.style(text, fg=status, bold=True) if status in ("green", "yellow", "red") else text


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f}s"


def _dim(text: str) -> str:
    return click.style(printable(text), dim=True)
