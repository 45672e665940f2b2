"""textDocument/semanticTokens: colour in every dialect, and for what only the project knows, such as a set's call."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lsprotocol import types

from saffron.language.wording import quoted_values, split_session
from saffron.values.tokens import find_tokens
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File

TYPES = ["keyword", "string", "parameter", "variable", "function", "property", "decorator", "comment"]
LEGEND = types.SemanticTokensLegend(TYPES, [])

_TAG_OR_COMMENT = re.compile(r"(?<=\s)#.*|@[^@\s]+")
_CELL = re.compile(r"(?:[^|\\\s]|\\.)(?:(?:[^|\\]|\\.)*(?:[^|\\\s]|\\.))?")

_Span = tuple[int, int, int, str]
"""Line, start, end and type. A later span is painted over an earlier one."""


def semantic_tokens(ls: Server, file: File, params: types.SemanticTokensParams) -> types.SemanticTokens:
    positions = file.positions
    painted: dict[int, list[str]] = defaultdict(list)
    for line, start, end, kind in _spans(file):
        painted[line] = painted[line] or [""] * len(positions.text(line))
        painted[line][start:end] = [kind] * (end - start)
    data: list[int] = []
    before = types.Position(0, 0)
    for line in sorted(painted):
        text, column = positions.text(line), 0
        character = positions.position(line, 1).character
        for kind, run in groupby(painted[line]):
            count = len(list(run))
            length = positions.units(text[column : column + count])
            if kind:
                step = character - (before.character if before.line == line - 1 else 0)
                data += [line - 1 - before.line, step, length, TYPES.index(kind), 0]
                before = types.Position(line - 1, character)
            column, character = column + count, character + length
    return types.SemanticTokens(data)


def _spans(file: File) -> Iterator[_Span]:
    document, sets = file.document, file.project.index.sets()
    for block in document.blocks():
        line, start = block.location.line, block.location.column - 1
        if block.keyword:
            yield line, start, start + len(block.keyword) + 1, "keyword"
        if block.kind == "set":
            yield line, block.name_location.column - 1, block.name_location.column - 1 + len(block.name), "function"
        for row in block.rows[:1]:
            yield from ((row.line, *cell.span(), "property") for cell in _CELL.finditer(document.lines[row.line - 1]))
        for step in block.steps:
            line, start, text = step.location.line, step.location.column - 1, step.tail(step.text).column - 1
            yield line, start, start + len(step.keyword), "keyword"
            if split_session(step.text)[0]:
                yield line, text, text + len("As"), "keyword"
            if sets.called_by(step):
                yield line, step.tail(split_session(step.text)[1]).column - 1, text + len(step.text), "function"
            yield from ((line, text + each.start, text + each.end, "string") for each in quoted_values(step.text))
    for line, (kind, written) in enumerate(zip(document.kinds, document.lines, strict=True), 1):
        if kind in ("comment", "fence", "content"):
            yield line, len(written) - len(written.lstrip()), len(written), "comment" if kind == "comment" else "string"
        if kind == "tags":
            for each in _TAG_OR_COMMENT.finditer(written):
                yield line, *each.span(), "decorator" if each[0][0] == "@" else "comment"
        if kind in ("step", "row", "content", "header"):
            for token in find_tokens(written):
                yield line, token.start, token.end, "parameter" if token.text[0] == "<" else "variable"
