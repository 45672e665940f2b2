"""Completion from the live page."""

import contextlib
import re

from lsprotocol import types

from saffron.errors import SaffronError
from saffron.live.gherkin_text import block_at
from saffron.live.progress import line_of
from saffron_lsp.features.typed_step import TypedStep
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.live import StepSuggestion

FROM_PAGE = "page"


async def page_offers(ls: Server, file: File, line: int, typed: TypedStep) -> list[StepSuggestion]:
    """Those that fit what is typed, on a line of the live scenario that has not run. The keyword's own come first."""
    live = ls.live
    progress = live.progress(file) if live else None
    if live is None or progress is None or progress.edited or live.state.activity:
        return []
    ran = [line_of(step) for step in progress.steps[: progress.done]]
    with contextlib.suppress(SaffronError):
        if block_at(file.document, line).location.line == live.line and line > max(ran, default=0):
            offers = map(StepSuggestion.from_json, (await live.process.request("offers")).get("offers", []))
            step = next((each for each in progress.steps if line_of(each) == line), None)
            checks = step.kind == "assertion" if step else typed.keyword == "Then "
            fitting = [offer for offer in offers if typed.fits(offer.text)]
            return sorted(fitting, key=lambda offer: (offer.keyword == "Then") != checks)
    return []


def resolve(ls: Server, item: types.CompletionItem) -> types.CompletionItem:
    """An editor asks this of the offer that its list has reached, which is the moment to outline that element."""
    if ls.live and item.data == FROM_PAGE:
        ls.start(_preview(ls.live, item.label))
    return item


async def _preview(live: LiveScenario, wording: str) -> None:
    with contextlib.suppress(SaffronError):
        await live.process.request("preview", wording=wording)


def snippet_of(offer: StepSuggestion) -> str | None:
    """With a tab stop on the made-up value."""
    if not offer.sample:
        return None
    before, sample, after = (re.sub(r"[\\$}]", r"\\\g<0>", part) for part in offer.text.rpartition(offer.sample))
    return f"{before}${{1:{sample}}}{after}"
