"""Every wait has a condition and a deadline."""

import asyncio
import time
from collections.abc import AsyncIterator


class Deadline:
    def __init__(self, timeout_ms: float, poll_ms: float = 100) -> None:
        self.timeout_ms = timeout_ms
        self._poll = poll_ms / 1000
        self._end = time.monotonic() + timeout_ms / 1000

    @property
    def seconds(self) -> float:
        return max(self._end - time.monotonic(), 0)

    @property
    def ms(self) -> float:
        """What is left for one Playwright call. Never 0, which to Playwright means no limit."""
        return max(self.seconds * 1000, min(self.timeout_ms, 1000))

    @property
    def halfway(self) -> float:
        """On the monotonic clock."""
        return self._end - self.timeout_ms / 2000

    def shorten(self, seconds: float) -> None:
        self._end -= seconds

    async def attempts(self) -> AsyncIterator[None]:
        """Yields at once, then ever less often down to the poll interval, and a last time at the deadline."""
        pause = 0.01
        while True:
            last = self.seconds == 0
            yield
            if last:
                return
            await asyncio.sleep(min(pause, self._poll, self.seconds))
            pause *= 1.5


class Immediate(Deadline):
    """It runs out after a first and a last attempt, and still gives each single call to the browser its time."""

    def __init__(self) -> None:
        super().__init__(1)

    @property
    def ms(self) -> float:
        return 5000
