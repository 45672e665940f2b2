"""The speed benchmark's applications. Each has the same scenarios for both tools in speed_suites/."""

import contextlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

from tests.field import gitea
from tests.field.apps import running
from tests.harness.demo_app import demo_app

SUITES = Path(__file__).with_name("speed_suites")
DEMO_ROWS = json.loads((SUITES / "demo/rows.json").read_text())
_ISSUES = [
    {"number": number, "title": issue["title"], "word": issue["title"].split()[-1]}
    for number, issue in enumerate(gitea.ISSUES, 1)
]
_FILES = [{"file": "todo.txt", "line": "Order more flour"}, {"file": "scratch.txt", "line": "Nothing worth keeping"}]


@dataclass(frozen=True)
class Suite:
    """No scenario depends on another, so any number of workers can share one server."""

    folder: str
    serve: Callable
    """Gives a context manager for the app's address, and for a function that restores its data."""
    rows: dict[str, list]
    target: float
    """Of Playwright Test's time."""
    settings: dict = field(default_factory=dict)

    def rows_at(self, size):
        """The share `size` of each table's rows, and at least one."""
        return {name: rows[: max(round(len(rows) * size), 1)] for name, rows in self.rows.items()}


@contextlib.contextmanager
def _demo(latency_ms=0):
    with demo_app(latency_ms=latency_ms) as app:
        yield app.url, lambda: None


@contextlib.contextmanager
def _field(name):
    with running(name) as app:
        yield app.url, app.reset


def _signed_in(name, rows, **settings):
    sessions = {"user": {"signIn": f"features/{name}.feature:Sign in"}}
    return Suite(name, lambda: _field(name), rows, 0.7, {"sessions": sessions, "session": "user", **settings})


BY_NAME = {
    "gitea": _signed_in("gitea", {"issues": list(islice(cycle(_ISSUES), 30))}),
    "demo": Suite("demo", _demo, DEMO_ROWS, 0.8),
    "demo-320": Suite("demo", _demo, {name: rows * 10 for name, rows in DEMO_ROWS.items()}, 0.8),
    # Its start is part of the first step that looks at it, for which Playwright Test allows 30 s too.
    "jupyterlab": _signed_in("jupyterlab", {"files": _FILES * 3}, actionTimeoutMs=30_000),
    "demo-latency": Suite("demo", lambda: _demo(latency_ms=150), DEMO_ROWS, 0.85),
}
