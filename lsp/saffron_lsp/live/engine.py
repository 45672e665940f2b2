"""The process that holds the live page. Its input is its lifeline: it ends when the server does, however that ends."""

import asyncio
import contextlib
import itertools
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.process_tree import ProcessTree

Message = dict[str, Any]
_GRACE_S = 60
"""For a teardown hook."""
_LONGEST_MESSAGE = 2**28


class Engine:
    def __init__(self, process: asyncio.subprocess.Process, errors: Any, hear: Callable[[Message], None]) -> None:
        self._process, self._errors, self._hear = process, errors, hear
        self._tree = ProcessTree(process.pid)
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self.stopped = False
        self.ended = asyncio.create_task(self._listen())
        """Gives why it ended."""

    @classmethod
    async def start(cls, folder: Path, hear: Callable[[Message], None], *, headed: bool) -> "Engine":
        # -P keeps a project's own `saffron` folder from being imported in place of ours.
        command = [sys.executable, "-P", "-m", "saffron", "live", "--serve", *["--headed"] * headed]
        errors, pipe = tempfile.TemporaryFile(), asyncio.subprocess.PIPE  # noqa: SIM115 - closed by `_listen`
        process = await asyncio.create_subprocess_exec(
            *command, cwd=folder, stdin=pipe, stdout=pipe, stderr=errors, limit=_LONGEST_MESSAGE
        )
        return cls(process, errors, hear)

    async def ask(self, do: str, **more: Any) -> Message:
        if self.stopped or self.ended.done():
            raise SaffronError(await asyncio.shield(self.ended))
        assert self._process.stdin is not None
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._waiting[number := next(self._numbers)] = reply
        self._process.stdin.write(json.dumps({"id": number, "do": do, **more}).encode() + b"\n")
        answer = await reply
        if do == "run" and not self.ended.done():
            self._tree.identities()  # should the engine be killed, its browser and its app are known by now
        return answer

    async def stop(self) -> None:
        assert self._process.stdin is not None
        self.stopped = True
        self._process.stdin.close()
        if (await asyncio.wait([self.ended], timeout=_GRACE_S))[1]:
            await asyncio.to_thread(self._tree.end)
            await self.ended

    async def _listen(self) -> str:
        assert self._process.stdout is not None
        async for line in self._process.stdout:
            with contextlib.suppress(ValueError):
                message = json.loads(line)
                if "event" in message:
                    self._hear(message)
                elif (reply := self._waiting.pop(message.pop("id"), None)) and not reply.done():
                    reply.set_result(message)
        code = await self._process.wait()
        if code < 0:
            await asyncio.to_thread(self._tree.end, 2)
        with self._errors as errors:
            errors.seek(max(errors.seek(0, 2) - 1500, 0))
            complaint: str = errors.read().decode(errors="replace").rpartition("error: ")[2].strip()
        why = "Live authoring was stopped." if self.stopped else complaint or f"Live authoring ended with code {code}."
        for reply in self._waiting.values():
            if not reply.done():
                reply.set_exception(SaffronError(why))
        return why
