"""The tool-use loop with a model API, within the project's limits on turns, cost and time."""

import time
from collections.abc import Callable

from mcp import types

from saffron.agent.attempt import Attempt
from saffron.agent.providers.chat import Chat, Reply, ToolCall
from saffron.agent.providers.prices import cost, price_of
from saffron.agent.providers.retrying import ask_with_retries
from saffron.agent.providers.service_errors import TOO_LONG, ServiceError
from saffron.agent.providers.truncation import TruncationDetector
from saffron.agent.tools.tool import text_of, text_result
from saffron.agent.tools.toolbox import SKIPPED, ToolAgent
from saffron.failure import Failure
from saffron.project.project import Project
from saffron_schema.proposal import Usage

_CUT_OFF = "Not run: your answer was cut off or malformed. Send fewer calls at once."
_NOT_JSON = "Refused: the arguments are not a JSON object. Correct the call and send it again."
_REMINDER = "The step is not finished. Go on with the tools, or call saffron_done with success=false."
_BE_BRIEF = "Your answer was cut off at the output limit. Be brief, and call a tool."


class Conversation(ToolAgent):
    def __init__(self, project: Project, chat: Chat, report: Callable[[str], None]) -> None:
        super().__init__(project, Usage(provider=chat.provider, model=chat.model))
        self._config, self._chat, self._report = project.config, chat, report
        self._truncation = TruncationDetector()
        if self._config.max_cost_usd and price_of(chat.model or "", self._config.prices) is None:
            raise Failure(
                f"maxCostUsd cannot be kept, as the price of {chat.model or 'the model'} is not known",
                "Add it under `prices` in saffron.config.json.",
            )

    async def close(self) -> None:
        await self._chat.close()

    async def _converse(self, attempt: Attempt, briefing: str) -> None:
        self._tell(briefing)
        deadline = time.monotonic() + self._config.agent_timeout_ms / 1000
        reminded = False
        while not attempt.over.is_set():
            self._keep_limits()
            reply = await self._ask(deadline - time.monotonic() if attempt.job.gap else 0)
            if reply.stop_reason == "refused":
                raise Failure("the model refused to go on", "Reword the step, or try another `model`.")
            if reply.stop_reason == "too long":
                raise ServiceError(*TOO_LONG)
            if reply.calls:
                self._chat.add_tool_results(await self._run_calls(reply))
            elif attempt.job.gap is None:
                return
            elif reply.stop_reason != "paused":
                if reminded:
                    raise _gave_up(reply)
                reminded = True
                self._tell(_BE_BRIEF if reply.stop_reason == "cut off" else _REMINDER)

    def _tell(self, text: str) -> None:
        self._chat.add_user_message(text)
        self._truncation.add(text)

    def _keep_limits(self) -> None:
        config, spent = self._config, self.usage.cost_usd or 0
        if self.usage.ai_calls >= config.max_turns:
            raise Failure(f"the agent used all {config.max_turns} turns (maxTurns)", "Raise it, or simplify the step.")
        if config.max_cost_usd and spent >= config.max_cost_usd:
            raise Failure(f"the agent spent ${spent:.4f}, and maxCostUsd is {config.max_cost_usd:g}", "Raise it.")
        if config.max_cost_usd and self.usage.ai_calls and not self.usage.output_tokens:
            raise Failure("maxCostUsd cannot be kept, as the server does not report tokens", "Use maxTurns instead.")

    async def _ask(self, seconds: float) -> Reply:
        reply = await ask_with_retries(
            self._chat, seconds=seconds, has_answered=self.usage.ai_calls > 0, report=self._report
        )
        used = reply.usage
        price = price_of(self._chat.model or "", self._config.prices, prompt_tokens=reply.prompt_tokens)
        total = self.usage + used.replace(cost_usd=cost(used, price) if price else None)
        self.usage = total.replace(cost_usd=total.cost_usd and round(total.cost_usd, 8))
        self._truncation.check(reply)
        return reply

    async def _run_calls(self, reply: Reply) -> list[tuple[ToolCall, types.CallToolResult]]:
        results, skipped = [], _CUT_OFF if reply.stop_reason in ("cut off", "malformed") else None
        for call in reply.calls:
            if skipped or call.arguments is None:
                result = text_result(skipped or _NOT_JSON, is_error=True)
            else:
                result = await self.call(call.name, call.arguments)
            skipped = skipped or (SKIPPED if result.is_error else None)
            results.append((call, result))
            self._truncation.add(text_of(result))
        return results


def _gave_up(reply: Reply) -> Failure:
    if reply.stop_reason == "cut off":
        return Failure(
            f"the model's answer was cut off at its limit (max_tokens), after {reply.usage.output_tokens} tokens",
            "Raise maxOutputTokens, or simplify the step.",
        )
    said = " ".join(reply.text.split())[:600] or "it gave no reason"
    return Failure(f"the agent stopped before this step was finished: {said}")
