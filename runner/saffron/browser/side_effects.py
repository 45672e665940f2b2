"""What follows one action in its browser context, up to the next action."""

import time
from collections.abc import Container
from dataclasses import dataclass, field

from playwright.async_api import Error, Page
from pydantic import BaseModel, Field

from saffron.browser.network_log import Exchange
from saffron_schema.learned_waits import LearnedWaits


class FiredTimer(BaseModel):
    """A timer of the page that changed something or sent a request. Only a recording hears of them."""

    key: str
    ms: float
    urls: list[str]
    recurs: bool
    at: float = Field(default_factory=time.monotonic)


@dataclass(frozen=True)
class PageException:
    """One that a page's script did not catch."""

    page: Page
    error: Error
    at: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class SideEffects:
    step: int
    expected: LearnedWaits
    """What the action set off when it was recorded."""
    exchanges: list[Exchange] = field(default_factory=list)
    timers: list[FiredTimer] = field(default_factory=list)
    exceptions: list[PageException] = field(default_factory=list)
    messages: list[tuple[str, str]] = field(default_factory=list)
    """The address and the text of each that was sent over a WebSocket."""
    waited_for: bool = False
    checked: bool = False
    """A check has held beyond its requests' answers."""

    def was_sent_by(self, exchange: Exchange, keys: Container[str]) -> bool:
        """Whether one of the timers with these keys sent it."""
        return any(
            timer.key in keys and exchange.request.url in timer.urls and abs(timer.at - exchange.sent_at) < 0.5
            for timer in self.timers
        )
