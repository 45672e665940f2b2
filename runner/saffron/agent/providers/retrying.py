"""Retries a model request, with backoff. An overload lasts minutes, and the turns before it are paid for.

The SDKs' own retries are off. They have one count for every error, so a count that outlasts an overload would also
wait minutes for a server that is not running, or an account with no credit.
"""

import asyncio
import random
from collections.abc import Callable

from saffron.agent.providers.chat import Chat, Reply
from saffron.agent.providers.service_errors import ServiceError

_MOST_SECONDS = 300
_LONGEST_PAUSE_SECONDS = 45
_MANY_TRIES, _FEW_TRIES = 20, 3


async def ask_with_retries(chat: Chat, *, seconds: float, has_answered: bool, report: Callable[[str], None]) -> Reply:
    """Pauses for `seconds` at most in all. A server that has never answered is more likely not running than busy."""
    tries, waited = 0, 0.0
    while True:
        try:
            return await chat.ask()
        except ServiceError as error:
            tries += 1
            will_pass = error.kind == "busy" or (error.kind == "unreachable" and has_answered)
            most = _MANY_TRIES if will_pass else 1 if error.kind == "lasting" else _FEW_TRIES
            # Spread out, so that workers do not all come back at once.
            pause = error.retry_after or min(2 ** (tries - 1), _LONGEST_PAUSE_SECONDS) * random.uniform(0.75, 1)
            if tries >= most or waited + pause > min(seconds, _MOST_SECONDS):
                error.message += f"; asked {tries} times in {waited:.0f} s" * (tries > 1)
                raise
        report(f"waiting {pause:.0f} s for the model's service")
        await asyncio.sleep(pause)
        waited += pause
