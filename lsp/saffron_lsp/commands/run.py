"""saffron.run and saffron.stop"""

import asyncio
from collections.abc import Callable

from lsprotocol import types

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.report.result_text import run_errors, tally
from saffron.status.diagnostics import sentence
from saffron_lsp.commands import live_session
from saffron_lsp.commands.arguments import Arguments, ScenarioLocation, location_of, require_saved, root_of
from saffron_lsp.process import Message, SaffronProcess
from saffron_lsp.server.progress import ProgressBar, ReportProgress
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.root import Root
from saffron_schema.editor import CommandResult, RunResult
from saffron_schema.report import Report, ScenarioResult, Totals

RUN_EVENT = "saffron/runEvent"
MODES = {"run": [], "replay": ["--no-agent"], "headed": ["--headed"], "rerecord": ["--rerecord"]}


async def run(ls: Server, arguments: Arguments) -> RunResult:
    if arguments.scenarios is None:
        location = location_of(ls, arguments)
        root, (name, scenarios) = location.root, scenarios_at(location)
    else:
        root = root_of(ls, arguments)
        name, scenarios = _listed(root.project, arguments.scenarios)
    if not scenarios:
        raise SaffronError("There is no scenario to run.")
    results: list[ScenarioResult] = []
    final: Report | None = None
    total = 1

    def on_event(event: Message, report: ReportProgress) -> None:
        nonlocal results, final, total
        match event["event"]:
            case "RunStarted":
                total = max(event["total"], 1)
            case "Progress":
                count = f"{len(results)}/{total} " if total > 1 else ""
                report(count + event["activity"], 100 * len(results) // total)
            case "Notice":
                ls.window_log_message(types.LogMessageParams(types.MessageType.Warning, event["message"]))
            case "ScenarioFinished":
                results.append(result := ScenarioResult.from_json(event["result"]))
                report(f"{result.scenario}: {result.status}", min(100 * len(results) // total, 100))
                if arguments.quiet:
                    ls.protocol.notify(RUN_EVENT, {"root": root.uri, "result": event["result"]})
            case "RunFinished":
                final = Report.from_json(event["report"])
                results = final.scenarios

    process = await run_to_end(ls, root, ["run", *MODES[arguments.mode]], name, scenarios, arguments, on_event)
    if process.stopped:
        how_far = f" after {len(results)} of {total} scenarios" if total > 1 else ""
        message, kind = f"The run was stopped{how_far}.", types.MessageType.Info
    elif final and (final.scenarios or run_errors(final)):
        message, kind = _outcome(final)
    else:  # what passed before the process died says nothing of the rest
        message, kind = process.ended.result(), types.MessageType.Error
    if not arguments.quiet:
        ls.show_message(message, kind)
    return RunResult(
        ok=process.exit_code == 0 and not process.stopped,
        message=message,
        exit_code=process.exit_code,
        cancelled=process.stopped,
        totals=Totals.of(results),
        scenarios=results,
    )


async def run_to_end(
    ls: Server,
    root: Root,
    command: list[str],
    name: str,
    scenarios: list[Scenario],
    arguments: Arguments,
    on_event: Callable[[Message, ReportProgress], None],
) -> SaffronProcess:
    """Runs `saffron run` or `saffron mutate` on the saved scenarios, with a progress bar that can cancel it."""
    saved, keys = root.saved(), frozenset(scenario.key for scenario in scenarios)
    require_saved(saved, scenarios, command[0])
    if keys & ls.running(root):
        raise SaffronError(f'"{name}" is already running.')

    def forget(_: object) -> None:
        del ls.runs[process]
        root.follow(root.project.store.proposal_path(key) for key in keys)
        ls.scenarios_changed(root)
        ls.flush()

    bar = ProgressBar(ls)
    command = [*command, "--events", "--", *_selection_of(saved, scenarios)]
    process = SaffronProcess("The run", root.folder, command, lambda event: on_event(event, bar.report))
    process.ended.add_done_callback(forget)  # a cancelled request does not wait for that
    ls.runs[process] = root, keys
    ls.scenarios_changed(root)
    try:
        await bar.begin(f"Saffron: {name}", arguments.work_done_token, process.stop)
        await asyncio.shield(process.ended)
    except asyncio.CancelledError:
        process.stop()
        raise
    finally:
        bar.end()
    return process


async def stop(ls: Server, arguments: Arguments) -> CommandResult:
    """Stops the runs and the live scenario of one project, or with no `uri` those of all.

    While a project has both, `line` tells which is meant.
    """
    uri, line = arguments.uri, arguments.line
    root = ls.files.root_at(uri) if uri else None
    runs = [process for process, (project, _) in ls.runs.items() if uri is None or project is root]
    if (live := ls.live) and (uri is None or live.file.root is root):
        is_in_file = uri == live.file.uri and live.follow()
        is_meant = is_in_file and line is not None and live.scenario.line <= line + 1 <= live.scenario.end_line
        if is_meant or uri is None or not runs:
            await live_session.end(ls)
            if is_meant or not runs:
                return CommandResult(ok=True, message="Live authoring was stopped.")
    for each in runs:
        each.stop()
    return CommandResult(ok=True, message=f"Stopping {counted(len(runs), 'run')}.")


def scenarios_at(location: ScenarioLocation) -> tuple[str, list[Scenario]]:
    file = location.file
    if location.line and (scenario := file.scenario_at(location.line)):
        return scenario.name, [scenario]
    block = file.document.block_at(location.line) if location.line else file.document.feature
    if block is None or block.kind not in ("feature", "rule"):
        raise SaffronError(str(file.feature.error or f"There is no scenario at {file.path}:{location.line or 1}."))
    inside = [each for each in file.feature.scenarios if block.holds(each.line)]
    return block.name or file.path, inside


def _listed(project: Project, cache_files: list[str]) -> tuple[str, list[Scenario]]:
    """A test tree names scenarios of many files, each by its `cacheFile`."""
    before, _, after = project.store.cache_file("*").partition("*")
    scenarios = []
    for file in cache_files:
        if (scenario := project.scenario(file.removeprefix(before).removesuffix(after))) is None:
            raise SaffronError(f"No scenario is recorded in {file}.", "If you have renamed it, save the file.")
        scenarios.append(scenario)
    return scenarios[0].name if len(scenarios) == 1 else counted(len(scenarios), "scenario"), scenarios


def _selection_of(saved: Project, scenarios: list[Scenario]) -> list[str]:
    """By the lines of the saved files, which unsaved edits above a scenario do not move."""
    keys, arguments = {scenario.key for scenario in scenarios}, []
    paths = sorted({scenario.feature for scenario in scenarios})
    for path in paths:
        on_disk = saved.feature(path).scenarios
        lines = [str(each.line) for each in on_disk if each.key in keys]
        arguments.append(":".join([path, *(lines if len(lines) < len(on_disk) else ())]))
    # A whole project needs no arguments, and a large one's would not fit on a Windows command line.
    others = (saved.feature(path) for path in saved.index.paths() if path not in paths)
    whole = len(paths) > 1 and arguments == paths and not any(each.scenarios or each.error for each in others)
    return [] if whole else arguments


def _outcome(report: Report) -> tuple[str, types.MessageType]:
    if errors := run_errors(report):
        return errors[0], types.MessageType.Error
    results, first = report.scenarios, report.scenarios[0]
    counts = f"{tally(report)}. " if len(results) > 1 else ""
    if red := next((result for result in results if result.status == "red" and not result.awaits_review), None):
        cause = sentence((red.error or "").partition("\n")[0], capital=False)
        return f'{counts}"{red.scenario}" failed: {cause}', types.MessageType.Error
    waiting = [result for result in results if result.status == "yellow" or result.awaits_review]
    if proposals := {result.proposal for result in waiting if result.proposal}:
        waits = "A proposal waits" if len(proposals) == 1 else f"{len(proposals)} proposals wait"
        passed = "" if first.awaits_review else f'"{first.name}" passed. '
        return f"{counts or passed}{waits} for your review.", types.MessageType.Info
    if flaky := next((result for result in results if result.flaky), None):
        return f'{counts}"{flaky.scenario}" is flaky: it passed only when it was run again.', types.MessageType.Warning
    if not counts and first.status == "skipped":
        return f'"{first.name}" was skipped: its tags match `skip` in the config.', types.MessageType.Info
    return counts.strip() or f'"{first.name}" passed in {first.duration_ms / 1000:.1f} s.', types.MessageType.Info
