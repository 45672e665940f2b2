"""`saffron mcp` on standard input and output."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from saffron.agent.mcp.server import tool_server
from saffron.assistant.tools import RUNNING_TOOLS, AssistantTools, assistant_tools
from saffron.run.interrupts import ignore_abandoned_calls

_INSTRUCTIONS = (
    "Saffron runs plain Gherkin scenarios in a browser: each is recorded once, reviewed by a person, then replayed "
    "with no model. Before you write a scenario, look for wordings to reuse with search_steps and list_step_sets. "
    "record_scenario runs one, and hands you only the steps that Saffron cannot record itself."
)


def assistant_server(tools: AssistantTools) -> Server[Any]:
    return tool_server(assistant_tools(), tools.call, _INSTRUCTIONS, RUNNING_TOOLS)


async def serve(start: Path) -> None:
    tools, loop = AssistantTools(start), asyncio.get_running_loop()
    server = assistant_server(tools)
    loop.set_exception_handler(ignore_abandoned_calls)

    async def leave() -> None:
        await tools.close()
        os._exit(130)  # the thread that reads standard input cannot be interrupted

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: asyncio.run_coroutine_threadsafe(leave(), loop))
    async with stdio_server() as (reading, writing):
        with contextlib.redirect_stdout(sys.stderr):  # a run's terminal report becomes the server's log
            try:
                await server.run(reading, writing, server.create_initialization_options())
            finally:
                await tools.close()
