import click

from saffron.cli import options
from saffron.cli.output import Styled, open_project, pause_garbage_collection, show_json, show_styled
from saffron.describe.counts import counted
from saffron.status.summary import project_steps

_COLOURS = {"recorded": "green", "divergent": "yellow", "unrecorded": "bright_black"}


@click.command("steps")
@click.argument("search", nargs=-1)
@options.as_json("steps")
def command(search: tuple[str, ...], as_json: bool) -> None:
    """List the project's step wordings, or those that hold every word of SEARCH.

    A recorded wording is reused by a new scenario at no cost. A divergent one has recordings that do different things.
    """
    pause_garbage_collection()
    project = open_project()
    found = project_steps(project, " ".join(search))
    if as_json:
        show_json(project, found)
        return
    lines: list[Styled] = [
        [(f"{each.status:<11}", _COLOURS[each.status]), (f"{each.uses:>4}×  {each.text}", None)] for each in found.steps
    ]
    for each in found.step_sets:
        lines.append([(f"{'StepSet':<18}", "cyan"), (each.name, None), (f"  {each.file}:{each.line}", "bright_black")])
    nothing = f'No step holds "{" ".join(search)}".' if search else "The project has no steps yet."
    total = f"{counted(len(found.steps), 'wording')}, {counted(len(found.step_sets), 'StepSet')}."
    show_styled(project, [*lines, [], [(total, None)]] if lines else [[(nothing, None)]])
