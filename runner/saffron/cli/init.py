import sys
from pathlib import Path

import click

from saffron.assistant.registration import is_registered, register
from saffron.printable import printable
from saffron.project.config import CONFIG_FILE
from saffron.project.project import Project
from saffron.project.scaffold import scaffold


@click.command("init")
@click.option("--base-url", metavar="URL", help="Where the app under test runs, such as http://localhost:3000.")
@click.option(
    "--mcp/--no-mcp", default=None, help="Register `saffron mcp` with this project's assistants. A terminal is asked."
)
def command(base_url: str | None, mcp: bool | None) -> None:
    """Start a project in this folder: a config, a first feature and .gitignore lines. Nothing is overwritten."""
    root = Path.cwd()
    outcomes = scaffold(root, base_url)
    project = Project.open(root)
    offer = mcp is None and not is_registered(root)
    if offer and sys.stdin.isatty() and sys.stdout.isatty():
        offer = False
        mcp = click.confirm("Let your coding assistant record steps, by adding `saffron mcp` to .mcp.json?")
    if mcp:
        outcomes += register(root)
    for outcome in outcomes:
        action = click.style(f"{outcome.action:8}", fg=None if outcome.action == "kept" else "green")
        remark = f" ({outcome.remark})" if outcome.remark else ""
        click.echo(f"  {action} {printable(project.relative(outcome.path) + remark)}")

    steps = []
    if project.config.base_url is None:
        steps.append(f'Tell Saffron where your app runs: add "baseURL": "http://localhost:3000" to {CONFIG_FILE}')
    steps += [
        f"Make {project.relative(outcome.path)} say something that is true of your app"
        for outcome in outcomes
        if outcome.action == "created" and outcome.path.suffix == ".feature"
    ]
    steps += [
        "saffron doctor         checks that a browser starts and the app answers",
        "saffron run            records each scenario, and files a proposal",
        "saffron diff           shows what was recorded",
        "saffron accept --all   keeps it; commit .saffron/cache, and later runs replay it",
    ]
    if offer:
        steps.append("saffron init --mcp     lets your coding assistant record the steps that are not plain")
    click.secho("\nNext", bold=True)
    for number, step in enumerate(steps, 1):
        click.echo(f"  {number}. {printable(step)}")
