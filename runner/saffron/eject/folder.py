"""Writing a suite into a folder that may hold an earlier one, and its owner's edits."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.project.files import json_bytes, write_atomic

MANIFEST = ".ejected.json"
"""The digest of each file as it was last written, and under `_SCENARIOS` the titles of the tests in each."""
_SCENARIOS = "/scenarios"


@dataclass
class Written:
    kept: list[str] = field(default_factory=list)
    """Edited files that would have been written as they were before."""
    replaced: list[str] = field(default_factory=list)
    """Edited files that were overwritten."""
    left: list[str] = field(default_factory=list)
    """Files of an earlier time that are no part of this suite."""


def write(out: Path, files: Mapping[str, bytes], scenarios: Mapping[str, list[str]], *, force: bool) -> Written:
    """Writes all or, if that would lose an edit, nothing."""
    paths = [out / name for name in (*files, MANIFEST)]
    for path in sorted({parent for file in paths for parent in file.parents}):
        if path.exists() and not path.is_dir():
            raise SaffronError(f"{path} is a file, where a folder is needed.", "Give another folder with --out.")
    for path in filter(Path.is_dir, paths):
        raise SaffronError(f"{path} is a folder, where a file is needed.", "Give another folder with --out.")

    before, result = _manifest(out), Written()
    titles = before.pop(_SCENARIOS, {}) | dict(scenarios)
    wanted = {name: _digest(content) for name, content in files.items()}
    found = {name: _digest((out / name).read_bytes()) for name in files if (out / name).is_file()}
    for name, digest in found.items():
        if digest not in (wanted[name], before.get(name)):
            (result.kept if before.get(name) == wanted[name] and not force else result.replaced).append(name)
    if result.replaced and not force:
        listed = "".join(f"\n  {name}" for name in result.replaced)
        hint = "Give another folder with --out and merge the two, or overwrite them with --force."
        raise SaffronError(
            f"Nothing was written. These files in {out} were edited, or are not from eject:{listed}", hint
        )

    for name, content in files.items():
        is_session = name.startswith("sessions/")  # it holds cookies
        if (is_session or found.get(name) != wanted[name]) and name not in result.kept:
            write_atomic(out / name, content, private=is_session)
    result.left = [name for name in before if name not in files and (out / name).is_file()]
    digests = {name: before[name] for name in result.left} | wanted
    write_atomic(out / MANIFEST, json_bytes({**dict(sorted(digests.items())), _SCENARIOS: titles}))
    return result


def was_ejected(out: Path, name: str) -> Callable[[str], bool]:
    """Says whether the file `name` in `out` holds the test with a title. If the manifest does not list them, it may."""
    manifest = _manifest(out)
    titles = manifest.get(_SCENARIOS, {}).get(name)
    is_there = name in manifest and (out / name).is_file()
    return lambda title: is_there and (titles is None or title in titles)


def _digest(content: bytes) -> str:
    """A checkout that changes the line ends has edited nothing."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _manifest(out: Path) -> dict[str, Any]:
    """Without one that can be read, each file that differs counts as edited."""
    try:
        stored = json.loads((out / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) and isinstance(stored.get(_SCENARIOS, {}), dict) else {}
