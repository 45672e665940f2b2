from pathlib import Path

import click

from saffron.cli import options
from saffron.cli.output import open_project, say, show
from saffron.describe.counts import counted
from saffron.eject.folder import write
from saffron.eject.suite import build
from saffron.eject.support import Language
from saffron.project.selection import select
from saffron.review.lines import lines

_COMMANDS = {
    "python": "pip install -r requirements.txt && playwright install && pytest",
    "typescript": "npm install && npx playwright install && npx playwright test",
}


@click.command("eject")
@click.argument("selection", nargs=-1)
@click.option("--to", "language", type=click.Choice(list(_COMMANDS)), required=True, help="The language to write.")
@click.option("--out", type=click.Path(path_type=Path), required=True, metavar="DIR", help="The folder to write into.")
@options.tags
@options.env
@click.option("--force", is_flag=True, help="Overwrite files that were edited since they were written.")
def command(
    selection: tuple[str, ...], language: Language, out: Path, tags: str | None, env: str | None, force: bool
) -> None:
    """Write the committed recordings as tests for pytest-playwright or @playwright/test.

    SELECTION is as for `saffron run`. The tests run without Saffron. What cannot be carried over is listed, and fails
    in its test with the reason. The command then exits 1.
    """
    project = open_project(env=env)
    suite = build(project, select(project, selection, tags), language, out.resolve())
    written = write(out, suite.files, suite.scenarios, force=force)

    for test, reason in suite.gaps:
        show([*lines("warning", test, "will fail: "), *lines("plain", reason, "  ")])
    for fate, names in (("kept your edits to", written.kept), ("overwrote", written.replaced)):
        show(line for name in names for line in lines("warning", name, f"{fate} "))
    show(line for name in written.left for line in lines("faint", name, "left from an earlier eject: "))
    show(line for remark in suite.remarks for line in lines("faint", remark))
    to_finish = f", with {counted(len(suite.gaps), 'place')} to finish by hand" if suite.gaps else ""
    say("plain", f"Wrote {counted(suite.tests, 'test')} to {out}{to_finish}.")
    if suite.variables:
        say("plain", f"They read from the environment: {', '.join(sorted(suite.variables))}.")
    click.echo(f"To run them in that folder: {_COMMANDS[language]}")
    if suite.gaps:
        raise SystemExit(1)
