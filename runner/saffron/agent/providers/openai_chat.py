"""The `openai` provider: any server that speaks Chat Completions with tools."""

import json
from collections.abc import Sequence
from typing import Any

import httpx2
from mcp import types
from pydantic import BaseModel, Field, ValidationError

from saffron.agent.prompts import RULES
from saffron.agent.providers.api_keys import OPENAI_KEY, sendable_key
from saffron.agent.providers.chat import LATER, Ending, Reply, ServiceError, ToolCall, request_seconds, status_error
from saffron.agent.tools.definitions import Screenshot
from saffron.agent.tools.tool import text_of
from saffron.agent.tools.toolbox import recording_tools
from saffron.project.project import Project
from saffron_schema.proposal import Usage

_ENDINGS: dict[str | None, Ending] = {"length": "cut off", "content_filter": "refused"}
_NO_PICTURES = "This model is sent no pictures. Use browser_snapshot."
_CHECK_URL = "Check that the server runs, and `modelURL` in saffron.config.json. It usually ends in /v1."


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Cached(BaseModel):
    cached_tokens: int | None = None


class _Tokens(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Cached | None = None


class _Completion(BaseModel):
    """Only what every server sends is required."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class Completions:
    provider = "openai"

    def __init__(self, project: Project, url: str, model: str | None) -> None:
        self.model = model
        self._key = sendable_key(project, OPENAI_KEY)
        try:
            base = httpx2.URL(url)
        except httpx2.InvalidURL as error:
            raise ServiceError(f"modelURL is not an address: {error}", _CHECK_URL) from None
        self._url = base.copy_with(path=f"{base.path.rstrip('/').removesuffix('/chat/completions')}/chat/completions")
        self._service = f"the model server at {base.netloc.decode()}"
        self._messages: list[dict[str, Any]] = [{"role": "system", "content": RULES}]
        # A tool's result cannot hold a picture in this protocol, and most open models could not see one.
        tools = [_tool(tool) for tool in recording_tools() if tool.name != Screenshot.tool]
        self._settings: dict[str, Any] = {"tools": tools} | ({"model": model} if model else {})
        if limit := project.config.max_output_tokens:
            # OpenAI's newer models refuse the old name, and Ollama knows no other.
            self._settings["max_completion_tokens" if base.host.endswith("openai.com") else "max_tokens"] = limit
        self._client = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx2.Timeout(request_seconds(limit or 0), connect=10),
        )

    def tell(self, text: str) -> None:
        if self._messages[-1]["role"] == "user":  # some chat templates insist that the roles take turns
            text = f"{self._messages.pop()['content']}\n\n{text}"
        self._messages.append({"role": "user", "content": text})

    def answer(self, results: Sequence[tuple[ToolCall, types.CallToolResult]]) -> None:
        self._messages += [
            {"role": "tool", "tool_call_id": call.id, "content": text_of(result) or _NO_PICTURES}
            for call, result in results
        ]

    async def ask(self) -> Reply:
        completion = await self._post()
        choice, tokens = completion.choices[0], completion.usage or _Tokens()
        text = choice.message.content or ""
        calls = [
            ToolCall(
                call.id or f"call_{len(self._messages)}_{at}", call.function.name, _object(call.function.arguments)
            )
            for at, call in enumerate(choice.message.tool_calls or ())
        ]
        if calls or text.strip():
            said = {"role": "assistant", "content": text}
            self._messages.append(said | {"tool_calls": [_as_sent(call) for call in calls]} if calls else said)
        cached = (tokens.prompt_tokens_details or _Cached()).cached_tokens or 0
        usage = Usage(
            ai_calls=1,
            input_tokens=tokens.prompt_tokens - cached,
            output_tokens=tokens.completion_tokens,
            cache_read_tokens=cached,
        )
        ending = "refused" if choice.message.refusal else _ENDINGS.get(choice.finish_reason, "finished")
        return Reply(text, ending, usage, calls)

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self) -> _Completion:
        try:
            response = await self._client.post(self._url, json=self._settings | {"messages": self._messages})
        except httpx2.ReadTimeout:
            raise ServiceError(f"the request to {self._service} timed out", LATER, "fault") from None
        except httpx2.HTTPError:
            raise ServiceError(f"{self._service} could not be reached", _CHECK_URL, "unreachable") from None
        if response.is_error:
            error = (_object(response.text) or {}).get("error")
            said = str((error.get("message") if isinstance(error, dict) else error) or response.text)
            said = said.replace(self._key, OPENAI_KEY) if self._key else said
            failure = status_error(self._service, OPENAI_KEY, response.status_code, said, response.headers)
            if response.status_code == 404:
                failure.hint = "Check `model`, `healModel` and `modelURL`, which usually ends in /v1."
            raise failure
        try:
            return _Completion.model_validate_json(response.content)
        except ValidationError:
            raise ServiceError(f"{self._service} did not answer with a chat completion", _CHECK_URL) from None


def _tool(tool: types.Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
    return {"type": "function", "function": function}


def _as_sent(call: ToolCall) -> dict[str, Any]:
    """Servers parse the history's arguments again, and would fail on broken ones in every later turn."""
    function = {"name": call.name, "arguments": json.dumps(call.arguments or {})}
    return {"id": call.id, "type": "function", "function": function}


def _object(written: Any) -> dict[str, Any] | None:
    """JSON text as the protocol has it, or the object itself as some servers send it."""
    try:
        value = json.loads(written.strip() or "{}") if isinstance(written, str) else written or {}
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
