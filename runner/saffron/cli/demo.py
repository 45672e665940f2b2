from pathlib import Path

import click

from saffron.demo.tour import tour


@click.command("demo")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def command(folder: Path | None) -> None:
    """Try the whole loop on an example app: record, review, accept, replay, heal, and catch a defect.

    The example project is copied to DIR, which must be new or empty; the default is a new temporary folder.
    No model is called. Exits 0 when every stage gave what it should.
    """
    tour(folder)
