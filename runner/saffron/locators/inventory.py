"""What a page offers: its controls, each with the plainest target that finds it and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from playwright.async_api import Frame, Locator
from pydantic import PlainValidator, TypeAdapter

from saffron.deadline import Deadline
from saffron.locators.element_state import Widget, ask
from saffron.locators.generator import as_template
from saffron.locators.query import verb
from saffron_schema.target import Target

_Template = Annotated[Target, PlainValidator(as_template)]


@dataclass(frozen=True)
class Entry:
    """One control. Its texts are the page's own, and its target's are templates."""

    ref: str
    target: _Template | None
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

    controls: Sequence[Entry] = ()
    texts: Sequence[str] = ()
    """Its messages, its headings, and then its lines."""
    unlisted: int = 0
    """How many more controls and lines a long page has."""


@dataclass(frozen=True)
class Pointed:
    """An element that someone has pointed at."""

    control: Entry
    """The control that it is, or is a part of; or else the element itself."""
    text: str
    owner: Entry | None
    """For an option, the select or the group that it belongs to."""
    holder: _Template | None
    """For a value, a target that does not lean on it: its column and row, or its term."""
    day: str | None
    """For a calendar's cell, its ISO date."""
    turns_calendar: bool


async def inventory(frame: Frame, deadline: Deadline, words: Sequence[str] = ()) -> Inventory:
    """In one round trip. It lists the start of a long page, or with `words` the few things that fit them best."""
    said = await ask(frame.locator(verb("inventory", list(words) or None)), deadline)
    return TypeAdapter(Inventory).validate_python(said or {})


async def pointed_at(element: Locator, deadline: Deadline) -> Pointed | None:
    """None when the locator finds nothing in time."""
    said = await ask(element.locator(verb("pointed")), deadline)
    return TypeAdapter(Pointed).validate_python(said) if said else None
