"""The `anthropic` provider: the Messages API."""

import contextlib
import json
from collections.abc import Sequence
from typing import Any, cast

import anthropic
from anthropic.types import Message, MessageParam, ToolParam, ToolResultBlockParam
from mcp import types

from saffron.agent.prompts import RULES
from saffron.agent.providers.api_keys import ANTHROPIC_KEY
from saffron.agent.providers.chat import Reply, StopReason, ToolCall, request_seconds
from saffron.agent.providers.service_errors import Service, ServiceError
from saffron.agent.tools.toolbox import recording_tools
from saffron.project.project import Project
from saffron_schema.proposal import Usage

_MAX_TOKENS = 16_000
_CHECK_URL = "Check the network, any proxy, and ANTHROPIC_BASE_URL if it is set."
_STOP_REASONS: dict[str | None, StopReason] = {
    "pause_turn": "paused",
    "max_tokens": "cut off",
    "schema_enforcement_failed": "malformed",
    "refusal": "refused",
    "model_context_window_exceeded": "too long",
}


class AnthropicChat:
    provider = "anthropic"

    def __init__(self, project: Project, model: str) -> None:
        self.model: str | None = model
        self._service = Service(project, f"the Anthropic API ({model})", ANTHROPIC_KEY, _CHECK_URL)
        self._options = project.config.model_options
        self._max_tokens = project.config.max_output_tokens or _MAX_TOKENS
        # Only ever appended to: that keeps the cache, and the API refuses edits before a thinking block.
        self._messages: list[MessageParam] = []
        self._client = anthropic.AsyncAnthropic(
            api_key=self._service.key,
            base_url=project.env.get("ANTHROPIC_BASE_URL") or None,
            timeout=anthropic.Timeout(request_seconds(self._max_tokens), connect=10),
            max_retries=0,  # see retrying.py
        )

    def add_user_message(self, text: str) -> None:
        self._messages.append({"role": "user", "content": text})

    def add_tool_results(self, results: Sequence[tuple[ToolCall, types.CallToolResult]]) -> None:
        self._messages.append({"role": "user", "content": [_result(call, result) for call, result in results]})

    async def ask(self) -> Reply:
        message = None
        unreadable = contextlib.suppress(anthropic.AnthropicError, json.JSONDecodeError)
        with unreadable, self._service.translating_errors(anthropic):
            message = await self._client.messages.create(
                model=str(self.model),
                max_tokens=self._max_tokens,
                # The first mark is shared by every scenario of a run; the second moves along with the conversation.
                system=[{"type": "text", "text": RULES, "cache_control": {"type": "ephemeral"}}],
                cache_control={"type": "ephemeral"},
                tools=[_tool(tool) for tool in recording_tools()],
                messages=self._messages,
                extra_body=self._options,
            )
        if not isinstance(message, Message) or message.usage is None or message.content is None:
            raise ServiceError("what answered is not the Anthropic API", _CHECK_URL)
        if message.content:
            self._messages.append(cast(MessageParam, message.to_param()))
        return Reply(
            " ".join(block.text for block in message.content if block.type == "text"),
            _STOP_REASONS.get(message.stop_reason, "finished"),
            Usage(
                ai_calls=1,
                input_tokens=message.usage.input_tokens,
                output_tokens=message.usage.output_tokens,
                cache_read_tokens=message.usage.cache_read_input_tokens or 0,
                cache_write_tokens=message.usage.cache_creation_input_tokens or 0,
            ),
            [
                ToolCall(block.id, block.name, block.input if isinstance(block.input, dict) else None)
                for block in message.content
                if block.type == "tool_use"
            ],
        )

    async def close(self) -> None:
        await self._client.close()


def _tool(tool: types.Tool) -> ToolParam:
    return {"name": tool.name, "description": tool.description or "", "input_schema": tool.input_schema}


def _result(call: ToolCall, result: types.CallToolResult) -> ToolResultBlockParam:
    content: list[Any] = []
    for block in result.content:
        if isinstance(block, types.TextContent):
            content.append({"type": "text", "text": block.text})
        elif isinstance(block, types.ImageContent):
            source = {"type": "base64", "media_type": block.mime_type, "data": block.data}
            content.append({"type": "image", "source": source})
    return {"type": "tool_result", "tool_use_id": call.id, "content": content, "is_error": result.is_error}
