"""The text of a scenario that is being written at a prompt, and its way into a feature file."""

import os
import re
import textwrap
from pathlib import Path

from saffron.errors import SaffronError
from saffron.language.keywords import keywords
from saffron.language.model import Scenario
from saffron.language.parser import parse
from saffron.language.syntax import Block, Document
from saffron.live.gherkin_text import block_at, end_of_steps, following, indent_of_steps, scenario_at
from saffron.project.files import SourceText, read_text, write_atomic
from saffron.project.project import Project

_PLACE = re.compile(r"(.+?\.(?:feature|saffron)):\s*(\S.*)", re.IGNORECASE)
_UNSAVED = "Feature: Live\n\n  Scenario: Live\n"


class Script:
    """A step's source is its lines without their indent: the comments above it, itself, and its table."""

    def __init__(self, project: Project, path: str | None = None, line: int = 3) -> None:
        self._project = project
        self.is_saved = path is not None
        path = path or project.relative(project.features_dir / "unsaved live steps.saffron")
        self._take(project.index.document(path) if self.is_saved else parse(path, _UNSAVED), line)
        self.worked: list[str] = []
        self.waiting = list(self._in_file)
        """The file's steps that have not run."""

    def _take(self, document: Document, line: int) -> None:
        self._document, self._block = document, block_at(document, line)
        self._in_file = _sources(document, self._block)
        self.language = document.language

    @property
    def has_unsaved_steps(self) -> bool:
        return self.worked != self._in_file[: len(self.worked)]

    def count_up_to(self, line: int) -> int:
        """Of the file's own steps. The scenario's line means all of them."""
        whole = line <= self._block.location.line
        return sum(whole or step.location.line <= line for step in self._block.steps)

    def scenario(self, *more: str) -> Scenario:
        """With the steps that worked, and `more` after them."""
        text = _with_steps(self._document, self._block, [*self.worked, *more])
        self._project.index.set_buffer(self._document.path, text)
        return scenario_at(self._project, self._document.path, self._block.location.line)

    def close(self) -> None:
        """The project reads the file again, not the steps so far."""
        self._project.index.set_buffer(self._document.path, None)

    def add_recorded(self, lines: list[str]) -> None:
        """Steps with English keywords, and comments, which go with the step after them."""
        comments: list[str] = []
        for line in following(self.scenario().steps, lines, self.language):
            comments.append(line)
            if not line.startswith("#"):
                self.worked.append("\n".join(comments))
                comments = []

    def save(self, place: str) -> Scenario:
        """`place` is `FILE:SCENARIO NAME`, or empty for where the steps came from. No other scenario is touched."""
        if not self.worked:
            raise SaffronError("No step has worked yet, so there is nothing to save.")
        path, name = self._place(place)
        try:
            source = read_text(self._project.root / path)
        except FileNotFoundError:
            source = SourceText("")
        title = Path(path).stem.replace("-", " ").replace("_", " ").capitalize()
        header = "" if self.language == "en" else f"# language: {self.language}\n"
        feature = "Feature" if self.language == "en" else keywords(self.language).headers[-1]
        document = parse(path, source.text if source.text.strip() else f"{header}{feature}: {title}\n")
        if document.errors:
            raise SaffronError(f"Nothing was saved, since the file has an error. {document.errors[0]}")
        if document.language != self.language:
            raise SaffronError(f'Nothing was saved: {path} is in the language "{document.language}".')
        text, keeps_waiting = self._text_with(document, name)
        saved = self._checked(path, text, name)
        write_atomic(self._project.root / path, source.encode(text))
        self.close()
        self._project.index.set_buffer(path, None)
        self._take(self._project.index.document(path), saved.line)
        self.is_saved, self.waiting = True, self.waiting if keeps_waiting else []
        self.worked = self._in_file[: len(self._in_file) - len(self.waiting)]
        return saved

    def _text_with(self, document: Document, name: str) -> tuple[str, bool]:
        """The file's new text, and whether the steps went back into the scenario that they came from."""
        is_same_file = self.is_saved and document.path == self._document.path
        above = [] if is_same_file else self._background()
        block = next((each for each in document.blocks("scenario") if each.name == name), None)
        if block is None:
            return self._appended(document, name, [*above, *self.worked]), False
        if is_same_file and name == self._block.name and _sources(document, block) == self._in_file:
            return _with_steps(document, block, [*self.worked, *self.waiting]), True
        if block.steps:
            raise SaffronError(f'{document.path} has other steps under "{name}". Give this scenario another name.')
        return _with_steps(document, block, [*above, *self.worked]), False

    def _background(self) -> list[str]:
        line = self._block.location.line
        around = [each for each in self._document.blocks("feature", "rule") if each.start_line <= line <= each.end_line]
        blocks = [child for each in around for child in each.children if child.kind == "background"]
        return [source for block in blocks for source in _sources(self._document, block)]

    def _appended(self, document: Document, name: str, sources: list[str]) -> str:
        others = document.blocks("scenario")
        header = document.lines[others[-1].location.line - 1] if others else "  "
        indent, own = header[: len(header) - len(header.lstrip())], self._block
        examples = textwrap.dedent("\n".join(self._document.lines[end_of_steps(own) : own.end_line]))
        body = textwrap.indent("\n".join(filter(None, [*sources, examples])), "\t" if "\t" in indent else "  ")
        block = "\n".join(filter(None, [" ".join(own.tags), f"{own.keyword}: {name}", body]))
        return "\n".join(document.lines).rstrip("\n") + f"\n\n{textwrap.indent(block, indent)}\n"

    def _checked(self, path: str, text: str, name: str) -> Scenario:
        self._project.index.set_buffer(path, text)
        feature = self._project.feature(path)
        scenario = next((each for each in feature.scenarios if each.name == name), None)
        if feature.error or scenario is None or scenario.problems:
            problem = feature.error or (scenario.problems[0] if scenario else None)
            self._project.index.set_buffer(path, None)
            raise SaffronError(
                f"Nothing was saved. {problem.message if problem else 'That is no name for a scenario.'}"
            )
        return scenario

    def _place(self, place: str) -> tuple[str, str]:
        if not place and self.is_saved:
            return self._document.path, self._block.name
        parts = _PLACE.fullmatch(place)
        if parts is None:
            raise SaffronError("Say where to save the steps, as in `:save features/cart.feature:Add an item`.")
        project, file = self._project, parts[1].replace("\\", "/")
        bases = (Path.cwd(), project.root, *([] if ".." in file else [project.features_dir]))
        paths = (project.relative(Path(os.path.normpath(base / file))) for base in bases)
        path = next((each for each in paths if project.index.covers(each)), None)
        if path is None:
            raise SaffronError(
                f"{file} is not under {project.relative(project.features_dir)}/, so no run would find it."
            )
        return path, parts[2].strip()


def _sources(document: Document, block: Block) -> list[str]:
    starts = [step.location.line - 1 for step in block.steps[:1]] + [step.end_line for step in block.steps]
    return [
        textwrap.dedent("\n".join(document.lines[start : step.end_line]))
        for start, step in zip(starts, block.steps, strict=False)
    ]


def _with_steps(document: Document, block: Block, sources: list[str]) -> str:
    end = end_of_steps(block)
    start = block.steps[0].location.line - 1 if block.steps else end
    indent = indent_of_steps(document, block)
    lines = [line and indent + line for source in sources for line in source.split("\n")]
    return "\n".join([*document.lines[:start], *lines, *document.lines[end:]])
