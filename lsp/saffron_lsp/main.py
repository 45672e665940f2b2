"""Which function answers which message, and the start of the process."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from lsprotocol import types

from saffron_lsp import (
    commands,
    completion,
    formatting,
    hover,
    lenses,
    lifecycle,
    navigation,
    outline,
    quick_fixes,
    requests,
    semantic_tokens,
)
from saffron_lsp.live import completing, following
from saffron_lsp.protocol import Incoming, Protocol
from saffron_lsp.server import Server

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
    types.TEXT_DOCUMENT_CODE_LENS: lenses.code_lenses,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_COMPLETION: completion.completion,
    types.COMPLETION_ITEM_RESOLVE: completing.resolve,
    types.TEXT_DOCUMENT_CODE_ACTION: quick_fixes.code_actions,
    types.TEXT_DOCUMENT_DEFINITION: navigation.definition,
    types.TEXT_DOCUMENT_REFERENCES: navigation.references,
    types.TEXT_DOCUMENT_PREPARE_RENAME: navigation.prepare_rename,
    types.TEXT_DOCUMENT_RENAME: navigation.rename,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: outline.document_symbols,
    types.WORKSPACE_SYMBOL: outline.workspace_symbols,
    types.TEXT_DOCUMENT_FOLDING_RANGE: outline.folding_ranges,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: semantic_tokens.semantic_tokens,
    types.TEXT_DOCUMENT_FORMATTING: formatting.format_document,
    types.TEXT_DOCUMENT_RANGE_FORMATTING: formatting.format_range,
    types.TEXT_DOCUMENT_INLAY_HINT: following.inlay_hints,
    following.INPUT: following.pass_input,
    requests.STATUS: requests.status,
    requests.PROPOSAL: requests.proposal,
}
_OPTIONS = {
    types.TEXT_DOCUMENT_COMPLETION: completion.OPTIONS,
    types.TEXT_DOCUMENT_CODE_ACTION: quick_fixes.OPTIONS,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: semantic_tokens.LEGEND,
}


def create_server() -> Server:
    server = Server()
    for method, handler in _HANDLERS.items():
        server.feature(method, _OPTIONS.get(method))(handler)
    for name, command in commands.COMMANDS.items():
        server.command(name)(command)  # lists it among the capabilities
    cast(Protocol, server.protocol).execute = partial(commands.execute, server)
    return server


def serve() -> None:
    # The protocol gets descriptors of its own, so that nothing else that prints or reads can reach it.
    incoming, outgoing = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.basicConfig(level=logging.DEBUG if os.environ.get("SAFFRON_DEBUG") == "1" else logging.ERROR)
    sys.setswitchinterval(0.0005)  # the thread that reads messages must not wait long for indexing
    server = create_server()
    gc.freeze()  # a full collection would otherwise walk every imported module, in the middle of a hover
    server.start_io(Incoming(incoming, cast(Protocol, server.protocol)), outgoing)
    # Watcher threads are still inside native code, which the interpreter's own shutdown would trip over.
    sys.stderr.flush()
    os._exit(0 if server.protocol._shutdown else 1)
