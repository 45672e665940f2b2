"""`saffron run --plan` in a terminal."""

from collections import Counter
from collections.abc import Sequence

import click

from saffron.agent.providers.selection import provider_of
from saffron.describe.counts import counted
from saffron.printable import printable
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.run.options import RunOptions
from saffron.run.planning.plan import plan
from saffron.run.planning.preflight import require_values
from saffron.run.planning.selection import select_for_run

_COLOURS = {"replay": "green", "fail": "red"}


def print_plan(project: Project, selection: Sequence[Selected], options: RunOptions) -> None:
    chosen = select_for_run(project, selection, options)
    require_values(project, chosen.running)
    counts: Counter[str] = Counter()
    for_agent, has_agent = 0, provider_of(project) is not None
    for planned in plan(project, chosen.running, options):
        scenario, rows = planned.selected.scenario, len(planned.selected.rows)
        counts[planned.will] += 1
        details = ", ".join(
            filter(None, (f"{scenario.feature}:{scenario.line}", f"{rows} rows" if rows else None, planned.reason))
        )
        will = click.style(planned.will.ljust(6), fg=_COLOURS.get(planned.will, "yellow"))
        click.echo(f"{will}  {printable(scenario.name)}  {click.style(printable(details), dim=True)}")
        for one in planned.steps:
            for_agent += one.author == "agent"
            author = "guess" if one.author == "agent" and not has_agent else one.author
            click.echo(f"        {author:<9} {printable(f'{one.step.keyword} {one.step.text}')}")
            for obstacle in one.obstacles:
                click.secho(f"                  {printable(project.masker().mask(obstacle))}", fg="yellow")
    for each in chosen.skipped:
        counts["skip"] += 1
        click.secho(printable(f"skip    {each.scenario.name}  {each.scenario.feature}:{each.scenario.line}"), dim=True)
    if for_agent and not has_agent:
        click.secho(f"\nNo agent is set up, so {counted(for_agent, 'step')} will be left to a guess.", fg="yellow")
    click.echo("\n" + (", ".join(f"{count} to {will}" for will, count in counts.items()) or "Nothing to run") + ".")
