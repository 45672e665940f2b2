"""`saffron run` or `saffron mutate` in a process of its own, so that it cannot block or corrupt the server."""

import asyncio
import contextlib
import json
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

_GRACE_S = 60
"""For teardown hooks, after a run was told to stop."""
_LONGEST_EVENT = 2**30


class RunProcess:
    def __init__(self, folder: Path, arguments: Sequence[str], keys: frozenset[str], command: str = "run") -> None:
        self.folder = folder
        self.keys = keys
        """Of the scenarios that it runs."""
        self.stopped = False
        self.exit_code: int | None = None
        self.stderr_tail = ""
        """The end of what it wrote to standard error."""
        self._arguments = [command, "--events", *arguments]
        self._process: asyncio.subprocess.Process | None = None

    async def events(self) -> AsyncIterator[dict[str, Any]]:
        # -P keeps a project's own `saffron` folder from being imported in place of ours.
        command = [sys.executable, "-P", "-m", "saffron", *self._arguments]
        with tempfile.TemporaryFile() as errors:
            pipe = asyncio.subprocess.PIPE
            self._process = process = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=errors, limit=_LONGEST_EVENT
            )
            assert process.stdout is not None
            if self.stopped:
                self.stop()
            async for line in process.stdout:
                with contextlib.suppress(ValueError):
                    if isinstance(event := json.loads(line), dict):
                        yield event
            self.exit_code = await process.wait()
            errors.seek(max(errors.seek(0, 2) - 1500, 0))
            self.stderr_tail = errors.read().decode(errors="replace").strip()

    def stop(self) -> None:
        """Closing its input stops a run cleanly on every system: the browser ends, and teardown runs."""
        self.stopped = True
        if self._process and self._process.stdin:
            self._process.stdin.close()
            asyncio.get_running_loop().call_later(_GRACE_S, self._kill)

    async def ended(self) -> None:
        if self._process:
            await self._process.wait()

    def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            self._process.kill()
