"""What the healer asks of a page: the elements that it may choose from, and what stands around each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.locators.element_state import ask
from saffron.locators.query import verb
from saffron.locators.resolver import Root


@dataclass(frozen=True, eq=False)
class Surveyed:
    ref: str
    role: str
    label: str
    """Its accessible name."""
    text: str
    """The words on it. A field has none."""
    href: str
    is_clickable: bool
    submits_alone: bool
    """It is its form's only submit button."""
    handles: list[str]
    """The attributes by which it, and nothing else in the scope, is still the recorded element."""

    @property
    def name(self) -> str:
        return self.label or self.text


@dataclass(frozen=True)
class Surroundings:
    """All of its texts are masked, as those of a recording are."""

    name: str
    role: str
    """Of its container: a row, item, dialog, form or margin, or else `near` a heading, field or text, or `page`."""
    label: str
    """What tells that container from others."""
    texts: list[str]
    """All that its row or item says."""
    anchors: list[str]
    """Every name of the headings and the fields in its container: one that gains a label keeps its placeholder."""
    topics: list[str]
    """What says what a control there is about: its table's name, or else headings and fields."""
    rivals: list[str]
    """The names of the nearest controls of its kind, then of those further off that could be taken for it."""
    peers_inside: int
    """How many other controls of its kind are in its container."""
    form_anchors: list[str]
    """The headings and the fields of the form that it alone submits."""
    captions: list[str]
    """For a field without a name, the texts beside it."""
    is_apart_from_focus: bool
    """A field of another form has the focus."""
    page_names: list[str]
    """Of the page's controls, headings and forms."""


async def survey(
    root: Root,
    scope: Locator | None,
    deadline: Deadline,
    *,
    roles: Collection[str] | None,
    handles: Mapping[str, str],
    skips_far_rows: bool,
) -> list[Surveyed] | None:
    """The visible elements with one of the roles or handles. Without `roles`, all controls and texts."""
    wanted: Any = {"roles": roles and sorted(roles), "handles": dict(handles), "skipsFarRows": skips_far_rows}
    collecting = root.locator(verb("begin")).or_((scope or root.locator("body")).locator(verb("collect")))
    said = await ask(collecting.or_(root.locator(verb("survey", wanted))), deadline)
    return None if said is None else [Surveyed(**one) for one in said]


async def surroundings_of(
    root: Root, refs: Sequence[str], deadline: Deadline, mask: Callable[[Any], Any]
) -> dict[str, Surroundings]:
    """By ref, in one round trip. One that has left the page is not among them."""
    said = await ask(root.locator(verb("surroundings", list(refs))), deadline) or {}
    return {ref: Surroundings(**{key: mask(value) for key, value in one.items()}) for ref, one in said.items()}
