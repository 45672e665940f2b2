"""What one execution has hooked into a browser context, so that the context can outlive it."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from playwright.async_api import BrowserContext, Page


class Listeners(AsyncExitStack):
    def on(self, source: BrowserContext | Page, event: Any, handler: Callable[[Any], Any]) -> None:
        source.on(event, handler)
        self.callback(source.remove_listener, event, handler)
