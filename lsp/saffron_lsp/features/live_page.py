"""What the live page adds to a file: completion from the page, and marks on the steps that have run."""

import contextlib

from lsprotocol import types

from saffron.errors import SaffronError
from saffron.live.gherkin_text import block_at
from saffron.live.progress import line_of
from saffron_lsp.features.typed_step import TypedStep
from saffron_lsp.live import status
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.live import StepSuggestion

_DETAIL = "pageDetail"


async def page_offers(ls: Server, file: File, line: int, typed: TypedStep) -> list[StepSuggestion]:
    """Those that fit what is typed, on a line of the live scenario that has not run."""
    live = ls.live_in(file)
    if live is None or live.is_edited or live.state.activity:
        return []
    steps = live.scenario.steps
    last_run = max(map(line_of, steps[: live.done]), default=0)
    with contextlib.suppress(SaffronError):
        if block_at(file.document, line).location.line == live.scenario.line and line > last_run:
            step = next((each for each in steps if line_of(each) == line), None)
            is_check = step.kind == "assertion" if step else typed.keyword == "Then "
            reply = await live.process.request("completions", typed=typed.before, is_check=is_check)
            return [StepSuggestion.from_json(each) for each in reply.get("offers", [])]
    return []


def resolve_later(ls: Server, item: types.CompletionItem) -> types.CompletionItem:
    """LSP4IJ resolves the selected item only if it has no `detail`, so that is held back until then."""
    if ls.supports("text_document.completion.completion_item.label_details_support"):
        item.label_details = types.CompletionItemLabelDetails(description=item.detail)
    item.data, item.detail = {_DETAIL: item.detail}, None
    return item


def resolve(ls: Server, item: types.CompletionItem) -> types.CompletionItem:
    """An editor asks this of the offer that its list has reached, which is the moment to outline that element."""
    if isinstance(item.data, dict) and _DETAIL in item.data:
        item.detail = item.data[_DETAIL]
        if ls.live:
            ls.start(_preview(ls.live, item.label))
    return item


async def _preview(live: LiveScenario, wording: str) -> None:
    with contextlib.suppress(SaffronError):
        await live.process.request("preview", wording=wording)


def inlay_hints(ls: Server, file: File, params: types.InlayHintParams) -> list[types.InlayHint]:
    marks = status.marks(live) if (live := ls.live_in(file)) else {}
    return [
        types.InlayHint(file.positions.whole_lines(line, line).end, mark, tooltip=status.MARKS[mark], padding_left=True)
        for line, mark in marks.items()
        if params.range.start.line < line <= params.range.end.line + 1
    ]
