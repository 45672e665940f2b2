"""How a recording names an element: by what its step means, or by one of Playwright's own locators."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, cast

from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel

from saffron_schema.base import Model

Match = Literal["contains", "words", "exact", "regex"]
Text = Annotated[str, Field(min_length=1)]

ControlKind = Literal[
    "control", "button", "link", "icon", "tab", "menuItem", "option", "closer", "submitter",
    "field", "search", "editor", "dropdown", "checkbox", "radio", "switch", "upload", "filter", "suggestion",
]  # fmt: skip
ContentKind = Literal[
    "text", "message", "success", "heading", "image", "progress", "value", "error", "column", "cell", "day",
]  # fmt: skip
BoxKind = Literal[
    "row", "item", "card", "around", "table", "list", "form", "dialog", "menu", "navigation", "sidebar", "header",
    "footer", "main", "toolbar", "calendar", "frame", "section", "banner", "alert", "status", "tooltip",
]  # fmt: skip
TargetKind = Literal[ControlKind, ContentKind, BoxKind]
"""The kinds of meaning. Saffron's own engine finds them, as a person would."""
LocatorKind = Literal["selector", "testId", "role", "label", "placeholder", "literalText"]
"""The kinds that are matched to the letter, as Playwright's locators are."""

_LOCATOR_NEEDS: dict[str, str] = {
    "selector": "selector",
    "testId": "test_id",
    "role": "role",
    "label": "name",
    "placeholder": "name",
    "literalText": "text",
}


class Seen(Model):
    """Hints for the healer, from recording time. Advisory: never bound, never shown as a change."""

    role: str | None = None
    name: str | None = None
    """What the page called it, where that is not the target's `name`."""
    tag: str | None = None
    type: str | None = None
    html_name: str | None = None
    id: str | None = None
    test_id: str | None = None
    href: str | None = None
    query: str | None = None
    """The keys of the link's query, each with a short digest in place of its value."""
    text: str | None = None
    icon: str | None = None
    """For an element with no name, the icon or class that told it from those around it, such as `fa-trash`."""
    container: str | None = None
    """The nearest row, list item, form or dialog, as its role followed by its name."""
    rivals: list[str] | None = None
    """The names of the other controls of this kind nearby."""


class Cell(Model):
    """What a row says in one column."""

    column: Text
    text: str


class Namesake(Model):
    """An element that has a target's words and is not what its step means."""

    role: Text
    name: Text


class Target(Model):
    """An element, which replay finds on the page afresh."""

    kind: TargetKind | LocatorKind
    """What the step calls it. A `value` stands beside the term `name`, and a `cell` under the header `name`."""
    role: Text | None = None
    """The one role that counts. A meaning has it when the page also had a namesake with another."""
    name: str | None = None
    """The words that a person calls it by. For a locator, its whole accessible name, label or placeholder."""
    loose: bool | None = None
    """`name` may be only a part of what the page calls it, or its id. Exactly one element must still fit."""
    key_column: Text | None = None
    """For a row, the column that says `name`."""
    cells: list[Cell] | None = None
    """For a row, what it says in each of these columns."""
    date: Text | None = None
    """For a day in a calendar, as YYYY-MM-DD."""
    form: Text | None = None
    """The named form that it was in. One of that name in another named form is not it."""
    besides: list[Namesake] | None = None
    """The lookalikes that were there when it was recorded: for an absence, or for a field whose caption they adjoin."""
    name_regex: Text | None = None
    """For the kind `role`, a pattern in place of `name`."""
    text: Text | None = None
    test_id: Text | None = None
    selector: Text | None = None
    """In Playwright's syntax."""
    frame: Text | list[Text] | None = None
    """The selector of the frame that holds the element, or a list from the outermost frame inwards."""
    within: "Target | None" = None
    has_text: Text | None = None
    match: Match | None = None
    """How `text` and `hasText` are compared. The default is `contains`."""
    nth: int | None = None
    """A position among the matches, from 0; -1 is the last."""
    fallbacks: "list[Target] | None" = None
    """Locators that are tried in order when this one finds nothing. They share its scope, `hasText` and `nth`."""
    seen: Seen | None = None

    @property
    def meaning(self) -> TargetKind | None:
        """Its kind, unless it is a locator."""
        return None if self.kind in _LOCATOR_NEEDS else cast(TargetKind, self.kind)

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if (needed := _LOCATOR_NEEDS.get(self.kind)) and not getattr(self, needed):
            raise ValueError(f"a target of the kind {self.kind} needs `{to_camel(needed)}`")
        return self


def by_selector(selector: str) -> Target:
    return Target(kind="selector", selector=selector)


def with_scopes(target: Target | None) -> Iterator[Target]:
    """The target, then each of its scopes outwards."""
    while target:
        yield target
        target = target.within


def with_fallbacks(target: Target) -> list[Target]:
    """The target, then each of its fallbacks as a whole target."""
    shared = {key: getattr(target, key) for key in ("within", "frame", "has_text", "match", "nth")}
    return [target, *(fallback.replace(**shared) for fallback in target.fallbacks or ())]
