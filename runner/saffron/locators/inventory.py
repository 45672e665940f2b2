"""What a page offers: its controls, each with the plainest target that finds it and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from playwright.async_api import Frame, Locator

from saffron.deadline import Deadline
from saffron.locators.element_state import Widget, ask
from saffron.locators.generator import as_template
from saffron.locators.query import verb
from saffron.locators.resolver import Root
from saffron_schema.target import Target


@dataclass(frozen=True)
class Entry:
    """One control. Its texts are the page's own, and its target's are templates."""

    ref: str
    target: Target | None
    """None when nothing that a step could say tells it from others."""
    needs_noun: bool
    """Its name alone also fits an element of another kind."""
    role: str
    widget: Widget | None
    input_type: str | None
    value: str | None
    """None for a password, and for what is no field."""
    states: list[str]
    options: list[str]
    """For a select, those that it has now: one that is closed may have none."""
    chosen: list[str]
    is_seen: bool
    """One that shows only under the pointer, or with the focus, can be used and cannot be checked."""


@dataclass(frozen=True)
class Inventory:
    """Only what a person can reach: nothing behind a dialog. The texts may hold secrets, so mask what is shown."""

    controls: tuple[Entry, ...] = ()
    headings: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    unlisted: int = 0
    """How many more controls and lines a long page has."""


@dataclass(frozen=True)
class Pointed:
    """An element that someone has pointed at."""

    control: Entry
    """The control that it is, or is a part of; or else the element itself."""
    is_control_itself: bool
    text: str
    owner: Entry | None
    """For an option, the select or the group that it belongs to."""
    holder: Target | None
    """For a value, a target that does not lean on it: its column and row, or its term."""
    day: str | None
    """For a calendar's cell, its ISO date."""
    turns_calendar: bool


async def inventory(root: Root | Frame, deadline: Deadline, words: Sequence[str] = ()) -> Inventory:
    """In one round trip. It lists the start of a long page, or with `words` the few things that fit them best."""
    said = await ask(root.locator(verb("inventory", list(words) or None)), deadline)
    if said is None:
        return Inventory()
    headings, messages, lines = (tuple(said[key]) for key in ("headings", "messages", "lines"))
    return Inventory(tuple(map(_entry, said["controls"])), headings, messages, lines, said["unlisted"])


async def pointed_at(element: Locator, deadline: Deadline) -> Pointed | None:
    """None when the locator finds nothing in time."""
    said = await ask(element.locator(verb("entry")), deadline)
    if said is None:
        return None
    owner = _entry(said["owner"]) if said["owner"] else None
    holder = _target(said["holder"])
    return Pointed(_entry(said), said["is_own"], said["text"], owner, holder, said["day"], said["turns_calendar"])


def _entry(said: dict[str, Any]) -> Entry:
    given = {field.name: said[field.name] for field in fields(Entry) if field.name != "target"}
    return Entry(target=_target(said["target"]), **given)


def _target(proposed: dict[str, Any] | None) -> Target | None:
    return as_template(proposed) if proposed else None
