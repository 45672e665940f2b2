"""The bundle that carries a CI run's proposals, report and screenshots: a zip of those parts of .saffron/."""

import contextlib
import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.project.files import DATA_LIMIT, MB, BadFile, write_atomic
from saffron.project.json_files import parse_json
from saffron.project.pictures import LARGEST_PICTURE, picture_id, picture_ids, picture_path, stored_pictures
from saffron.project.project import Project
from saffron.report.artifacts import is_artifact, screenshots
from saffron_schema.recording import Recording
from saffron_schema.report import Report

MOST_BYTES = 1024 * MB
MOST_ENTRIES = 50_000
REPORT_LIMIT = 15 * DATA_LIMIT
REPORT = ".saffron/reports/latest.json"

_PAGE = ".saffron/reports/latest.html"
_PROPOSAL = re.compile(r"\.saffron/proposals/([a-z0-9-]+/[a-z0-9-]+)\.json")
_PICTURE = re.compile(r"\.saffron/proposals/[a-z0-9-]+/[a-z0-9-]+\.[0-9a-f]{20}\.png")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True)
class Packed:
    proposals: int
    screenshots: int
    traces: int


def pack(project: Project, report: Report | None, path: Path, *, traces: bool) -> Packed:
    store = project.store
    with store.lock():
        proposals = [f".saffron/proposals/{key}.json" for key in store.proposal_keys()]
        pictures = screenshots(report) if report else []
        first = [each.trace for each in report.scenarios if each.trace] if report and traces else []
        # Each further person in a scenario has a trace beside the first.
        traced = [
            project.relative(file)
            for name in filter(is_artifact, first)
            for file in (project.root / name).parent.glob(f"{Path(name).stem}.*")
        ]
        proposed = [project.relative(picture_path(*each)) for each in stored_pictures(store.proposals_dir, "*/*")]
        wanted = dict.fromkeys([*proposals, *proposed, *((REPORT, _PAGE) if report else ()), *pictures, *traced])
        files = {name: file for name in wanted if (file := project.root / name).is_file() and not file.is_symlink()}
        _require_within_limits(str(path), len(files), sum(file.stat().st_size for file in files.values()))
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", strict_timestamps=False) as archive:
            for name, file in files.items():
                archive.write(file, name, zipfile.ZIP_STORED if is_artifact(name) else zipfile.ZIP_DEFLATED)
    write_atomic(path, content.getvalue())
    return Packed(*(len(files.keys() & names) for names in (proposals, pictures, traced)))


class Bundle:
    """A bundle within the limits, whose every entry is intact. What the entries say is still untrusted."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path = path
        self._archive = archive
        self._entries = _entries(str(path), archive)
        self.proposals = {match[1]: name for name in self._entries if (match := _PROPOSAL.fullmatch(name))}
        """Each entry's name, by its scenario's key."""
        self.artifacts = [name for name in self._entries if is_artifact(name)]
        known = {*self.proposals.values(), *self.artifacts, *filter(_PICTURE.fullmatch, self._entries), REPORT, _PAGE}
        self.others = [name for name in self._entries if name not in known]

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def read(self, name: str, limit: int = MOST_BYTES) -> bytes:
        entry = self._entries[name]
        if entry.file_size > limit:
            raise BadFile(name, f"The file is {entry.file_size / MB:.1f} MB, which is over the {limit // MB} MB limit.")
        with self._archive.open(entry) as file:
            return file.read(entry.file_size)  # with a size, zipfile never inflates more than that

    def json(self, name: str, limit: int = DATA_LIMIT) -> Any:
        try:
            return parse_json(self.read(name, limit).decode("utf-8-sig"), name)
        except UnicodeDecodeError:
            raise BadFile(name, "The file is not UTF-8.") from None

    def pictures_of(self, key: str, recording: Recording) -> dict[str, bytes]:
        """By id, those that came with a proposal and are what their ids say."""
        names = {identity: f".saffron/proposals/{key}.{identity}.png" for identity in picture_ids(recording)}
        held = (name for name in names.values() if name in self and self._entries[name].file_size <= LARGEST_PICTURE)
        return {identity: png for png in map(self.read, held) if (identity := picture_id(png)) in names}

    def picture(self, name: str) -> bytes | None:
        fits = name in self and is_artifact(name) and self._entries[name].file_size <= LARGEST_PICTURE
        return self.read(name) if fits else None


@contextlib.contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    if not path.is_file():
        raise SaffronError(f"There is no bundle {path}.", "`saffron export` makes one.")
    if path.stat().st_size > MOST_BYTES + 64 * MB:  # before zipfile reads its directory
        _require_within_limits(str(path), 0, path.stat().st_size)
    with contextlib.ExitStack() as stack:
        try:
            bundle = Bundle(path, stack.enter_context(zipfile.ZipFile(path)))
        except _DAMAGE as error:
            hint = "Download it again. A bundle is the zip file that `saffron export` writes."
            raise SaffronError(f"{path} is not a bundle, or is damaged: {error}.", hint) from None
        yield bundle


def _entries(bundle: str, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    listed = archive.infolist()
    _require_within_limits(bundle, len(listed), sum(entry.file_size for entry in listed))
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in listed:
        name = entry.orig_filename.replace("\\", "/").removeprefix("./")
        if fault := _fault(name, entry) or ("stands twice" if name in entries else None):
            wrapped = name.endswith(".zip") and not name.startswith((".", "/"))
            hint = "It looks like a download with the bundle inside: unzip it, and name that." if wrapped else None
            raise SaffronError(f"{bundle} was refused: its entry {name[:200]!r} {fault}.", hint)
        if not name.endswith("/"):
            entries[name] = entry
    for entry in entries.values():
        with archive.open(entry) as file:
            while file.read(MB):  # to its checksum, so that damage is found before anything is written
                pass
    return entries


def _fault(name: str, entry: zipfile.ZipInfo) -> str | None:
    parts = name.removesuffix("/").split("/")
    if parts[0] != ".saffron" or any(not part.strip(". ") or ":" in part or "\0" in part for part in parts):
        return "is a path outside .saffron/"
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link or a device, not a file"
    if entry.flag_bits & 1:
        return "is encrypted"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in a way that Saffron does not use"  # and that cannot be unpacked within a bound
    return None


def _require_within_limits(bundle: str, entries: int, size: int) -> None:
    if entries > MOST_ENTRIES:
        raise SaffronError(f"{bundle} has {entries:,} entries, which is over the limit of {MOST_ENTRIES:,}.")
    if size > MOST_BYTES:
        raise SaffronError(f"{bundle} is {size / MB:,.0f} MB unpacked, which is over the 1 GB limit.")
