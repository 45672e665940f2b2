"""The server's state, and what it tells the client without being asked."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Sequence
from functools import reduce
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from saffron import __version__
from saffron.errors import SaffronError
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.live.step_writer import StepWriter
from saffron_lsp.markdown import without_links
from saffron_lsp.process import SaffronProcess
from saffron_lsp.server.protocol import Protocol
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root
from saffron_schema.editor import CommandResult
from saffron_schema.live import LiveAnswer

STATE_CHANGED = "saffron/stateChanged"

T = TypeVar("T")
A = TypeVar("A", CommandResult, LiveAnswer)
_log = logging.getLogger(__name__)


class Server(LanguageServer):
    def __init__(self, diagnose: Callable[["Server", File], list[types.Diagnostic]]) -> None:
        super().__init__("saffron", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.files = Workspace(self.state_changed)
        self._diagnose = diagnose
        self.ready = False
        """The protocol lets a server speak only between `initialized` and `shutdown`."""
        self.runs: dict[SaffronProcess, tuple[Root, frozenset[str]]] = {}
        """Each with its project and the keys of its scenarios."""
        self.live: LiveScenario | None = None
        self.live_turn = asyncio.Lock()
        self.step_writer: StepWriter | None = None
        self.listed_for: tuple[int, str] | None = None
        """The line and the start of the step for which whole steps were last offered."""
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._due: dict[tuple[Callable[[Any], object], Hashable], None] = {}
        """Messages to send, each as a function and its argument. One that is asked for twice is sent once."""
        self._tasks: set[asyncio.Task[Any]] = set()

    def supports(self, capability: str) -> Any:
        offered: Any = self.client_capabilities
        return reduce(lambda group, name: getattr(group, name, None), capability.split("."), offered)

    def live_in(self, file: File) -> LiveScenario | None:
        return self.live if self.live and self.live.file.uri == file.uri and self.live.follow() else None

    def running(self, root: Root) -> set[str]:
        return {key for project, keys in self.runs.values() if project is root for key in keys}

    async def ask(
        self, question: str, choices: Sequence[str], kind: types.MessageType = types.MessageType.Info
    ) -> str | None:
        """Raises `JsonRpcException` where the editor cannot ask."""
        asking = types.ShowMessageRequestParams(kind, without_links(question), [*map(types.MessageActionItem, choices)])
        answer = await self.window_show_message_request_async(asking)
        return answer.title if answer else None

    async def confirm(self, question: str, yes: str, in_terminal: str) -> bool:
        """`in_terminal` is the command to type where the editor cannot ask."""
        try:
            return await self.ask(question, [yes, "Cancel"], types.MessageType.Warning) == yes
        except JsonRpcException:
            raise SaffronError(question, f"This editor cannot ask. In a terminal: {in_terminal}") from None

    def show_message(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, without_links(message)))

    def answer(self, answer: A, *, quiet: bool = False) -> A:
        """Shows a command's answer to the user too."""
        if not quiet:
            self.show_message(answer.message, types.MessageType.Info if answer.ok else types.MessageType.Warning)
        return answer

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def report_server_error(self, error: Exception, source: Any) -> None:
        _log.error("%s", error)  # a pop-up for each malformed message would help nobody

    def text_changed(self, uri: str) -> None:
        self._published.pop(uri, None)  # each version of the text gets its diagnostics, even if they are the same
        self._send_soon(self._publish, uri)

    def scenarios_changed(self, root: Root | None) -> None:
        """Something that the open files of `root` depend on has changed."""
        for file in self.files.opened.values():
            if file.root is root:
                self._send_soon(self._publish, file.uri)
        if self.supports("workspace.code_lens.refresh_support"):
            self._send_soon(self.workspace_code_lens_refresh, None)

    def live_changed(self, root: Root | None) -> None:
        self.scenarios_changed(root)
        if self.supports("workspace.inlay_hint.refresh_support"):
            self._send_soon(self.workspace_inlay_hint_refresh, None)

    def state_changed(self, root: Root) -> None:
        if self.ready:
            self.scenarios_changed(root)
            self._send_soon(self._notify_state_changed, root.uri)

    def closed(self, uri: str) -> None:
        self._published.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def flush(self) -> None:
        due, self._due = self._due, {}
        for send, argument in due:
            try:
                send(argument)
            except Exception:
                _log.exception("Could not tell the client about %s", argument)

    def _send_soon(self, send: Callable[[Any], object], argument: Hashable) -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self.flush)
        self._due[send, argument] = None

    def _publish(self, uri: str) -> None:
        if (file := self.files.opened.get(uri)) is None:
            return
        found = self._diagnose(self, file)
        if found != self._published.get(uri):
            self._published[uri] = found
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, file.version))

    def _notify_state_changed(self, root_uri: str) -> None:
        self.protocol.notify(STATE_CHANGED, {"root": root_uri})
