"""What all agents share: a pass within its time limit, and the dispatch of tool calls. Secrets are masked."""

import asyncio
import base64
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any

from mcp import types
from playwright.async_api import Error as PlaywrightError

from saffron.agent.attempt import Attempt
from saffron.agent.prompts import failure_text, scenario_text
from saffron.agent.tools import definitions as c
from saffron.agent.tools import performing
from saffron.agent.tools.page_view import PageView, as_data
from saffron.agent.tools.tool import Call, definition, parse, text_result
from saffron.errors import SaffronError
from saffron.failure import Failure, NotSent, translate
from saffron.nearest import did_you_mean
from saffron.printable import printable
from saffron.project.project import Project
from saffron.record.job import AgentLost, Job
from saffron.record.refusal import Refusal
from saffron_schema.proposal import Usage

SKIPPED = "Not run, because an earlier call of this batch was refused. Mend that one first."
_CALLS = {call.tool: call for call in c.CALLS}


@cache
def recording_tools() -> tuple[types.Tool, ...]:
    return tuple(map(definition, c.CALLS))


class ToolAgent(ABC):
    """Lasts for one conversation, through its first pass and its refinement."""

    def __init__(self, project: Project, usage: Usage) -> None:
        self.attempt: Attempt | None = None
        self.usage = usage
        self._project, self._masker = project, project.masker()
        self._view = PageView(self._masker)
        self._narratives: list[str] = []

    @property
    def narrative(self) -> str:
        return "\nAfter the proof failed: ".join(self._narratives)

    async def work(self, job: Job) -> None:
        self.attempt = attempt = Attempt(job, self._view)
        briefing = self._masked(f"{scenario_text(job)}\n\n{await attempt.briefing()}{await self._page(attempt)}")
        timeout_ms = self._project.config.agent_timeout_ms
        try:
            async with asyncio.timeout(timeout_ms / 1000):
                await self._converse(attempt, briefing)
        except TimeoutError:
            attempt.agent_stopped(Failure(f"the agent timed out after {timeout_ms} ms", "Raise agentTimeoutMs."))
        except AgentLost as error:
            await attempt.go_on_without_agent(error)
        except Failure as error:
            attempt.agent_stopped(error)
        finally:
            attempt.end()
        if attempt.error:
            raise attempt.error

    @abstractmethod
    async def _converse(self, attempt: Attempt, briefing: str) -> None:
        """Tells the agent the briefing, and returns when the attempt is over."""

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        attempt = self.attempt
        if attempt is None or attempt.over.is_set():
            return text_result("Refused: the recording is over.", is_error=True)
        try:
            if name not in _CALLS:
                raise Refusal(f'there is no tool "{name}".{did_you_mean(name, _CALLS)}', f"Use: {', '.join(_CALLS)}.")
            call = parse(_CALLS[name], name, arguments)
            if isinstance(call, c.Screenshot):
                attempt.origins.refuse_to_look()
                picture = base64.b64encode(await self._view.screenshot(attempt.recorder.execution.page)).decode()
                return types.CallToolResult(content=[types.ImageContent(data=picture, mime_type="image/jpeg")])
            text = await self._run(attempt, call)
            return text_result(self._masked(text if call.read_only else text + await self._page(attempt)))
        except PlaywrightError as error:
            return self._error(attempt, translate(error, f"run {name}"))
        except SaffronError as error:
            return self._error(attempt, error)

    async def _run(self, attempt: Attempt, call: Call) -> str:
        match call:
            case c.Snapshot():
                attempt.origins.refuse_to_look()
                return await self._view.outline(attempt.recorder, call.ref, call.search, call.offset)
            case c.Step():
                return await attempt.step(call)
            case c.Undo():
                return attempt.undo(call.count)
            case c.Keep():
                return await performing.keep(attempt, call.actions)
            case c.Done():
                told = await attempt.done(call)
                self._narratives += filter(None, [attempt.narrative])
                return told
        assert isinstance(call, c.Recordable)
        return await performing.record(attempt, call)

    async def _page(self, attempt: Attempt) -> str:
        recorder = attempt.recorder
        if recorder.config.snapshot_mode != "full" or attempt.over.is_set() or not recorder.execution.has_browser:
            return ""
        try:
            attempt.origins.refuse_to_look()
            return f"\n{await self._view.outline(recorder)}"
        except SaffronError as error:  # the call itself has worked
            return f"\nNo snapshot: {error.message}"

    def _error(self, attempt: Attempt, error: SaffronError) -> types.CallToolResult:
        if attempt.over.is_set():
            step = attempt.recorder.step
            text = f"The scenario is red at step {attempt.number}, {step.keyword} {step.text}\n{as_data(error.message)}"
        elif isinstance(error, Failure):
            text = f"{as_data(failure_text(error))}\n{_advice(error)}"
        else:
            text = f"Refused: {error.message}\n{error.hint or 'Correct the call and send it again.'}"
        return text_result(self._masked(text), is_error=True)

    def _masked(self, text: str) -> str:
        return printable(self._masker.mask(text))


def _advice(failure: Failure) -> str:
    """A failure's own hint is for a person at a terminal."""
    if isinstance(failure, performing.FailedAfterSending):
        return (
            "It reached the app and may have taken effect, but it is NOT recorded, so a replay will not do it. "
            "Take a snapshot. If the page has changed, bring it back, take those moves out with saffron_undo, and "
            "act again. If the app is wrong, call saffron_done with success=false."
        )
    if "dialog opened" in failure.message:
        next_try = "It was dismissed. Call browser_dialog, then repeat the action."
    elif isinstance(failure, NotSent):
        next_try = "Take a snapshot, and point at exactly one element that can take this action."
    else:
        next_try = "If the call was wrong, correct it. If the app is wrong, call saffron_done with success=false."
    return f"Nothing was recorded. {next_try}"
