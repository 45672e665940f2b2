"""The time that an execution's pages are told. All of its people share it."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from playwright.async_api import BrowserContext

from saffron.failure import Broken
from saffron.language.model import Step
from saffron.wording.english.cues import ASKS_FOR
from saffron.wording.intents import Ready
from saffron.wording.parse import read


def _advances(step: Step) -> bool:
    # The cue spares a plain replay the grammar.
    intents = read(step) if re.search(ASKS_FOR["advanceClock"], step.wording, re.IGNORECASE) else None
    return any(isinstance(each, Ready) and each.action.action == "advanceClock" for each in intents or ())


class Clock:
    """Unless a step of the scenario sets or advances it, no page's clock is touched."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._will_advance = any(map(_advances, steps))
        self._contexts: list[BrowserContext] = []
        self._ahead: timedelta | None = None
        self._frozen_at: datetime | None = None

    def now(self) -> datetime:
        return self._frozen_at or datetime.now(UTC) + (self._ahead or timedelta())

    async def include(self, context: BrowserContext) -> None:
        self._contexts.append(context)
        if self._ahead is not None:
            await self._tell(context)
        elif self._will_advance:  # only timers that are started afterwards can be moved
            await context.clock.install()

    async def set(self, moment: datetime, *, frozen: bool) -> None:
        self._ahead, self._frozen_at = moment - datetime.now(UTC), moment if frozen else None
        for context in self._contexts:
            await self._tell(context)

    async def advance(self, by: timedelta, *, every_timer: bool) -> None:
        """Without `every_timer`, each timer that falls due fires once, as when a laptop wakes."""
        is_open = any(page.url != "about:blank" for context in self._contexts for page in context.pages)
        if self._ahead is None and not self._will_advance and is_open:
            hint = 'Write the step as `5 minutes pass`, or put `Given the time is "…"` before the page is opened.'
            raise Broken("the page's timers were started on the real clock, which cannot be advanced", hint)
        self._ahead = (self._ahead or timedelta()) + by
        self._frozen_at = self._frozen_at and self._frozen_at + by
        for context in self._contexts:
            if self._frozen_at:
                await self._tell(context)
            await (context.clock.run_for if every_timer else context.clock.fast_forward)(
                round(by.total_seconds() * 1000)
            )

    async def _tell(self, context: BrowserContext) -> None:
        await (context.clock.set_fixed_time if self._frozen_at else context.clock.set_system_time)(self.now())
