"""What follows one action in its browser context, up to the next action."""

import time
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from saffron.browser.network_log import Exchange
from saffron_schema.learned import SetsOff


class FiredTimer(BaseModel):
    """A timer of the page that changed something or sent a request. Only a recording hears of them."""

    key: str
    ms: float
    urls: list[str]
    recurs: bool
    at: float = Field(default_factory=time.monotonic)


@dataclass(eq=False)
class SideEffects:
    step: int
    expected: SetsOff
    """What the action set off when it was recorded."""
    exchanges: list[Exchange] = field(default_factory=list)
    timers: list[FiredTimer] = field(default_factory=list)
    waited_for: bool = False
    checked: bool = False
    """A check has held beyond its requests' answers."""
