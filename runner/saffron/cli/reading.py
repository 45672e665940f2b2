"""What `status`, `steps` and `check` share: they read a project, and print it with secrets masked."""

import gc
from collections.abc import Iterable, Sequence

import click
from pydantic_core import PydanticSerializationError, to_json

from saffron.printable import printable
from saffron.project.files import json_bytes
from saffron.project.project import Project
from saffron.review.accept.transaction import recover
from saffron_schema.base import Model

Styled = Sequence[tuple[str, str | None]]
"""The pieces of one line, each with its colour."""


def open_project(*, env: str | None = None, warn: bool = True) -> Project:
    # Reading makes millions of objects and almost no cycles. Looking for them took a fifth of the time.
    gc.disable()
    click.get_current_context().call_on_close(_collect_only_what_is_new)
    project = Project.open(overrides={"env": env})
    recover(project)
    for warning in project.warnings if warn else ():
        click.echo(f"{click.style('warning:', fg='yellow')} {printable(warning)}", err=True)
    return project


def _collect_only_what_is_new() -> None:
    gc.freeze()
    gc.enable()


def echo_json(project: Project, output: Model) -> None:
    value = project.masker().mask_json(output.to_json())
    try:
        click.echo(to_json(value, indent=2))  # much quicker than `json` with an indent
    except PydanticSerializationError:  # half of a surrogate pair
        click.echo(json_bytes(value), nl=False)


def echo_lines(project: Project, lines: Iterable[Styled]) -> None:
    mask = project.masker().mask

    def shown(text: str, colour: str | None) -> str:
        text = printable(mask(text))
        return click.style(text, fg=colour) if colour and text else text

    click.echo("\n".join("".join(shown(*piece) for piece in line) for line in lines))
