import asyncio
import os
from pathlib import Path

import click

from saffron.assistant.stdio import serve


@click.command("mcp")
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(folder: Path | None) -> None:
    """Serve Saffron's tools to an assistant, over MCP on standard input and output.

    The assistant can read the project in FOLDER (default: this one), and replay, record and heal scenarios. It cannot
    accept a proposal.
    """
    if folder:
        os.chdir(folder)  # so that the paths in its calls mean what they do in a terminal there
    asyncio.run(serve(Path.cwd()))
