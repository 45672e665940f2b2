"""Puts picked and recorded steps into the editor's text, after the last step that has run."""

import asyncio
import contextlib

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from saffron.deadline import Deadline
from saffron.live.gherkin_text import block_at, end_of_steps, following, indent_of_steps
from saffron.live.progress import line_of
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File

_ECHO_MS = 3000


class StepWriter:
    """Lines that follow the first `kept` steps. Each version replaces as little of the one before as it can."""

    def __init__(self, client: LanguageServer, files: Workspace, live: LiveScenario, kept: int) -> None:
        self._client, self._files, self._live, self._kept = client, files, live, kept
        self._shown: list[str] = []
        self._latest: list[str] = []
        self._turn = asyncio.Lock()

    async def show(self, lines: list[str] | None = None) -> bool:
        """Returns whether the editor has the latest lines."""
        self._latest = self._latest if lines is None else lines
        async with self._turn:
            file = self._files.file(self._live.uri)
            scenario = self._live.scenario(file)
            if file is None or scenario is None:
                return False
            document, before = file.document, scenario.steps[: self._kept]
            block = block_at(document, scenario.line)
            indent = indent_of_steps(document, block)
            steps = following(before, self._latest, document.language)
            wanted = [indent + line for step in steps for line in step.split("\n")]
            if wanted == self._shown:
                return True
            own = [line_of(step) for step in before if not step.background]
            ends = [step.end_line for step in block.steps if own and step.location.line <= own[-1]]
            start = ends[-1] if ends else block.steps[0].location.line - 1 if block.steps else end_of_steps(block)
            if applied := await self._apply(file, self._edit(file, start, wanted)):
                self._shown = wanted
            return applied

    def _edit(self, file: File, start: int, wanted: list[str]) -> types.TextEdit:
        shown = self._shown
        same = next((at for at, pair in enumerate(zip(shown, wanted, strict=False)) if pair[0] != pair[1]), None)
        same = min(len(shown), len(wanted)) if same is None else same
        first, last = start + same, start + len(shown)
        if file.document.lines[first:last] != shown[same:]:
            first = last  # the writer has changed them, and that is not to be lost
        span = types.Range(*(file.positions.whole_lines(line, line).end for line in (first, last)))
        return types.TextEdit(span, "".join(f"\n{line}" for line in wanted[same:]))

    async def _apply(self, file: File, edit: types.TextEdit) -> bool:
        buffer = self._files.buffers.get(file.uri)
        text = buffer and buffer.text
        params = types.ApplyWorkspaceEditParams(types.WorkspaceEdit(changes={file.uri: [edit]}), "Saffron: live step")
        with contextlib.suppress(JsonRpcException):
            if (await self._client.workspace_apply_edit_async(params)).applied:
                async for _ in Deadline(_ECHO_MS, 20).attempts():  # the next edit is measured in the new text
                    if buffer is None or buffer.text != text:
                        break
                return True
        return False
