"""The shell hooks of a run and of each scenario."""

import asyncio
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import Literal

from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.process_tree import OWN_GROUP, ProcessTree
from saffron.project.project import Project
from saffron.project.settings import with_worker
from saffron.project.tags import tag_filter
from saffron_schema.config import scenario_hooks

GRACE_SECONDS = 5


class HookFailed(SaffronError):
    pass


async def run_hook(project: Project, name: Literal["setup", "reset", "teardown"]) -> None:
    hook: str | list[str] | None = getattr(project.config, name)
    await _run_commands(project, name, [hook] if isinstance(hook, str) else hook or [], {})


async def run_scenario_hook(
    project: Project, name: Literal["beforeScenario", "afterScenario"], scenario: Scenario, row: Row | None
) -> None:
    config, tags = project.config, scenario.tags_of(row)
    hooks = scenario_hooks(config.before_scenario if name == "beforeScenario" else config.after_scenario)
    # As variables, so that no shell ever reads a scenario's name as a command.
    about = {
        "SAFFRON_FEATURE": scenario.feature,
        "SAFFRON_SCENARIO": scenario.title(row),
        "SAFFRON_TAGS": " ".join(tags),
    }
    await _run_commands(project, name, [hook.command for hook in hooks if tag_filter(hook.tags)(tags)], about)


async def _run_commands(project: Project, name: str, lines: Sequence[str], variables: Mapping[str, str]) -> None:
    timeout_ms = project.config.hook_timeout_ms
    for line in lines:
        command = Command(project, line, variables)
        try:
            code = await command.wait(timeout_ms / 1000)
            if code != 0:
                what = f"did not finish in {timeout_ms} ms (hookTimeoutMs)" if code is None else f"exited with {code}"
                raise HookFailed(
                    f"the {name} hook `{line}` {what}{command.last_lines()}",
                    "Run that command yourself to see why, or skip the hooks with `--no-hooks`.",
                )
        finally:
            if command.exit_code is None:
                await command.end()
            command.release()


class Command:
    """One of the user's, run in a shell. It has its own process group, so that all it started can be ended."""

    def __init__(self, project: Project, line: str, variables: Mapping[str, str] | None = None) -> None:
        self._project = project
        # A file, not a pipe: a command may leave a server running that holds its output open.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 - closed by `release`
        base_url = {"SAFFRON_BASE_URL": project.config.base_url} if project.config.base_url else {}
        self._process = subprocess.Popen(
            with_worker(line, project.worker),
            shell=True,
            cwd=project.root,
            env={**project.env, **base_url, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            **OWN_GROUP,
        )
        self.processes = ProcessTree(self._process.pid)

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    async def wait(self, seconds: float) -> int | None:
        """None when it is still running after `seconds`."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.exit_code is None:  # noqa: ASYNC110 - a Popen has no event to await
                    await asyncio.sleep(0.01)
        return self.exit_code

    def last_lines(self) -> str:
        self._output.seek(max(self._output.seek(0, os.SEEK_END) - 100_000, 0))
        text = self._project.masker().mask(self._output.read().decode(errors="replace"))
        return "".join(f"\n  | {line[:300]}" for line in text.strip().splitlines()[-12:])

    async def end(self) -> None:
        await asyncio.to_thread(self.processes.end, GRACE_SECONDS)
        await self.wait(GRACE_SECONDS)

    def release(self) -> None:
        self._output.close()
