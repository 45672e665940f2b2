"""The user's own commands, run in a shell. Each gets its own process group, so that all it started can be ended."""

import asyncio
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Mapping

from saffron.process_tree import OWN_GROUP, ProcessTree
from saffron.project.project import Project
from saffron.project.settings import with_worker

GRACE_SECONDS = 5


class Command:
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
