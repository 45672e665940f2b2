"""The project's feature files. Each is parsed when it is first needed, and again only after it has changed."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from saffron.language.examples import RowSource
from saffron.language.functions import with_functions
from saffron.language.model import Feature, Location, Problem
from saffron.language.parser import parse, split_lines
from saffron.language.scenarios import expand
from saffron.language.slugs import feature_slug
from saffron.language.step_sets import StepSets
from saffron.language.syntax import STEP_SET, Document
from saffron.project.config import CONFIG_FILE
from saffron.project.data import env_names_in
from saffron.project.files import FEATURE_LIMIT, MB, BadFile, Stamp, read_text, stamp
from saffron.project.step_files import StepFiles, read_step_files

SUFFIXES = (".feature", ".saffron")


def is_feature_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not name.startswith((".", "~$"))


@dataclass(slots=True)
class _Source:
    text: str
    fault: BadFile | None = None
    stamp: Stamp = None
    document: Document | None = None

    @property
    def may_define_sets(self) -> bool:
        return f"{STEP_SET}:" in self.text


class Index:
    """Paths are from the project root, with forward slashes."""

    def __init__(self, root: Path, folder: Path, rows: RowSource) -> None:
        self._root = root
        self._folder = folder
        self._prefix = "" if folder == root else Path(os.path.relpath(folder, root)).as_posix() + "/"
        self._rows = rows
        self.buffers: dict[str, str] = {}
        self._sources: dict[str, _Source] = {}
        self._features: dict[str, Feature] = {}
        self._listing: dict[str, list[str]] | None = None
        """Paths by slug."""
        self._sets: StepSets | None = None
        self._env_names: frozenset[str] | None = None
        self._step_files: StepFiles | None = None

    def paths(self) -> list[str]:
        return sorted(path for paths in self._by_slug().values() for path in paths)

    def covers(self, path: str) -> bool:
        """Whether a file at `path` would be one of the project's features."""
        *folders, name = path.removeprefix(self._prefix).split("/")
        return path.startswith(self._prefix) and is_feature_file(name) and not any(map(_skipped, folders))

    def slug(self, path: str) -> str:
        return feature_slug(path.removeprefix(self._prefix))

    def with_slug(self, slug: str) -> list[str]:
        return self._by_slug().get(slug, [])

    def text(self, path: str) -> str:
        return self._source(path).text

    def document(self, path: str) -> Document:
        source = self._source(path)
        if source.document is None:
            source.document = parse(path, source.text)
            if fault := source.fault:
                source.document.errors.append(Problem("syntax", "error", fault.reason, Location(path, fault.line or 1)))
        return source.document

    def sets(self) -> StepSets:
        if self._sets is None:
            paths = [path for path in self.paths() if path.lower().endswith(".saffron")]
            documents = [self.document(path) for path in paths if self._source(path).may_define_sets]
            self._sets = StepSets(block for document in documents for block in document.blocks("set"))
        return self._sets

    def step_files(self) -> StepFiles:
        if self._step_files is None:
            self._step_files = read_step_files(self._root)
        return self._step_files

    def reload_step_files(self) -> bool:
        """Take in a change under steps/. Returns whether scenarios may have changed."""
        before, self._step_files = self._step_files, None
        if before is None or before == self.step_files():
            return False
        self._features.clear()
        self._env_names = None
        return True

    def feature(self, path: str) -> Feature:
        if path not in self._features:
            feature = self.expanded(self.document(path), self.sets())
            namesakes = self.with_slug(self.slug(path)) if self.covers(path) else []
            others = [other for other in namesakes if other != path]
            self._features[path] = self._clashing(feature, others[0]) if others else feature
        return self._features[path]

    def expanded(self, document: Document, sets: StepSets) -> Feature:
        """The scenarios of a document that need not be what its file holds."""
        feature = expand(document, self.slug(document.path), sets, self._rows)
        return with_functions(feature, self.step_files().of_kind("step"))

    def env_names(self) -> frozenset[str]:
        if self._env_names is None:
            in_features = (name for path in self.paths() for name in env_names_in(self.text(path)))
            self._env_names = self.step_files().env_names.union(in_features)
        return self._env_names

    def set_buffer(self, path: str, text: str | None) -> bool:
        """Use an editor's unsaved text in place of the file; None goes back to the file. Returns as `reload` does."""
        if text is None:
            self.buffers.pop(path, None)
        else:
            self.buffers[path] = "\n".join(split_lines(text.removeprefix("\ufeff")))
        return self.reload(path)

    def reload(self, path: str) -> bool:
        """Take in a change to one file. Returns whether it may have changed the scenarios of other files too."""
        before = self._sources.pop(path, None)
        after = self._source(path)
        namesakes = self._by_slug().setdefault(self.slug(path), []) if self.covers(path) else []
        relisted = self._exists(path) != (path in namesakes)
        if before and before.text == after.text and not (relisted or before.fault or after.fault):
            self._sources[path] = replace(before, stamp=after.stamp)
            return False
        self._features.pop(path, None)
        if self._env_names is not None and (names := env_names_in(after.text)):
            self._env_names |= set(names)
        if relisted:
            namesakes[:] = sorted({path} ^ set(namesakes))
        if (relisted and set(namesakes) - {path}) or after.may_define_sets or (before and before.may_define_sets):
            self._sets = None
            self._features.clear()
            return True
        return False

    def changed_on_disk(self) -> set[str]:
        """The files that have appeared, gone or been written since they were read. Pass each to `reload`."""
        listed = set(self.paths())
        present = {*self._walk(str(self._folder), self._prefix, set()), *filter(self.covers, self.buffers)}
        read = (path for path in listed if path in self._sources and path not in self.buffers)
        return (listed ^ present) | {path for path in read if self._sources[path].stamp != stamp(self._root / path)}

    def release(self, path: str) -> None:
        """Free the memory of a parsed file, for a caller that passes through a large project once."""
        self._features.pop(path, None)
        if path not in self.buffers and not self._source(path).may_define_sets:
            self._source(path).document = None

    def forget_rows(self) -> None:
        """For when a data file has changed."""
        self._features.clear()

    def _exists(self, path: str) -> bool:
        if not self.covers(path):
            return False
        folders = [self._folder / parent for parent in Path(path.removeprefix(self._prefix)).parents[:-1]]
        is_nested = any((folder / CONFIG_FILE).exists() for folder in folders)
        return not is_nested and (path in self.buffers or os.path.lexists(self._root / path))

    def _source(self, path: str) -> _Source:
        if path not in self._sources:
            self._sources[path] = self._read(path)
        return self._sources[path]

    def _read(self, path: str) -> _Source:
        if (text := self.buffers.get(path)) is not None:
            over = BadFile(path, f"The file is over the {FEATURE_LIMIT // MB} MB limit.")
            return _Source(text) if len(text) <= FEATURE_LIMIT else _Source("", over)
        before = stamp(self._root / path)
        try:
            return _Source(read_text(self._root / path, FEATURE_LIMIT).text, None, before)
        except FileNotFoundError:
            return _Source("", BadFile(path, "The file does not exist."))
        except BadFile as fault:
            return _Source("", fault, before)

    def _by_slug(self) -> dict[str, list[str]]:
        if self._listing is None:
            listing = defaultdict(list)
            unsaved = filter(self.covers, self.buffers)
            for path in sorted({*self._walk(str(self._folder), self._prefix, set()), *unsaved}):
                listing[self.slug(path)].append(path)
            self._listing = dict(listing)
        return self._listing

    def _walk(self, folder: str, prefix: str, visited: set[str]) -> Iterator[str]:
        real = os.path.realpath(folder)
        if real in visited or not os.path.isdir(folder):  # noqa: PTH112
            return
        visited.add(real)
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: (entry.is_symlink(), entry.name))
        if prefix != self._prefix and any(entry.name == CONFIG_FILE for entry in entries):
            return  # a project of its own
        for entry in entries:
            if entry.is_dir():
                if not _skipped(entry.name):
                    yield from self._walk(entry.path, f"{prefix}{entry.name}/", visited)
            elif is_feature_file(entry.name):
                yield prefix + entry.name

    def _clashing(self, feature: Feature, other: str) -> Feature:
        folder = f".saffron/cache/{self.slug(other)}"
        message = f"{feature.path} and {other} would share the recordings in {folder}. Rename one of them."
        clash = Problem("duplicate-name", "error", message, Location(feature.path, 1), Location(other, 1))
        scenarios = tuple(replace(each, problems=(clash, *each.problems)) for each in feature.scenarios)
        return replace(feature, scenarios=scenarios, problems=(clash, *feature.problems), error=feature.error or clash)


def _skipped(folder: str) -> bool:
    return folder.startswith(".") or folder in ("node_modules", "__MACOSX")
