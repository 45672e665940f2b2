"""Client of the process that holds the live page. It ends when its input closes, however the server ends."""

import asyncio
import contextlib
import itertools
import json
import os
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


def has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


class LiveProcess:
    def __init__(self, process: asyncio.subprocess.Process, errors: Any, on_event: Callable[[Message], None]) -> None:
        self._process, self._errors, self._on_event = process, errors, on_event
        self._tree = ProcessTree(process.pid)
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self.stopped = False
        self.ended = asyncio.create_task(self._listen())
        """Gives why it ended."""

    @classmethod
    async def start(cls, folder: Path, on_event: Callable[[Message], None], *, headed: bool) -> "LiveProcess":
        # -P keeps a project's own `saffron` folder from being imported in place of ours.
        command = [sys.executable, "-P", "-m", "saffron", "live", "--serve", *["--headed"] * headed]
        errors, pipe = tempfile.TemporaryFile(), asyncio.subprocess.PIPE  # noqa: SIM115 - closed by `_listen`
        process = await asyncio.create_subprocess_exec(
            *command, cwd=folder, stdin=pipe, stdout=pipe, stderr=errors, limit=_LONGEST_MESSAGE
        )
        return cls(process, errors, on_event)

    async def request(self, do: str, **more: Any) -> Message:
        if self.stopped or self.ended.done():
            raise SaffronError(await asyncio.shield(self.ended))
        assert self._process.stdin is not None
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._waiting[number := next(self._numbers)] = reply
        self._process.stdin.write(json.dumps({"id": number, "do": do, **more}).encode() + b"\n")
        answer = await reply
        if do == "run" and not self.ended.done():
            self._tree.identities()  # should this process be killed, its browser and its app are known by now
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
                    self._on_event(message)
                elif (reply := self._waiting.pop(message.pop("id"), None)) and not reply.done():
                    reply.set_result(message)
        code = await self._process.wait()
        if code < 0:
            await asyncio.to_thread(self._tree.end, 2)
        with self._errors as errors:
            errors.seek(max(errors.seek(0, 2) - 1500, 0))
            stderr_tail: str = errors.read().decode(errors="replace").rpartition("error: ")[2].strip()
        why = (
            "Live authoring was stopped." if self.stopped else stderr_tail or f"Live authoring ended with code {code}."
        )
        for reply in self._waiting.values():
            if not reply.done():
                reply.set_exception(SaffronError(why))
        return why
