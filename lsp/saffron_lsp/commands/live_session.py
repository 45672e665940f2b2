"""Starts and stops the live scenario, and passes events between its process and the editor."""

import asyncio
import contextlib
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron_lsp.live import status
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.process import Message, SaffronProcess
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.live import LiveState, StepFailure

STATE = "saffron/liveState"
FRAME = "saffron/liveFrame"
INPUT = "saffron/liveInput"
_TYPING_S = 0.15


async def begin(ls: Server, file: File, scenario: Scenario, *, headed: bool) -> LiveScenario:
    """Two pages on one app's data would spoil each other, so the scenario that was live before ends."""
    async with ls.live_turn:
        if (live := ls.live) and live.headed == headed and (now := live.scenario(file)) and now.line == scenario.line:
            return live
        if live:
            await end(ls)
            if (live.uri, live.name) != (file.uri, scenario.name):
                ls.show_message(f'"{live.name}" is no longer live: one scenario is live at a time.')
        assert file.root is not None
        command = ["live", "--serve", *["--headed"] * headed]
        process = SaffronProcess(
            "Live authoring", file.root.folder, command, lambda message: _on_event(ls, started, message)
        )
        names = [each.name for each in file.feature.scenarios]
        position = sum(each.line < scenario.line for each in file.feature.scenarios)
        ls.live = started = LiveScenario(process, file.root, file.uri, names, position, scenario.line, headed)
        ls.start(_await_end(ls, started))
        refresh(ls, started)
        return started


async def end(ls: Server) -> None:
    live, ls.live = ls.live, None
    if live:
        refresh(ls, live)
        await asyncio.shield(live.process.stop())


async def _await_end(ls: Server, live: LiveScenario) -> None:
    why = await live.process.ended
    if ls.live is live:
        ls.live = None
        refresh(ls, live)
        ls.show_message(why, types.MessageType.Error)


def refresh(ls: Server, live: LiveScenario) -> None:
    if not ls.ready:
        return
    ls.live_changed(live.root)
    if live.panel:
        row = status.choices(live, live.progress(ls.files.file(live.uri))) if ls.live is live else []
        shown = {
            "uri": live.uri,
            "line": live.line - 1,
            "name": live.name,
            "isLive": ls.live is live,
            "url": live.state.url,
            "mode": live.state.mode,
            "choices": [{"title": title, "command": f"saffron.{name}"} for title, name, _ in row],
        }
        ls.protocol.notify(STATE, shown)


def text_changed(ls: Server) -> None:
    if live := ls.live:
        live.scenario(ls.files.file(live.uri))  # it is followed one edit at a time
        refresh(ls, live)
        _try_soon(ls, live)


def _on_event(ls: Server, live: LiveScenario, message: Message) -> None:
    if ls.live is not live:
        return
    match message.pop("event"):
        case "state":
            was, live.state = live.state, LiveState.from_json(message["state"])
            if live.state.problem and live.state.problem != was.problem and not live.state.activity:
                ls.show_message(f"{live.state.problem} {status.AGAIN}, or stop.", types.MessageType.Warning)
            refresh(ls, live)
            _try_soon(ls, live)
        case "changed":
            _try_soon(ls, live)
        case "frame":
            ls.protocol.notify(FRAME, message)
        case "recorded" if ls.step_writer:
            ls.start(ls.step_writer.write(message["lines"]))
        case "question":
            ls.start(_show_dialog(ls, live, message))


def _try_soon(ls: Server, live: LiveScenario) -> None:
    live.needs_try = True
    if not live.is_trying:
        live.is_trying = True
        ls.start(_try_while_needed(ls, live))


async def _try_while_needed(ls: Server, live: LiveScenario) -> None:
    try:
        while live.needs_try and ls.live is live:
            await asyncio.sleep(_TYPING_S)
            live.needs_try = False
            progress = live.progress(ls.files.file(live.uri))
            if progress is None or live.state.activity:
                continue
            with contextlib.suppress(SaffronError):
                index = progress.done if progress.next_step else None
                reply = await live.process.request("try", index=index, **live.source(ls.files))
                tried = StepFailure.from_json(reply["failure"]) if reply.get("failure") else None
                if tried != live.tried:
                    live.tried = tried
                    refresh(ls, live)
    finally:
        live.is_trying = False


async def _show_dialog(ls: Server, live: LiveScenario, question: Message) -> None:
    """A browser's dialog, which no picture of the page shows."""
    choices, chosen = ["OK"] if question["kind"] == "alert" else ["OK", "Cancel"], None
    with contextlib.suppress(JsonRpcException):
        chosen = await ls.ask(f"The page says: {question['message']}", choices)
    with contextlib.suppress(SaffronError):
        text = question["default"] if chosen == "OK" else None
        await live.process.request("answer", question=question["number"], text=text)


async def pass_input(ls: Server, params: Any) -> Message:
    """saffron/liveInput: a click or a key in the client's picture of the page."""
    arguments = params if isinstance(params, dict) else params._asdict()
    with contextlib.suppress(SaffronError):
        if ls.live and ls.live.panel:
            reply = await ls.live.process.request("input", input=arguments)
            return {"options": reply.get("options", []), "message": reply.get("message")}
    return {"options": [], "message": None}
