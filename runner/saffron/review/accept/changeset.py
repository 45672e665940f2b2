"""Everything that one accept changes, gathered in memory so that it can be written as one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from saffron.describe.counts import counted
from saffron.language.model import Location
from saffron.project.files import json_bytes, read_text
from saffron.project.pictures import picture_ids, picture_path, pictures_beside, read_picture
from saffron.project.project import Project
from saffron.review.accept.added_steps import adds_steps
from saffron.review.accept.feature_edits import plan_edits, without_clashes
from saffron.review.accept.outcome import Accepted, Refused
from saffron.review.accept.rewrite import NewLines, in_step, rewritten, rewritten_texts
from saffron.review.accept.transaction import Write, content_of
from saffron_schema.recording import Recording


def planned_writes(
    project: Project, accepted: Sequence[Accepted], recordings: dict[str, Recording], *, with_feature_edit: bool
) -> list[Write]:
    """`recordings` are the new ones, by key. Those that have to follow a feature edit join them."""

    def write(path: Path, new: bytes | None) -> Write:
        return Write(project.relative(path), content_of(path), new)

    new_lines: dict[Location, str] = {}
    for each in accepted:
        if with_feature_edit or adds_steps(each.proposal):
            _edit_feature(project, each, new_lines, recordings)
        elif edits := each.proposal.feature_edits:
            each.remark("faint", f"{counted(len(edits), 'feature edit')} not applied (--with-feature-edit)")
    pictures = [write(*change) for each in accepted for change in _pictures(project, each).items()]
    return [
        *_feature_writes(project, new_lines),
        *(each for each in pictures if each.new),
        *(write(project.store.recording_path(key), json_bytes(new.to_json())) for key, new in recordings.items()),
        *(write(project.store.proposal_path(each.pending.key), None) for each in accepted),
        *(each for each in pictures if not each.new),
    ]


def _edit_feature(
    project: Project, accepted: Accepted, taken: dict[Location, str], recordings: dict[str, Recording]
) -> None:
    """Adds its lines to `taken`."""
    earlier = set(taken)
    for edit in (each.preview for each in without_clashes(plan_edits(project, accepted.pending), taken)):
        if edit.skipped:
            accepted.remark("warning", f"skipped the edit of {edit.place}: {edit.skipped}")
        else:
            done = f"edited {edit.place}" if edit.before else f"added to {edit.file}"
            accepted.remark("plain", f"{done}: {edit.after}")
    if adds_steps(accepted.proposal):
        return  # they are in its own recording already, and no other scenario runs them
    for before, after in rewritten(project, {place: taken[place] for place in taken if place not in earlier}):
        recording = recordings.get(before.key) or project.store.usable_recording(before.key)
        if recording and after and (synced := in_step(recording, before, after)) != recording:
            recordings[before.key] = synced
            if before.key != accepted.pending.key:
                accepted.remark("plain", f"kept {project.store.cache_file(before.key)} in step")


def _feature_writes(project: Project, new_lines: NewLines) -> Iterator[Write]:
    for path, text in rewritten_texts(project, new_lines).items():
        old, source = content_of(project.root / path), read_text(project.root / path)
        if source.text != project.index.text(path):
            raise Refused(f"{path} has unsaved changes, so nothing was accepted.", "Save it and accept again.")
        yield Write(path, old, source.encode(text))


def _pictures(project: Project, accepted: Accepted) -> dict[Path, bytes | None]:
    """The new content of each file. Afterwards the recording has the pictures that it names, and no others."""
    key, named = accepted.pending.key, picture_ids(accepted.proposal.recording)
    proposed, committed = project.store.proposal_path(key), project.store.recording_path(key)
    wanted: dict[Path, bytes | None] = dict.fromkeys(pictures_beside(proposed).values())
    wanted |= {file: None for identity, file in pictures_beside(committed).items() if identity not in named}
    for identity in sorted(named):
        if png := read_picture([proposed], identity):
            wanted[picture_path(committed, identity)] = png
    return wanted
