"""The text of one file, read into a Document. No text makes it raise: faults are part of the result."""

import re
from typing import Any

from gherkin.errors import ParserException

from saffron.language import syntax_errors
from saffron.language.grammar import Matcher, TokenParser
from saffron.language.lint import lint
from saffron.language.model import Location, Problem
from saffron.language.syntax import STEP_SET, Block, BlockKind, Document, LineKind, TableRow, WrittenStep
from saffron_schema.recording import Kind

MOST_ERRORS = 50

_LINE_END = re.compile(r"\r\n|\r|\n")
_HEADERS: dict[str, BlockKind] = {
    "FeatureLine": "feature",
    "RuleLine": "rule",
    "BackgroundLine": "background",
    "ScenarioLine": "scenario",
    "ExamplesLine": "examples",
}
_DEPTH = {"feature": 0, "rule": 1, "background": 2, "scenario": 2, "set": 2, "examples": 3}
_KINDS: dict[str, Kind] = {"Context": "action", "Action": "action", "Outcome": "assertion"}


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves U+2028 and form feeds inside their line, as editors do."""
    return _LINE_END.split(text) if "\r" in text else text.split("\n")


def parse(path: str, text: str) -> Document:
    lines = split_lines(text.removeprefix("\ufeff"))
    document = Document(path, lines, ["error" if line.strip() else "empty" for line in lines])
    reader = _Reader(document)
    matcher = Matcher(document.allows_sets)
    TokenParser(reader.read, reader.fail).parse("\n".join(lines), matcher)
    document.language = matcher.dialect_name
    lint(document)
    document.errors.sort(key=lambda problem: problem.location.line)
    return document


class _Reader:
    """Grows the Document, one token at a time."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.open: list[Block] = []
        self.tags: list[str] = []
        self.tags_line = 0
        self.fence_line = 0
        self.content: list[str] = []
        self.uneven: list[TableRow] | None = None
        self.headless = False

    def read(self, token: Any) -> None:
        kind, line = token.matched_type, token.location["line"]
        if kind == "EOF":
            return
        self.document.language = token.matched_gherkin_dialect
        read_as: LineKind
        if kind in ("Empty", "Comment", "Language"):
            self.document.kinds[line - 1] = "empty" if kind == "Empty" else "comment"
            return
        if kind == "TagLine":
            self.tags_line = self.tags_line if self.tags else line
            self.tags += [item["text"] for item in token.matched_items]
            self.document.kinds[line - 1] = "tags"
            return
        if kind == "StepLine":
            read_as = self._step(token, line)
        elif kind in _HEADERS:
            read_as = self._header(token, line)
        elif kind == "TableRow":
            read_as = self._row(token, line)
        elif kind == "DocStringSeparator":
            read_as = self._fence(line)
        elif self.fence_line:
            self.content.append(token.matched_text)
            read_as = "content"
        elif token.matched_text.strip():
            self.open[-1].description.append(line)
            read_as = "description"
        else:
            return
        self.document.kinds[line - 1] = read_as
        for block in self.open:
            block.end_line = line

    def fail(self, error: ParserException) -> None:
        if len(self.document.errors) < MOST_ERRORS:
            inside = self.open[-1] if self.open else None
            self._error(syntax_errors.explain(error, self.document, inside, self.fence_line))
        elif self.open and not self.open[-1].problems:
            self.open[-1].problems.append(self.document.errors[0])

    def _error(self, problem: Problem) -> None:
        # One line can fail several of the parser's attempts. The first says it best.
        if any(other.location.line == problem.location.line for other in self.document.errors[-MOST_ERRORS:]):
            return
        self.document.errors.append(problem)
        if self.open:
            self.open[-1].problems.append(problem)

    def _header(self, token: Any, line: int) -> LineKind:
        location = self.document.whole_line(line)
        if getattr(token, "supplied", False):
            self.document.feature = Block("feature", "", "", Location(location.file, line, 1, 1), line, (), line)
            self.open, self.headless = [self.document.feature], True
            return "header"
        kind = "set" if token.matched_keyword == STEP_SET else _HEADERS[token.matched_type]
        start = self.tags_line if self.tags else line
        block = Block(kind, token.matched_keyword, token.matched_text, location, line, tuple(self.tags), start)
        self.tags = []
        while self.open and _DEPTH[self.open[-1].kind] >= _DEPTH[kind]:
            self.open.pop()
        if self.open:
            self.open[-1].children.append(block)
        else:
            self.document.feature = block
        if self.headless and kind != "set" and not self.document.errors:
            self.document.errors.append(syntax_errors.no_feature(self.document, line))
        self.open.append(block)
        return "header"

    def _step(self, token: Any, line: int) -> LineKind:
        kind = _KINDS.get(token.matched_keyword_type)
        step = WrittenStep(
            token.matched_keyword.strip(), token.matched_text, kind, self.document.whole_line(line), line
        )
        step.is_when = token.matched_keyword_type == "Action"
        self.open[-1].steps.append(step)
        return "step"

    def _row(self, token: Any, line: int) -> LineKind:
        block = self.open[-1]
        rows = block.rows if block.kind == "examples" else block.steps[-1].rows
        row = TableRow(line, tuple(item["text"] for item in token.matched_items))
        if rows and len(row.cells) != len(rows[0].cells):
            if self.uneven is not rows:
                self.uneven = rows
                self._error(syntax_errors.uneven_row(self.document, row, rows[0]))
        else:
            rows.append(row)
        if block.kind != "examples":
            block.steps[-1].end_line = line
        return "row"

    def _fence(self, line: int) -> LineKind:
        if self.fence_line:
            step = self.open[-1].steps[-1]
            step.doc_string, step.end_line = "\n".join(self.content), line
        self.fence_line, self.content = (0 if self.fence_line else line), []
        return "fence"
