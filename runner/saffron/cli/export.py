from pathlib import Path

import click

from saffron.cli.output import open_project, say
from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.report.bundle import pack
from saffron.report.saved import latest_report


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("-o", "--output", "--out", "output", type=click.Path(path_type=Path), help="The same as FILE.")
@click.option("--traces", is_flag=True, help="Pack the run's traces too. They hold the app's data.")
def command(file: Path | None, output: Path | None, traces: bool) -> None:
    """Pack the pending proposals, and the latest report with its screenshots, into a bundle.

    FILE is the zip file to write, or a folder for it. The default is saffron-bundle.zip, and after a shard's run
    saffron-bundle-I-of-N.zip.
    """
    if file and output:
        raise click.UsageError("Give FILE or --output, not both.")
    project = open_project()
    try:
        report = latest_report(project)
    except SaffronError as error:  # the proposals are worth more than the report
        say("warning", error.message, "warning: ", err=True)
        report = None
    if report is None and not project.store.proposal_keys():
        raise SaffronError("There is nothing to export: no report and no proposal.", "Run `saffron run` first.")
    path = file or output or Path()
    if path.is_dir():
        part = f"-{report.shard.index}-of-{report.shard.count}" if report and report.shard else ""
        path /= f"saffron-bundle{part}.zip"
    packed = pack(project, report, path, traces=traces)
    parts = [counted(packed.proposals, "proposal"), "the report" if report else "no report"]
    parts += [counted(packed.screenshots, "screenshot"), *([counted(packed.traces, "trace")] if traces else [])]
    say("plain", f"Packed {', '.join(parts[:-1])} and {parts[-1]} into {path}")
    click.echo("In a checkout of the same commit, `saffron import` takes it.")
