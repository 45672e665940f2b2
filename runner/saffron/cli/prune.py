import click

from saffron.cli import options
from saffron.cli.output import open_project, say, show, show_json
from saffron.describe.counts import counted
from saffron.review.lines import lines
from saffron.review.prune import prune
from saffron_schema.prune import Orphan


@click.command("prune")
@click.option("--yes", is_flag=True, help="Delete them.")
@click.option("--check", is_flag=True, help="Exit 1 if there are any. For CI.")
@options.as_json("prune")
def command(yes: bool, check: bool, as_json: bool) -> None:
    """List the recordings, proposals, pictures and screenshot folders that no scenario owns.

    Nothing is deleted without --yes.
    """
    if yes and check:
        raise click.UsageError("--check never deletes. Give --yes or --check, not both.")
    project = open_project()
    found = prune(project, delete=yes)
    if as_json:
        show_json(project, found)
    elif found.errors:
        say("error", "Nothing was judged, because scenarios may be hidden. Mend this first:", err=True)
        show((line for error in found.errors for line in lines("plain", error, "  ")), err=True)
    elif found.orphans or found.kept:
        for orphan in found.orphans:
            _show(orphan, "deleted  " if yes else "")
        for orphan in found.kept:
            _show(orphan, "kept     ")
        total, kept = counted(len(found.orphans), "orphan"), f", {len(found.kept)} kept" if found.kept else ""
        fate = f" deleted{kept}." if yes else "; nothing was deleted. To delete: saffron prune --yes"
        click.echo(f"\n{total}{fate}")
    else:
        click.echo("Nothing to prune: every stored file belongs to a scenario.")
    if found.errors or (check and found.orphans):
        raise SystemExit(1)


def _show(orphan: Orphan, fate: str) -> None:
    show([*lines("plain", orphan.path, fate), *lines("faint", orphan.reason, "  ")])
    if orphan.matches:
        advice = f"It is kept until that scenario has taken it over: saffron run {orphan.matches}, then accept."
        say("warning", advice, "  warning: ")
