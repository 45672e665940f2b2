"""saffron.live, and the commands that work on the live scenario."""

import contextlib

from pygls.exceptions import JsonRpcException

from saffron.errors import SaffronError
from saffron.live.gherkin_text import scenario_at
from saffron.live.progress import line_of, position_after_edits, signature, steps_up_to
from saffron.status.state import scenario_state
from saffron.wording.parse import reads_as_action
from saffron_lsp.commands import live_session
from saffron_lsp.commands.arguments import Arguments, location_of
from saffron_lsp.live import status
from saffron_lsp.live.scenario import LiveScenario, has_screen
from saffron_lsp.live.step_writer import StepWriter
from saffron_lsp.server.server import Server
from saffron_schema.live import LiveAnswer


async def go_live(ls: Server, arguments: Arguments) -> LiveAnswer:
    location = location_of(ls, arguments)
    file, line = location.file, location.line or 1
    scenario = scenario_at(file.project, file.path, line)
    row = next((each.number for each in scenario.rows if each.line == line), None)
    count, failed = steps_up_to(scenario, line), {}
    if arguments.before:
        count = next((at for at, step in enumerate(scenario.steps) if line_of(step) == line), count)
        failed = status.failed_lines(scenario_state(file.project, scenario))
    for problem in scenario.problems:
        if problem.location.file != file.path or problem.location.line <= line or line == scenario.line:
            raise SaffronError(f'"{scenario.name}" cannot run. {problem}')
    panel, headed = arguments.panel, arguments.headed
    if headed is None:
        headed = ls.live.headed if ls.live else has_screen() and not panel
    live = await live_session.begin(ls, location, scenario, headed=headed)
    rows = [each.number for each in scenario.rows]
    live.row = next((each for each in (row, failed.get(line), live.row, *rows) if each in rows), None)
    live.debugged = signature(scenario.steps[count]) if line in failed else None
    live.panel |= panel
    if live.panel:
        live_session.refresh(ls, live)
        await live.process.request("watch")
    return await _run(ls, live, arguments, count)


async def run_next(ls: Server, arguments: Arguments) -> LiveAnswer:
    """With `cursor`, as far as that line if it is further down in the scenario. It never starts from the top."""
    live = _unedited(ls)
    if (step := live.next_step) is None:
        raise SaffronError("Every step has run. Write the next one.")
    scenario, cursor = live.scenario, arguments.cursor
    same_call = [each for each in scenario.steps[live.done :] if step.call and each.call == step.call]
    count = live.done + max(len(same_call), 1)
    if cursor is not None and arguments.uri == live.file.uri and scenario.line <= cursor < line_of(scenario.steps[-1]):
        count = max(count, steps_up_to(scenario, cursor + 1))
    return await _run(ls, live, arguments, count)


async def run_rest(ls: Server, arguments: Arguments) -> LiveAnswer:
    live = _unedited(ls)
    return await _run(ls, live, arguments, len(live.scenario.steps))


async def run_again(ls: Server, arguments: Arguments) -> LiveAnswer:
    """As far as the page had come, allowing for steps that were added or removed above."""
    live = _live(ls)
    ran, written = live.state.ran, [signature(step) for step in live.scenario.steps]
    return await _run(ls, live, arguments, position_after_edits(ran, written, len(ran)), again=True)


async def show(ls: Server, arguments: Arguments) -> LiveAnswer:
    state = next(iter(status.lenses(_live(ls))))
    return ls.answer(LiveAnswer(ok=True, message=state[2:]), quiet=arguments.quiet)


async def pick(ls: Server, arguments: Arguments) -> LiveAnswer:
    """Waits for a click in the page. A second call gives up."""
    live = _unedited(ls)
    if live.state.mode == "pick":
        return await live.ask("endMode")
    _require_a_page_to_click(live)
    answer = await live.ask("pick")
    if answer.suggestions and not arguments.quiet:
        with contextlib.suppress(JsonRpcException):
            if chosen := await ls.ask(answer.message, answer.suggestions):
                await insert(ls, Arguments(step=chosen))
        return answer
    return ls.answer(answer, quiet=arguments.quiet)


async def insert(ls: Server, arguments: Arguments) -> LiveAnswer:
    live, step = _unedited(ls), " ".join(arguments.step.splitlines())
    if not step or not await StepWriter(ls, live, replacing=_replaces_next(live, step)).write([step]):
        raise SaffronError(f"The editor did not take the step. {step}")
    return LiveAnswer(ok=True, message=step)


def _replaces_next(live: LiveScenario, picked: str) -> bool:
    """It takes the place of a step that failed, except that no check is given up for an action."""
    step = live.next_step
    if step is None or step.call or step.background or not (live.has_failed or signature(step) == live.debugged):
        return False
    return picked.startswith("Then ") or step.kind != "assertion" or reads_as_action(step)


async def record(ls: Server, arguments: Arguments) -> LiveAnswer:
    """Starts recording after the last step that has run, or ends it."""
    if ls.live and ls.live.state.mode == "record":
        answer = await ls.live.ask("endMode")
        if ls.step_writer and not await ls.step_writer.write(answer.suggestions):
            answer = answer.replace(message="\n".join(["The editor did not take these steps:", *answer.suggestions]))
        return ls.answer(answer, quiet=arguments.quiet)
    live = _unedited(ls)
    _require_a_page_to_click(live)
    if live.done < len(live.state.ran):
        await _run(ls, live, arguments, live.done)  # checks that were edited away
    ls.step_writer = StepWriter(ls, live)
    answer = await live.ask("record")
    return ls.answer(answer, quiet=arguments.quiet or answer.ok)


async def finish(ls: Server, arguments: Arguments) -> LiveAnswer:
    if _live(ls).state.mode == "record":
        await record(ls, arguments)
    live = _live(ls)
    scenario, root = live.scenario, live.file.root
    if scenario.problems or not scenario.steps:
        raise SaffronError(str(scenario.problems[0]) if scenario.problems else "There is no step to prove.")
    answer = LiveAnswer.from_json(await live.request_with_text("finish", count=len(scenario.steps), again=False))
    if root:
        root.follow([root.project.store.proposal_path(scenario.key)])
    if answer.ok and ls.live is live:
        await live_session.end(ls)
    ls.flush()
    return ls.answer(answer, quiet=arguments.quiet)


async def _run(ls: Server, live: LiveScenario, arguments: Arguments, count: int, *, again: bool = False) -> LiveAnswer:
    reply = await live.request_with_text("run", count=count, again=again)
    started_over = reply.pop("startedOver", False) and not again
    answer = LiveAnswer.from_json(reply)
    if started_over:
        answer = answer.replace(message=f"The steps ran again from the top. {answer.message}")
    if not answer.ok and live.state.url is None and live.state.failure is None and ls.live is live:
        await live_session.end(ls)  # the app or the browser did not start
    ls.flush()
    return ls.answer(answer, quiet=arguments.quiet or (answer.ok and not (answer.suggestions or started_over)))


def _live(ls: Server) -> LiveScenario:
    if ls.live is None:
        raise SaffronError("No scenario is live.", "Click Live above one, or run to one of its steps.")
    ls.live.require_in_file()
    return ls.live


def _unedited(ls: Server) -> LiveScenario:
    if (live := _live(ls)).is_edited:
        raise SaffronError("The steps above the current one were edited.", f"{status.AGAIN}.")
    return live


def _require_a_page_to_click(live: LiveScenario) -> None:
    if not (live.headed or live.panel):
        raise SaffronError("There is no screen to show the page on.", "VS Code can show it in a panel.")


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
