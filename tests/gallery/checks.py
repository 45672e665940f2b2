"""The widget checks of checks.toml, one for each library that it names."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path


@dataclass(frozen=True)
class Check:
    library: str
    name: str
    steps: str
    start: dict = field(default_factory=dict)
    receives: dict | None = None
    true: dict | None = None
    false: dict | None = None

    @property
    def is_action(self):
        return self.receives is not None


def all_checks():
    text = re.sub(
        r"\{today\+(\d+)\}",
        lambda found: str(date.today() + timedelta(days=int(found[1]))),
        Path(__file__).with_name("checks.toml").read_text(encoding="utf-8"),
    )
    return [Check(library, **entry) for entry in tomllib.loads(text)["check"] for library in entry.pop("on")]


def write_scenario(root, file, name, path, steps):
    """A feature of one scenario that opens `path` first, and the file that uploads name."""
    lines = [f'Given I open "{path}"', *steps.strip().splitlines()]
    for relative, text in {
        f"features/{file}.feature": f"Feature: {file}\n  Scenario: {name}\n" + "".join(f"    {x}\n" for x in lines),
        "files/notes.txt": "Some notes\n",
    }.items():
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        (root / relative).write_text(text, encoding="utf-8")
