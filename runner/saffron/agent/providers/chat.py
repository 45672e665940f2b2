"""What a model's API must offer for a conversation, and what its failures mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from mcp import types

from saffron.record.job import AgentLost
from saffron_schema.proposal import Usage

# The Anthropic SDK reckons an hour for 128,000 tokens, and never allows less than ten minutes.
_SECONDS_A_TOKEN = 3600 / 128_000
_LEAST_REQUEST_SECONDS = 600
LATER = "Run the scenario again later."
TOO_LONG = (
    "the conversation outgrew the model's context",
    'Split the scenario, leave `snapshotMode` at "none", or give the model a larger context.',
)
_SAYS_TOO_LONG = re.compile(r"prompt is too long|context[ _](length|size|window|limit)", re.IGNORECASE)
_SAYS_NO_CREDIT = re.compile(r"credit balance|insufficient_quota|exceeded your current quota", re.IGNORECASE)

Ending = Literal["finished", "paused", "cut off", "malformed", "refused", "too long"]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any] | None
    """None when the model wrote something other than a JSON object."""


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Ending
    usage: Usage
    calls: Sequence[ToolCall] = field(default_factory=tuple)


class Chat(Protocol):
    """Keeps the history, in its API's own form."""

    provider: str
    model: str | None

    def tell(self, text: str) -> None: ...

    def answer(self, results: Sequence[tuple[ToolCall, types.CallToolResult]]) -> None: ...

    async def ask(self) -> Reply:
        """One request. Raises `ServiceError`, and then the history is as it was."""

    async def close(self) -> None: ...


class ServiceError(AgentLost):
    """The service gave no answer. That says nothing about the step or the app."""

    def __init__(
        self,
        message: str,
        hint: str,
        kind: Literal["busy", "unreachable", "fault", "lasting"] = "lasting",
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message, hint)
        self.kind, self.retry_after = kind, retry_after


def request_seconds(output_tokens: int) -> float:
    return max(_LEAST_REQUEST_SECONDS, output_tokens * _SECONDS_A_TOKEN)


def status_error(service: str, key: str, status: int, said: str, headers: Mapping[str, str]) -> ServiceError:
    """`key` is the name of the variable that holds the key."""
    detail = f"(status {status}): {' '.join(said.split())[:300]}"
    if status == 413 or (status in (400, 500) and _SAYS_TOO_LONG.search(said)):
        return ServiceError(f"{TOO_LONG[0]} {detail}", TOO_LONG[1])
    if status == 402 or _SAYS_NO_CREDIT.search(said):
        return ServiceError(f"{service} asks for payment {detail}", "Check the account's credit.")
    if status == 429:
        hint = "Run the scenario again later, or with fewer --workers."
        return ServiceError(f"{service} reports a rate limit {detail}", hint, "busy", _retry_after(headers))
    if status in (408, 502, 503, 504, 529):
        return ServiceError(f"{service} is overloaded {detail}", LATER, "busy", _retry_after(headers))
    if status >= 500:
        return ServiceError(f"{service} failed {detail}", LATER, "fault", _retry_after(headers))
    what, hint = {
        401: ("did not accept the key", f"Check {key}."),
        403: ("does not let this key use the model", f"Check {key}, and `model` in saffron.config.json."),
        404: ("does not know the model", "Check `model` and `healModel` in saffron.config.json, and the address."),
    }.get(status, ("did not accept the request", "Check that `model` names a model that can call tools."))
    return ServiceError(f"{service} {what} {detail}", hint)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", value := headers.get(name, "")):
            return float(value) * unit
    return None
