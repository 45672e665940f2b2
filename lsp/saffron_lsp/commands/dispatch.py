"""workspace/executeCommand. A command that is refused says why, and answers with `ok: false`."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from saffron.errors import SaffronError
from saffron.status.diagnostics import sentence
from saffron_lsp.commands import live, mutate, review, run
from saffron_lsp.commands.arguments import ONE_ARGUMENT, Arguments
from saffron_lsp.server.server import Server
from saffron_schema.base import Output
from saffron_schema.editor import CommandResult

COMMANDS: dict[str, Callable[[Server, Arguments], Awaitable[Output]]] = {
    "saffron.run": run.run,
    "saffron.stop": run.stop,
    "saffron.mutate": mutate.mutate,
    "saffron.diff": review.diff,
    "saffron.accept": review.accept,
    "saffron.reject": review.reject,
    **live.COMMANDS,
}


async def execute(ls: Server, params: types.ExecuteCommandParams) -> dict[str, Any]:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {params.command}.")
    given = params.arguments[0] if params.arguments else {}
    if not isinstance(given, dict):
        raise JsonRpcInvalidParams(ONE_ARGUMENT)
    arguments = Arguments.read({**given, "workDoneToken": params.work_done_token})
    try:
        return (await COMMANDS[params.command](ls, arguments)).to_json()
    except (SaffronError, OSError) as error:
        hint = error.hint if isinstance(error, SaffronError) else None
        message = f"{sentence(str(error), capital=False)} {hint or ''}".rstrip()
        for root in ls.files.roots.values():
            message = root.project.masker().mask(message)
        return ls.answer(CommandResult(ok=False, message=message), quiet=arguments.quiet).to_json()
