"""What the review commands share: opening the project and printing."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import click

from saffron.project.project import Project
from saffron.review.accept.transaction import recover
from saffron.review.lines import Line, Style, lines
from saffron_schema.base import Output

NONE_PENDING = "No proposals are waiting for review."

_STYLES: dict[Style, dict[str, Any]] = {
    "plain": {},
    "heading": {"bold": True},
    "faint": {"dim": True},
    "added": {"fg": "green"},
    "removed": {"fg": "red"},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
    "error": {"fg": "red", "bold": True},
}


def open_project(overrides: Mapping[str, object] | None = None) -> Project:
    project = Project.open(overrides=overrides)
    recover(project)
    for warning in project.warnings:
        show(lines("warning", warning, "warning: "), err=True)
    return project


def show(text: Iterable[Line], *, err: bool = False) -> None:
    styled = [click.style(line.text, **_STYLES[line.style]) if line.text else "" for line in text]
    if styled:
        click.echo("\n".join(styled), err=err)


def show_json(output: Output) -> None:
    # In ASCII, so that no character from a proposal reaches a terminal as itself.
    click.echo(json.dumps(output.to_json(), indent=2))
