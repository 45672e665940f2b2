import click

from saffron.cli import options
from saffron.cli.output import Styled, open_project, pause_garbage_collection, show_json, show_styled
from saffron.describe.counts import counted
from saffron.language.model import Location, Problem
from saffron.project.config import CONFIG_FILE
from saffron.project.selection import named_files, where_to_start
from saffron.status.diagnostics import as_output, diagnose_project
from saffron_schema.status import Diagnostic

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}


@click.command("check")
@click.argument("paths", nargs=-1)
@options.env
@click.option("--recordings", is_flag=True, help="Also read the committed recordings for what would hold a proposal.")
@options.as_json("check")
def command(paths: tuple[str, ...], env: str | None, recordings: bool, as_json: bool) -> None:
    """Print what an editor would underline, for the project or for PATHS. Exits 1 on an error. Starts no browser."""
    pause_garbage_collection()
    project = open_project(env=env, warn=False)
    files = named_files(project, paths)
    problems = diagnose_project(project, files)
    if not files:
        where = ", ".join(paths) or f"{project.relative(project.features_dir)}/"
        message = f"There are no feature files in {where}, so nothing was checked. {where_to_start(project)}"
        problems.append(Problem("syntax", "error", message, Location(CONFIG_FILE, 1)))
    if recordings:
        from saffron.proof.committed import recording_problems

        problems += recording_problems(project, files)
    found = as_output(problems)
    if as_json:
        show_json(project, found)
    else:
        counts = f"{counted(found.errors, 'error')} and {counted(found.warnings, 'warning')}"
        total = f"{counts if found.errors or found.warnings else 'No problems'} in {counted(len(files), 'file')}."
        show_styled(project, [*map(_line, found.diagnostics), [(total, None)]])
    raise SystemExit(1 if found.errors else 0)


def _line(each: Diagnostic) -> Styled:
    return [
        (f"{each.file}:{each.line}:{each.column}: ", None),
        (each.severity, _COLOURS[each.severity]),
        (f" [{each.code}] ", "bright_black"),
        (each.message.replace("\n", "\n    "), None),
    ]
