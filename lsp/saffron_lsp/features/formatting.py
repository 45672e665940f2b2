"""textDocument/formatting and rangeFormatting"""

from lsprotocol import types

from saffron.language.formatting import formatted
from saffron.language.model import Location
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File


def format_document(
    ls: Server, file: File, params: types.DocumentFormattingParams | types.DocumentRangeFormattingParams
) -> list[types.TextEdit]:
    """One edit for each line that changes, so that line ends and the cursor stay."""
    unit = " " * min(max(params.options.tab_size, 1), 8) if params.options.insert_spaces else "\t"
    pairs, positions = zip(file.document.lines, formatted(file.document, unit), strict=True), file.positions
    changed = ((line, new) for line, (old, new) in enumerate(pairs, 1) if old != new)
    return [types.TextEdit(positions.range(Location(file.path, line)), new) for line, new in changed]


def format_range(ls: Server, file: File, params: types.DocumentRangeFormattingParams) -> list[types.TextEdit]:
    first, last = params.range.start.line + 1, params.range.end.line + 1
    # Half of a doc string cannot be indented without changing what it says.
    first = step.location.line if (step := file.step_at(first)) else first
    last = step.end_line if (step := file.step_at(last)) else last
    return [edit for edit in format_document(ls, file, params) if first <= edit.range.start.line + 1 <= last]
