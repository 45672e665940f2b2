"""Regressions, harmless changes and one-line defects in real applications, which any client can be run against.

    with changeable("gitea") as site:
        for change in load("regressions", "gitea"):
            site.app.reset()
            with site.changed(change) as use:
                ...                            # run change.scenario against site.app.url
            assert use.applied

A model wrote and labelled them from the scenarios and the applications' source, with no sight of Saffron.

In the TOML files, an entry's table is its application. It has a `name`, a `scenario`, for a regression the `step`
that it breaks, and one edit or a list of `edits`. proxy.py and source.py describe the edits.
"""

import tomllib
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tests.field.apps import App, free_port, running
from tests.field.changes.proxy import Proxy, ProxyEdit, proxying
from tests.field.changes.source import SourceEdit, edited_source

KINDS = ("regressions", "harmless", "defects")


@dataclass(frozen=True)
class Change:
    kind: str
    app: str
    name: str
    scenario: str
    step: str
    edits: tuple[ProxyEdit | SourceEdit, ...]

    @property
    def side(self):
        in_script = any(isinstance(edit, ProxyEdit) and (edit.js or edit.script) for edit in self.edits)
        return "script" if in_script else "server"


def load(kind, app=None):
    """The changes of one of KINDS, to one application or to all."""
    tables = tomllib.loads(Path(__file__).with_name(f"{kind}.toml").read_text(encoding="utf-8"))
    return [_change(kind, name, **entry) for name in tables if app in (None, name) for entry in tables[name]]


def _change(kind, app, name, scenario, step="", edits=(), **only_edit):
    parsed = (SourceEdit(**edit) if "file" in edit else ProxyEdit(**edit) for edit in edits or [only_edit])
    return Change(kind, app, name, scenario, step, tuple(parsed))


@dataclass
class Use:
    applied: bool = False
    """Set when the block ends: the edited line of Python ran, or a request or an answer was edited.

    For a script that means that it was served with the edit, not that the edited line ran.
    """


@dataclass(frozen=True)
class Site:
    app: App
    """The application at the proxy's address, which stays the same with and without a change."""
    proxy: Proxy

    @contextmanager
    def changed(self, change):
        """One change at a time. The data stays as it is, so reset it as usual."""
        use = Use()
        in_source = next((edit for edit in change.edits if isinstance(edit, SourceEdit)), None)
        in_proxy = [edit for edit in change.edits if isinstance(edit, ProxyEdit)]
        with edited_source(self.app, in_source) as line_ran, self.proxy.editing(in_proxy) as used:
            try:
                yield use
            finally:
                use.applied = line_ran() or bool(used)


@contextmanager
def changeable(name):
    """The application, seeded and running behind the proxy."""
    port = free_port()
    with proxying(port) as proxy, running(name, port=port, public_url=proxy.url) as app:
        yield Site(replace(app, port=proxy.server_port), proxy)
