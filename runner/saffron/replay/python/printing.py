"""Masks what a project's own code prints or logs, and what its subprocesses do."""

import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from types import FrameType
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from saffron.replay.execution import Execution
    from saffron.values.secrets import Masker


class _MaskedStream:
    """It stays in place, as the project's callbacks, threads and log handlers outlive its steps.

    While a step runs, the stream's file descriptor leads to a spool file, and Saffron writes to a duplicate of it.
    """

    def __init__(self, stream: TextIO, masker: "Masker") -> None:
        self.masker = masker
        self._running_steps = self._shown_bytes = 0
        self._stream = self._terminal = stream
        self._encoding = stream.encoding or "utf-8"
        self._spool = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        with suppress(OSError):  # a stream in memory has no descriptor
            self._terminal = os.fdopen(os.dup(stream.fileno()), "w", 1, self._encoding, "backslashreplace")

    def has_spooled(self) -> bool:
        self._stream.flush()
        return os.fstat(self._spool.fileno()).st_size > self._shown_bytes

    def begin_step(self) -> None:
        self._running_steps += 1
        self._redirect(self._spool.fileno())

    def end_step(self) -> None:
        self._running_steps -= 1
        if not self._running_steps and self._terminal is not self._stream:
            self._redirect(self._terminal.fileno())

    def _redirect(self, descriptor: int) -> None:
        if self._terminal is not self._stream:
            self._stream.flush()
            os.dup2(descriptor, self._stream.fileno())

    def write(self, text: str) -> int:
        # Saffron masks its own output field by field, so that JSON and paths stay whole.
        if _calling_package() == "saffron":
            return self._terminal.write(text)
        self._spool.write(text.encode(self._encoding, "backslashreplace"))
        if not self._running_steps:
            self.show_spooled()
        return len(text)

    def flush(self) -> None:
        if self._running_steps:
            self._terminal.flush()
        else:
            self._stream.flush()
            self.show_spooled()

    def show_spooled(self) -> None:
        self._spool.seek(self._shown_bytes)
        content = self._spool.read()
        if self._running_steps:  # another step may be halfway through a line, and through a secret
            content = content[: content.rfind(b"\n") + 1]
        self._shown_bytes += len(content)
        self._terminal.write(self.masker.mask(content.decode(self._encoding, "replace")))
        self._terminal.flush()

    def isatty(self) -> bool:
        return self._terminal.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _calling_package() -> str:
    """The package that called `write`, itself or through `click.echo`."""
    frame: FrameType | None = sys._getframe(2)
    while frame and _package_of(frame) == "click":
        frame = frame.f_back
    return _package_of(frame) if frame else ""


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


@asynccontextmanager
async def masked_output(execution: "Execution") -> AsyncIterator[None]:
    """Output waits for the end of the step, which may print a cookie that it has just been sent."""
    streams = [_masked(name, execution.project.masker()) for name in ("stdout", "stderr")]
    for stream in streams:
        stream.begin_step()
    try:
        yield
    finally:
        try:
            if any(stream.has_spooled() for stream in streams):
                await execution.collect_secrets(thorough=True)
        finally:
            for stream in streams:
                stream.end_step()
                stream.show_spooled()


def _masked(name: str, masker: "Masker") -> _MaskedStream:
    stream = getattr(sys, name)
    if not isinstance(stream, _MaskedStream):
        setattr(sys, name, stream := _MaskedStream(stream, masker))
    stream.masker = masker
    return stream
