import subprocess
import sys

import click

from saffron.cli.output import open_project, say
from saffron.errors import SaffronError
from saffron.report.environment import has_screen
from saffron.report.traces import find_trace, others_in


@click.command("trace")
@click.argument("scenario", required=False)
@click.option("--example", type=click.IntRange(1), metavar="N", help="The Examples row of an Outline.")
@click.option("--as", "person", metavar="NAME", help="In a scenario with several people, a later one's trace.")
@click.option(
    "--port", metavar="PORT", type=click.IntRange(0, 65535), help="Serve the viewer on this port of 127.0.0.1."
)
@click.option("--no-open", is_flag=True, help="Only print where the trace is.")
def command(scenario: str | None, example: int | None, person: str | None, port: int | None, no_open: bool) -> None:
    """Open a scenario's Playwright trace.

    SCENARIO is its name or a part of that, file:line, "file:Scenario name", or a trace file.
    It can be left out when there is only one trace.
    """
    project = open_project()
    path = find_trace(project, scenario, example, person).resolve()
    say("plain", project.relative(path), "Trace: ")
    if people := others_in(path):
        say("faint", f"The other people in it: {', '.join(f'--as {name}' for name in people)}")
    if no_open:
        return
    if port is None and not has_screen():
        click.echo("There is no screen here. Add --port 9323 to serve the viewer, or copy the file to your machine.")
        return
    click.echo("Press Ctrl+C to stop the viewer.")
    # With a port, the viewer opens in the usual browser, and needs none of Playwright's own.
    viewer = [sys.executable, "-m", "playwright", "show-trace", "--host", "127.0.0.1", "--port", str(port or 0)]
    if code := subprocess.call([*viewer, str(path)], cwd=project.root):
        raise SaffronError(f"Playwright's trace viewer ended with exit code {code}.")
