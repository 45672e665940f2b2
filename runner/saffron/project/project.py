"""One Saffron project: its settings, features, data and stored files."""

import copy
import os
from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from saffron.language.model import Feature, Row, Scenario
from saffron.project import settings
from saffron.project.config import check_env_name, find_root, load_config, load_env_file
from saffron.project.data import DataFiles
from saffron.project.index import Index
from saffron.project.store import Store
from saffron.values.credentials import Suspicion, credentials_in
from saffron.values.parameters import texts_of
from saffron.values.scope import Values
from saffron.values.secrets import Masker
from saffron_schema.config import Config


class Project:
    def __init__(self, root: Path, config: Config, warnings: list[str]) -> None:
        self.root = root
        self.written = config
        """The settings with their tokens. `config` has one worker's addresses."""
        self.worker = 0
        from_file, env_warnings = load_env_file(root)
        self.warnings = [*warnings, *env_warnings]
        self.env: Mapping[str, str] = {**from_file, **os.environ, settings.WORKER_VARIABLE: "0"}
        self.config = settings.for_worker(config, self.env, 0)
        self.store = Store(root)
        self.data = DataFiles(root, config.data_dir, config.env)
        check_env_name(config, self.data.paths)
        self.features_dir = Path(os.path.normpath(root / config.features.replace("\\", "/")))
        self.index = Index(root, self.features_dir, lambda reference, columns: self.data.rows(reference, columns))
        self._masker = Masker()
        self._masked_names: frozenset[str] | None = None
        self._from_file = from_file

    @classmethod
    def open(cls, start: Path | None = None, overrides: Mapping[str, object] | None = None) -> "Project":
        """The project around `start`. `overrides` has the config's JSON keys; a None in it overrides nothing."""
        start = (start or Path.cwd()).resolve()
        root = find_root(start) or (start.parent if start.is_file() else start)
        return cls(root, *load_config(root, overrides or {}))

    def for_worker(self, worker: int, device: str | None = None) -> "Project":
        """The same files, with the settings of one worker on one device."""
        seen = copy.copy(self)
        seen.worker, seen.env = worker, {**self.env, settings.WORKER_VARIABLE: str(worker)}
        seen.config = settings.for_worker(self.written, self.env, worker).replace(device=device or self.written.device)
        return seen

    def features(self) -> list[Feature]:
        return [self.index.feature(path) for path in self.index.paths()]

    def feature(self, path: str) -> Feature:
        """One file, by its path from the root, without parsing the others."""
        return self.index.feature(path)

    def scenarios(self) -> list[Scenario]:
        return [scenario for feature in self.features() for scenario in feature.scenarios]

    def scenario(self, key: str) -> Scenario | None:
        """The scenario that owns a recording or a proposal. It parses only that scenario's file."""
        paths = self.index.with_slug(key.partition("/")[0])
        return next((each for path in paths for each in self.feature(path).scenarios if each.key == key), None)

    @cached_property
    def zone(self) -> tzinfo:
        if self.config.timezone:
            return ZoneInfo(self.config.timezone)
        from tzlocal import get_localzone

        try:
            return get_localzone()
        except (LookupError, ValueError, OSError):  # TZ holds a rule, not a name
            return datetime.now().astimezone().tzinfo or ZoneInfo("UTC")

    def values(self, scenario: Scenario, row: Row | None = None, *, now: datetime | None = None) -> Values:
        """Fresh values for one execution."""
        clock = now.astimezone(self.zone) if now else datetime.now(self.zone)
        cells = row.values if row else {}
        return Values(scenario.steps, cells, self.data, self.env, now=clock, locale=self.config.date_locale)

    def masker(self) -> Masker:
        """The registry of secrets. It starts with the variables that features, data and settings name, and grows."""
        in_features = self.index.env_names()
        if self._masked_names != in_features:
            self._masked_names = in_features
            named = in_features | self.data.env_names() | settings.secret_names(self.written)
            names = sorted(named | self._composed_env_names() if any("<" in name for name in named) else named)
            self._masker.add_variables({name: self.env[name] for name in names if name in self.env})
            self._masker.add(self.credentials)
        return self._masker

    @cached_property
    def credentials(self) -> list[str]:
        """The secrets that no token names: those written in the config, and those that only a hook or the app reads."""
        found = [*settings.credentials(self.config), *credentials_in(dict(self.env))]
        return [*found, *credentials_in(self._from_file, suspicion=Suspicion.STORAGE)]

    def _composed_env_names(self) -> set[str]:
        """Those that a column or a StepSet's parameter completes, as in `{env:<user>_PASSWORD}`."""
        names: set[str] = set()
        for scenario in self.scenarios():
            if any("{env:" in text or "{data:" in text for step in scenario.steps for text in texts_of(step)):
                names.update(*(self.values(scenario, row).env_names for row in scenario.rows or (None,)))
        return names

    def reload_data(self) -> None:
        self.data = DataFiles(self.root, self.config.data_dir, self.config.env)
        self.index.forget_rows()
        self._masked_names = None

    def relative(self, path: Path) -> str:
        """From the root, with forward slashes."""
        try:
            return Path(os.path.relpath(self.root / path, self.root)).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()
