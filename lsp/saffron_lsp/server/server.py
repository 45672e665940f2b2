"""The server's state, and what it tells the client without being asked."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from functools import reduce
from typing import Any, TypeVar, cast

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
        self.files = Workspace(self.state_changed, lambda: cast(Protocol, self.protocol).last_message)
        self._diagnose = diagnose
        self.ready = False
        """The protocol lets a server speak only between `initialized` and `shutdown`."""
        self.runs: dict[SaffronProcess, tuple[Root, frozenset[str]]] = {}
        """Each with its project and the keys of its scenarios."""
        self.live: LiveScenario | None = None
        self.live_turn = asyncio.Lock()
        self.step_writer: StepWriter | None = None
        self._hints_changed = False
        self.listed_for: tuple[int, str] | None = None
        """The line and the start of the step for which whole steps were last offered."""
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._to_publish: dict[str, bool] = {}
        self._changed_roots: set[Root] = set()
        self._lenses_changed = False
        self._flush_due = False
        self._tasks: set[asyncio.Task[Any]] = set()

    def supports(self, capability: str) -> Any:
        return reduce(
            lambda group, name: getattr(group, name, None), capability.split("."), cast(Any, self.client_capabilities)
        )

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
        self._to_publish[uri] = True
        self._flush_soon()

    def scenarios_changed(self, root: Root | None) -> None:
        """Something that the open files of `root` depend on has changed."""
        for uri, buffer in self.files.buffers.items():
            if buffer.root is root:
                self._to_publish.setdefault(uri, False)
        self._lenses_changed = True
        self._flush_soon()

    def live_changed(self, root: Root) -> None:
        self._hints_changed = True
        self.scenarios_changed(root)

    def state_changed(self, root: Root) -> None:
        if self.ready:
            self._changed_roots.add(root)
            self.scenarios_changed(root)

    def closed(self, uri: str) -> None:
        self._published.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        due, self._to_publish, self._flush_due = self._to_publish, {}, False
        for uri, always in due.items():
            try:
                self._publish(uri, always)
            except Exception:
                _log.exception("Could not check %s", uri)
        if self._lenses_changed and self.supports("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None).add_done_callback(_ignore)
        if self._hints_changed and self.supports("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None).add_done_callback(_ignore)
        for root in self._changed_roots:
            self.protocol.notify(STATE_CHANGED, {"root": root.uri})
        self._lenses_changed, self._hints_changed, self._changed_roots = False, False, set()

    def _publish(self, uri: str, always: bool) -> None:
        if uri in self.files.buffers and (file := self.files.file(uri)):
            found = self._diagnose(self, file)
            if always or found != self._published.get(uri):
                self._published[uri] = found
                version = self.files.buffers[uri].version
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))


def _ignore(answer: Future[Any]) -> None:
    if not answer.cancelled():
        answer.exception()
