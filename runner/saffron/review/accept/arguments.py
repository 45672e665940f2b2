"""Which proposals a command line names."""

import os
from collections.abc import Sequence
from pathlib import Path

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.review.accept.accept import Choice
from saffron.review.accept.outcome import Refused
from saffron.review.accept.transaction import recover
from saffron.review.change_groups import change_groups
from saffron.review.pending import Pending, all_pending, pending, pending_at


def choice_of(project: Project, argument: str) -> Choice:
    """`argument` is a proposal's file, from here or from the project root, with an optional `#revision`."""
    if choice := _choice(project, argument):
        return choice
    raise SaffronError(
        f"{argument} is not a proposal file of this project.",
        "Proposals are in .saffron/proposals/. List them: saffron accept",
    )


def choices_with(project: Project, change: str) -> list[Choice]:
    """The proposals of the group with this id."""
    for group in change_groups(all_pending(project)):
        if group.id == change:
            return [Choice(each.key, each.revision) for each in group.members]
    raise SaffronError(f'No pending proposal has the change "{change}".', "See the changes and their ids: saffron diff")


def named_pending(project: Project, arguments: Sequence[str]) -> list[Pending]:
    """The proposals named by their files, or by whatever `run` takes to select scenarios. With no arguments, all."""
    if not arguments:
        return all_pending(project)
    recover(project)
    found: list[Pending | None] = []
    for argument in arguments:
        if choice := _choice(project, argument):
            found.append(one := pending_at(project, choice.key))
            if one is None:
                raise SaffronError(f"There is no proposal {argument}.", "List the pending ones: saffron accept")
            if choice.revision not in (None, one.revision):
                raise Refused(f"{one.file} was replaced; it is now revision {one.revision}.")
        else:
            found += [pending(project, each.scenario) for each in select(project, [argument], None)]
    return list({each.key: each for each in found if each}.values())


def _choice(project: Project, argument: str) -> Choice | None:
    name, mark, revision = argument.rpartition("#")
    if not (mark and name.endswith(".json")):
        name, mark = argument, ""
    folder = os.path.realpath(project.store.proposals_dir)
    for start in (Path.cwd(), project.root):
        path = Path(os.path.normpath(start / name.replace("\\", "/")))
        if path.suffix == ".json" and "\0" not in name and os.path.realpath(path.parent.parent) == folder:
            return Choice(f"{path.parent.name}/{path.stem}", revision if mark else None)
    return None
