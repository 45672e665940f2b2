"""Writes the parts of the manual that come from the code: the commands and the config's keys. Run `make docs`."""

import inspect
import json
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from saffron.cli.main import saffron
from saffron_schema.config import Config

DOCS = Path(__file__).parents[1] / "docs"
PAGES = (DOCS / "reference/commands.md", DOCS / "configuration.md")
_GENERATED = re.compile(r"(<!-- make docs: (?:commands|keys (\S+) to (\S+)) -->\n).*?(<!-- end -->)", re.DOTALL)


def regenerated(page: str) -> str:
    """`page`, with new text between each `<!-- make docs: … -->` and its `<!-- end -->`."""

    def part(found: re.Match[str]) -> str:
        opening, first_key, last_key, closing = found.groups()
        text = _keys(first_key, last_key) if first_key else _commands()
        return f"{opening}\n{text}\n\n{closing}"

    return _GENERATED.sub(part, page)


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _commands() -> str:
    context = click.Context(saffron)
    described: set[tuple[str, str]] = set()
    names = saffron.list_commands(context)
    return "\n\n".join(_command(name, saffron.get_command(context, name), described) for name in names)


def _command(name: str, command: click.Command, described: set[tuple[str, str]]) -> str:
    """An option in `described`, and the usual `--json`, is only named. The others are added to it."""
    context = click.Context(command)
    arguments = [piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]"]
    usage = f"`saffron {name} {' '.join(arguments)}`: " if arguments else ""
    parts = [f"## {name}", usage + inspect.cleandoc(command.help).replace("\n\n", "\n")]
    options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
    rows, shared = [], []
    for option in options:
        flag = f"`{option.get_help_record(context)[0]}`"
        if (flag, option.help) in described or f"`saffron schema {name}`" in option.help:
            shared.append(f"`{option.opts[-1]}`")
        else:
            described.add((flag, option.help))
            rows.append([flag, option.help])
    if rows:
        parts.append(_table(["Option", "Meaning"], rows))
    if shared:
        parts.append(f"It {'also takes' if rows else 'takes'} {', '.join(shared)}.")
    return "\n\n".join(parts)


def _keys(first: str, last: str) -> str:
    fields = list(Config.model_fields.values())
    names = [field.alias for field in fields]
    chosen = fields[names.index(first) : names.index(last) + 1]
    return _table(
        ["Key", "Default", "Meaning"], [[f"`{each.alias}`", _default(each), _meaning(each)] for each in chosen]
    )


def _default(field: FieldInfo) -> str:
    if field.default_factory or field.default is None:
        return ""
    return f"`{field.default if isinstance(field.default, str) else json.dumps(field.default)}`"


def _meaning(field: FieldInfo) -> str:
    choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    others = [f"`{choice}`" for choice in choices if f"`{choice}`" not in _default(field) + field.description]
    return f"{field.description} Also {', '.join(others)}." if others else field.description


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
