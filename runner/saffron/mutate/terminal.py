"""A mutation run in a terminal: progress, each scenario's misses as it finishes, and the score."""

import contextlib
import os
import shutil
import sys
from itertools import groupby

import click

from saffron.describe.counts import counted
from saffron.printable import printable
from saffron.status.mutation import misses, score_text
from saffron_schema.events import Event, Notice, Progress
from saffron_schema.mutation import Mutation, ScenarioMutation


class MutationTerminal:
    def __init__(self, *, to_stderr: bool = False, verbose: bool = False) -> None:
        self.total = 0
        """How many scenarios to expect."""
        self._finished = 0
        self._to_stderr, self._verbose = to_stderr, verbose
        self._is_live = (sys.stderr if to_stderr else sys.stdout).isatty() and os.environ.get("TERM") != "dumb"

    def __call__(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._print(f"warning: {event.message}", colour="yellow")
        elif isinstance(event, Progress) and self._is_live:
            text = printable(f"[{self._finished}/{self.total}] {event.activity} {event.scenario or ''}")
            line = click.style(" ".join(text.split())[: shutil.get_terminal_size().columns - 1], dim=True)
            self._write(line)

    def show(self, result: ScenarioMutation) -> None:
        self._finished += 1
        title = f"[{self._finished}/{self.total}] {result.scenario}  ({result.feature}:{result.line})"
        if result.not_measured:
            self._print(f"- {title}  not measured: {result.not_measured}")
            return
        remarks = [f"{len(result.left_out)} left out"] * bool(result.left_out) + ["unchanged"] * result.unchanged
        mark, colour = ("●", "yellow") if misses(result) else ("✓", "green")
        self._print(f"{mark} {title}  {', '.join([score_text(result), *remarks])}", colour=colour)
        for (line, step), faults in groupby(result.faults, key=lambda fault: (fault.line, fault.step_text)):
            if shown := [fault for fault in faults if self._verbose or not fault.caught]:
                self._print(f"    line {line}: {step}", dim=True)
            for fault in shown:
                self._print(f"      {fault.description}", dim=fault.caught)
                for suggestion in fault.suggestions:
                    self._print(f"        + {suggestion}", colour="green")
                if not fault.caught and not fault.suggestions:
                    self._print("        No check could be proved for it.", dim=True)
        for left in result.left_out if self._verbose else ():
            self._print(f"    line {left.line}, left out as {left.reason}: {left.description}", dim=True)
        for warning in result.warnings:
            self._print(f"    warning: {warning}", colour="yellow")

    def summary(self, mutation: Mutation, page: str | None) -> None:
        for error in mutation.errors:
            self._print(f"error: {error}", colour="red")
        total, stopped = mutation.caught + mutation.missed, "Interrupted. " * mutation.interrupted
        self._print("")
        if mutation.score is None:
            self._print(f"{stopped}No fault could be measured.")
            return
        seconds = f"{mutation.duration_ms / 1000:.1f}s"
        self._print(
            f"{stopped}Score {mutation.score:g}%: {mutation.caught} of {counted(total, 'fault')} caught, in {seconds}"
        )
        if filed := [each.proposal for each in mutation.scenarios if each.proposal]:
            waiting = "1 proposal adds" if len(filed) == 1 else f"{len(filed)} proposals add"
            self._print(f"{waiting} the missing checks: `saffron diff`, then `saffron review`.")
        if any(each.unchanged for each in mutation.scenarios):
            self._print("Unchanged scenarios keep their last result. After a change to the app, add --force.", dim=True)
        if page:
            self._print(f"Report: {page}", dim=True)

    def _print(self, text: str, *, colour: str | None = None, dim: bool = False) -> None:
        text = printable(text)
        styled = text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, dim=dim or None)
        self._write(f"{styled}\n")

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # the reader has gone, and the run still has its results to save
            click.echo("\r\x1b[K" * self._is_live + text, nl=False, err=self._to_stderr)
