import webbrowser
from functools import partial
from pathlib import Path

import click

from saffron.cli import options
from saffron.cli.output import open_project, say
from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.report.artifacts import read_picture
from saffron.report.environment import has_screen
from saffron.report.files import Exports, export, write_page
from saffron.report.importing import import_page
from saffron.report.merge import merge
from saffron.report.result_text import run_errors, tally
from saffron.report.saved import latest_report, open_saved
from saffron_schema.report import Report


@click.command("report")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--merge", "merging", is_flag=True, help="Join the reports of a run's shards. Exit 1 if that run failed.")
@click.option("--no-open", is_flag=True, help="Only print where the page is.")
@options.exports
def command(paths: tuple[Path, ...], merging: bool, no_open: bool, exports: Exports) -> None:
    """Open the latest report, or merge those of shards.

    With --merge, PATHS are the shards' JSON reports or bundles, or folders that hold them; the default is
    .saffron/reports/. Without it, one JSON report or bundle may be named, to open that.
    """
    project = open_project()
    if merging:
        report, page = _merge(project, paths, exports), project.store.reports_dir / "latest.html"
    else:
        report, page = _one(project, paths, exports)
    for error in run_errors(report):
        say("error", error, "error: ")
    say("error" if report.failed else "warning" if report.totals.yellow else "good", tally(report))
    say("plain", project.relative(page), "Report: ")
    if not no_open and not (has_screen() and webbrowser.open(page.as_uri())):
        click.echo(f"No browser could be opened here. The page is {page.as_uri()}")
    if merging and report.failed:
        raise SystemExit(1)


def _merge(project: Project, paths: tuple[Path, ...], exports: Exports) -> Report:
    merged = merge(project, paths, exports=exports)
    click.echo(f"Merged {counted(len(merged.shards), 'shard')}:")
    for path, report in merged.shards:
        say("faint", f"{project.relative(path.resolve())}: {tally(report)}, started {report.started_at}", "  ")
    for fault in merged.faults:
        say("warning", fault, "warning: ", err=True)
    return merged.report


def _one(project: Project, paths: tuple[Path, ...], exports: Exports) -> tuple[Report, Path]:
    if len(paths) > 1 or any(path.is_dir() for path in paths):
        raise click.UsageError("Name one report or bundle, or add --merge to join those of shards.")
    if paths:
        with open_saved(paths[0]) as saved:
            export(exports, project, saved.report, saved.pictures)
            return saved.report, import_page(project, saved)
    if (report := latest_report(project)) is None:
        raise SaffronError("There is no report yet.", "Every `saffron run` writes one.")
    export(exports, project, report, partial(read_picture, project.store.folder))
    page = project.store.reports_dir / "latest.html"
    is_current = page.is_file() and page.stat().st_mtime_ns >= page.with_suffix(".json").stat().st_mtime_ns
    return report, page if is_current else write_page(project, report)
