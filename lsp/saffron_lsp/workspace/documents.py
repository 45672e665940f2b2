"""The open documents, and the project of each: the one with the nearest config."""

import os
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from saffron.language.model import Location
from saffron.project.config import find_root, projects_under
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root


class Workspace:
    def __init__(self, on_change: Callable[[Root], None]) -> None:
        self.encoding = "utf-16"
        self.opened: dict[str, File] = {}
        self.roots: dict[Path, Root] = {}
        self._folders: set[str] = set()
        self._searched: set[str] = set()
        self._on_change = on_change

    def add_folder(self, uri: str) -> None:
        self._folders.add(uri)
        if (folder := path_of(uri)) and (root := self._root(find_root(folder), folder, uri)):
            # Reading now what every file's answers need keeps the first of them as quick as the rest.
            root.project.index.sets()
            root.project.masker()

    def remove_folder(self, uri: str) -> None:
        self._folders.discard(uri)
        self._searched.discard(uri)
        kept = [folder for folder in map(path_of, self._folders) if folder]
        in_use = {file.root for file in self.opened.values()}
        for folder, root in list(self.roots.items()):
            if root not in in_use and not any(folder.is_relative_to(at) or at.is_relative_to(folder) for at in kept):
                self.roots.pop(folder).close()

    def all_roots(self) -> list[Root]:
        """Also those further down in a workspace folder, of which no file has been opened."""
        for uri in self._folders:
            if folder := path_of(uri):
                self._root(find_root(folder), folder, uri)
                for found in projects_under(folder) if uri not in self._searched else ():
                    self._root(found, folder, uri)
                self._searched.add(uri)
        return [self.roots[folder] for folder in sorted(self.roots)]

    def root_at(self, uri: str) -> Root | None:
        path = path_of(uri)
        return self._root(_folder_of(path), path, uri) if path else None

    def put(self, uri: str, text: str, version: int | None) -> bool:
        """Returns whether other files' scenarios may have changed too."""
        if uri not in self.opened:
            self.opened[uri] = File(uri, *self._place(uri), self.encoding)
        file = self.opened[uri]
        file.text, file.version = text, version
        return file.project.index.set_buffer(file.path, text)

    def close(self, uri: str) -> Root | None:
        file = self.opened.pop(uri, None)
        if file and file.root:
            file.project.index.set_buffer(file.path, None)
        return file.root if file else None

    def rehome(self) -> list[File]:
        """Reopens the files whose project has changed, as after `saffron init`, and returns them."""
        moved = [file for file in self.opened.values() if self._place(file.uri) != (file.root, file.path)]
        for file in moved:
            self.close(file.uri)
            self.put(file.uri, file.text or "", file.version)
        return [self.opened[file.uri] for file in moved]

    def file(self, uri: str) -> File | None:
        if uri in self.opened:
            return self.opened[uri]
        root, path = self._place(uri)
        return self.file_in(root, path) if root else None

    def file_in(self, root: Root, path: str) -> File:
        opened = (file for file in self.opened.values() if file.root is root and file.path == path)
        return next(opened, None) or File(root.uri_of(path), root, path, self.encoding)

    def location(self, seen_from: File, location: Location) -> types.Location:
        if location.file == seen_from.path or seen_from.root is None:
            return types.Location(seen_from.uri, seen_from.positions.range(location))
        if seen_from.project.index.covers(location.file):
            file = self.file_in(seen_from.root, location.file)
            return types.Location(file.uri, file.positions.range(location))
        start = types.Position(location.line - 1, 0)
        return types.Location(seen_from.root.uri_of(location.file), types.Range(start, start))

    def _place(self, uri: str) -> tuple[Root | None, str]:
        if path := path_of(uri):
            for root in filter(None, [self.root_at(uri), *self.roots.values()]):
                name = root.project.relative(path)
                if root.project.index.covers(name) and (root.folder == _folder_of(path) or name.startswith("../")):
                    return root, name
        return None, "unsaved.saffron" if ".saffron" in uri.rpartition("/")[2].lower() else "unsaved.feature"

    def _root(self, folder: Path | None, known: Path, uri: str) -> Root | None:
        """`known` is a path above or below `folder`, and `uri` is how the client spells it."""
        if folder and folder not in self.roots:
            if known.is_relative_to(folder):
                uri = uri.rstrip("/").rsplit("/", len(known.relative_to(folder).parts))[0]
            else:
                uri = uri.rstrip("/") + folder.as_uri().removeprefix(known.as_uri().rstrip("/"))
            self.roots[folder] = Root(folder, uri, self._on_change)
        return self.roots[folder] if folder else None


def path_of(uri: str) -> Path | None:
    try:
        name = to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    return Path(os.path.normpath(name)) if name and "\0" not in name and Path(name).is_absolute() else None


def _folder_of(path: Path) -> Path | None:
    # Only Saffron has .saffron files, so one of them marks a project that has neither a config nor a run yet.
    above_features = (parent.parent for parent in path.parents if parent.name == "features")
    return find_root(path) or (next(above_features, None) if path.suffix == ".saffron" else None)
