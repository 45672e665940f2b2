"""A progress bar with a cancel button, for clients that have one."""

import asyncio
import contextlib
import uuid
from collections.abc import Callable

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron_lsp.markdown import without_links
from saffron_lsp.server.server import Server

ReportProgress = Callable[[str, int], None]
"""Takes a message and a percentage."""


class ProgressBar:
    def __init__(self, ls: Server) -> None:
        self._ls, self._bar = ls, ls.work_done_progress
        self._token: types.ProgressToken | None = None

    async def begin(self, title: str, token: types.ProgressToken | None, on_cancel: Callable[[], object]) -> None:
        if token is None and self._ls.supports("window.work_done_progress"):
            with contextlib.suppress(JsonRpcException, TimeoutError):
                await asyncio.wait_for(self._bar.create_async(offered := str(uuid.uuid4())), 5)
                token = offered
        if token is not None:
            self._token = token
            self._bar.begin(token, types.WorkDoneProgressBegin(without_links(title), cancellable=True, percentage=0))
            self._bar.tokens[token].add_done_callback(lambda _: on_cancel())

    def report(self, message: str, percentage: int) -> None:
        if self._token is not None:
            shown = types.WorkDoneProgressReport(
                cancellable=True, message=without_links(message), percentage=percentage
            )
            self._bar.report(self._token, shown)

    def end(self) -> None:
        if self._token is not None:
            self._bar.end(self._token, types.WorkDoneProgressEnd())
            self._token = None
