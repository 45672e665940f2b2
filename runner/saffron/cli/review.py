import sys
from collections import Counter

import click

from saffron.cli.output import NONE_PENDING, open_project, say, show, show_refusal
from saffron.project.project import Project
from saffron.review.accept.accept import Refused, accept, reject
from saffron.review.accept.arguments import named_pending
from saffron.review.accept.propagate import has_fixes
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import are_optional, diff_lines
from saffron.review.lines import Line
from saffron.review.pending import Pending, pending_at

_ANSWERS = {
    "a": "accept",
    "e": "accept with feature edit",
    "p": "accept and propagate",
    "b": "accept with both",
    "r": "reject",
    "s": "skip",
    "q": "quit",
}


@click.command("review")
@click.argument("files", nargs=-1)
def command(files: tuple[str, ...]) -> None:
    """Step through the proposals: read each diff, then accept, reject or skip it.

    FILES are proposal files, or feature files and folders. The default is every proposal.
    """
    project = open_project()
    keys = [each.key for each in named_pending(project, files)]
    if not keys:
        click.echo(NONE_PENDING)
        return
    tally: Counter[str] = Counter()
    for number, key in enumerate(keys, 1):
        # An earlier answer may have made this one stale, so it is read only now.
        if pending := pending_at(project, key):
            show([Line("faint", f"── {number} of {len(keys)} ".ljust(72, "─"))])
            if (result := _review(project, pending)) == "quit":
                break
            tally[result] += 1
            click.echo()
    waiting = sum(project.store.proposal_path(key).exists() for key in keys)
    click.echo(f"{tally['accepted']} accepted, {tally['rejected']} rejected, {waiting} still waiting.")
    if tally["refused"]:
        raise SystemExit(1)


def _review(project: Project, pending: Pending) -> str:
    diff = diff_of(project, pending)
    show([*diff_lines(diff), Line("plain", "")])
    edits = any(not edit.skipped for edit in diff.feature_edits) and are_optional(diff.feature_edits)
    fixes = has_fixes(pending)
    answer = _ask(("" if pending.stale else "a" + "e" * edits + "p" * fixes + "b" * (edits and fixes)) + "rsq")
    if answer in "sq":
        return _ANSWERS[answer]
    try:
        if answer == "r":
            say("plain", reject(project, pending.key, pending.revision).name, "rejected  ")
            return "rejected"
        show(accept(project, pending.key, pending.revision, answer in "eb", answer in "pb").lines())
    except Refused as error:
        show_refusal(error)
        return "refused"
    return "accepted"


def _ask(offered: str) -> str:
    menu = "  ".join(f"[{click.style(key, bold=True)}] {_ANSWERS[key]}" for key in offered)
    while True:
        click.echo(f"{menu} > ", nl=False)
        typed = sys.stdin.readline()
        if not typed or not sys.stdin.isatty():
            click.echo()
        answer = typed.strip().lower() or ("s" if typed else "q")  # Enter skips; the end of input quits
        if key := next((key for key in offered if answer in (key, _ANSWERS[key])), None):
            return key
        click.echo(f"Type one of {', '.join(offered)}.")
