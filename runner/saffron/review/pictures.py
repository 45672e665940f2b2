"""A recording's pictures: which visual check has which, and what a proposal changes of them."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from saffron.language.model import Row
from saffron.project.files import write_atomic
from saffron.project.pictures import picture_ids, picture_path, read_picture, row_mark
from saffron.project.project import Project
from saffron.review.diff.pairing import pair_steps
from saffron_schema.appearance import ExpectPicture, PictureChange
from saffron_schema.recording import RecordedStep, Recording

Placed = Mapping[int, tuple[str, str]]
"""By a step's index: a variant, such as `chromium-linux-1280x720`, and the id of its picture."""


def pictures_of(step: RecordedStep) -> dict[str, str]:
    checks = (action for action in step.actions if isinstance(action, ExpectPicture))
    return {variant: identity for check in checks for variant, identity in (check.pictures or {}).items()}


def with_pictures(recording: Recording, placed: Placed, rows: Sequence[Row]) -> Recording:
    """The pictures of other variants stay, unless their row is no longer among `rows`."""
    steps, marks = list(recording.steps), {*map(row_mark, rows)}
    for index, step in enumerate(steps):
        if index in placed:
            every = dict([*pictures_of(step).items(), placed[index]])
            kept = {one: every[one] for one in sorted(every) if marks.issuperset(re.findall(r"row-\w{8}$", one))}
            actions = [
                each.replace(pictures=kept) if isinstance(each, ExpectPicture) else each for each in step.actions
            ]
            steps[index] = step.replace(actions=actions)
    return recording.replace(steps=steps)


def changed_pictures(base: Recording | None, proposed: Recording) -> Iterator[tuple[int, str, str | None, str | None]]:
    """A step of `proposed`, a variant, and the ids of its old and its new picture."""
    for i, j in pair_steps(base.steps if base else [], proposed.steps) if picture_ids(proposed) else ():
        if j is not None:
            old, new = pictures_of(base.steps[i]) if base and i is not None else {}, pictures_of(proposed.steps[j])
            yield from (
                (j, one, old.get(one), new.get(one)) for one in sorted(old | new) if old.get(one) != new.get(one)
            )


def picture_changes(project: Project, key: str, base: Recording | None, proposed: Recording) -> list[PictureChange]:
    owners = project.store.recording_path(key), project.store.proposal_path(key)

    def file(identity: str | None) -> Path | None:
        paths = (picture_path(owner, identity) for owner in owners) if identity else ()
        return next(filter(Path.is_file, paths), None)

    changes = []
    for step, variant, old, new in changed_pictures(base, proposed):
        drawn = _difference(project, key, old, new) if old and new else None
        before, after, difference = (project.relative(path) if path else None for path in (file(old), file(new), drawn))
        changes.append(PictureChange(step=step, variant=variant, before=before, after=after, difference=difference))
    return changes


def _difference(project: Project, key: str, old: str, new: str) -> Path | None:
    """Drawn when it is first asked for, as a proposal may have come from another machine."""
    from saffron.project.image_comparison import compare  # a project without pictures loads no image library

    store = project.store
    path = store.local_dir / "diffs" / f"{key}.{old}-{new}.png"
    if not path.is_file():
        before, after = (read_picture((store.recording_path(key), store.proposal_path(key)), one) for one in (old, new))
        with contextlib.suppress(OSError):
            if before and after and (found := compare(before, after, project.config)):
                with store.lock():
                    write_atomic(path, found.png())
    return path if path.is_file() else None


def lost_picture(project: Project, key: str, base: Recording | None, proposed: Recording) -> str | None:
    """Why a proposal lacks a picture that it would bring in."""
    owners = project.store.proposal_path(key), project.store.recording_path(key)
    for identity in sorted(picture_ids(proposed) - picture_ids(base)):
        if read_picture(owners, identity) is None:
            return f"its picture {project.relative(picture_path(owners[0], identity))} is missing or was changed"
    return None
