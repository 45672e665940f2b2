import click

from saffron.cli.output import NONE_PENDING, open_project, show
from saffron.project.project import Project
from saffron.review.accept.accept import accept_all, accept_chosen
from saffron.review.accept.arguments import choice_of, choices_with
from saffron.review.diff.diff_text import listing
from saffron.review.pending import all_pending


@click.command("accept")
@click.argument("files", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Accept every proposal that is verified and not held.")
@click.option(
    "--change", metavar="ID", help="Accept every proposal with this change of baseline, as `diff` groups them."
)
@click.option("--include-unverified", is_flag=True, help="With --all, also take those whose proof failed or never ran.")
@click.option("--with-feature-edit", is_flag=True, help="Also rewrite the steps in the feature file, as `diff` shows.")
@click.option("--propagate", is_flag=True, help="Also apply a heal's locator and request fixes to other recordings.")
def command(
    files: tuple[str, ...],
    everything: bool,
    change: str | None,
    include_unverified: bool,
    with_feature_edit: bool,
    propagate: bool,
) -> None:
    """Make proposals the committed recordings.

    FILES are proposal files. FILE#REVISION refuses a proposal that was replaced since you read it.
    With no FILES, the pending proposals are listed and nothing is changed.
    """
    if everything and files:
        raise click.UsageError("Give proposal files or --all, not both.")
    if change is not None and (everything or files):
        raise click.UsageError("Give --change by itself, without proposal files or --all.")
    project = open_project()
    if files or change is not None:
        choices = [choice_of(project, file) for file in files] if change is None else choices_with(project, change)
        outcome = accept_chosen(project, choices, with_feature_edit=with_feature_edit, propagate=propagate)
    elif everything:
        outcome = accept_all(
            project, include_unverified=include_unverified, with_feature_edit=with_feature_edit, propagate=propagate
        )
    else:
        _list(project)
        return
    show(outcome.lines())
    click.echo(f"\n{outcome.summary}" if outcome.accepted or outcome.left else NONE_PENDING)
    if outcome.refused:
        raise SystemExit(1)


def _list(project: Project) -> None:
    waiting = all_pending(project)
    show(line for each in waiting for line in listing(each))
    hint = "\nNothing was accepted. Read them with saffron diff, then run saffron accept FILE or saffron accept --all."
    click.echo(hint if waiting else NONE_PENDING)
