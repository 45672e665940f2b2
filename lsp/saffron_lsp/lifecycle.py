"""The start and end of a session, and the client's notifications about documents and folders."""

import asyncio

from lsprotocol import types

from saffron.language.parser import split_lines
from saffron_lsp.commands import live_session
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.documents import path_of
from saffron_lsp.workspace.positions import Positions

_REHOME_S = 1.0


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.files.encoding = types.PositionEncodingKind(ls.workspace.position_encoding or "utf-16").value
    for uri in [folder.uri for folder in params.workspace_folders or ()] or filter(None, [ls.workspace.root_uri]):
        ls.files.add_folder(uri)


def initialized(ls: Server, params: types.InitializedParams) -> None:
    ls.ready = True
    ls.start(_follow_configs(ls))


async def _follow_configs(ls: Server) -> None:
    """A config can appear in any folder above a file, and those are not watched."""
    while True:
        await asyncio.sleep(_REHOME_S)
        for file in ls.files.rehome():
            ls.scenarios_changed(file.root)


async def shutdown(ls: Server, params: None) -> None:
    ls.ready = False
    for root in ls.files.roots.values():
        root.close()
    stopping = [ls.start(live_session.end(ls)), *(run.stop() for run in ls.runs)]
    await asyncio.wait(stopping, timeout=5)  # after that they finish their teardown alone


def folders_changed(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        ls.files.remove_folder(folder.uri)
    for folder in params.event.added:
        ls.files.add_folder(folder.uri)


def watched_files_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    paths = [path for change in params.changes if (path := path_of(change.uri))]
    for root in ls.files.roots.values():
        root.follow(paths)


def opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    _put(ls, params.text_document.uri, params.text_document.text, params.text_document.version)


def changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    file = ls.files.opened.get(params.text_document.uri)
    text = (file and file.text) or ""
    for change in params.content_changes:
        # We ask for whole texts, but a client may send ranges anyway.
        part = change.range if isinstance(change, types.TextDocumentContentChangePartial) else None
        text = _spliced(text, part, change.text, ls.files.encoding) if part else change.text
    _put(ls, params.text_document.uri, text, params.text_document.version)


def saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    file, path = ls.files.file(params.text_document.uri), path_of(params.text_document.uri)
    if file and file.root and path:
        file.root.follow([path])


def closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if ls.live and ls.live.file.uri == params.text_document.uri:
        ls.start(live_session.end(ls))
    root = ls.files.close(params.text_document.uri)
    ls.closed(params.text_document.uri)
    if root:
        ls.scenarios_changed(root)


def _put(ls: Server, uri: str, text: str, version: int | None) -> None:
    ls.text_changed(uri)
    if ls.files.put(uri, text, version):
        ls.scenarios_changed(ls.files.opened[uri].root)
    live_session.text_changed(ls)


def _spliced(text: str, part: types.Range, new: str, encoding: str) -> str:
    lines = split_lines(text)
    positions, whole = Positions(lines, encoding), "\n".join(lines)
    start, end = (
        sum(len(line) + 1 for line in lines[: at.line]) + positions.column(at) - 1 for at in (part.start, part.end)
    )
    return whole[:start] + new + whole[end:]
