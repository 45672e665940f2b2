"""Which function answers which message, and the start of the process."""

import asyncio
import gc
import io
import logging
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from lsprotocol import types

from saffron_lsp import lifecycle
from saffron_lsp.commands import custom_requests, dispatch, live_session
from saffron_lsp.features import (
    code_actions,
    code_lens,
    completion,
    diagnostics,
    formatting,
    hover,
    live_page,
    navigation,
    semantic_tokens,
    symbols,
)
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.background_index import BackgroundIndex
from saffron_lsp.workspace.file import File

_HANDLERS: dict[str, Callable[..., Any]] = {
    types.INITIALIZE: lifecycle.initialize,
    types.INITIALIZED: lifecycle.initialized,
    types.SHUTDOWN: lifecycle.shutdown,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: lifecycle.folders_changed,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: lifecycle.watched_files_changed,
    types.TEXT_DOCUMENT_DID_OPEN: lifecycle.opened,
    types.TEXT_DOCUMENT_DID_CHANGE: lifecycle.changed,
    types.TEXT_DOCUMENT_DID_SAVE: lifecycle.saved,
    types.TEXT_DOCUMENT_DID_CLOSE: lifecycle.closed,
    types.WORKSPACE_EXECUTE_COMMAND: dispatch.execute,
    types.COMPLETION_ITEM_RESOLVE: live_page.resolve,
    types.WORKSPACE_SYMBOL: symbols.workspace_symbols,
    live_session.INPUT: live_session.pass_input,
    custom_requests.STATUS: custom_requests.status,
    custom_requests.PROPOSAL: custom_requests.proposal,
}
_FILE_HANDLERS: dict[str, Callable[[Server, File, Any], Any]] = {
    types.TEXT_DOCUMENT_CODE_LENS: code_lens.code_lenses,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_COMPLETION: completion.completion,
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions.code_actions,
    types.TEXT_DOCUMENT_DEFINITION: navigation.definition,
    types.TEXT_DOCUMENT_REFERENCES: navigation.references,
    types.TEXT_DOCUMENT_PREPARE_RENAME: navigation.prepare_rename,
    types.TEXT_DOCUMENT_RENAME: navigation.rename,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: symbols.document_symbols,
    types.TEXT_DOCUMENT_FOLDING_RANGE: symbols.folding_ranges,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: semantic_tokens.semantic_tokens,
    types.TEXT_DOCUMENT_FORMATTING: formatting.format_document,
    types.TEXT_DOCUMENT_RANGE_FORMATTING: formatting.format_range,
    types.TEXT_DOCUMENT_INLAY_HINT: live_page.inlay_hints,
}
_OPTIONS = {
    types.TEXT_DOCUMENT_COMPLETION: completion.OPTIONS,
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions.OPTIONS,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: semantic_tokens.LEGEND,
}


def _with_file(handler: Callable[[Server, File, Any], Any]) -> Callable[..., Any]:
    """Hands on the file that a request is about. One about an unknown file is answered with null."""

    def answer(ls: Server, params: Any) -> Any:
        file = ls.files.file(params.text_document.uri)
        return file and handler(ls, file, params)

    async def answer_later(ls: Server, params: Any) -> Any:
        return (pending := answer(ls, params)) and await pending

    return answer_later if asyncio.iscoroutinefunction(handler) else answer


def create_server() -> Server:
    server = Server(diagnostics.of_file)
    for method, handler in (_HANDLERS | {method: _with_file(each) for method, each in _FILE_HANDLERS.items()}).items():
        server.feature(method, _OPTIONS.get(method))(handler)
    for name, command in dispatch.COMMANDS.items():
        server.command(name)(command)  # lists it among the capabilities
    # In pygls's own handlers, `$/cancelRequest` does not reach a running command, and U+2028 ends a line.
    for method in (types.WORKSPACE_EXECUTE_COMMAND, types.TEXT_DOCUMENT_DID_CHANGE):
        del server.protocol.fm.builtin_features[method]
    return server


class _Incoming(io.BufferedReader):
    """The client's messages. Indexing stops at a message's first line, not several turns of the loop later."""

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        BackgroundIndex.last_message = time.monotonic()
        return line


def serve() -> None:
    # The protocol gets descriptors of its own, so that nothing else that prints or reads can reach it.
    incoming, outgoing = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.basicConfig(level=logging.DEBUG if os.environ.get("SAFFRON_DEBUG") == "1" else logging.ERROR)
    sys.setswitchinterval(0.0005)  # the thread that reads messages must not wait long for indexing
    server = create_server()
    gc.freeze()  # a full collection would otherwise walk every imported module, in the middle of a hover
    server.start_io(_Incoming(io.FileIO(incoming)), outgoing)
    # Watcher threads are still inside native code, which the interpreter's own shutdown would trip over.
    sys.stderr.flush()
    os._exit(0 if server.protocol._shutdown else 1)
