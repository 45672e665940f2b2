"""Puts picked and recorded steps into the editor's text, after the last step that has run."""

import asyncio
import contextlib
from dataclasses import dataclass
from itertools import takewhile

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from saffron.deadline import Deadline
from saffron.language.model import Scenario
from saffron.language.syntax import Block, Document
from saffron.live.gherkin_text import block_at, end_of_steps, following, indent_of_steps
from saffron.live.progress import line_of, position_after_edits
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.workspace.file import File

_ECHO_MS = 3000


@dataclass(frozen=True)
class _Written:
    step: str
    lines: list[str]
    """As they went into the file."""


class StepWriter:
    """Writes after the steps that have run, and follows that place through the user's edits to the scenario."""

    def __init__(self, client: LanguageServer, live: LiveScenario, *, replacing: bool = False) -> None:
        """With `replacing`, the first write takes the place of the step after those."""
        self._client, self._live = client, live
        self._turn = asyncio.Lock()
        self._latest: list[str] = []
        self._written: list[_Written] = []
        file, scenario = live.file, live.scenario
        block = block_at(file.document, scenario.line)
        last_run = max((line_of(step) for step in scenario.steps[: live.done] if not step.background), default=0)
        ends = [step.end_line for step in block.steps if step.location.line <= last_run]
        end = ends[-1] if ends else block.steps[0].location.line - 1 if block.steps else end_of_steps(block)
        if replacing:
            step = block.steps[len(ends)]
            end = step.end_line
            self._written = [_Written("", list(file.document.lines[step.location.line - 1 : end]))]
        self._body = _body(file.document, block)
        self._end = end - scenario.line
        """How many lines of `_body` stand above the next step to be written."""

    async def write(self, steps: list[str]) -> bool:
        """`steps` are all so far, of which the last may have been revised. Returns whether the editor has them."""
        self._latest = steps
        async with self._turn:
            return self._live.follow() and await self._write(self._live.file, self._live.scenario, self._latest)

    async def _write(self, file: File, scenario: Scenario, steps: list[str]) -> bool:
        same = len(list(takewhile(bool, (old.step == new for old, new in zip(self._written, steps, strict=False)))))
        if same == len(self._written) == len(steps):
            return True
        block = block_at(file.document, scenario.line)
        body = _body(file.document, block)
        end = position_after_edits(self._body, body, self._end)
        start = end
        for revised in reversed(self._written[same:]):
            if body[:start][-len(revised.lines) :] == revised.lines:  # else the user has changed or deleted it
                start -= len(revised.lines)
        above = [step for step in scenario.steps if step.background or line_of(step) <= scenario.line + start]
        indent = indent_of_steps(file.document, block)
        added = [
            _Written(step, [indent + line for line in text.split("\n")])
            for step, text in zip(steps[same:], following(above, steps[same:], file.document.language), strict=True)
        ]
        lines = [line for each in added for line in each.lines]
        span = types.Range(*(file.positions.whole_lines(1, scenario.line + at).end for at in (start, end)))
        if not await self._apply(file, types.TextEdit(span, "".join(f"\n{line}" for line in lines))):
            return False
        self._written[same:] = added
        self._body, self._end = [*body[:start], *lines, *body[end:]], start + len(lines)
        return True

    async def _apply(self, file: File, edit: types.TextEdit) -> bool:
        text = file.text
        params = types.ApplyWorkspaceEditParams(types.WorkspaceEdit(changes={file.uri: [edit]}), "Saffron: live step")
        with contextlib.suppress(JsonRpcException):
            if (await self._client.workspace_apply_edit_async(params)).applied:
                async for _ in Deadline(_ECHO_MS, 20).attempts():  # the next edit is measured in the new text
                    if text is None or file.text != text:
                        break
                return True
        return False


def _body(document: Document, block: Block) -> list[str]:
    """The lines below a scenario's header: down to its last step, and the comments right after that."""
    end = end_of_steps(block)
    comments = takewhile(lambda line: line.lstrip().startswith("#"), document.lines[end:])
    return [*document.lines[block.location.line : end], *comments]
