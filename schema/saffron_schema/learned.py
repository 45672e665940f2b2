"""What a recording learned about the app around an action. It holds no tokens, and a diff does not show it."""

from typing import Annotated

from pydantic import Field

from saffron_schema.base import Model


class SetsOff(Model):
    """What an action started. A request is written `POST /orders/*/lines`, where `*` is any one part of the path."""

    page: bool | None = None
    """It led to another document."""
    scripts: bool | None = None
    """It had scripts loaded afterwards, or from another site."""
    requests: list[str] | None = None
    """The next action waits for their answers."""
    writes: list[str] | None = None
    """As `requests`. These succeeded, and must succeed again if they are sent."""
    late: bool | None = None
    """A write came only after a pause of the page's own, as an autosave does. It gets longer to be sent."""
    unending: list[str] | None = None
    """Long polls, with the keys of their query. Nothing waits for them."""
    timer_ms: Annotated[int, Field(ge=1, le=1000)] | None = None
    """The next action waits for the page's timers of at most this length, such as a debounce."""


class Landmarks(Model):
    """What showed which page an absence was about."""

    path: str
    texts: list[str]
    """A few headings and labels of the page's own content."""
    has: list[str]
    """What the page had, such as `heading`, `entries` or `password`."""
