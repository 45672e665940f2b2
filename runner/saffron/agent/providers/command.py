"""The `command` provider and its presets: the user's own agent program, as a client of our tools."""

import asyncio
import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mcp import types

from saffron.agent.mcp.external_agent import ExternalAgent
from saffron.agent.mcp.http_server import LoopbackServer
from saffron.agent.mcp.server import tool_server
from saffron.agent.prompts import RULES
from saffron.agent.providers.api_keys import ANTHROPIC_KEY
from saffron.agent.providers.presets import PRESETS, TOKEN_VARIABLE, Launch, own_command, reported_usage
from saffron.agent.tools.toolbox import recording_tools
from saffron.failure import Failure
from saffron.process_tree import OWN_GROUP, ProcessTree
from saffron.project.project import Project
from saffron.values.secrets import Masker
from saffron_schema.proposal import Usage

_EXIT_SECONDS = 30
_CALLS_A_TURN = 5
# No program runs without these, even when a short secret such as "admin" happens to be part of one.
_ESSENTIAL = frozenset(
    {"PATH", "HOME", "TMPDIR", "TEMP", "TMP", "SHELL", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA"}
)


class CommandAgent(ExternalAgent):
    def __init__(self, project: Project, provider: str, path: str, model: str | None) -> None:
        super().__init__(project, Usage(provider=provider, model=model), asyncio.Queue())
        self._provider, self._path, self._model = provider, path, model
        self._cleanup = contextlib.AsyncExitStack()
        self._exit: asyncio.Task[Failure] | None = None
        """Waits for the program, and gives the failure for a step that it left unfinished."""

    async def _tell(self, briefing: str) -> None:
        if self._exit and self._exit.done():
            raise self._exit.result()
        await (super()._tell(briefing) if self._exit else self._start(briefing))

    async def close(self) -> None:
        self._messages.put_nowait("That is all. Call no more tools, and end now.")
        interrupted = (task := asyncio.current_task()) and task.cancelling()
        try:
            if self._exit and self._awaits_message and not interrupted:  # it prints its usage as it ends
                await asyncio.wait([self._exit], timeout=_EXIT_SECONDS)
        finally:
            await self._cleanup.aclose()

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        most = self._project.config.max_turns * _CALLS_A_TURN
        if self.attempt and self.usage.ai_calls >= most:
            self.attempt.end(Failure(f"the agent made {most} tool calls, all that maxTurns allows", "Raise maxTurns."))
        return await super().call(name, arguments)

    async def _start(self, briefing: str) -> None:
        cleanup, prompt = self._cleanup, f"{RULES}\nUse only the tools of the MCP server saffron.\n\n{briefing}\n"
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="saffron-", ignore_cleanup_errors=True)))
        loopback = LoopbackServer(tool_server(recording_tools(), self.call))
        cleanup.push_async_callback(loopback.close)
        launch = Launch(self._project.config, self._model, loopback.url, folder)
        server = {"type": "http", "url": loopback.url, "headers": {"Authorization": f"Bearer {loopback.token}"}}
        timeout = {"timeout": launch.tool_timeout_ms} if self._provider == "claude-code" else {}
        launch.mcp_config.write_text(json.dumps({"mcpServers": {"saffron": server | timeout}}), encoding="utf-8")
        launch.prompt_file.write_text(prompt, encoding="utf-8")
        preset = PRESETS.get(self._provider)
        ours = {
            "SAFFRON_MCP_URL": loopback.url,
            TOKEN_VARIABLE: loopback.token,
            "SAFFRON_MCP_CONFIG": launch.mcp_config,
            **(preset.variables(launch) if preset else {}),
        }
        output = folder / "output.log"
        try:
            # Files, not pipes: a child that it leaves running would hold a pipe open.
            with launch.prompt_file.open("rb") as stdin, output.open("wb") as log:
                process = await asyncio.create_subprocess_exec(
                    self._path,
                    *(preset.prepare(launch) if preset else own_command(launch, prompt)),
                    cwd=folder if preset else self._project.root,  # a preset has no business near .env
                    env=self._environment() | {name: str(value) for name, value in ours.items()},
                    stdin=stdin,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    **OWN_GROUP,
                )
        except OSError as error:
            raise Failure(f"{self._path} could not be started: {error.strerror}", "Run `saffron doctor`.") from None
        self._exit = asyncio.create_task(self._watch(process, output))
        cleanup.push_async_callback(self._stop, ProcessTree(process.pid), self._exit)

    def _environment(self) -> dict[str, str]:
        project = self._project
        masker, names = Masker(project.masker().secrets), project.index.env_names() | project.data.env_names()
        if self._provider in PRESETS:  # Claude Code would bill this key rather than use its own sign-in
            names |= {ANTHROPIC_KEY}
        return {
            name: value
            for name, value in os.environ.items()
            if name not in names and (name.upper() in _ESSENTIAL or masker.mask(value) == value)
        }

    async def _watch(self, process: asyncio.subprocess.Process, output: Path) -> Failure:
        code, printed = await process.wait(), ""
        with contextlib.suppress(OSError), output.open("rb") as log:
            log.seek(max(log.seek(0, os.SEEK_END) - 1_000_000, 0))
            printed = self._masker.mask(log.read().decode(errors="replace"))
        self.usage = reported_usage(printed, self.usage)
        said = "".join(f"\n  | {line[:600]}" for line in printed.strip().splitlines()[-8:])
        failure = Failure(
            f"the agent program {Path(self._path).name} exited with code {code} before this step was finished{said}",
            "Check that it is signed in, and that it can use MCP servers over HTTP.",
        )
        if self.attempt:
            self.attempt.agent_stopped(failure)
        return failure

    @staticmethod
    async def _stop(processes: ProcessTree, ended: "asyncio.Task[Failure]") -> None:
        await asyncio.to_thread(processes.end, 2)
        await asyncio.wait([ended], timeout=5)
