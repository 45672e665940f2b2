"""The interface that each model API implements for a conversation with tools."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from mcp import types

from saffron_schema.proposal import Usage

# The Anthropic SDK reckons an hour for 128,000 tokens, and never allows less than ten minutes.
_SECONDS_A_TOKEN = 3600 / 128_000
_LEAST_REQUEST_SECONDS = 600

StopReason = Literal["finished", "paused", "cut off", "malformed", "refused", "too long"]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any] | None
    """None when the model wrote something other than a JSON object."""


@dataclass(frozen=True)
class Reply:
    text: str
    stop_reason: StopReason
    usage: Usage
    calls: Sequence[ToolCall]

    @property
    def prompt_tokens(self) -> int:
        return self.usage.input_tokens + self.usage.cache_read_tokens + self.usage.cache_write_tokens


class Chat(Protocol):
    """Keeps the message history, in its API's own form."""

    provider: str
    model: str | None

    def add_user_message(self, text: str) -> None: ...

    def add_tool_results(self, results: Sequence[tuple[ToolCall, types.CallToolResult]]) -> None: ...

    async def ask(self) -> Reply:
        """One request. Raises `ServiceError`, and then the history is as it was."""

    async def close(self) -> None: ...


def request_seconds(output_tokens: int) -> float:
    return max(_LEAST_REQUEST_SECONDS, output_tokens * _SECONDS_A_TOKEN)
