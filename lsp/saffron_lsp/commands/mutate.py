"""saffron.mutate"""

import asyncio
from typing import Any

from lsprotocol import types

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.status.diagnostics import sentence
from saffron.status.mutation import data_warning
from saffron_lsp.commands.arguments import location_of, require_saved
from saffron_lsp.commands.run import scenarios_at, selection_of
from saffron_lsp.markdown import without_links
from saffron_lsp.server.progress import progress
from saffron_lsp.server.run_process import RunProcess
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.root import Root
from saffron_schema.editor import CommandResult
from saffron_schema.mutation import Mutation


async def mutate(ls: Server, arguments: dict[str, Any]) -> dict[str, Any]:
    location = location_of(ls, arguments)
    root, (name, scenarios) = location.root, scenarios_at(location)
    if not scenarios:
        raise SaffronError("There is no scenario to measure.")
    saved, keys = root.saved(), frozenset(scenario.key for scenario in scenarios)
    require_saved(saved, scenarios, "mutate")
    if not saved.config.reset:
        question = without_links(f"{data_warning(saved, len(scenarios))} Go on?")
        if not await ls.confirm(question, "Mutate", "saffron mutate"):
            return CommandResult(ok=False, message="Nothing was measured.").to_json()
    if any(other.folder == root.folder and other.keys & keys for other in ls.runs):
        raise SaffronError(f'"{name}" is already running.')
    process = RunProcess(root.folder, ["--yes", "--force", "--", *selection_of(saved, scenarios)], keys, "mutate")
    ls.runs.append(process)
    ls.scenarios_changed(root)
    running = ls.start(_follow(ls, root, process, name, arguments.get("workDoneToken")))
    try:
        return (await asyncio.shield(running)).to_json()
    except asyncio.CancelledError:
        process.stop()
        raise


async def _follow(ls: Server, root: Root, process: RunProcess, name: str, token: Any) -> CommandResult:
    mutation = None
    try:
        async with progress(ls, f"Saffron: {name}", token, process.stop) as report:
            async for event in process.events():
                if event.get("event") == "Progress":
                    report(f"{event['activity']} {event['scenario'] or ''}".strip(), 0)
                elif event.get("event") == "MutationFinished":
                    mutation = Mutation.from_json(event["mutation"])
    finally:
        ls.runs.remove(process)
        root.follow(root.project.store.proposal_path(key) for key in process.keys)
        ls.scenarios_changed(root)
        ls.flush()
    is_ok, message = process.exit_code == 0, _outcome(process, mutation, name)
    ls.show_message(message, types.MessageType.Info if is_ok or process.stopped else types.MessageType.Error)
    return CommandResult(ok=is_ok, message=message)


def _outcome(process: RunProcess, mutation: Mutation | None, name: str) -> str:
    if process.stopped:
        return "Mutation testing was stopped."
    if mutation is None:
        return process.stderr_tail.rpartition("error: ")[2] or f"It ended with exit code {process.exit_code}."
    if mutation.score is None:
        reasons = [*mutation.errors, *filter(None, (each.not_measured for each in mutation.scenarios))]
        return sentence(
            f'"{name}" was not measured: {reasons[0] if reasons else "it does nothing that could go wrong"}'
        )
    score = f'"{name}" catches {mutation.caught} of {counted(mutation.caught + mutation.missed, "fault")}.'
    return score + " Suggested checks wait for your review." * any(each.proposal for each in mutation.scenarios)
