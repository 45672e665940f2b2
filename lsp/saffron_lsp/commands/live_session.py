"""Starts and stops the live scenario, and passes events between its process and the editor."""

import asyncio
import contextlib
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron_lsp.commands.arguments import ScenarioLocation, fields_of
from saffron_lsp.live import status
from saffron_lsp.live.scenario import LiveScenario
from saffron_lsp.process import Message, SaffronProcess
from saffron_lsp.server.server import Server
from saffron_schema.live import LiveState, StepFailure

STATE = "saffron/liveState"
FRAME = "saffron/liveFrame"
INPUT = "saffron/liveInput"
_TYPING_S = 0.15


async def begin(ls: Server, at: ScenarioLocation, scenario: Scenario, *, headed: bool) -> LiveScenario:
    """Two pages on one app's data would spoil each other, so the scenario that was live before ends."""
    async with ls.live_turn:
        if (live := ls.live_in(at.file)) and live.headed == headed and live.scenario.line == scenario.line:
            return live
        if live := ls.live:
            await end(ls)
            if (live.file.uri, live.scenario.name) != (at.file.uri, scenario.name):
                ls.show_message(f'"{live.scenario.name}" is no longer live: one scenario is live at a time.')
        command = ["live", "--serve", *["--headed"] * headed]
        process = SaffronProcess("Live authoring", at.root.folder, command, lambda event: _on_event(ls, started, event))
        ls.live = started = LiveScenario(process, ls.files, at.file, scenario, headed)
        ls.start(_await_end(ls, started))
        refresh(ls, started)
        return started


async def end(ls: Server) -> None:
    live, ls.live = ls.live, None
    if live:
        refresh(ls, live)
        await asyncio.shield(live.process.stop())


async def _await_end(ls: Server, live: LiveScenario) -> None:
    trying = ls.start(_keep_trying_next_step(ls, live))
    why = await live.process.ended
    trying.cancel()
    if ls.live is live:
        ls.live = None
        refresh(ls, live)
        ls.show_message(why, types.MessageType.Error)


def refresh(ls: Server, live: LiveScenario) -> None:
    live.follow()
    if not ls.ready:
        return
    ls.live_changed(live.file.root)
    if live.panel:
        lenses = status.lenses(live) if ls.live is live else {}
        shown = {
            "uri": live.file.uri,
            "line": live.scenario.line - 1,
            "name": live.scenario.name,
            "isLive": ls.live is live,
            "url": live.state.url,
            "mode": live.state.mode,
            "choices": [{"title": title, "command": f"saffron.{name}"} for title, name in lenses.items()],
        }
        ls.protocol.notify(STATE, shown)


def text_changed(ls: Server) -> None:
    """Called for each edit, as the scenario can be followed through only one at a time."""
    if live := ls.live:
        refresh(ls, live)
        live.needs_try.set()


def _on_event(ls: Server, live: LiveScenario, message: Message) -> None:
    if ls.live is not live:
        return
    match message.pop("event"):
        case "state":
            was, live.state = live.state, LiveState.from_json(message["state"])
            if live.state.problem and live.state.problem != was.problem and not live.state.activity:
                ls.show_message(f"{live.state.problem} {status.AGAIN}, or stop.", types.MessageType.Warning)
            refresh(ls, live)
            live.needs_try.set()
        case "changed":
            live.needs_try.set()
        case "frame":
            ls.protocol.notify(FRAME, message)
        case "recorded" if ls.step_writer:
            ls.start(ls.step_writer.write(message["lines"]))
        case "dialog":
            ls.start(_show_dialog(ls, live, message))


async def _keep_trying_next_step(ls: Server, live: LiveScenario) -> None:
    while await live.needs_try.wait():
        await asyncio.sleep(_TYPING_S)
        live.needs_try.clear()
        if ls.live is live and live.follow() and not live.state.activity:
            with contextlib.suppress(SaffronError):
                reply = await live.request_with_text("try", index=live.done if live.next_step else None)
                tried = StepFailure.from_json(reply["failure"]) if reply.get("failure") else None
                if tried != live.tried:
                    live.tried = tried
                    refresh(ls, live)


async def _show_dialog(ls: Server, live: LiveScenario, dialog: Message) -> None:
    """A browser's dialog, which no picture of the page shows."""
    choices, chosen = ["OK"] if dialog["kind"] == "alert" else ["OK", "Cancel"], None
    with contextlib.suppress(JsonRpcException):
        chosen = await ls.ask(f"The page says: {dialog['message']}", choices)
    with contextlib.suppress(SaffronError):
        await live.process.request("answer", dialog=dialog["number"], accept=chosen == "OK")


async def pass_input(ls: Server, params: Any) -> Message:
    """saffron/liveInput: a click or a key in the client's picture of the page."""
    reply: Message = {}
    if ls.live and ls.live.panel:
        with contextlib.suppress(SaffronError):
            reply = await ls.live.process.request("input", input=fields_of(params))
    return {"options": reply.get("options", []), "message": reply.get("message")}
