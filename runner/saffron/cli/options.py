"""The options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_EXPORTS = {"--cucumber-json": "Cucumber's older JSON", "--messages": "Cucumber Messages", "--junit": "JUnit XML"}


def _parse_shard(_context: click.Context, _parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    parts = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if parts is None or not 1 <= int(parts[1]) <= int(parts[2]):
        raise click.BadParameter("write it as i/n with i from 1 to n, such as 2/4")
    return int(parts[1]), int(parts[2])


def _parse_workers(_context: click.Context, _parameter: click.Parameter, text: str | None) -> int | str | None:
    if text is None or text == "auto":
        return text
    if not re.fullmatch("[0-9]{1,4}", text) or int(text) == 0:
        raise click.BadParameter("give a number from 1, or auto")
    return int(text)


def _add_export(context: click.Context, parameter: click.Parameter, path: Path | None) -> None:
    files = context.params.setdefault("exports", {})
    if path and path.resolve() in map(Path.resolve, files.values()):
        raise click.UsageError("--junit, --messages and --cucumber-json each need a file of their own")
    files |= {parameter.name: path} if path else {}


tags = click.option("--filter", "tags", metavar="TAGS", help='A tag expression, such as "@smoke and not @slow".')
env = click.option("--env", metavar="NAME", help="Use this entry of `environments`, and the data files *.NAME.json.")
base_url = click.option("--base-url", "baseURL", metavar="URL", help="The app to test.")
headed = click.option("--headed", is_flag=True, help="Show the browser.")
workers = click.option("--workers", metavar="N|auto", callback=_parse_workers, help="How many scenarios run at a time.")
shard = click.option("--shard", metavar="I/N", callback=_parse_shard, help="Take one of N parts of the selection.")


def as_json(schema: str) -> Callable[[Command], Command]:
    return click.option("--json", "as_json", is_flag=True, help=f"Print JSON. `saffron schema {schema}` describes it.")


def exports(command: Command) -> Command:
    """The command gets them as one argument, `exports`."""
    file = click.Path(dir_okay=False, path_type=Path)
    for flag, name in _EXPORTS.items():
        meaning = f"Also write {name} to this file."
        click.option(flag, type=file, callback=_add_export, expose_value=False, help=meaning)(command)
    return command
