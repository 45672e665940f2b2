"""A `saffron` command in a process of its own, so that it can neither block nor corrupt the server."""

import asyncio
import contextlib
import itertools
import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.process_tree import ProcessTree

Message = dict[str, Any]
_GRACE_S = 60
"""For teardown hooks, after it was told to stop."""
_LONGEST_MESSAGE = 2**30


class SaffronProcess:
    """Each line that it writes is an event, or the reply to a request. It ends when its input closes."""

    def __init__(self, name: str, folder: Path, arguments: Sequence[str], on_event: Callable[[Message], None]) -> None:
        self._name = name
        """As it starts a sentence."""
        self.exit_code: int | None = None
        self._on_event = on_event
        self._stopping: asyncio.Task[None] | None = None
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed by `_listen`
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._started = asyncio.create_task(self._start(folder, arguments))
        self.ended = asyncio.create_task(self._listen())
        """Gives why it ended, for when it should not have."""

    @property
    def stopped(self) -> bool:
        return self._stopping is not None

    async def request(self, do: str, **more: Any) -> Message:
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._waiting[number := next(self._numbers)] = reply
        process, tree = await asyncio.shield(self._started)
        if process.stdin and not self.stopped:
            process.stdin.write(json.dumps({"id": number, "do": do, **more}).encode() + b"\n")
        either: list[asyncio.Future[Any]] = [reply, self.ended]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise SaffronError(self.ended.result())
        if do == "run":
            tree.identities()  # should the process be killed, its browser and its app are known by now
        return reply.result()

    def stop(self) -> asyncio.Task[None]:
        """Closing its input stops it cleanly on every system: the browser ends, and teardown runs."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        return self._stopping

    async def _start(self, folder: Path, arguments: Sequence[str]) -> tuple[asyncio.subprocess.Process, ProcessTree]:
        # -P keeps a project's own `saffron` folder from being imported in place of ours.
        command, pipe = [sys.executable, "-P", "-m", "saffron", *arguments], asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *command, cwd=folder, stdin=pipe, stdout=pipe, stderr=self._errors, limit=_LONGEST_MESSAGE
        )
        return process, ProcessTree(process.pid)

    async def _stop(self) -> None:
        process, tree = await self._started
        assert process.stdin is not None
        process.stdin.close()
        if (await asyncio.wait([self.ended], timeout=_GRACE_S))[1]:
            await asyncio.to_thread(tree.end)
            await self.ended

    async def _listen(self) -> str:
        with self._errors as errors:
            try:
                process, tree = await self._started
            except OSError as error:
                return f"{self._name} could not be started: {error}"
            assert process.stdout is not None
            async for line in process.stdout:
                with contextlib.suppress(ValueError):
                    self._take(json.loads(line))
            self.exit_code = await process.wait()
            if self.exit_code < 0:
                await asyncio.to_thread(tree.end, 2)
            errors.seek(max(errors.seek(0, 2) - 1500, 0))
            said = errors.read().decode(errors="replace").rpartition("error: ")[2].strip()
        if self.stopped:
            return f"{self._name} was stopped."
        return said or f"{self._name} ended with exit code {self.exit_code}."

    def _take(self, message: object) -> None:
        if isinstance(message, dict) and "event" in message:
            self._on_event(message)
        elif isinstance(message, dict) and (reply := self._waiting.pop(message.pop("id", -1), None)):
            reply.set_result(message)
