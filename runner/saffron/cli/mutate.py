import json
import sys
from typing import Any

import click

from saffron.cli import options
from saffron.cli.output import open_project, show_json
from saffron.errors import SaffronError
from saffron.mutate.run import MutationRun
from saffron.mutate.terminal import MutationTerminal
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.report.listeners import print_event
from saffron.run.interrupts import run_until_done
from saffron.run.options import RunOptions
from saffron.status.mutation import data_warning
from saffron_schema.events import Listener


@click.command()
@click.argument("paths", nargs=-1)
@options.tags
@click.option(
    "--min-score", type=click.FloatRange(0, 100), metavar="N", help="Exit 1 if the score is under N per cent."
)
@options.as_json("mutate")
@click.option("--yes", "-y", is_flag=True, help="Write changed data to the app although no `reset` undoes it.")
@click.option("--force", is_flag=True, help="Also measure the scenarios that have not changed since last time.")
@options.base_url
@options.env
@options.headed
@options.workers
@options.shard
@click.option("--verbose", "-v", is_flag=True, help="Also list the faults that were caught or left out.")
@click.option(
    "--events", is_flag=True, hidden=True, help="For the language server: progress and the result as JSON lines."
)
def command(
    paths: tuple[str, ...],
    tags: str | None,
    min_score: float | None,
    as_json: bool,
    yes: bool,
    force: bool,
    headed: bool,
    shard: tuple[int, int] | None,
    verbose: bool,
    events: bool,
    **overrides: Any,
) -> None:
    """Replay each scenario with one fault at a time, and propose the checks that catch what it misses.

    PATHS are folders, files, file:line or "file:Scenario name". Without any, the whole project is measured.
    """
    project = open_project(warn=False, **overrides)
    terminal = MutationTerminal(to_stderr=as_json or events, verbose=verbose)
    run_options = RunOptions(no_agent=True, headed=headed, shard=shard)
    listeners: list[Listener] = [print_event] if events else [terminal]
    run = MutationRun(project, select(project, paths, tags), run_options, listeners, terminal.show, force=force)
    if run.due and not project.config.reset and not yes:
        _ask(project, len(run.due))
    terminal.total = len(run.known) + len(run.due)
    for result in run.known:
        terminal.show(result)
    report = run_until_done(run, watch_stdin=events)
    mutation = run.mutation(report)
    terminal.summary(mutation, run.write_report(report) if mutation.score is not None else None)
    if events:
        click.echo(json.dumps({"event": "MutationFinished", "mutation": mutation.to_json()}))
    elif as_json:
        show_json(project, mutation)
    if mutation.interrupted:
        sys.exit(130)
    if mutation.score is None or run.aborted:
        sys.exit(2)
    if min_score is not None and mutation.caught * 100 < min_score * (mutation.caught + mutation.missed):
        click.echo(f"The score is under --min-score {min_score:g}.", err=True)
        sys.exit(1)


def _ask(project: Project, scenarios: int) -> None:
    risk = data_warning(project, scenarios)
    hint = "Set `reset` in saffron.config.json, or add --yes."
    if not sys.stdin.isatty():
        raise SaffronError(risk, hint)
    if not click.confirm(f"{risk} Go on?", err=True):
        raise SaffronError("Nothing was measured.", hint)
