"""Indents a file by its structure and aligns its tables. What the file means never changes."""

import re
from collections.abc import Iterator, Sequence

from wcwidth import wcswidth

from saffron.language.syntax import Block, Document, TableRow

_CELL = re.compile(r"((?:[^|\\]|\\.)*+)\|")


def formatted(document: Document, unit: str = "  ") -> list[str]:
    """One line for each of the document's. A file with a syntax error is left as it is."""
    if document.errors or document.feature is None:
        return document.lines
    lines = list(document.lines)
    depths: dict[int, int] = {}
    for block, depth in _nested(document.feature, 0 if document.feature.keyword else -1):
        depths[block.location.line] = depth
        for step in block.steps:
            depths |= dict.fromkeys(range(step.location.line, step.end_line + 1), depth + 2)
            depths[step.location.line] = depth + 1
            _align(lines, step.rows)
        depths |= dict.fromkeys((row.line for row in block.rows), depth + 1)
        _align(lines, block.rows)
    fence_indent = 0
    depth = 0
    # From the bottom up, since a tag or a comment is indented like the line that it stands above.
    for at in reversed(range(len(lines))):
        kind, depth = document.kinds[at], depths.get(at + 1, depth)
        if kind == "fence":
            fence_indent = _opening_indent(document, at)
        if kind == "content":
            text = lines[at][fence_indent:] if lines[at][:fence_indent].isspace() else lines[at].lstrip()
            text = lines[at] if fence_indent == 0 else text
            lines[at] = text and unit * depth + text
        elif kind != "description":
            lines[at] = lines[at].strip() and unit * depth + _trimmed(lines[at], kind)
    return lines


def _trimmed(line: str, kind: str) -> str:
    # Without the space after it, a keyword that has no text yet would stop being one.
    return line.lstrip() if kind == "step" and len(line.split()) == 1 else line.strip()


def _opening_indent(document: Document, closing: int) -> int:
    at = closing - 1
    while at > 0 and document.kinds[at] == "content":
        at -= 1
    return len(document.lines[at]) - len(document.lines[at].lstrip())


def _nested(block: Block, depth: int) -> Iterator[tuple[Block, int]]:
    yield block, max(depth, 0)
    for child in block.children:
        yield from _nested(child, depth + 1)


def _align(lines: list[str], rows: Sequence[TableRow]) -> None:
    # The cells are taken from the text, not from the parser, so that their escapes stay as they were written.
    split = [_cells(lines[row.line - 1]) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*(cells for cells, _ in split), strict=False)]
    for row, (cells, rest) in zip(rows, split, strict=True):
        padded = (f" {cell}{' ' * (width - _width(cell))} |" for cell, width in zip(cells, widths, strict=True))
        lines[row.line - 1] = f"|{''.join(padded)}{rest}"


def _cells(line: str) -> tuple[list[str], str]:
    line, cells, at = line.strip(), [], 1
    while cell := _CELL.match(line, at):
        cells.append(cell[1].strip())
        at = cell.end()
    return cells, line[at:]


def _width(text: str) -> int:
    return max(wcswidth(text), 0)
