"""A file that a request is about, with the project that it belongs to."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from saffron.language.model import Feature, Location, Scenario
from saffron.language.syntax import Document, WrittenStep
from saffron.project.project import Project
from saffron.values.tokens import Token, find_tokens
from saffron_lsp.workspace.positions import Positions
from saffron_lsp.workspace.root import Root
from saffron_schema.config import Config


@dataclass(eq=False)
class File:
    uri: str
    root: Root | None
    """None for a file that Saffron does not run, such as one of a Cucumber project. It gets only Gherkin's features."""
    path: str
    """From the project root."""
    encoding: str
    text: str | None = None
    """The editor's, if it is open there."""
    version: int | None = None

    @property
    def project(self) -> Project:
        return self.root.project if self.root else self._own_project

    @cached_property
    def _own_project(self) -> Project:
        """Its root is no folder, so nothing is read from disk."""
        return Project(Path(os.devnull), Config(features="."), [])

    @property
    def document(self) -> Document:
        return self.project.index.document(self.path)

    @property
    def feature(self) -> Feature:
        return self.project.feature(self.path)

    @property
    def positions(self) -> Positions:
        return Positions(self.document.lines, self.encoding, (self.text or "").startswith("\ufeff"))

    def point(self, position: types.Position) -> Location:
        return Location(self.path, position.line + 1, self.positions.column(position))

    def step_at(self, line: int) -> WrittenStep | None:
        """Its table and doc string count as part of it."""
        steps = block.steps if (block := self.document.block_at(line)) else []
        return next((step for step in steps if step.location.line <= line <= step.end_line), None)

    def scenario_at(self, line: int) -> Scenario | None:
        block = self.document.block_at(line, "scenario")
        return next((each for each in self.feature.scenarios if block and each.line == block.location.line), None)

    def token_at(self, point: Location) -> Token | None:
        kind = self.document.kinds[point.line - 1] if point.line <= len(self.document.kinds) else "empty"
        tokens = find_tokens(self.positions.text(point.line)) if kind in ("step", "row", "content", "header") else []
        return next((token for token in tokens if token.start < point.column <= token.end), None)
