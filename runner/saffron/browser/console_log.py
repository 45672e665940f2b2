"""The errors that pages throw or write to their console."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from playwright.async_api import BrowserContext, ConsoleMessage, WebError

from saffron.browser.listeners import Listeners

_MOST = 500


@dataclass(frozen=True)
class Logged:
    kind: Literal["uncaught error", "console error"]
    text: str
    url: str
    """Of the script, or of the request that the browser is reporting."""
    step: int

    @property
    def is_about_request(self) -> bool:
        """The browser's own line for a request that failed."""
        return self.text.startswith("Failed to load resource")


class ConsoleLog:
    def __init__(self, step: Callable[[], int]) -> None:
        self.errors: list[Logged] = []
        self._step = step

    def listen(self, context: BrowserContext, listeners: Listeners) -> None:
        listeners.on(context, "console", self._written)
        listeners.on(context, "weberror", self._thrown)

    def _written(self, message: ConsoleMessage) -> None:
        if message.type in ("error", "assert"):
            self._add(Logged("console error", message.text, message.location["url"], self._step()))

    def _thrown(self, thrown: WebError) -> None:
        error = thrown.error
        text = ": ".join(filter(None, (error.name, error.message)))
        self._add(Logged("uncaught error", text, thrown.page.url if thrown.page else "", self._step()))

    def _add(self, logged: Logged) -> None:
        if logged not in self.errors and len(self.errors) < _MOST:
            self.errors.append(logged)
