"""Runs a live session: at a prompt, on a pipe, for the language server, or at a run's failure."""

import asyncio
import contextlib
import json
import os
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache

import click

from saffron.language.model import Row
from saffron.live.app import AppUnderTest
from saffron.live.editor.service import Message, Service
from saffron.live.page import LivePage
from saffron.live.progress import line_of
from saffron.live.repl.repl import Repl
from saffron.live.repl.script import Script
from saffron.live.session import LiveSession
from saffron.printable import printable
from saffron.project.project import Project
from saffron.replay.execution import Execution
from saffron.replay.player import Stop
from saffron.run.interrupts import ignore_abandoned_calls, on_stop_signals
from saffron.run.options import RunOptions
from saffron.run.shared_resources import SharedResources
from saffron_schema.live import LiveAnswer


def run_repl(
    project: Project, options: RunOptions, script: Script, row: Row | None, count: int, *, as_json: bool
) -> None:
    async def work(page: LivePage) -> None:
        repl = Repl(page, script, row)
        _show(await repl.start(count), to_stderr=as_json)
        await _answer_lines(repl, as_json=as_json)

    _run_until_signal(project, options, work)


def serve(project: Project, options: RunOptions) -> None:
    async def work(page: LivePage) -> None:
        service = Service(page, _send)
        page.session.app.listeners.append(service.on_event)
        await service.serve(json.loads(line) async for line in _lines())

    _run_until_signal(project, options, work)


async def debug(resources: SharedResources, execution: Execution, stop: Stop) -> None:
    """Open the prompt on the very page where a run's scenario has failed."""
    project, scenario = resources.project, execution.scenario
    step = scenario.steps[stop.step]
    failed = f'"{scenario.title(execution.row)}" failed at {step.location}: {step.keyword} {step.text}'
    advice = "Try steps on this page. :next tries that one again, and :quit lets the run go on."
    _show(LiveAnswer(ok=False, message=resources.masker.mask(f"{failed}\n{stop.failure.message}")))
    _show(LiveAnswer(ok=True, message=advice))
    script = Script(project, scenario.feature, scenario.line)
    passed = 0 if step.background else script.count_up_to(line_of(step)) - 1
    script.worked, script.waiting = script.waiting[:passed], script.waiting[passed:]
    page = LivePage(session := LiveSession(AppUnderTest(project, resources.options, resources.host, is_ready=True)))
    try:
        async with page.working():
            await session.attach(execution, stop.step)
        await _answer_lines(Repl(page, script, execution.row), as_json=False)
    finally:
        await page.end_mode()
        await session.close()
        script.close()


def _run_until_signal(project: Project, options: RunOptions, work: Callable[[LivePage], Awaitable[None]]) -> None:
    async def main() -> bool:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(ignore_abandoned_calls)
        app = AppUnderTest(project, options)
        page = LivePage(LiveSession(app))
        working = asyncio.ensure_future(work(page))
        on_stop_signals(lambda *_: loop.is_closed() or loop.call_soon_threadsafe(working.cancel))
        try:
            await asyncio.wait([working])
        finally:
            app.listeners.clear()
            await page.session.close()
            await app.close()
        return working.cancelled() or bool(working.result())

    if asyncio.run(main()):
        raise KeyboardInterrupt


async def _answer_lines(repl: Repl, *, as_json: bool) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        from saffron.cli.live_prompt import prompted_lines

        lines = prompted_lines(repl)
    else:
        lines = _lines()
    show = (lambda answer: _send(answer.to_json())) if as_json else _show
    try:
        async for line in lines:
            show(await repl.answer(line))
            if repl.has_quit:
                return
        if repl.is_mid_step:
            show(await repl.answer(""))
    finally:
        if repl.script.has_unsaved_steps and not as_json:
            steps = repl.session.mask("\n".join(["These steps were not saved:", *repl.script.worked]))
            with contextlib.suppress(OSError):  # the terminal has gone
                click.echo(printable(steps).replace("\n", "\n  "))


async def _lines() -> AsyncIterator[str]:
    queue = _standard_input(asyncio.get_running_loop())
    while line := await queue.get():
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
    queue.put_nowait(b"")


@cache
def _standard_input(loop: asyncio.AbstractEventLoop) -> asyncio.Queue[bytes]:
    """One thread reads it for the whole process: a run may stop to debug more than once."""
    queue: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            with contextlib.suppress(OSError), os.fdopen(os.dup(0), "rb") as source:
                for line in source:
                    loop.call_soon_threadsafe(queue.put_nowait, line)
            loop.call_soon_threadsafe(queue.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    return queue


def _send(message: Message) -> None:
    with contextlib.suppress(BrokenPipeError):  # the end of the input follows
        sys.stdout.write(json.dumps(message) + "\n")
        sys.stdout.flush()


def _show(answer: LiveAnswer, *, to_stderr: bool = False) -> None:
    if answer.message:
        mark = click.style("✓", fg="green") if answer.ok else click.style("✗", fg="red", bold=True)
        click.echo(f"{mark} {printable(answer.message)}".replace("\n", "\n  "), err=to_stderr)
    for step in answer.suggestions:
        click.echo(click.style(f"    {printable(step)}", fg="cyan"), err=to_stderr)
