"""Serves tools over MCP, one call at a time, to clients that may stop waiting and ask again."""

import asyncio
import contextlib
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from saffron import __version__
from saffron.agent.tools.definitions import Done
from saffron.agent.tools.tool import text_result
from saffron.agent.tools.toolbox import SKIPPED
from saffron.nearest import did_you_mean

Handler = Callable[[str, Mapping[str, Any]], Awaitable[types.CallToolResult]]

PROGRESS_SECONDS = 5.0


@dataclass
class _Call:
    name: str
    arguments: Mapping[str, Any]
    task: asyncio.Task[types.CallToolResult]
    abandoned: bool = False
    """The client stopped waiting, so it has not seen the result."""


class _Calls:
    def __init__(self, handle: Handler, slow: Sequence[str]) -> None:
        self._handle, self._slow = handle, slow
        self._turn, self._refusals = asyncio.Lock(), 0
        self._running: set[asyncio.Task[types.CallToolResult]] = set()
        self._last: _Call | None = None

    def start(self, name: str, arguments: Mapping[str, Any]) -> _Call:
        """A repeat of a call whose answer never arrived gets that answer. Nothing is done twice."""
        last = self._last
        if last and last.name == name and _gist(name, last.arguments) == _gist(name, arguments):
            # Two clicks sent together are two clicks, but nobody finishes or starts a run twice over.
            is_awaited_again = name in self._slow and not last.task.done()
            if last.abandoned or is_awaited_again:
                last.abandoned = False
                return last
        self._running.add(task := asyncio.create_task(self._in_turn(name, arguments)))
        task.add_done_callback(self._running.discard)
        self._last = _Call(name, arguments, task)
        return self._last

    async def _in_turn(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        # MCP has no batches. A call that was waiting when another was refused was sent without knowing of that.
        refusals_on_arrival = self._refusals
        async with self._turn:
            if self._refusals != refusals_on_arrival:
                return text_result(SKIPPED, is_error=True)
            try:
                result = await self._handle(name, arguments)
            except Exception as error:  # its text may hold a secret, so only its kind is told
                if os.environ.get("SAFFRON_DEBUG") == "1":
                    raise
                result = text_result(f"Saffron failed with {type(error).__name__}. Try another way.", is_error=True)
            self._refusals += result.is_error
            return result


def _gist(name: str, arguments: Mapping[str, Any]) -> object:
    """A model that repeats itself seldom writes the same narrative."""
    return arguments.get("success") if name == Done.tool else arguments


def tool_server(
    tools: Sequence[types.Tool], handle: Handler, instructions: str | None = None, slow: Sequence[str] = ()
) -> Server[Any]:
    """`slow` names the tools, besides saffron_done, that wait for a whole run."""
    calls, names = _Calls(handle, (Done.tool, *slow)), [tool.name for tool in tools]

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in names:
            advice = (
                " Only a person accepts a proposal." if "accept" in params.name else did_you_mean(params.name, names)
            )
            raise MCPError(types.INVALID_PARAMS, f'There is no tool "{params.name}".{advice}')
        call = calls.start(params.name, params.arguments or {})
        try:
            # The task outlives this request: a client that stops waiting must not leave an action half recorded.
            for beat in count(1):
                if (await asyncio.wait([call.task], timeout=PROGRESS_SECONDS))[0]:
                    break
                with contextlib.suppress(Exception):  # the client may have gone
                    await context.session.report_progress(beat, message=f"{params.name} is still running")
        except asyncio.CancelledError:
            call.abandoned = True
            raise
        return call.task.result()

    async def list_tools(
        _: ServerRequestContext[Any], __: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools))

    return Server(
        "saffron", version=__version__, instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool
    )
