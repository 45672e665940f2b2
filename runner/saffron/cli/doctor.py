import textwrap
from functools import partial
from pathlib import Path

import click

from saffron.browser.install import install_browser as install
from saffron.cli.output import say
from saffron.describe.counts import counted
from saffron.printable import printable
from saffron.project.project import Project
from saffron.run.doctor import diagnose

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command("doctor")
@click.option("--install-browser", is_flag=True, help="Only see to the browser, and install one if none starts.")
def command(install_browser: bool) -> None:
    """Check the config, the features, the browser, the app and the agent, and say how to get what is missing.

    Exits 1 when something would stop a run.
    """
    if install_browser:
        project = Project.open()
        say("plain", install(project.config, project.root, partial(say, "plain")), "Browser: ")
        return
    problems = 0
    for finding in diagnose(Path.cwd()):
        problems += finding.level == "problem"
        level = click.style(f"{finding.level:8}", fg=_COLOURS[finding.level])
        text = printable("\n".join(filter(None, (finding.message, finding.hint))))
        click.echo(f"{level} {finding.topic:9} {textwrap.indent(text, ' ' * 19).lstrip()}")
    if problems:
        click.secho(f"\n{counted(problems, 'problem')} to mend before a run.", bold=True)
        raise SystemExit(1)
