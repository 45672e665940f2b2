"""Stored files that no scenario owns any more. Ownership goes by path, never by content."""

import contextlib
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal

from saffron.language.model import Scenario
from saffron.project.pictures import picture_ids, picture_path, pictures_beside, stored_pictures
from saffron.project.project import Project
from saffron.project.store import Store, Unreadable
from saffron.review.accept.transaction import recover
from saffron.review.staleness.renames import Renames
from saffron_schema.prune import Orphan, Prune
from saffron_schema.recording import Recording

_Stored = tuple[Literal["recording", "proposal", "artifacts", "picture"], str, Path]
_UNNAMED = "the recording or proposal beside it does not name this picture"


def find_orphans(project: Project) -> Prune:
    features = project.features()
    if errors := [str(feature.error) for feature in features if feature.error]:
        return Prune(orphans=[], deleted=False, errors=errors)  # a broken file hides its scenarios
    orphans = orphans_among(project, {scenario.key for feature in features for scenario in feature.scenarios})
    if not project.features_dir.is_dir():
        error = f'There is no folder {project.relative(project.features_dir)}. Check "features" in the config.'
        return Prune(orphans=[], deleted=False, errors=[error])
    heirs = {project.store.cache_file(former.key): scenario for scenario, former in Renames(project).heirs()}
    for file, heir in list(heirs.items()):
        heirs |= {project.relative(path): heir for path in pictures_beside(project.root / file).values()}
    orphans = [_matched(each, heirs[each.path]) if each.path in heirs else each for each in orphans]
    return Prune(orphans=orphans, deleted=False, errors=[])


def _matched(orphan: Orphan, heir: Scenario) -> Orphan:
    reason = f'{orphan.reason}, but its steps match "{heir.name}", which has no recording'
    return orphan.replace(reason=reason, matches=f"{heir.feature}:{heir.line}")


def orphans_among(project: Project, owned: Collection[str]) -> list[Orphan]:
    """For a caller that knows every scenario's key, and that all feature files parse."""
    return [
        Orphan(path=project.relative(path), kind=kind, reason=_UNNAMED if key in owned else _reason(project, key))
        for kind, key, path in _ownerless(project, owned)
    ]


def prune(project: Project, *, delete: bool) -> Prune:
    recover(project)
    if not delete:
        return find_orphans(project)
    with project.store.lock():
        found = find_orphans(project)
        kept = [orphan for orphan in found.orphans if orphan.matches]
        found = found.replace(orphans=[orphan for orphan in found.orphans if not orphan.matches], kept=kept)
        for orphan in found.orphans:
            path = project.root / orphan.path
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # the folder holds other files
                path.parent.rmdir()
        return found.replace(deleted=not found.errors)


def _ownerless(project: Project, owned: Collection[str]) -> Iterator[_Stored]:
    store = project.store
    folders = [f"{path.parent.name}/{path.name}" for path in sorted(store.artifacts_root.glob("*/*")) if path.is_dir()]
    stored: list[_Stored] = []
    stored += [("recording", key, store.recording_path(key)) for key in store.recording_keys() if key not in owned]
    stored += [("proposal", key, store.proposal_path(key)) for key in store.proposal_keys() if key not in owned]
    stored += [("artifacts", key, store.artifacts_dir(key)) for key in folders if key not in owned]
    stored += _loose_pictures(store, owned)
    linked = {folder for folder in {path.parent for _, _, path in stored} if folder.is_symlink()}
    return (each for each in stored if each[2].parent not in linked)  # what a link leads to is not ours to delete


def _loose_pictures(store: Store, owned: Collection[str]) -> Iterator[_Stored]:
    for folder in (store.cache_dir, store.proposals_dir):
        for owner, identity in stored_pictures(folder, "*/*"):
            key = f"{owner.parent.name}/{owner.stem}"
            with contextlib.suppress(Unreadable):  # once it is mended, it may name them all
                if key not in owned or identity not in picture_ids(_recording_in(store, folder, key)):
                    yield "picture", key, picture_path(owner, identity)


def _recording_in(store: Store, folder: Path, key: str) -> Recording | None:
    if folder == store.cache_dir:
        return store.read_recording(key)
    proposal = store.read_proposal(key)
    return proposal.recording if proposal else None


def _reason(project: Project, key: str) -> str:
    paths = project.index.with_slug(key.partition("/")[0])
    return f"the scenario is gone from {paths[0]}" if paths else "its feature file is gone"
