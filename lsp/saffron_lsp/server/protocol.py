"""pygls's protocol, changed where its defaults would leave a client waiting."""

from typing import Any, Literal

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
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


def request_failed(message: str) -> JsonRpcException:
    """For a request that was well formed but cannot be carried out."""
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)
