"""The error for a request that was well formed but cannot be carried out."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException


def request_failed(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)
