"""A real `saffron lsp` process, driven the way an editor drives it."""

import asyncio
import contextlib
import json
import textwrap
from pathlib import Path

import jsonschema
from lsprotocol import types
from pytest_lsp import client_capabilities
from pytest_lsp.client import make_test_lsp_client

from tests.harness.project import SAFFRON

_SCHEMA = Path(__file__).parents[2] / "schema" / "json" / "editor.schema.json"
_ANSWERS = jsonschema.Draft202012Validator(json.loads(_SCHEMA.read_bytes()))


def capabilities(encoding="utf-16"):
    """Neovim's, which offer no file watching, with a position encoding and lens refresh."""
    able = client_capabilities("neovim@v0.11.0")
    able.general.position_encodings = [encoding]
    able.workspace.code_lens = types.CodeLensWorkspaceClientCapabilities(refresh_support=True)
    able.workspace.did_change_watched_files = None
    return able


async def until(condition, seconds=30):
    """What `condition` gives, once that is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


class Editor:
    def __init__(self):
        self.client = client = make_test_lsp_client()
        self.answer, self.questions, self.refreshes, self.changes = None, [], [], []
        self.versions, self.documents = {}, {}

        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            for uri, edits in params.edit.changes.items():
                self.documents[uri].send(edited(self.documents[uri].text, edits))
            return types.ApplyWorkspaceEditResult(applied=True)

        @client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def ask(params):
            self.questions.append(params.message)
            return next((action for action in params.actions if action.title == self.answer), None)

        client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: self.refreshes.append(1))
        client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: None)
        client.feature("saffron/liveState")(lambda params: None)
        client.feature("saffron/liveFrame")(lambda params: None)
        client.feature("saffron/stateChanged")(lambda params: self.changes.append(params.root))

    @classmethod
    @contextlib.asynccontextmanager
    async def started(cls, roots=(), able=None):
        editor = cls()
        await editor.client.start_io(*SAFFRON, "lsp")
        try:
            folders = [types.WorkspaceFolder(uri, "project") for uri in roots]
            params = types.InitializeParams(able or capabilities(), workspace_folders=folders)
            editor.offered = (await editor.client.initialize_session(params)).capabilities
            yield editor
            await asyncio.wait_for(editor.client.shutdown_session(), 30)
        finally:
            if editor.client._server.returncode is None:
                editor.client._server.kill()  # a failed test must not leave the suite waiting
            await editor.client.stop()

    async def open(self, path, text=None, uri=None):
        document = Opened(self, uri or path.as_uri())
        text = path.read_bytes().decode() if text is None else text
        self.versions[document.uri], self.documents[document.uri] = 0, document
        item = types.TextDocumentItem(document.uri, "gherkin", 0, text)
        await document.after(lambda: self.client.text_document_did_open(types.DidOpenTextDocumentParams(item)), text)
        return document

    def close_all(self):
        for uri in self.versions:
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
        self.versions = {}

    async def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command, list(arguments))
        answer = await asyncio.wait_for(self.client.workspace_execute_command_async(params), 180)
        _ANSWERS.validate(answer)
        return answer


class Opened:
    """Lines count from 0 here, as in the protocol."""

    def __init__(self, editor, uri):
        self.editor, self.client, self.uri = editor, editor.client, uri
        self.id = types.TextDocumentIdentifier(uri)

    async def after(self, send, text):
        self.text = text
        self.client.diagnostics.pop(self.uri, None)
        send()
        while self.uri not in self.client.diagnostics:
            await asyncio.wait_for(self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 30)

    async def type(self, text):
        await self.after(lambda: self.send(textwrap.dedent(text)), text)

    def send(self, text):
        self.text = text
        self.editor.versions[self.uri] += 1
        params = types.DidChangeTextDocumentParams(
            types.VersionedTextDocumentIdentifier(self.editor.versions[self.uri], self.uri),
            [types.TextDocumentContentChangeWholeDocument(text)],
        )
        self.client.text_document_did_change(params)

    @property
    def diagnostics(self):
        return self.client.diagnostics[self.uri]

    @property
    def codes(self):
        return [(each.code, each.range.start.line) for each in self.diagnostics]

    def at(self, words, offset=0):
        """Where `words` first stand, in a text of ASCII."""
        before = self.text[: self.text.index(words) + offset].split("\n")
        return types.Position(len(before) - 1, len(before[-1]))

    async def hover(self, words):
        found = await self.client.text_document_hover_async(types.HoverParams(self.id, self.at(words)))
        return found and found.contents.value

    async def lenses(self, line):
        found = await self.client.text_document_code_lens_async(types.CodeLensParams(self.id))
        return {lens.command.title: lens.command for lens in found if lens.range.start.line == line}

    async def click(self, line, title):
        command = (await self.lenses(line))[title]
        return await self.editor.execute(command.command, *command.arguments)

    async def fixes(self, words):
        span = types.Range(self.at(words), self.at(words))
        params = types.CodeActionParams(self.id, span, types.CodeActionContext([]))
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def completions(self, text, typed=None):
        """Types `text`, with the cursor at its `‸`. `typed` is the key that made the editor ask."""
        await self.type(text.replace("‸", ""))
        before = text.partition("‸")[0].split("\n")
        params = types.CompletionParams(self.id, types.Position(len(before) - 1, len(before[-1])))
        if typed in self.editor.offered.completion_provider.trigger_characters:
            params.context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, typed)
        elif typed:
            params.context = types.CompletionContext(types.CompletionTriggerKind.TriggerForIncompleteCompletions)
        return {item.label: item for item in (await self.client.text_document_completion_async(params)).items}


def edited(text, edits):
    """`text`, in ASCII, with the edits applied."""
    lines = text.split("\n")
    for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
        start, end = edit.range.start, edit.range.end
        new = lines[start.line][: start.character] + edit.new_text + lines[end.line][end.character :]
        lines[start.line : end.line + 1] = new.split("\n")
    return "\n".join(lines)
