"""Everything under .saffron/. A key is `Scenario.key`."""

import contextlib
import hashlib
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from saffron.errors import SaffronError
from saffron.nearest import did_you_mean
from saffron.project.config import STATE_FOLDER
from saffron.project.files import DATA_LIMIT, BadFile, json_bytes, write_atomic
from saffron.project.json_files import first_fault, read_json
from saffron.project.pictures import picture_ids, picture_path, pictures_beside
from saffron_schema import migrate
from saffron_schema.base import Model
from saffron_schema.proposal import Proposal
from saffron_schema.recording import VERSION, Recording
from saffron_schema.report import LastResults, ScenarioResult
from saffron_schema.target import Target

if TYPE_CHECKING:
    from filelock import BaseFileLock

M = TypeVar("M", bound=Model)

_LOCK_TIMEOUT_S = 60
_UPDATE = "Update Saffron to read it"
_IGNORED = """\
# Written by Saffron: these belong to one machine.
/.gitignore
/artifacts/
/local/
/reports/
.*.tmp
"""


class Unreadable(SaffronError):
    """A stored file that cannot be used. It is reported and left alone."""

    exit_code = 1

    def __init__(self, path: str, json_path: str | None, reason: str, line: int | None = None) -> None:
        self.path = path
        self.json_path = json_path
        self.line = line
        self.reason = f"{json_path}: {reason}" if json_path else reason
        hint = None if _UPDATE in reason else "Mend the file or restore it from git. Delete it to record again."
        super().__init__(f"{path}{f':{line}' if line else ''}: {self.reason}", hint)


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / STATE_FOLDER
        self.cache_dir = self.folder / "cache"
        self.proposals_dir = self.folder / "proposals"
        self.artifacts_root = self.folder / "artifacts"
        self.reports_dir = self.folder / "reports"
        self.history_path = self.folder / "history.jsonl"
        self.local_dir = self.folder / "local"
        """Locks, last results, and whatever else belongs to this checkout alone."""
        self.results_dir = self.local_dir / "results"
        self.mutation_dir = self.local_dir / "mutation"

    def recording_path(self, key: str) -> Path:
        return self.cache_dir / f"{key}.json"

    def proposal_path(self, key: str) -> Path:
        return self.proposals_dir / f"{key}.json"

    def artifacts_dir(self, key: str) -> Path:
        return self.artifacts_root / key

    def cache_file(self, key: str) -> str:
        """`recording_path` from the project root, as reports name it."""
        return f"{STATE_FOLDER}/cache/{key}.json"

    def proposal_file(self, key: str) -> str:
        return f"{STATE_FOLDER}/proposals/{key}.json"

    def recording_keys(self) -> list[str]:
        return _keys(self.cache_dir)

    def proposal_keys(self) -> list[str]:
        return _keys(self.proposals_dir)

    def read_recording(self, key: str) -> Recording | None:
        return self._read(self.recording_path(key), recording_from)

    def usable_recording(self, key: str) -> Recording | None:
        """For a caller that passes over an unreadable one, which is reported with its own scenario."""
        try:
            return self.read_recording(key)
        except Unreadable:
            return None

    def read_proposal(self, key: str) -> Proposal | None:
        return self._read(self.proposal_path(key), lambda value, path: self.proposal_from(key, value, path))

    def proposal_from(self, key: str, value: Any, path: str) -> Proposal:
        """`value`, which was read from `path`, as a proposal for the scenario `key`. Raises `Unreadable`."""

        def committed() -> Any:
            with contextlib.suppress(BadFile, FileNotFoundError):
                return read_json(self.recording_path(key), DATA_LIMIT, typed=False)

        return validated(value, lambda stored: migrate.read_proposal(stored, committed), path, VERSION)

    def write_proposal(self, key: str, proposal: Proposal, pictures: Mapping[str, bytes] | None = None) -> Path:
        """`pictures` has, by id, those that are not beside the committed recording or the proposal yet."""
        path, named = self.proposal_path(key), picture_ids(proposal.recording)
        with self.lock():
            for identity, png in (pictures or {}).items():
                if identity in named:
                    write_atomic(picture_path(path, identity), png)
            write_atomic(path, json_bytes(proposal.to_json()))
            for identity, file in pictures_beside(path).items():
                if identity not in named:
                    file.unlink()
        return path

    def delete_proposal(self, key: str) -> None:
        with self.lock():
            for file in (self.proposal_path(key), *pictures_beside(self.proposal_path(key)).values()):
                file.unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # the folder holds other proposals
                self.proposal_path(key).parent.rmdir()

    @contextlib.contextmanager
    def lock(self) -> Iterator[None]:
        """Held briefly around every write. It is re-entrant, and holds across processes."""
        from filelock import Timeout

        lock = self._file_lock("write")
        try:
            lock.acquire(timeout=_LOCK_TIMEOUT_S)
        except Timeout:
            message = f"Another Saffron process has been writing to {STATE_FOLDER}/ for {_LOCK_TIMEOUT_S} seconds."
            raise SaffronError(message, "Let it finish, or stop it, and try again.") from None
        try:
            yield
        finally:
            lock.release()

    def run_lock(self) -> "BaseFileLock":
        """Runs in one project take turns."""
        return self._file_lock("run")

    def last_results(self, feature_slug: str = "*") -> dict[str, list[ScenarioResult]]:
        """Each scenario's latest results by its `cacheFile`, one for each Examples row."""
        paths = self.results_dir.glob("*.json") if feature_slug == "*" else [self.results_dir / f"{feature_slug}.json"]
        results: dict[str, list[ScenarioResult]] = {}
        for path in paths:
            with contextlib.suppress(Unreadable):  # only a memo: the next run writes it again
                saved = self._read(path, _results_from, limit=50 * DATA_LIMIT)
                for result in saved.scenarios if saved else ():
                    results.setdefault(result.cache_file, []).append(result)
        return results

    def save_results(self, results: Sequence[ScenarioResult]) -> None:
        by_feature = defaultdict(list)
        for result in results:
            by_feature[Path(result.cache_file).parent.name].append(result)
        with self.lock():
            for slug, fresh in by_feature.items():
                earlier = [result for kept in self.last_results(slug).values() for result in kept]
                latest = {(result.cache_file, result.example or 0): result for result in [*earlier, *fresh]}
                saved = LastResults(scenarios=[latest[key] for key in sorted(latest)])
                write_atomic(self.results_dir / f"{slug}.json", json_bytes(saved.to_json()))

    def _file_lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        path = self.local_dir / f"{name}.lock"
        try:
            self.local_dir.mkdir(parents=True, exist_ok=True)
            if not (self.folder / ".gitignore").exists():
                write_atomic(self.folder / ".gitignore", _IGNORED.encode())
            path.open("ab").close()
        except OSError:
            if not (path.is_file() and os.access(path, os.W_OK)):
                # A checkout that cannot be written can still be replayed.
                digest = hashlib.sha256(bytes(self.root)).hexdigest()[:16]
                path = Path(tempfile.gettempdir()) / f"saffron-{digest}-{name}.lock"
        return FileLock(path, is_singleton=True)

    def _read(self, path: Path, parse: Callable[[Any, str], M], limit: int = DATA_LIMIT) -> M | None:
        name = path.as_posix().removeprefix(self.root.as_posix().rstrip("/") + "/")
        try:
            value = read_json(path, limit, typed=False)
        except FileNotFoundError:
            return None
        except BadFile as error:
            raise Unreadable(name, None, error.reason, error.line) from None
        return parse(value, name)


def recording_from(value: Any, path: str) -> Recording:
    return validated(value, migrate.read_recording, path, VERSION)


def _results_from(value: Any, path: str) -> LastResults:
    return validated(value, LastResults.from_json, path)


def validated(value: Any, read: Callable[[Any], M], path: str, latest: int = 1) -> M:
    """`value` as a stored file whose latest version is `latest`. Raises `Unreadable`, which names `path`."""
    if not isinstance(value, dict):
        raise Unreadable(path, None, "Expected a JSON object.")
    for key, part in (("version", value), ("recording.version", value.get("recording"))):
        version = part.get("version") if isinstance(part, dict) else None
        if isinstance(version, int | float) and version > latest:
            reason = f"this file is version {version}, and this release reads version {latest}. {_UPDATE}"
            raise Unreadable(path, key, reason)
    try:
        return read(value)
    except migrate.MigrationError as error:
        raise Unreadable(path, error.path, error.reason) from None
    except ValidationError as error:
        raise Unreadable(path, *first_fault(error, value)) from None


def _keys(folder: Path) -> list[str]:
    paths = (path for path in folder.glob("*/*.json") if not path.name.startswith("."))
    return sorted(f"{path.parent.name}/{path.stem}" for path in paths)


def unknown_fields(recording: Recording) -> list[str]:
    """A warning for each field of an action or target that this release keeps but does not act on."""
    return [
        warning
        for at, step in enumerate(recording.steps)
        for number, action in enumerate(step.actions)
        for warning in _unknown(action, f"steps[{at}].actions[{number}]")
    ]


def _unknown(value: Model, path: str) -> Iterator[str]:
    for key in value.model_extra or ():
        known = [field.alias or name for name, field in type(value).model_fields.items()]
        yield f"{path}.{key}: this field is unknown, and has no effect.{did_you_mean(key, known)}"
    for name in ("target", "to", "within"):
        if isinstance(inner := value.__dict__.get(name), Target):
            yield from _unknown(inner, f"{path}.{name}")
