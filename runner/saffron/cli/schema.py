from pathlib import Path

import click

from saffron.errors import SaffronError
from saffron.nearest import did_you_mean
from saffron.project.files import json_bytes, write_atomic
from saffron_schema.catalog import FORMATS, json_schema


@click.command("schema")
@click.argument("name", required=False)
@click.option(
    "--write",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write <name>.schema.json into this folder: every schema, or only NAME's.",
)
def command(name: str | None, folder: Path | None) -> None:
    """Print the JSON Schema of a stored file or a --json output. Without NAME, list the formats."""
    if name is not None and name not in FORMATS:
        raise SaffronError(
            f'There is no format "{name}".{did_you_mean(name, FORMATS)}', f"Formats: {', '.join(FORMATS)}"
        )
    if folder:
        for each in [name] if name else FORMATS:
            write_atomic(folder / f"{each}.schema.json", json_bytes(json_schema(each)))
            click.echo(folder / f"{each}.schema.json")
    elif name:
        click.echo(json_bytes(json_schema(name)), nl=False)
    else:
        for each, entry in FORMATS.items():
            click.echo(f"{each:<14}{entry.summary}")
