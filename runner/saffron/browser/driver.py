"""Starts Playwright's driver, a Node process that takes about as long to load as Saffron's own modules."""

import asyncio
import contextlib
import importlib
import os
from collections.abc import Iterator

import platformdirs
from playwright.async_api import Playwright, async_playwright

from saffron.browser.executables import NoBrowser

_COMPILE_CACHE = "NODE_COMPILE_CACHE"
_started_early: list[asyncio.Task[Playwright]] = []


async def start_driver() -> Playwright:
    return await (_started_early.pop() if _started_early else _start())


@contextlib.contextmanager
def loop_with_driver(*, while_importing: str) -> Iterator[asyncio.Runner]:
    """An event loop in which `start_driver` finds its work begun."""
    with asyncio.Runner() as loop:
        _started_early.append(loop.get_loop().create_task(_start()))
        try:
            loop.run(asyncio.to_thread(importlib.import_module, while_importing))
            yield loop
        finally:
            loop.run(_stop_unused())


async def _stop_unused() -> None:
    with contextlib.suppress(NoBrowser):
        if _started_early:
            await (await _started_early.pop()).stop()


async def _start() -> Playwright:
    # Node then keeps the driver's compiled code, which shortens its start. Only the driver is to see the variable.
    is_ours = _COMPILE_CACHE not in os.environ
    if is_ours:
        os.environ[_COMPILE_CACHE] = str(platformdirs.user_cache_path() / "saffron" / "driver")
    try:
        return await async_playwright().start()
    except Exception as error:  # Playwright raises the base class when its driver exits
        raise NoBrowser(
            f"Playwright's driver did not start: {error}", "Check NODE_OPTIONS, or reinstall playwright."
        ) from None
    finally:
        if is_ours:
            del os.environ[_COMPILE_CACHE]
