import re

import click

from saffron.cli import live_terminal, options
from saffron.errors import SaffronError
from saffron.language.model import Row
from saffron.live.repl.script import Script
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.run.options import RunOptions


@click.command()
@click.argument("place", metavar="[FILE:LINE]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
@click.option("--headed", is_flag=True, help="Show the browser. :pick and :record need it.")
@options.base_url
@options.env
@click.option("--no-hooks", is_flag=True, help="Skip setup, reset and teardown.")
@click.option("--serve", is_flag=True, hidden=True)
def command(place: str | None, as_json: bool, headed: bool, no_hooks: bool, serve: bool, **overrides: object) -> None:
    """Write a scenario against an open page: each step that you type is done at once.

    With FILE:LINE, the scenario there first runs up to that line. Type :help for the commands.
    """
    project = Project.open(overrides=overrides)
    run_options = RunOptions(headed=headed, hooks=not no_hooks)
    if serve:
        live_terminal.serve(project, run_options)
    else:
        script, row, count = _starting_point(project, place) if place else (Script(project), None, 0)
        live_terminal.run_repl(project, run_options, script, row, count, as_json=as_json)


def _starting_point(project: Project, place: str) -> tuple[Script, Row | None, int]:
    selection = select(project, [place], None)
    if len(selection) > 1:
        starts = ", ".join(f"{each.scenario.feature}:{each.scenario.line}" for each in selection[:5])
        raise SaffronError(f"{place} has {len(selection)} scenarios, and one can be live.", f"Name its line: {starts}")
    scenario, rows = selection[0].scenario, selection[0].rows
    script = Script(project, scenario.feature, scenario.line)
    line = re.search(r":([0-9]+)$", place)
    return script, next(iter(rows), None), script.count_up_to(int(line[1]) if line else scenario.line)
