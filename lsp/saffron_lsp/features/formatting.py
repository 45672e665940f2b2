"""textDocument/formatting and rangeFormatting"""

from lsprotocol import types

from saffron.language.formatting import formatted
from saffron.language.model import Location
from saffron_lsp.server.server import Server


def format_document(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    return _edits(ls, params.text_document.uri, params.options)


def format_range(ls: Server, params: types.DocumentRangeFormattingParams) -> list[types.TextEdit]:
    file = ls.files.file(params.text_document.uri)
    first, last = params.range.start.line + 1, params.range.end.line + 1
    # Half of a doc string cannot be indented without changing what it says.
    if file and (step := file.step_at(first)):
        first = step.location.line
    if file and (step := file.step_at(last)):
        last = step.end_line
    edits = _edits(ls, params.text_document.uri, params.options)
    return [edit for edit in edits if first <= edit.range.start.line + 1 <= last]


def _edits(ls: Server, uri: str, options: types.FormattingOptions) -> list[types.TextEdit]:
    """One for each line that changes, so that line ends and the cursor stay."""
    file = ls.files.file(uri)
    if file is None:
        return []
    unit = " " * min(max(options.tab_size, 1), 8) if options.insert_spaces else "\t"
    pairs = zip(file.document.lines, formatted(file.document, unit), strict=True)
    positions = file.positions
    return [
        types.TextEdit(positions.range(Location(file.path, line)), new)
        for line, (old, new) in enumerate(pairs, 1)
        if old != new
    ]
