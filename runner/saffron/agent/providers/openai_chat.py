"""The `openai` provider: any server that speaks Chat Completions with tools."""

import json
from collections.abc import Sequence
from typing import Any

import httpx2
import openai
from mcp import types
from openai.types.chat import ChatCompletion

from saffron.agent.prompts import RULES
from saffron.agent.providers.api_keys import OPENAI_KEY
from saffron.agent.providers.chat import Reply, StopReason, ToolCall, request_seconds
from saffron.agent.providers.service_errors import Service, ServiceError
from saffron.agent.tools.definitions import Screenshot
from saffron.agent.tools.tool import text_of
from saffron.agent.tools.toolbox import recording_tools
from saffron.project.project import Project
from saffron_schema.proposal import Usage

_STOP_REASONS: dict[str | None, StopReason] = {"length": "cut off", "content_filter": "refused"}
_NO_PICTURES = "This model is sent no pictures. Use browser_snapshot."
_CHECK_URL = "Check that the server runs, and `modelURL` in saffron.config.json. It usually ends in /v1."
_OLD_LIMIT, _NEW_LIMIT = "max_tokens", "max_completion_tokens"


class OpenAIChat:
    provider = "openai"

    def __init__(self, project: Project, url: str, model: str | None) -> None:
        self.model = model
        try:
            base = httpx2.URL(url)
        except httpx2.InvalidURL as error:
            raise ServiceError(f"modelURL is not an address: {error}", _CHECK_URL) from None
        self._service = Service(project, f"the model server at {base.netloc.decode()}", OPENAI_KEY, _CHECK_URL)
        self._messages: list[Any] = [{"role": "system", "content": RULES}]
        self._options = project.config.model_options
        self._limit = None if self._options.keys() & {_OLD_LIMIT, _NEW_LIMIT} else project.config.max_output_tokens
        # The newer models of OpenAI and Azure refuse the old name, and Ollama silently ignores the new one.
        self._limit_names = [_OLD_LIMIT, _NEW_LIMIT]
        if base.host.endswith((".openai.com", ".azure.com")):
            self._limit_names.reverse()
        self._client = openai.AsyncOpenAI(
            api_key=self._service.key or "unused",  # the SDK insists on one
            base_url=base.copy_with(path=base.path.rstrip("/").removesuffix("/chat/completions"), query=None),
            default_query=dict(base.params),
            timeout=openai.Timeout(request_seconds(project.config.max_output_tokens or 0), connect=10),
            max_retries=0,  # see retrying.py
        )

    def add_user_message(self, text: str) -> None:
        if self._messages[-1]["role"] == "user":  # some chat templates insist that the roles take turns
            text = f"{self._messages.pop()['content']}\n\n{text}"
        self._messages.append({"role": "user", "content": text})

    def add_tool_results(self, results: Sequence[tuple[ToolCall, types.CallToolResult]]) -> None:
        self._messages += [
            {"role": "tool", "tool_call_id": call.id, "content": text_of(result) or _NO_PICTURES}
            for call, result in results
        ]

    async def ask(self) -> Reply:
        try:
            with self._service.translating_errors(openai):
                completion = await self._complete()
            choice = completion.choices[0]
            # It goes back with the fields that we do not know: DeepSeek needs its reasoning, Gemini its signatures.
            message: dict[str, Any] = {"role": "assistant"} | choice.message.to_dict(warnings=False)
            calls = [self._read_call(call, at) for at, call in enumerate(message.get("tool_calls") or ())]
            text, usage = _text(message.get("content")), _usage(completion)
        except (AttributeError, LookupError, TypeError, ValueError):  # the SDK does not validate a response
            raise ServiceError(f"{self._service.name} did not answer with a chat completion", _CHECK_URL) from None
        if not calls:
            message.pop("tool_calls", None)  # an empty list is refused in a request
        if calls or text.strip():
            self._messages.append(message)
        stop_reason = "refused" if message.get("refusal") else _STOP_REASONS.get(choice.finish_reason, "finished")
        return Reply(text, stop_reason, usage, calls)

    async def close(self) -> None:
        await self._client.close()

    async def _complete(self) -> ChatCompletion:
        limit = {self._limit_names[0]: self._limit} if self._limit else {}
        try:
            return await self._client.chat.completions.create(
                model=self.model or openai.omit,  # type: ignore[arg-type]  # a local server has only one
                messages=self._messages,
                # A tool's result cannot hold a picture in this protocol, and most open models could not see one.
                tools=[_tool(tool) for tool in recording_tools() if tool.name != Screenshot.tool],
                extra_body=limit | self._options,
                extra_headers={} if self._service.key else {"Authorization": openai.omit},
            )
        except openai.APIStatusError as error:
            if limit and len(self._limit_names) > 1 and _NEW_LIMIT in str(error.body):
                del self._limit_names[0]  # behind a gateway, only this refusal tells which name the model takes
                return await self._complete()
            raise

    def _read_call(self, call: dict[str, Any], position: int) -> ToolCall:
        """Also mends, in place, what a server would refuse in every later request: no id, or broken arguments."""
        call["id"] = call.get("id") or f"call_{len(self._messages)}_{position}"
        call.setdefault("type", "function")
        function = call["function"]
        written = function.get("arguments")
        arguments = _json_object(written)
        if not (arguments and isinstance(written, str)):
            function["arguments"] = json.dumps(arguments or {})
        return ToolCall(call["id"], str(function["name"]), arguments)


def _tool(tool: types.Tool) -> Any:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
    return {"type": "function", "function": function}


def _text(content: str | list[dict[str, Any]] | None) -> str:
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())


def _usage(completion: ChatCompletion) -> Usage:
    tokens = completion.usage
    if tokens is None:
        return Usage(ai_calls=1)
    cached = (tokens.prompt_tokens_details and tokens.prompt_tokens_details.cached_tokens) or 0
    return Usage(
        ai_calls=1,
        input_tokens=(tokens.prompt_tokens or 0) - cached,
        output_tokens=tokens.completion_tokens or 0,
        cache_read_tokens=cached,
    )


def _json_object(written: Any) -> dict[str, Any] | None:
    """JSON text as the protocol has it, or the object itself as some servers send it."""
    try:
        value = json.loads(written.strip() or "{}") if isinstance(written, str) else written or {}
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
