"""The files behind `{data:}`."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from saffron.errors import SaffronError
from saffron.language.examples import MOST_ROWS
from saffron.nearest import did_you_mean
from saffron.project.csv_files import parse_csv, too_many_rows
from saffron.project.files import DATA_LIMIT, BadFile, read_text
from saffron.project.json_files import parse_json
from saffron.values.scope import scalar_text

SUFFIXES = (".json", ".csv")

ENV_TOKEN = re.compile(r"\{env:([^{}\\\n]+)\}")


def env_names_in(text: str) -> list[str]:
    """The variables that a whole file names. It errs towards too many, since these are the ones to mask."""
    return ENV_TOKEN.findall(text)


class MissingData(SaffronError):
    pass


class DataFiles:
    """Each file is read once, when it is first named."""

    def __init__(self, root: Path, folder: str, env: str | None) -> None:
        self.folder = Path(os.path.normpath(root / folder.replace("\\", "/")))
        self._shown = folder.replace("\\", "/").removeprefix("./").rstrip("/")
        self._env = env
        self._loaded: dict[tuple[str, frozenset[str] | None], Any] = {}
        self._env_names: set[str] | None = None

    def lookup(self, reference: str) -> JsonValue:
        """The value of `file.a.b`. A number picks an item of a list, from 0."""
        name, _, keys = reference.strip().partition(".")
        value: Any = self._load(name)
        rest = keys.split(".") if keys else []
        reached = name
        while rest:
            # A key may itself hold dots, as an email address does.
            ends = range(1, len(rest) + 1) if isinstance(value, dict) else ()
            if end := next((end for end in ends if ".".join(rest[:end]) in value), 0):
                value = value[".".join(rest[:end])]
            elif isinstance(value, list) and rest[0].isdecimal() and len(rest[0]) < 10 and int(rest[0]) < len(value):
                value, end = value[int(rest[0])], 1
            else:
                raise MissingData(self._no_key(reference, reached, value, rest[0]))
            reached, rest = ".".join([reached, *rest[:end]]), rest[end:]
        found: JsonValue = value
        return found

    def rows(self, reference: str, columns: Collection[str] = ()) -> list[dict[str, str]]:
        """The rows for `Examples: {data:reference}`, in an Outline that uses `columns`."""
        is_csv = "." not in reference and any(path.suffix.lower() == ".csv" for path in self.sources(reference))
        value = self._load(reference.strip(), frozenset(columns)) if is_csv else self.lookup(reference)
        if isinstance(value, list) and len(value) > MOST_ROWS:
            raise too_many_rows(self._name(self.sources(reference)[-1]), MOST_ROWS)
        records = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
        if not isinstance(value, list) or len(records) < len(value):
            raise MissingData(f"{{data:{reference}}} must be a CSV file or a list of objects to give Examples rows.")
        return [{key: _cell(item) for key, item in record.items()} for record in records]

    def paths(self) -> list[Path]:
        """Every data file, overlays included."""
        return sorted(
            path for path in self.folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.name[0] != "."
        )

    def names(self) -> list[str]:
        """What can follow `{data:`."""
        names = (path.relative_to(self.folder).as_posix().partition(".")[0] for path in self.paths())
        return list(dict.fromkeys(names))

    def env_names(self) -> set[str]:
        if self._env_names is None:
            self._env_names = set()
            for path in self.paths():
                with contextlib.suppress(BadFile, FileNotFoundError):  # no token can be resolved from it either
                    self._env_names.update(env_names_in(read_text(path, DATA_LIMIT).text))
        return self._env_names

    def sources(self, reference: str) -> list[Path]:
        """The file that a reference names, then its overlay."""
        name = reference.strip().partition(".")[0]
        if not name or Path(name).anchor or "\0" in name:
            return []
        return [path for paths in self._candidates(name) for path in paths]

    def _candidates(self, name: str) -> Iterator[list[Path]]:
        for stem in (name, f"{name}.{self._env}") if self._env else (name,):
            spellings = ([self.folder / f"{stem}{one}" for one in (suffix, suffix.upper())] for suffix in SUFFIXES)
            yield [path for paths in spellings if (path := next(filter(os.path.isfile, paths), None))]

    def _load(self, name: str, columns: frozenset[str] | None = None) -> Any:
        """`columns` is given when the file is read for Examples."""
        if (name, columns) not in self._loaded:
            try:
                self._loaded[name, columns] = self._read(name, columns)
            except SaffronError as error:
                self._loaded[name, columns] = error
        if isinstance(value := self._loaded[name, columns], SaffronError):
            raise value.with_traceback(None)
        return value

    def _read(self, name: str, columns: frozenset[str] | None) -> Any:
        paths = self.sources(name)
        if not paths:
            files = f"{self._shown}/{name}.json or {self._shown}/{name}.csv"
            raise MissingData(f"There is no data file {files}.{did_you_mean(name, self.names())}")
        if both := next((pair for pair in self._candidates(name) if len(pair) > 1), None):
            raise MissingData(f"Both {self._name(both[0])} and {self._name(both[1])} exist. Keep one.")
        value = None
        for path in paths:
            try:
                text = read_text(path, DATA_LIMIT).text
            except BadFile as error:
                raise error.named(self._name(path)) from None
            if path.suffix.lower() == ".csv":
                value = parse_csv(text, self._name(path), columns or (), None if columns is None else MOST_ROWS)
            else:
                value = _overlaid(value, parse_json(text, self._name(path), data=True))
        return value

    def _name(self, path: Path) -> str:
        return f"{self._shown}/{path.relative_to(self.folder).as_posix()}"

    def _no_key(self, reference: str, reached: str, value: object, key: str) -> str:
        files = " with ".join(self._name(path) for path in self.sources(reference))
        missing = f"{reached}.{key}".partition(".")[2]
        start = f'{files} has no key "{missing}".'
        if isinstance(value, dict):
            return start + (did_you_mean(key, value) or f" It has: {', '.join(list(value)[:12]) or 'no keys'}.")
        if isinstance(value, list):
            return f"{start} {reached} is a list of {len(value)}; name an item by its number, from 0."
        return f"{start} {reached} is a plain value."


def _overlaid(base: Any, overlay: Any) -> Any:
    if isinstance(base, dict) and isinstance(overlay, dict):
        return base | {key: _overlaid(base.get(key), value) for key, value in overlay.items()}
    return overlay


def _cell(value: JsonValue) -> str:
    return "" if value is None else scalar_text(value)
