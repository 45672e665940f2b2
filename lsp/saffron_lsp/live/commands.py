"""saffron.live, and the commands that work on the live scenario."""

import contextlib
import os
import sys
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from saffron.errors import SaffronError
from saffron.live.lines import scenario_at
from saffron.live.progress import Progress, line_of, steps_up_to
from saffron_lsp.live import following, showing
from saffron_lsp.live.inserting import Transcript
from saffron_lsp.live.live_scenario import LiveScenario
from saffron_lsp.markdown import without_links
from saffron_lsp.server import Server
from saffron_lsp.subject import field, subject_of
from saffron_schema.live import LiveAnswer

Given = dict[str, Any]


def has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


async def go_live(ls: Server, given: Given) -> Given:
    subject = subject_of(ls, given)
    file, line = subject.file, subject.line or 1
    scenario = scenario_at(file.project, file.path, line)
    row = next((each for each in scenario.rows if each.line == line), None)
    count = steps_up_to(scenario, line)
    if field(given, "before", bool):
        count = next((at for at, step in enumerate(scenario.steps) if line_of(step) == line), count)
    for problem in scenario.problems:
        if problem.location.file != file.path or problem.location.line <= line or line == scenario.line:
            raise SaffronError(f'"{scenario.name}" cannot run. {problem}')
    panel, headed = bool(field(given, "panel", bool)), field(given, "headed", bool)
    if headed is None:
        headed = ls.live.headed if ls.live else has_screen() and not panel
    live = await following.begin(ls, file, scenario, headed=headed)
    live.row = row.number if row else live.row or (scenario.rows[0].number if scenario.rows else None)
    live.panel |= panel
    if live.panel:
        following.refresh(ls, live)
        await live.engine.ask("watch")
    return await _run(ls, live, given, count)


async def run_next(ls: Server, given: Given) -> Given:
    live, progress = _going(ls)
    if progress.next_step is None:
        raise SaffronError("Every step has run. Write the next one.")
    return await _run(ls, live, given, progress.next_stop)


async def run_rest(ls: Server, given: Given) -> Given:
    live, progress = _going(ls)
    return await _run(ls, live, given, len(progress.steps))


async def run_again(ls: Server, given: Given) -> Given:
    """As far as the page had come, allowing for steps that were added or removed above."""
    live, progress = _live(ls)
    return await _run(ls, live, given, progress.reached(live.state), again=True)


async def show(ls: Server, given: Given) -> Given:
    live, progress = _live(ls)
    return _said(ls, given, LiveAnswer(ok=True, message=showing.choices(live, progress)[0][0][2:]))


async def pick(ls: Server, given: Given) -> Given:
    """Waits for a click in the page. A second call gives up."""
    live, _ = _going(ls)
    if live.state.mode == "pick":
        return await live.engine.ask("endMode")
    _require_a_page_to_click(live)
    answer = LiveAnswer.from_json(await live.engine.ask("pick"))
    if answer.suggestions and not given.get("quiet"):
        titles = [types.MessageActionItem(step) for step in answer.suggestions]
        asking = types.ShowMessageRequestParams(types.MessageType.Info, without_links(answer.message), titles)
        with contextlib.suppress(JsonRpcException):
            if chosen := await ls.window_show_message_request_async(asking):
                await insert(ls, {"step": chosen.title})
        return answer.to_json()
    return _said(ls, given, answer)


async def insert(ls: Server, given: Given) -> Given:
    live, progress = _going(ls)
    step = " ".join((field(given, "step", str) or "").splitlines())
    if not step or not await Transcript(ls, live, progress.done).show([step]):
        raise SaffronError(f"The editor did not take the step. {step}")
    return LiveAnswer(ok=True, message=step).to_json()


async def record(ls: Server, given: Given) -> Given:
    """Starts recording after the last step that has run, or ends it."""
    if ls.live and ls.live.state.mode == "record":
        answer = LiveAnswer.from_json(await ls.live.engine.ask("endMode"))
        if ls.transcript and not await ls.transcript.show(answer.suggestions):
            answer = answer.replace(message="\n".join(["The editor did not take these steps:", *answer.suggestions]))
        return _said(ls, given, answer)
    live, progress = _going(ls)
    _require_a_page_to_click(live)
    if progress.done < len(live.state.ran):
        await _run(ls, live, given, progress.done)  # checks that were edited away
    ls.transcript = Transcript(ls, live, progress.done)
    return _said(ls, given, LiveAnswer.from_json(await live.engine.ask("record")), unless_ok=True)


async def finish(ls: Server, given: Given) -> Given:
    live, progress = _live(ls)
    if live.state.mode == "record":
        await record(ls, given)
        live, progress = _live(ls)
    scenario = live.scenario(ls.files.file(live.uri))
    if scenario is None or not progress.steps or scenario.problems:
        raise SaffronError(
            str(scenario.problems[0]) if scenario and scenario.problems else "There is no step to prove."
        )
    reply = await live.engine.ask("finish", count=len(progress.steps), again=False, **live.whereabouts(ls.files))
    answer = LiveAnswer.from_json(reply)
    live.root.follow([live.root.project.store.proposal_path(scenario.key)])
    if answer.ok and ls.live is live:
        await following.end(ls)
    ls.flush()
    return _said(ls, given, answer)


async def _run(ls: Server, live: LiveScenario, given: Given, count: int, *, again: bool = False) -> Given:
    answer = LiveAnswer.from_json(await live.engine.ask("run", count=count, again=again, **live.whereabouts(ls.files)))
    if not answer.ok and live.state.url is None and live.state.failure is None and ls.live is live:
        await following.end(ls)  # the app or the browser did not start
    ls.flush()
    return _said(ls, given, answer, unless_ok=not answer.suggestions)


def _live(ls: Server) -> tuple[LiveScenario, Progress]:
    progress = ls.live.progress(ls.files.file(ls.live.uri)) if ls.live else None
    if ls.live is None or progress is None:
        raise SaffronError("No scenario is live.", "Click Live above one, or run to one of its steps.")
    return ls.live, progress


def _going(ls: Server) -> tuple[LiveScenario, Progress]:
    live, progress = _live(ls)
    if progress.edited:
        raise SaffronError("The steps above the current one were edited.", f"{showing.AGAIN}.")
    return live, progress


def _require_a_page_to_click(live: LiveScenario) -> None:
    if not (live.headed or live.panel):
        raise SaffronError("There is no screen to show the page on.", "VS Code can show it in a panel.")


def _said(ls: Server, given: Given, answer: LiveAnswer, *, unless_ok: bool = False) -> Given:
    if not given.get("quiet") and not (unless_ok and answer.ok):
        ls.say(answer.message, types.MessageType.Info if answer.ok else types.MessageType.Warning)
    return answer.to_json()


COMMANDS = {
    "saffron.live": go_live,
    "saffron.live.next": run_next,
    "saffron.live.rest": run_rest,
    "saffron.live.again": run_again,
    "saffron.live.show": show,
    "saffron.live.pick": pick,
    "saffron.live.insert": insert,
    "saffron.live.record": record,
    "saffron.live.finish": finish,
}
