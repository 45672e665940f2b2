"""The time that an execution's pages are told. All of its people share it."""

from datetime import UTC, datetime, timedelta

from playwright.async_api import BrowserContext


class Clock:
    """Until a step sets it, no page's clock is touched."""

    def __init__(self) -> None:
        self._contexts: list[BrowserContext] = []
        self._ahead: timedelta | None = None
        self._frozen_at: datetime | None = None

    def now(self) -> datetime:
        return self._frozen_at or datetime.now(UTC) + (self._ahead or timedelta())

    async def include(self, context: BrowserContext) -> None:
        self._contexts.append(context)
        if self._ahead is not None:
            await self._tell(context)

    async def set(self, moment: datetime, *, frozen: bool) -> None:
        self._ahead, self._frozen_at = moment - datetime.now(UTC), moment if frozen else None
        for context in self._contexts:
            await self._tell(context)

    async def advance(self, by: timedelta, *, every_timer: bool) -> None:
        """Without `every_timer`, each timer that falls due fires once, as when a laptop wakes."""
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
