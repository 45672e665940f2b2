"""Calls a project's function, and turns what goes wrong into a failure at the project's own line."""

import asyncio
import inspect
import queue
import threading
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.failure import Broken

_MOST_LINES = 12
_forgotten: ContextVar[list[str] | None] = ContextVar("forgotten", default=None)


class Caller:
    """Plain functions share one thread, so that none holds up other scenarios, and a connection stays usable."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._jobs: queue.SimpleQueue[tuple[Callable[[], object], Future[object]] | None] | None = None

    async def call(self, function: Callable[[], object], where: str, timeout_ms: int) -> object:
        """Raises `Broken`, not yet masked."""
        _notice_forgotten_awaits()
        noting = _forgotten.set(forgotten := [])
        try:
            async with asyncio.timeout(timeout_ms / 1000) as limit:
                result = function() if inspect.iscoroutinefunction(function) else await self._in_thread(function)
                result = await result if inspect.isawaitable(result) else result
        except SaffronError as error:
            raise Broken(f"{self._place(error) or where}: {error.message}", error.hint) from None
        except (KeyboardInterrupt, asyncio.CancelledError):
            raise
        except BaseException as error:  # sys.exit() and pytest.fail() too
            if limit.expired():
                self.close()  # its thread may never come back
                place = self._place(error.__cause__ or error) or where
                raise Broken(
                    f"{place}: it did not finish in {timeout_ms} ms", "Its decorator takes timeout_ms."
                ) from None
            raise Broken(self._account(error, where)) from None
        finally:
            _forgotten.reset(noting)
        if inspect.iscoroutine(result):
            forgotten.append(f"{where}: coroutine '{result.__qualname__}' was never awaited")
            result.close()
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise Broken(f"{where}: a function with `yield` is never run", "Use world.clean_up() for what comes after.")
        if forgotten:
            raise Broken(f"{forgotten[0].removeprefix(f'{self._root}/')}, so it did nothing", "Put `await` before it.")
        return result

    async def _in_thread(self, function: Callable[[], object]) -> object:
        if self._jobs is None:
            self._jobs = queue.SimpleQueue()
            # Not an executor: at exit, Python waits for those, also for one that hangs.
            threading.Thread(target=_work, args=(self._jobs,), daemon=True).start()
        future: Future[object] = Future()
        self._jobs.put((function, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        if self._jobs:
            self._jobs.put(None)
        self._jobs = None

    def _own_frames(self, error: BaseException) -> list[traceback.FrameSummary]:
        frames = traceback.extract_tb(error.__traceback__)
        ours = Path(__file__).parents[2]
        return [
            frame
            for frame in frames
            if (path := Path(frame.filename)).is_relative_to(self._root)
            and not path.is_relative_to(ours)
            and "site-packages" not in path.parts
        ]

    def _place(self, error: BaseException) -> str | None:
        return next((self._named(frame) for frame in reversed(self._own_frames(error))), None)

    def _named(self, frame: traceback.FrameSummary) -> str:
        return f"{Path(frame.filename).relative_to(self._root).as_posix()}:{frame.lineno}"

    def _account(self, error: BaseException, where: str) -> str:
        frames = self._own_frames(error)
        outer, last = frames[:-1], frames[-1] if frames else None
        said = "\n".join(str(error).strip().splitlines()[:_MOST_LINES])
        lines = [f"{self._named(last) if last else where}: {type(error).__name__}{': ' * bool(said)}{said}"]
        lines += [f"  {last.line}"] if last and last.line else []
        return "\n".join([*lines, *(f"  called from {self._named(frame)}" for frame in outer[::-1][:3])])


def _work(jobs: "queue.SimpleQueue[tuple[Callable[[], object], Future[object]] | None]") -> None:
    while job := jobs.get():
        function, future = job
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function())
            except StopIteration as error:  # a future cannot carry this one
                future.set_exception(RuntimeError("StopIteration").with_traceback(error.__traceback__))
            except BaseException as error:
                future.set_exception(error)


def _notice_forgotten_awaits() -> None:
    """`expect(...).to_be_visible()` without `await` checks nothing, and Python only warns about it."""
    warnings.filterwarnings("always", "coroutine .* was never awaited", RuntimeWarning)
    show = warnings.showwarning
    if show.__module__ == __name__:
        return

    def notice(message: Any, category: Any, filename: str, lineno: int, *rest: Any) -> None:
        if (forgotten := _forgotten.get()) is not None and "was never awaited" in str(message):
            forgotten.append(f"{filename}:{lineno}: {str(message).splitlines()[0]}")
        else:
            show(message, category, filename, lineno, *rest)

    warnings.showwarning = notice  # type: ignore[assignment]
