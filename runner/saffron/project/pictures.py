"""The files of visual checks. Each lies beside its recording or proposal, as `<scenario>.<picture id>.png`."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from saffron.language.model import Row
from saffron.project.files import MB
from saffron_schema.appearance import ExpectPicture
from saffron_schema.digests import digest
from saffron_schema.recording import Recording

LARGEST_PICTURE = 40 * MB
_NAME = re.compile(r"([a-z0-9-]+)\.([0-9a-f]{20})\.png")


def picture_id(png: bytes) -> str:
    return hashlib.sha256(png).hexdigest()[:20]


def picture_ids(recording: Recording | None) -> set[str]:
    actions = (action for step in (recording.steps if recording else ()) for action in step.actions)
    return {one for each in actions if isinstance(each, ExpectPicture) for one in (each.pictures or {}).values()}


def picture_path(owner: Path, identity: str) -> Path:
    """`owner` is the recording's or the proposal's file."""
    return owner.with_suffix(f".{identity}.png")


def stored_pictures(folder: Path, pattern: str) -> Iterator[tuple[Path, str]]:
    """The owner and the id of each picture whose owner's path fits the pattern, given without its extension."""
    for path in sorted(folder.glob(f"{pattern}.*.png")):
        if named := _NAME.fullmatch(path.name):
            yield path.with_name(f"{named[1]}.json"), named[2]


def pictures_beside(owner: Path) -> dict[str, Path]:
    return {identity: picture_path(owner, identity) for _, identity in stored_pictures(owner.parent, owner.stem)}


def read_picture(owners: Iterable[Path], identity: str, *, or_under: Path | None = None) -> bytes | None:
    """A file whose content is not what its id says counts as absent, so nothing can be put in a picture's place."""
    elsewhere = or_under.glob(f"*/*.{identity}.png") if or_under else ()
    for path in chain((picture_path(owner, identity) for owner in owners), elsewhere):
        try:
            is_usable = path.is_file() and path.stat().st_size <= LARGEST_PICTURE
            if is_usable and picture_id(png := path.read_bytes()) == identity:
                return png
        except OSError:
            continue
    return None


def row_mark(row: Row) -> str:
    """The end of a row's variants. It goes by values, so that a row keeps its picture when another is put above it."""
    return f"row-{digest(dict(row.values))[-8:]}"
