"""Detects a server that cuts the prompt to fit its context and reports no error, as Ollama does."""

import re

from saffron.agent.providers.chat import Reply
from saffron.agent.providers.service_errors import ServiceError

_SMALLEST_CONTEXT = 2048
"""A lower count is no evidence: some servers leave cached tokens out, and some proxies make counts up."""
_TOLERANCE = 0.9
"""A router may send each request to another server, whose chat template is a little shorter."""


class TruncationDetector:
    """The history only grows, so the server's count of prompt tokens must grow with it."""

    def __init__(self) -> None:
        self._least_tokens = 0
        self._output_tokens = 0
        self._last_count = 0

    def add(self, text: str) -> None:
        """Count text that is added to the prompt. Every tokenizer needs a token or more for a word."""
        self._least_tokens += len(re.findall(r"\w{3,}", text))

    def check(self, reply: Reply) -> None:
        """Raises `ServiceError` if the model wrote this reply without seeing the whole prompt."""
        count = reply.prompt_tokens
        is_short = _SMALLEST_CONTEXT <= count < self._least_tokens * _TOLERANCE
        is_stuck = count == self._last_count and _is_context_size(count)
        if is_short or is_stuck:
            raise ServiceError(
                f"the model server cut the prompt to {count:,} tokens, because its context is too small",
                "Give the model a context of 16,000 tokens or more. For Ollama, set OLLAMA_CONTEXT_LENGTH.",
            )
        # A chat template may rightly drop the model's own earlier reasoning.
        self._least_tokens = max(self._least_tokens, count - self._output_tokens)
        self._output_tokens += reply.usage.output_tokens
        self._last_count = count


def _is_context_size(count: int) -> bool:
    """A power of two, and perhaps the few tokens that a server keeps from the start."""
    return any(0 <= count - 2**power <= 4 for power in range(9, 21))
