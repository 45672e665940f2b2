"""saffron.mutate"""

from lsprotocol import types

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.status.diagnostics import sentence
from saffron.status.mutation import data_warning
from saffron_lsp.commands.arguments import Arguments, location_of, require_saved
from saffron_lsp.commands.run import run_to_end, scenarios_at
from saffron_lsp.process import Message, SaffronProcess
from saffron_lsp.server.progress import ReportProgress
from saffron_lsp.server.server import Server
from saffron_schema.editor import CommandResult
from saffron_schema.mutation import Mutation


async def mutate(ls: Server, arguments: Arguments) -> CommandResult:
    location = location_of(ls, arguments)
    root, (name, scenarios) = location.root, scenarios_at(location)
    if not scenarios:
        raise SaffronError("There is no scenario to measure.")
    require_saved(saved := root.saved(), scenarios, "mutate")
    question = f"{data_warning(saved, len(scenarios))} Go on?"
    if not (saved.config.reset or await ls.confirm(question, "Mutate", "saffron mutate")):
        return CommandResult(ok=False, message="Nothing was measured.")
    mutation = None

    def on_event(event: Message, report: ReportProgress) -> None:
        nonlocal mutation
        if event["event"] == "Progress":
            report(f"{event['activity']} {event['scenario'] or ''}".strip(), 0)
        elif event["event"] == "MutationFinished":
            mutation = Mutation.from_json(event["mutation"])

    process = await run_to_end(ls, root, ["mutate", "--yes", "--force"], name, scenarios, arguments, on_event)
    is_ok, message = process.exit_code == 0, _outcome(process, mutation, name)
    ls.show_message(message, types.MessageType.Info if is_ok or process.stopped else types.MessageType.Error)
    return CommandResult(ok=is_ok, message=message)


def _outcome(process: SaffronProcess, mutation: Mutation | None, name: str) -> str:
    if process.stopped:
        return "Mutation testing was stopped."
    if mutation is None:
        return process.ended.result()
    if mutation.score is None:
        reasons = [*mutation.errors, *filter(None, (each.not_measured for each in mutation.scenarios))]
        return sentence(
            f'"{name}" was not measured: {reasons[0] if reasons else "it does nothing that could go wrong"}'
        )
    score = f'"{name}" catches {mutation.caught} of {counted(mutation.caught + mutation.missed, "fault")}.'
    return score + " Suggested checks wait for your review." * any(each.proposal for each in mutation.scenarios)
