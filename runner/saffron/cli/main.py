"""The command group. Each command is imported only when it is used, so that start-up stays quick."""

import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from saffron import __version__
from saffron.errors import SaffronError
from saffron.printable import printable

# Each name is a module in this package that defines `command`.
COMMANDS = {
    "run": "Replay scenarios, and record or heal those that need it.",
    "live": "Write a scenario step by step, against an open page.",
    "diff": "Show what pending proposals would change.",
    "accept": "Make proposals the committed recordings.",
    "reject": "Discard proposals.",
    "review": "Step through the proposals: accept, reject or skip each.",
    "mutate": "Break the app on purpose, to show what the scenarios would miss.",
    "status": "Show the state of every scenario.",
    "check": "Find problems in features, data and recordings, without a browser.",
    "steps": "List the project's step wordings.",
    "prune": "Find recordings that no scenario owns.",
    "report": "Open the latest report, or merge those of shards.",
    "trace": "Open a scenario's Playwright trace.",
    "export": "Pack proposals, report and screenshots into a bundle.",
    "import": "Bring a bundle's proposals into this checkout.",
    "eject": "Write the recordings as Playwright tests that need no Saffron.",
    "init": "Start a project in this folder.",
    "demo": "Try the whole loop on an example app.",
    "doctor": "Check the browser, the config and the agent.",
    "schema": "Print the JSON Schema of a file format.",
    "lsp": "Start the language server.",
    "mcp": "Serve Saffron's tools to an assistant.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"saffron.cli.{'import_' if cmd_name == 'import' else cmd_name}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (SaffronError, OSError) as error:
            if os.environ.get("SAFFRON_DEBUG") == "1":
                raise
            failure = error if isinstance(error, SaffronError) else SaffronError(str(error))
            show_error(failure)
            ctx.exit(failure.exit_code)


def show_error(error: SaffronError) -> None:
    text = printable("\n".join(filter(None, (error.message, error.hint))))
    click.echo(f"{click.style('error:', fg='red', bold=True)} {text}", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="saffron")
def saffron() -> None:
    """Browser tests in plain Gherkin: recorded once, reviewed, then replayed with no model."""


def main() -> None:
    gc.set_threshold(20_000)  # at Python's own 700, collections take a tenth of the time that imports do
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a legacy console must not end a run
    saffron(prog_name="saffron")
