"""pygls's protocol, changed where its defaults would leave a client waiting."""

import io
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol, lsp_method


class Protocol(LanguageServerProtocol):
    last_message = 0.0
    execute: Callable[[types.ExecuteCommandParams], Awaitable[Any]]
    phase: Literal["new", "serving", "shut down"] = "new"

    def handle_message(self, message: Any) -> None:
        """pygls serves a request that comes before `initialize`, and never answers one after `shutdown`."""
        method, request = getattr(message, "method", None), getattr(message, "id", None)
        if method not in (None, types.EXIT) and (refusal := self._out_of_turn(method)):
            if request is not None:
                self._send_response(request, None, refusal.to_response_error())
            return
        if method in (types.INITIALIZE, types.SHUTDOWN):
            self.phase = "serving" if method == types.INITIALIZE else "shut down"
        super().handle_message(message)

    def _out_of_turn(self, method: object) -> JsonRpcException | None:
        if self.phase == "shut down":
            return JsonRpcInvalidRequest("The server has been shut down.")
        if self.phase == "serving" and method == types.INITIALIZE:
            return JsonRpcInvalidRequest("The server is initialized already.")
        if self.phase == "new" and method != types.INITIALIZE:
            return JsonRpcException("Send `initialize` first.", types.ErrorCodes.ServerNotInitialized)
        return None

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "method" in data and isinstance(data.get("id"), int | str):
                error = JsonRpcInvalidParams(f"The parameters do not fit {data['method']}.")
                self._send_response(data["id"], None, error.to_response_error())
            raise

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        # As a task of its own, so that `$/cancelRequest` reaches a command that is running.
        return await self.execute(params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        # pygls's own copy of the text is not used: it also ends lines at U+2028.
        return self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)


class Incoming(io.BufferedReader):
    """The client's messages. Indexing stops at a message's first line, not several turns of the loop later."""

    def __init__(self, descriptor: int, protocol: Protocol) -> None:
        super().__init__(io.FileIO(descriptor))
        self._protocol = protocol

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        self._protocol.last_message = time.monotonic()
        return line


def request_failed(message: str) -> JsonRpcException:
    """For a request that was well formed but cannot be carried out."""
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)
