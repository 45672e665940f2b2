"""The event listeners and init scripts that one execution adds to a browser context, which may outlive it."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from playwright.async_api import BrowserContext, Page


class Listeners(AsyncExitStack):
    """`aclose` removes them all."""

    def on(self, source: BrowserContext | Page, event: Any, handler: Callable[[Any], Any]) -> None:
        source.on(event, handler)
        self.callback(source.remove_listener, event, handler)
