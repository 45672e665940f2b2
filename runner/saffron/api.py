"""What a project's own steps/*.py import. docs/guides/python-steps.md describes it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, TypeVar

F = TypeVar("F", bound=Callable[..., object])

registered: dict[tuple[str, int], Callable[..., object]] = {}
"""Internal: each decorated function, by its file and its first line."""


class World(Protocol):
    """The scenario that is running. A step or a hook asks for it with a parameter named `world`."""

    @property
    def base_url(self) -> str | None:
        """This worker's `baseURL`."""

    @property
    def worker(self) -> int:
        """This worker's index, from 0."""

    @property
    def captured(self) -> Mapping[str, str]:
        """What earlier steps have saved."""

    def save(self, name: str, value: object) -> None:
        """Later steps can write `{captured:name}`."""

    def clean_up(self, function: Callable[[], Awaitable[object] | object]) -> None:
        """Call `function` when the scenario ends, however it ends. The last one given is called first."""

    def env(self, name: str) -> str:
        """A variable of the environment or of .env. Its value is masked in all output."""


def step(pattern: str, *, timeout_ms: int = 30_000) -> Callable[[F], F]:
    """Makes a function the meaning of each step that reads like `pattern`, such as `'I sign with "{name}"'`.

    By their names, its parameters get each `{value}`, and `page`, `request`, `world`, `table` and `doc_string`.
    """
    return _register


def before(tags: str = "", *, timeout_ms: int = 30_000) -> Callable[[F], F]:
    """Calls a function before each scenario that matches a tag expression, or before all."""
    return _register


def after(tags: str = "", *, timeout_ms: int = 30_000) -> Callable[[F], F]:
    """Calls a function after each scenario that matches a tag expression, also one that failed."""
    return _register


def _register(function: F) -> F:
    # The arguments are read from the source, so that a run and an editor cannot disagree about them.
    import inspect

    code = inspect.unwrap(function).__code__
    registered[code.co_filename, code.co_firstlineno] = function
    return function
