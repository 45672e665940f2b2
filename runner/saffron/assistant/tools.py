"""Answers an assistant's calls. It holds one run at a time, of which the assistant is the agent."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

from mcp import types

from saffron.agent.mcp.external_agent import ExternalAgent
from saffron.agent.prompts import RULES
from saffron.agent.tools.definitions import Done
from saffron.agent.tools.page_view import as_data
from saffron.agent.tools.tool import Call, definition, parse, text_result
from saffron.agent.tools.toolbox import recording_tools
from saffron.assistant import definitions as c
from saffron.assistant.registration import variables_of
from saffron.browser.host import BrowserHost
from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.printable import printable
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.record.refusal import Refusal
from saffron.report.listeners import listeners_for
from saffron.report.result_text import explanation
from saffron.review.accept.transaction import recover
from saffron.run.options import RunOptions
from saffron.run.runner import Run
from saffron_schema.events import Event, ScenarioFinished
from saffron_schema.proposal import Usage

_CALLS = {call.tool: call for call in c.CALLS}
_REVIEW = "A person reviews proposals, with `saffron diff` and `saffron accept` or in the editor."
_FILTERED = (
    "`saffron mcp` was started without {names}. An assistant may pass on only part of the environment: put the value "
    "in the project's .env, or for Codex name it under env_vars in .codex/config.toml."
)
RUNNING_TOOLS = (c.ReplayScenario.tool, c.RecordScenario.tool)


def assistant_tools() -> list[types.Tool]:
    return [*map(definition, c.CALLS), *recording_tools()]


class AssistantTools:
    def __init__(self, start: Path, host: BrowserHost | None = None) -> None:
        self._start, self._host = start, host
        self._run: Run | None = None
        self._running: asyncio.Task[None] | None = None
        self._agent: ExternalAgent | None = None
        self._messages: asyncio.Queue[str] = asyncio.Queue()
        self._results: list[str] = []
        self._told_rules = False

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        project = None
        try:
            if name not in _CALLS:
                return await self._record(name, arguments)
            call = parse(_CALLS[name], name, arguments)
            # Afresh for each call: the assistant edits the project between them.
            project = Project.open(self._start, {"workers": 1})
            recover(project)
            text, is_error = await self._answer(project, call), False
        except (SaffronError, OSError) as error:
            hint = error.hint if isinstance(error, SaffronError) else None
            text, is_error = "\n".join(filter(None, (f"Refused: {error}", hint))), True
        if project and (unset := [each for each in variables_of(project) if each in text and each not in project.env]):
            text += f"\n{_FILTERED.format(names=', '.join(unset))}" * (is_error or name in RUNNING_TOOLS)
        return text_result(printable(project.masker().mask(text) if project else text), is_error=is_error)

    async def close(self) -> None:
        """Hooks still tear down, and the report is still written."""
        if self._run and self._running:
            self._run.interrupt()
            await asyncio.wait([self._running])

    async def _record(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        if self._agent and self._agent.is_working and self._messages.empty():
            return await self._agent.call(name, arguments)
        if self._is_running or not self._messages.empty():  # it ran out of time while the assistant was away
            raise Refusal("that recording has ended", await self._messages.get())
        if name == Done.tool and self._agent and self._agent.last_answer:
            return self._agent.last_answer
        raise Refusal("no scenario is being recorded", "Start one with record_scenario.")

    @property
    def _is_running(self) -> bool:
        return self._running is not None and not self._running.done()

    async def _answer(self, project: Project, call: Call) -> str:
        if isinstance(call, c.Question):
            return call.answer(project)
        if isinstance(call, c.ReplayScenario):
            return await self._begin(project, call.scenario, RunOptions(no_agent=True))
        assert isinstance(call, c.RecordScenario)

        def agent(_: Scenario) -> ExternalAgent:
            self._agent = ExternalAgent(project, Usage(provider="mcp"), self._messages)
            return self._agent

        message = await self._begin(project, call.scenario, RunOptions(rerecord=call.rerecord, agent=agent))
        if self._agent and self._agent.is_working and not self._told_rules:
            self._told_rules = True
            return f"{RULES}\n\n{message}"
        return message

    async def _begin(self, project: Project, scenario: str, options: RunOptions) -> str:
        if self._is_running:
            attempt = self._agent.attempt if self._agent else None
            raise Refusal(
                "a scenario is still being recorded",
                "Finish it, or give it up with saffron_done and success=false.\n"
                + (await attempt.briefing() if attempt else ""),
            )
        selection = select(project, [scenario], None)
        self._messages, self._results, self._agent = asyncio.Queue(), [], None
        self._run = run = Run(project, selection, options, [*listeners_for(project), self._listen], host=self._host)
        self._running = asyncio.create_task(self._finish(run))
        return await self._messages.get()

    def _listen(self, event: Event) -> None:
        if isinstance(event, ScenarioFinished):
            result = event.result
            self._results.append(f'{result.status.upper()}: "{result.scenario}" ({result.feature}:{result.line})')
            if result.status in ("red", "yellow") or result.flaky or result.proposal or result.warnings:
                self._results.append(indent(explanation(result), "  "))

    async def _finish(self, run: Run) -> None:
        summary = "The run failed inside Saffron. `saffron run` in a terminal shows why."
        try:
            report = await run.finish()
            totals = report.totals
            self._results += report.errors
            summary = f"The run is over: {totals.green} green, {totals.yellow} yellow, {totals.red} red."
            summary += f" show_diff shows what was recorded. {_REVIEW}" * bool(totals.yellow or totals.awaiting_review)
        finally:
            self._messages.put_nowait(printable(f"{as_data(chr(10).join(self._results))}\n{summary}"))
