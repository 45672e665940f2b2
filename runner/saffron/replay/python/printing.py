"""Masks what a project's own code prints or logs."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from saffron.replay.execution import Execution
    from saffron.values.secrets import Masker

_OUR_PACKAGES = ("saffron", "click")


class _MaskedStream:
    """It stays in place, as the project's callbacks, threads and log handlers outlive its steps."""

    def __init__(self, stream: TextIO, masker: "Masker") -> None:
        self.masker = masker
        self.running_steps = 0
        self.held: list[str] = []
        self._stream = stream

    def write(self, text: str) -> int:
        # Saffron masks its own output field by field, so that JSON and paths stay whole.
        if sys._getframe(1).f_globals.get("__name__", "").partition(".")[0] in _OUR_PACKAGES:
            return self._stream.write(text)
        self.held.append(text)
        if not self.running_steps:
            self.flush()
        return len(text)

    def flush(self) -> None:
        held, self.held = self.held, []
        self._stream.write(self.masker.mask("".join(held)))
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@asynccontextmanager
async def masked_output(execution: "Execution") -> AsyncIterator[None]:
    """Output waits for the end of the step, or for a flush: the step may print a cookie that it has just been sent."""
    streams = [_masked(name, execution.project.masker()) for name in ("stdout", "stderr")]
    for stream in streams:
        stream.running_steps += 1
    try:
        yield
    finally:
        for stream in streams:
            stream.running_steps -= 1
        if any(stream.held for stream in streams):
            await execution.collect_secrets(thorough=True)
            for stream in streams:
                stream.flush()


def _masked(name: str, masker: "Masker") -> _MaskedStream:
    stream = getattr(sys, name)
    if not isinstance(stream, _MaskedStream):
        setattr(sys, name, stream := _MaskedStream(stream, masker))
    stream.masker = masker
    return stream
