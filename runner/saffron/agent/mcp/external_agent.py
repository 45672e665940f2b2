"""An agent that is an MCP client: an outside program, or the assistant of `saffron mcp`.

Its last call of a pass waits for what the run has to say next. So a failed proof reaches the same conversation.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from mcp import types

from saffron.agent.tools.definitions import Done
from saffron.agent.tools.tool import text_of, text_result
from saffron.agent.tools.toolbox import Toolbox
from saffron.project.project import Project
from saffron.record.job import Job
from saffron_schema.proposal import Usage


class ExternalAgent:
    def __init__(self, project: Project, provider: str, messages: "asyncio.Queue[str]") -> None:
        """`messages` carries what the run tells the agent next: a briefing, or the result."""
        self.usage = Usage(provider=provider)
        """Its turns cannot be seen from here, so each tool call counts as one."""
        self.toolbox = Toolbox(project.masker())
        self.awaits_message = False
        self.last_answer: types.CallToolResult | None = None
        """How the latest pass ended, for a client that missed it and calls saffron_done again."""
        self._messages = messages
        self._timeout_ms = project.config.agent_timeout_ms

    @property
    def narrative(self) -> str:
        return self.toolbox.narrative

    @property
    def is_working(self) -> bool:
        return self.toolbox.attempt is not None and not self.toolbox.attempt.over.is_set()

    async def work(self, job: Job, tell: Callable[[str], Awaitable[None]] | None = None) -> None:
        self.last_answer = None
        attempt, briefing = await self.toolbox.begin(job)
        try:
            async with asyncio.timeout(self._timeout_ms / 1000):
                await (tell or self._messages.put)(briefing)
                await attempt.over.wait()
        except TimeoutError:
            attempt.time_out()
        finally:
            attempt.end()
        if attempt.error:
            raise attempt.error

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        attempt = self.toolbox.attempt
        if attempt is None or not self.is_working:
            if name == Done.tool and self.last_answer:
                return self.last_answer
            return await self.toolbox.call(name, arguments)
        self.usage += Usage(ai_calls=1)
        result = await self.toolbox.call(name, arguments)
        if not attempt.over.is_set():
            return result
        self.awaits_message = True
        message = await self._messages.get()
        self.awaits_message = False
        self.last_answer = text_result(f"{text_of(result)}\n{message}", is_error=result.is_error)
        return self.last_answer

    async def close(self) -> None:
        """Whoever owns the queue says how the scenario ended."""
