"""An agent that is an MCP client: an outside program, or the assistant of `saffron mcp`.

Its last call of a pass waits for what the run has to say next. So a failed proof reaches the same conversation.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from mcp import types

from saffron.agent.attempt import Attempt
from saffron.agent.tools.definitions import Done
from saffron.agent.tools.tool import text_of, text_result
from saffron.agent.tools.toolbox import ToolAgent
from saffron.project.project import Project
from saffron_schema.proposal import Usage


class ExternalAgent(ToolAgent):
    """Its turns cannot be seen from here, so each tool call counts as one."""

    def __init__(self, project: Project, usage: Usage, messages: "asyncio.Queue[str]") -> None:
        """`messages` carries what the run tells the agent next: a briefing, or the result."""
        super().__init__(project, usage)
        self.last_answer: types.CallToolResult | None = None
        """How the latest pass ended, for a client that missed it and calls saffron_done again."""
        self._messages, self._awaits_message = messages, False

    @property
    def is_working(self) -> bool:
        return self.attempt is not None and not self.attempt.over.is_set()

    async def _converse(self, attempt: Attempt, briefing: str) -> None:
        self.last_answer = None
        await self._tell(briefing)
        await attempt.over.wait()

    async def _tell(self, briefing: str) -> None:
        await self._messages.put(briefing)

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        if not (attempt := self.attempt) or not self.is_working:
            return (name == Done.tool and self.last_answer) or await super().call(name, arguments)
        self.usage += Usage(ai_calls=1)
        result = await super().call(name, arguments)
        if not attempt.over.is_set():
            return result
        self._awaits_message = True
        message = await self._messages.get()
        self._awaits_message = False
        self.last_answer = text_result(f"{text_of(result)}\n{message}", is_error=result.is_error)
        return self.last_answer

    async def close(self) -> None:
        """Whoever owns the queue says how the scenario ended."""
