"""What the commands share: opening the project, and printing."""

import gc
import json
from collections.abc import Iterable, Sequence
from typing import Any

import click
from pydantic_core import PydanticSerializationError, to_json

from saffron.errors import SaffronError
from saffron.printable import printable
from saffron.project.project import Project
from saffron.review.accept.transaction import recover
from saffron.review.lines import Line, Style, lines
from saffron_schema.base import Model

NONE_PENDING = "No proposals are waiting for review."

Styled = Sequence[tuple[str, str | None]]
"""The pieces of one line, each with its colour."""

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


def open_project(*, warn: bool = True, **overrides: object) -> Project:
    project = Project.open(overrides=overrides)
    recover(project)
    for warning in project.warnings if warn else ():
        say("warning", warning, "warning: ", err=True)
    return project


def pause_garbage_collection() -> None:
    """Reading a whole project makes millions of objects and almost no cycles. Looking for them took a fifth of it."""
    gc.disable()
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    context.call_on_close(gc.freeze)


def say(style: Style, text: str, prefix: str = "", *, err: bool = False) -> None:
    show(lines(style, text, prefix), err=err)


def show_refusal(error: SaffronError) -> None:
    show([*lines("error", error.message), *lines("faint", error.hint or "", "  ")])


def show(text: Iterable[Line], *, err: bool = False) -> None:
    styled = [click.style(line.text, **_STYLES[line.style]) if line.text else "" for line in text]
    if styled:
        click.echo("\n".join(styled), err=err)


def show_styled(project: Project, text: Iterable[Styled]) -> None:
    mask = project.masker().mask

    def shown(piece: str, colour: str | None) -> str:
        piece = printable(mask(piece))
        return click.style(piece, fg=colour) if colour and piece else piece

    click.echo("\n".join("".join(shown(*piece) for piece in line) for line in text))


def show_json(project: Project, output: Model) -> None:
    """In ASCII, so that no character from a file or a page reaches a terminal as itself."""
    value = project.masker().mask_json(output.to_json())
    try:
        click.echo(to_json(value, indent=2, ensure_ascii=True))  # much quicker than `json` with an indent
    except PydanticSerializationError:  # half of a surrogate pair
        click.echo(json.dumps(value, indent=2))
