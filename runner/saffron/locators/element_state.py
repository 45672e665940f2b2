"""Reads every element that a locator matches, in one round trip and without waiting for any."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator
from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.deadline import Deadline
from saffron.failure import is_bad_selector, is_gone
from saffron.locators.query import verb
from saffron.locators.resolver import Root
from saffron.locators.text_match import plain

_LEAST_MS = 1000
"""However short the wait for a thing, one look at the page gets this long."""

Widget = Literal["text", "editor", "tick", "slider", "native", "list", "popup", "date", "dateParts", "file"]
"""`native` is a `<select>`. A `list` has its options in it, and a `popup` shows them once it is opened."""
CHOOSERS: tuple[Widget, ...] = ("native", "list", "popup")


@dataclass(frozen=True)
class Reading:
    """One element at one moment."""

    ref: str = field(compare=False)
    """Names it for as long as its document lives: see `by_ref`."""
    tag: str
    role: str
    name: str
    """What a person would call it first."""
    text: str
    """What is visible of it, with element edges marked: compare with `matches`, show with `plain`."""
    line: str
    """The text of the block that it is in."""
    value: str | None
    """None unless it is a field."""
    widget: Widget | None
    options: list[str] | None
    """For a `<select>`, the labels of the chosen options."""
    choices: list[str]
    """The labels of all the options that it holds."""
    chosen: list[str] | None
    """The labels of what any kind of select has chosen. None when it does not show that."""
    states: list[str]
    attributes: dict[str, str]
    labels: list[str]
    marks: list[str]
    """If no words name it, its icons and classes, from the most telling."""
    submits: bool
    """A click on it submits a form."""
    needs_aim: bool
    """Its middle may hold another control, or it never stands still: see pointer.ts."""
    veiled: bool
    """An input that is styled away in favour of its label."""
    form: str
    """The name of its form, if that has one."""
    in_dialog: bool
    behind: bool
    """A dialog or a menu is in front of it."""
    key_column: str
    """For a row that was found by a name, the column that says it."""
    plainly_other: bool
    """Found for an absence, and of another kind than was asked, or with more words on it."""
    flaws: list[str] = field(compare=False)
    """What may be wrong with it although it is there: see flaws.py."""
    faint_texts: list[str] = field(compare=False)
    """Its texts that are in their background's colour."""
    place: list[float] = field(compare=False)
    """Its top and its left in the window."""

    @property
    def is_password(self) -> bool:
        return self.attributes.get("type", "").lower() == "password"

    @property
    def content(self) -> str:
        """What a person would read off it: what is chosen, or its text, or else a field's value."""
        if self.chosen is not None:
            return ", ".join(self.chosen)
        return plain(self.text) or self.value or ""

    def __str__(self) -> str:
        words = self.attributes.get("aria-label") or plain(self.text) or next(iter(self.labels), "") or self.name
        identity = f" #{self.attributes['id']}" if self.attributes.get("id") else ""
        return f'<{self.tag}{identity}> "{plain(words)}"'


@dataclass(frozen=True)
class Found:
    count: int = 0
    readings: tuple[Reading, ...] = ()
    """Of the first 50."""
    answered: bool = True
    """False when the document could not be read: it is loading, or its frame is missing. That proves no absence."""
    doubts: tuple[str, ...] = ()
    """Why the page cannot be read with certainty, as when a row has become two. That proves no absence either."""
    texts: tuple[str, ...] = ()
    """When asked for, those of all the matches, from the top."""
    entry_lost: bool = False
    """The field that was last filled in went back to its old value when it was left."""


async def read(
    root: Root,
    locator: Locator,
    deadline: Deadline,
    *,
    texts: bool = False,
    to_click: bool = False,
) -> Found:
    # `collect` keeps each match in the page's engine, and `report` hands them over.
    report = root.locator(verb("report", {"texts": texts, "leaving": to_click}))
    said = await ask(root.locator(verb("begin")).or_(locator.locator(verb("collect"))).or_(report), deadline)
    if said is None:
        return Found(answered=False)
    readings = tuple(Reading(**reading) for reading in said["readings"])
    return Found(said["count"], readings, True, tuple(said["doubts"]), tuple(said["texts"]), said["entry_lost"])


async def ask(answering: Locator, deadline: Deadline) -> Any:
    """The JSON that a verb answers with. None while the document cannot be read."""
    try:
        return json.loads(await answering.get_attribute("report", timeout=max(deadline.ms, _LEAST_MS)) or "")
    except PlaywrightError as error:
        if not isinstance(error, PlaywrightTimeout) and (is_gone(error) or is_bad_selector(error) or _is_ours(error)):
            raise
        return None


def _is_ours(error: PlaywrightError) -> bool:
    """A fault in the engine must not pass for a page that is slow."""
    return any(name in error.message.partition("\n")[0] for name in ("TypeError", "ReferenceError", "RangeError"))
