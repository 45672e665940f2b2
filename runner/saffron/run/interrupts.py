"""Runs a `Run` as a process's main job, and turns Ctrl-C, SIGTERM or a closed standard input into its interruption."""

import asyncio
import contextlib
import gc
import os
import signal
import stat
import threading
from collections.abc import Callable

from saffron.run.runner import Run
from saffron_schema.report import Report

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def run_until_done(run: Run, *, watch_stdin: bool, runner: asyncio.Runner | None = None) -> Report:
    async def main() -> Report:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(ignore_abandoned_calls)

        def interrupt(*_: object) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(run.interrupt)

        on_stop_signals(interrupt)
        if watch_stdin and _is_pipe(0):
            threading.Thread(target=_at_end_of_input, args=(interrupt,), daemon=True).start()
        return await run.finish()

    gc.freeze()  # the modules and the parsed project stay, so collections need not walk them
    return (runner or asyncio).run(main())


def ignore_abandoned_calls(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    """A browser call that was given up on fails later, when its page closes. That is no news."""
    if not type(context.get("exception")).__module__.startswith("playwright"):
        loop.default_exception_handler(context)


def _is_pipe(descriptor: int) -> bool:
    try:
        mode = os.fstat(descriptor).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)


def _at_end_of_input(then: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):
        while os.read(0, 4096):
            pass
    then()


def on_stop_signals(handler: Callable[..., object]) -> None:
    for name in _SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handler)
