"""A progress bar with a cancel button, for clients that have one."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator, Callable

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron_lsp.markdown import without_links
from saffron_lsp.server.server import Server

Report = Callable[[str, int], None]
"""Takes a message and a percentage."""


@contextlib.asynccontextmanager
async def progress(
    ls: Server, title: str, token: types.ProgressToken | None, on_cancel: Callable[[], None]
) -> AsyncIterator[Report]:
    bar = ls.work_done_progress
    if token is None and ls.supports("window.work_done_progress"):
        with contextlib.suppress(JsonRpcException, TimeoutError):
            await asyncio.wait_for(bar.create_async(offered := str(uuid.uuid4())), 5)
            token = offered
    if token is None:
        yield lambda message, percentage: None
        return
    bar.begin(token, types.WorkDoneProgressBegin(title=without_links(title), cancellable=True, percentage=0))
    bar.tokens[token].add_done_callback(lambda _: on_cancel())
    try:
        yield lambda message, percentage: bar.report(
            token, types.WorkDoneProgressReport(cancellable=True, message=without_links(message), percentage=percentage)
        )
    finally:
        bar.end(token, types.WorkDoneProgressEnd())
