import click

from saffron.cli import options
from saffron.cli.output import NONE_PENDING, open_project, show, show_json
from saffron.describe.counts import counted
from saffron.review.accept.arguments import named_pending
from saffron.review.change_groups import change_groups
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import diff_lines
from saffron.review.lines import Line
from saffron_schema.diff import Diff, SameChange


@click.command("diff")
@click.argument("files", nargs=-1)
@options.as_json("diff")
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Show what pending proposals would change.

    FILES are proposal files, or feature files and folders as `saffron run` takes them. The default is every proposal.
    """
    project = open_project()
    waiting = named_pending(project, files)
    diffs = [diff_of(project, each) for each in waiting]
    groups = [] if files else [group for group in change_groups(waiting) if len(group.members) > 1]
    if as_json:
        same = [
            SameChange(id=one.id, changes=[*one.changes], files=[each.file for each in one.members]) for one in groups
        ]
        show_json(project, Diff(proposals=diffs, groups=same))
    elif not diffs:
        click.echo("No proposal is waiting for those scenarios." if files else NONE_PENDING)
    else:
        grouped = {each.file for group in groups for each in group.members}
        blocks = [[*group.lines()] for group in groups] + [diff_lines(one) for one in diffs if one.file not in grouped]
        for block in blocks:
            show([*block, Line("plain", ""), Line("faint", "─" * 72)])
        stale = sum(diff.stale is not None for diff in diffs)
        after = "saffron accept --all, or one by one with saffron review"
        if all(diff.held or diff.stale for diff in diffs):
            after = f"saffron accept {diffs[0].file}" if len(diffs) == 1 else "saffron review, as they are held"
        after = "saffron run" if stale == len(diffs) else after
        after = f"saffron accept --change {groups[0].id}" if groups else after
        click.echo(f"{counted(len(diffs), 'proposal')}{f', {stale} stale' if stale else ''}. Next: {after}")
