"""One project as the server holds it: with the editor's unsaved text, and following the disk."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from saffron.project.config import CONFIG_FILE, ENV_FILE, BadConfig, load_config
from saffron.project.project import Project
from saffron.project.step_files import FOLDER
from saffron_lsp.workspace.background_index import BackgroundIndex
from saffron_lsp.workspace.watcher import Watcher
from saffron_schema.config import Config


class Root:
    def __init__(self, folder: Path, uri: str, on_change: Callable[["Root"], None]) -> None:
        self.folder = folder
        self.uri = uri.rstrip("/")
        """As the client spells it."""
        self.config_fault: BadConfig | None = None
        self._on_change = on_change
        self._load(Config(), {})

    def uri_of(self, path: str) -> str:
        if path.startswith("../"):
            return (self.folder / path).resolve().as_uri()
        return f"{self.uri}/{quote(path)}"

    def saved(self) -> Project:
        """The project as it is on disk right now. Raises `BadConfig`."""
        return Project(self.folder, *load_config(self.folder, {}))

    def follow(self, changed: Iterable[Path] | None) -> None:
        """Take in changes on disk. None means that anything may have changed."""
        paths = None if changed is None else {self._as_ours(path) for path in changed}
        if paths and paths & {self.folder / CONFIG_FILE, self.folder / ENV_FILE}:
            self.close()
            self._load(self.project.written, self.project.index.buffers)
            self._on_change(self)
            return
        data = paths is None or any(path.is_relative_to(self.project.data.folder) for path in paths)
        for project in self._projects if data else ():
            project.reload_data()
        features, spread = self._follow_features(paths)
        if paths is None or any(path.is_relative_to(self.folder / FOLDER) for path in paths):
            spread |= self.project.index.reload_step_files() | self.background_index.project.index.reload_step_files()
        slugs = None if paths is None else self._slugs(paths)
        if data or spread or slugs is None:
            self.background_index.outdate()
        elif features or slugs:
            self.background_index.outdate(features.union(*map(self.project.index.with_slug, slugs)))
        else:
            return
        self._on_change(self)

    def close(self) -> None:
        self._watcher.stop()
        self.background_index.stop()

    def _open(self, fallback: Config) -> Project:
        """While the config has a fault, the last one that had none serves."""
        try:
            project, self.config_fault = self.saved(), None
        except BadConfig as fault:
            project, self.config_fault = Project(self.folder, fallback.replace(env=None), []), fault
        return project

    def _load(self, fallback: Config, unsaved: Mapping[str, str]) -> None:
        self.project = self._open(fallback)
        self.background_index = BackgroundIndex(self._open(fallback))
        self._projects = (self.project, self.background_index.project)
        for path, text in unsaved.items():
            self.project.index.set_buffer(path, text)
        loop, project = asyncio.get_running_loop(), self.project

        def report(changed: set[Path] | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(lambda: self.follow(changed) if self.project is project else None)

        folders = [project.features_dir, project.data.folder, project.store.folder, self.folder / FOLDER]
        self._real = {folder.resolve(): folder for folder in folders}
        self._watcher = Watcher(folders, [self.folder / CONFIG_FILE, self.folder / ENV_FILE], report)

    def _as_ours(self, path: Path) -> Path:
        """macOS reports paths with their links resolved."""
        inside = (ours / path.relative_to(real) for real, ours in self._real.items() if path.is_relative_to(real))
        return next(inside, path)

    def _follow_features(self, paths: set[Path] | None) -> tuple[set[str], bool]:
        """The feature files that changed, and whether that reaches other files."""
        inside = [path for path in paths or () if path.is_relative_to(self.project.features_dir)]
        named = {name for name in map(self.project.relative, inside) if self.project.index.covers(name)}
        # A folder that is moved is reported alone, without its files.
        unnamed = paths is None or len(named) < len(inside)
        changed, spread = set(), False
        for project in self._projects:
            for path in named | (project.index.changed_on_disk() if unnamed else set()):
                changed.add(path)
                spread = project.index.reload(path) or spread
        return changed, spread

    def _slugs(self, paths: set[Path]) -> set[str] | None:
        """The features whose recordings, proposals or results changed. None means any."""
        store, slugs = self.project.store, set()
        for path in paths:
            for folder in (store.cache_dir, store.proposals_dir, store.results_dir, store.mutation_dir):
                if path.is_relative_to(folder) and path != folder:
                    slugs.add(path.relative_to(folder).parts[0].removesuffix(".json"))
                elif folder.is_relative_to(path) and path != store.folder:
                    return None
            if path == store.reports_dir / "latest.json":
                slugs.add("")  # no feature's, but the status has changed
        return slugs
