"""The options that `run` and `report` share, each of which asks for one more file."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from saffron.report.exports import Exports

_FORMATS = {"--cucumber-json": "Cucumber's older JSON", "--messages": "Cucumber Messages", "--junit": "JUnit XML"}


def export_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command is given them as one argument, `exports`."""

    @wraps(command)
    def with_exports(junit: Path | None, messages: Path | None, cucumber_json: Path | None, **others: Any) -> None:
        named = [path.resolve() for path in (junit, messages, cucumber_json) if path]
        if len(set(named)) < len(named):
            raise click.UsageError("--junit, --messages and --cucumber-json each need a file of their own")
        command(exports=Exports(junit, messages, cucumber_json), **others)

    file = click.Path(dir_okay=False, path_type=Path)
    for flag, name in _FORMATS.items():
        click.option(flag, type=file, help=f"Also write {name} to this file.")(with_exports)
    return with_exports
