"""What an action set off, which the next one waits for. It decides no verdict, so a diff does not show it."""

from typing import Annotated

from pydantic import Field

from saffron_schema.base import Model

_READING_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


def method_writes(method: str) -> bool:
    """Whether a request with this HTTP method may change something on the server."""
    return method.upper() not in _READING_METHODS


class LearnedWaits(Model):
    """What an action started. A request is written `POST /orders/*/lines`, where `*` is any one part of the path."""

    page: bool | None = None
    """It led to another document."""
    scripts: bool | None = None
    """It had scripts loaded afterwards, or from another site."""
    requests: list[str] | None = None
    """The next action waits for their answers."""
    late: bool | None = None
    """A write came only after a pause of the page's own, as an autosave does. It gets longer to be sent."""
    unending: list[str] | None = None
    """Long polls, with the keys of their query. Nothing waits for them."""
    timer_ms: Annotated[int, Field(ge=1, le=1000)] | None = None
    """The next action waits for the page's timers of at most this length, such as a debounce."""

    @property
    def writes(self) -> list[str]:
        return [route for route in self.requests or () if method_writes(route.partition(" ")[0])]
