"""Document symbols, workspace symbols and folding."""

from collections.abc import Iterator
from itertools import groupby, islice

from lsprotocol import types

from saffron.language.syntax import Block
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.positions import Positions
from saffron_lsp.workspace.root import Root

_MOST_SYMBOLS = 500
_KINDS = {
    "feature": types.SymbolKind.Module,
    "rule": types.SymbolKind.Namespace,
    "background": types.SymbolKind.Constructor,
    "scenario": types.SymbolKind.Method,
    "set": types.SymbolKind.Function,
    "examples": types.SymbolKind.Array,
}


def document_symbols(
    ls: Server, file: File, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    if (feature := file.document.feature) is None:
        return []
    if ls.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_symbol(block, file.positions) for block in ([feature] if feature.keyword else feature.children)]
    return [
        types.SymbolInformation(
            name=block.name or block.keyword,
            kind=_KINDS[block.kind],
            location=types.Location(file.uri, file.positions.whole_lines(block.location.line, block.end_line)),
        )
        for block in feature.walk()
        if block.keyword
    ]


def _symbol(block: Block, positions: Positions) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=block.name or block.keyword,
        detail=block.keyword if block.name else None,
        kind=_KINDS[block.kind],
        range=positions.whole_lines(block.start_line, block.end_line),
        selection_range=positions.range(block.location),
        children=[_symbol(child, positions) for child in block.children],
    )


async def workspace_symbols(ls: Server, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    words, found = params.query.casefold().split(), []
    for root in ls.files.all_roots():
        await root.background_index.complete()
        named = (entry for entry in _named(ls, root) if entry[0] and all(word in entry[0].casefold() for word in words))
        for name, kind, path, line in islice(named, _MOST_SYMBOLS):
            start = types.Position(line - 1, 0)
            location = types.Location(ls.files.file_in(root, path).uri, types.Range(start, start))
            found.append(types.SymbolInformation(location, name, _KINDS[kind], container_name=path))
    return found


def _named(ls: Server, root: Root) -> Iterator[tuple[str, str, str, int]]:
    """The name, kind, file and line of each feature, scenario and set. An open file counts as it is in the editor."""
    opened = {each.path for each in ls.files.opened.values() if each.root is root}
    for path in sorted(opened):
        for block in root.project.index.document(path).blocks("feature", "scenario"):
            yield block.name, block.kind, path, block.location.line
    for file in root.background_index.files():
        if file.path not in opened:
            yield file.name, "feature", file.path, 1
            yield from ((each.name, "scenario", file.path, each.line) for each in file.scenarios.values())
    for block in root.project.index.sets().definitions:
        yield block.name, "set", block.location.file, block.location.line


def folding_ranges(ls: Server, file: File, params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    spans = [(block.location.line, block.end_line) for block in file.document.blocks() if block.keyword]
    spans += [(step.location.line, step.end_line) for step in file.document.steps()]
    ranges = [types.FoldingRange(first - 1, last - 1) for first, last in sorted(spans) if last > first]
    for kind, group in groupby(enumerate(file.document.kinds), key=lambda entry: entry[1]):
        lines = [line for line, _ in group]
        if kind == "comment" and len(lines) > 1:
            ranges.append(types.FoldingRange(lines[0], lines[-1], kind=types.FoldingRangeKind.Comment))
    return ranges
