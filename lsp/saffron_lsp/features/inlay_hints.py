"""textDocument/inlayHint: the marks on the steps of the live scenario."""

from lsprotocol import types

from saffron_lsp.live import status
from saffron_lsp.server.server import Server


def inlay_hints(ls: Server, params: types.InlayHintParams) -> list[types.InlayHint]:
    file = ls.files.file(params.text_document.uri)
    found = status.hints(ls.live, file) if file else []
    return [hint for hint in found if params.range.start.line <= hint.position.line <= params.range.end.line]
