"""The actions and checks on what is around a page: network, window, clock, cookies, storage and console."""

from typing import Literal

from saffron_schema.action_base import BaseAction, Count, Status
from saffron_schema.target import Match, Text


class Mock(BaseAction):
    """Takes over the page's requests to a URL. With only `ms`, the app still answers, but late."""

    action: Literal["mock"]
    method: Text | None = None
    url: Text
    """A whole path or URL, in which `*` stands for any text. A request may have more query parameters."""
    status: Status | None = None
    body: str | None = None
    file: Text | None = None
    """The body, by its path from the project root."""
    fail: bool | None = None
    """The request gets no answer, as when the connection drops."""
    ms: Count | None = None
    """How long the request waits first."""


class Unmock(BaseAction):
    action: Literal["unmock"]
    method: Text | None = None
    url: Text


class Connection(BaseAction):
    action: Literal["goOffline", "goOnline"]


class Resize(BaseAction):
    """Sets the size of the current tab's page, in CSS pixels."""

    action: Literal["resize"]
    width: Count
    height: Count


class SetClock(BaseAction):
    action: Literal["setClock"]
    value: Text
    """An ISO date and time. Without an offset, it is in the project's time zone."""
    frozen: bool | None = None
    """The time stands still. Otherwise it runs on from there."""


class AdvanceClock(BaseAction):
    action: Literal["advanceClock"]
    ms: Count


class Store(BaseAction):
    """Sets a cookie or an item of local storage. Without a value, it removes it."""

    action: Literal["setCookie", "setStorage"]
    name: Text
    value: str | None = None


class ExpectStored(BaseAction):
    action: Literal["expectCookie", "expectStorage"]
    name: Text
    value: str | None = None
    match: Match | None = None
    absent: bool | None = None


class ExpectNoErrors(BaseAction):
    """No page has thrown an error, or written one to its console, since the scenario began."""

    action: Literal["expectNoConsoleErrors"]


Arrangement = Mock | Unmock | Connection | Resize | SetClock | AdvanceClock | Store
