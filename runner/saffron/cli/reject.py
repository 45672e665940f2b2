import click

from saffron.cli.output import NONE_PENDING, open_project, say, show_refusal
from saffron.review.accept.accept import Choice, Refused, reject
from saffron.review.accept.arguments import choice_of
from saffron.review.pending import all_pending


@click.command("reject")
@click.argument("files", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Discard every proposal.")
def command(files: tuple[str, ...], everything: bool) -> None:
    """Discard proposals. The committed recordings stay as they are, and the next run tries again.

    FILES are proposal files, each with an optional #REVISION.
    """
    if everything == bool(files):
        raise click.UsageError("Give proposal files or --all. `saffron accept` lists the pending proposals.")
    project = open_project()
    choices = [choice_of(project, file) for file in files] or [Choice(each.key) for each in all_pending(project)]
    refused = False
    for choice in dict.fromkeys(choices):
        try:
            gone = reject(project, *choice)
        except Refused as error:
            show_refusal(error)
            refused = True
        else:
            say("plain", f"{gone.name}  ({gone.file})", "rejected  ")
    if not choices:
        click.echo(NONE_PENDING)
    if refused:
        raise SystemExit(1)
