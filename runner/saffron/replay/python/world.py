"""The `world` that a project's functions are given."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from saffron.failure import Broken
from saffron.project.project import Project
from saffron.replay.python.invoking import Caller
from saffron.values.credentials import credentials_in
from saffron.values.scope import Values
from saffron.values.secrets import Masker


class RunningWorld:
    """One execution's `saffron.World`."""

    def __init__(self, project: Project, values: Values, masker: Masker) -> None:
        self.base_url, self.worker = project.config.base_url, project.worker
        self.caller = Caller(project.root)
        self.clean_ups: list[Callable[[], object]] = []
        self.has_read_secret = False
        self._env, self._values, self._masker = project.env, values, masker

    @property
    def captured(self) -> Mapping[str, str]:
        return MappingProxyType(self._values.captured)

    def save(self, name: str, value: object) -> None:
        if value is None:
            raise Broken(f'there is nothing to save as "{name}": the value is None')
        self._values.captured[name] = str(value)
        self._masker.add(credentials_in(str(value), name))

    def clean_up(self, function: Callable[[], object]) -> None:
        if not callable(function):
            raise Broken("clean_up() takes a function", "Write world.clean_up(lambda: …), so that it runs later.")
        self.clean_ups.append(function)

    def env(self, name: str) -> str:
        if not self._env.get(name):
            raise Broken(f"the variable {name} is not set", f"Set it in the environment, or add {name}=… to .env.")
        self.has_read_secret = True
        self._masker.add_variables({name: self._env[name]})
        return self._env[name]
