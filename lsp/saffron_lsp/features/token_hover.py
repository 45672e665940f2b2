"""What a token stands for. Never a secret's value, not even through a data file or a cell."""

import json
from itertools import islice

from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.project.set_calls import scenarios_running
from saffron.values.scope import scalar_text
from saffron.values.tokens import Token
from saffron_lsp.markdown import Markdown
from saffron_lsp.workspace.file import File

_MOST_ROWS = 10
_MOST_LINES = 30


def describe_token(out: Markdown, file: File, token: Token, line: int) -> bool:
    """False when it is plain text after all, like `<b>` where the Examples have no such column."""
    step = file.step_at(line)
    taken = next(scenarios_running(file.project.index, step.location), None) if step else None
    scenario, index = (taken[0], taken[1][0]) if taken else (file.scenario_at(line), 0)
    try:
        if token.kind == "env":
            _variable(out, file, token)
        elif token.kind == "unique":
            style = "9 digits" if token.name.endswith(":digits") else "10 letters and digits"
            out.say(f"{style}, the same throughout one execution and new in the next.", "Unique:")
        elif token.kind == "captured":
            out.say(f'the text that an earlier step saves as "{token.name}", known only while running.', "Captured:")
        elif token.kind == "column":
            _column(out, scenario.rows if scenario else (), token)
        elif token.kind == "data":
            _data(out, file, token, scenario)
        elif token.kind == "date":
            _date(out, file, token, scenario)
        elif scenario and (source := file.project.values(scenario).source(token, index)) is not None:
            out.block(source.split("\n")[:_MOST_LINES])
    except SaffronError as error:
        out.say(error.message, "No value.")
    return bool(out.parts)


def _variable(out: Markdown, file: File, token: Token) -> None:
    if file.project.env.get(token.name):
        out.say(f"{token.name} is set. Its value is never shown or stored.", "Secret:")
    else:
        out.say(f"{token.name} is not set. Add it to .env, or to the environment.", "Secret:")


def _column(out: Markdown, rows: tuple[Row, ...], token: Token) -> None:
    having = [row for row in rows if token.name in row.values]
    if having:
        out.say(token.name, "Examples column")
        more = [f"and {len(having) - _MOST_ROWS} more"] if len(having) > _MOST_ROWS else []
        out.block([*(f"{row.number:>2}  {row.values[token.name]}" for row in having[:_MOST_ROWS]), *more])


def _data(out: Markdown, file: File, token: Token, scenario: Scenario | None) -> None:
    """As the file has it, so a token in the value stays a token."""
    reference = _with_first_row(token.name, scenario)
    value = out.masker.mask_json(file.project.data.lookup(reference))
    sources = " and ".join(file.project.relative(path) for path in file.project.data.sources(reference))
    out.say(f"from {sources}{', for the first example' if reference != token.name else ''}", "Data")
    if isinstance(value, dict | list):
        pieces = json.JSONEncoder(indent=2, ensure_ascii=False).iterencode(value)
        lines = "".join(islice(pieces, 20 * _MOST_LINES)).split("\n")
        out.block([*lines[:_MOST_LINES], *(["…"] if lines[_MOST_LINES:] else [])], "json")
    else:
        out.block(scalar_text(value).split("\n")[:_MOST_LINES])


def _date(out: Markdown, file: File, token: Token, scenario: Scenario | None) -> None:
    nobody = Scenario(file.path, "", "", 1, 1, (), ())
    today = file.project.values(nobody).resolve(_with_first_row(token.text, scenario), 0)
    out.say(f"if it ran now ({file.project.zone})", "Date")
    out.block([today])


def _with_first_row(text: str, scenario: Scenario | None) -> str:
    for column, cell in scenario.rows[0].values.items() if scenario and scenario.rows else ():
        if "{" not in cell:  # a token there could lead to a secret
            text = text.replace(f"<{column}>", cell)
    return text
