"""Finds what a step names by asking the page's reading, the same one that replay asks."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.targets import Use, locator_of, meanings, text
from saffron.record.builtin.elements.view import Located, Missing, View, missing, several
from saffron.record.pinning import pinned
from saffron.wording.intents import Element
from saffron_schema.target import Target
from saffron_schema.target_kinds import search_for

_PURPOSES: dict[Use, Purpose] = {"state": Purpose.ONE, "read": Purpose.ONE, "scope": Purpose.ONE}
_ON_ANY_TEXT: tuple[Use, ...] = ("click", "press", "follow", "point")
_NOTICES = ("message", "banner", "alert")
"""People call these by a few of their words."""


async def find(view: View, element: Element, use: Use) -> Located:
    """The one element. Raises `Missing` or `Several`."""
    purpose = _PURPOSES.get(use, Purpose.ACT)
    found = await find_all(view, element, use, purpose)
    target = found[0].target
    may_be_several = use == "scope" and target.meaning and search_for(target.meaning).may_be_several and not target.name
    if len(found) > 1 and not may_be_several:
        raise several(element, found)
    return await as_stored(view, found[0], purpose)


async def as_stored(view: View, spot: Located, purpose: Purpose) -> Located:
    return replace(spot, target=await pinned(view.recorder.look, spot.target, spot.reading, purpose))


async def find_all(view: View, element: Element, use: Use, purpose: Purpose) -> list[Located]:
    """All that fit the likeliest reading of the words. Raises `Missing`."""
    if element.name is None and not meanings(element, use, None):
        raise Declined(f"{element.said} does not say which one", 'Name it, as in `the "Save" button`.')
    scopes: dict[Element | None, Target | None] = {}
    lost_scope: Missing | None = None
    for reading, target in _attempts(view, element, use):
        if reading.scope not in scopes:
            try:
                scopes[reading.scope] = await scope_of(view, reading)
            except Missing as error:
                scopes[reading.scope], lost_scope = None, error if reading is element else lost_scope
        if reading.scope and scopes[reading.scope] is None:
            continue
        found = await view.matches(target, scopes[reading.scope], purpose)
        if target.kind == "text" and use != "point":  # a click on a heading does nothing
            found = [] if any(spot.reading.role == "heading" for spot in found) else found
        if found:
            return found
    raise lost_scope or missing(element)


def _attempts(view: View, element: Element, use: Use) -> Iterator[tuple[Element, Target]]:
    """Each reading of the words with each of its meanings. The looser ones come once the page has had a moment."""
    pairs = [
        (one, target)
        for one in (*element.tried_first, element)
        for target in meanings(one, use, view.resolved(one.name))
    ]
    yield from pairs
    if use == "read":
        yield from _term_in_panel(element)
    kind = element.kind.name if element.kind else "text"
    may_be_text = use in _ON_ANY_TEXT and kind in ("text", "element", "button", *_NOTICES)
    if (
        element.name
        and may_be_text
        and (view.late or use == "point")
        and not locator_of(element, view.resolved(element.name))
    ):
        yield element, text(element.name, whole=kind not in _NOTICES).replace(nth=element.position)
    if view.late:
        yield from (
            (one, target.replace(loose=True)) for one, target in reversed(pairs) if target.meaning and target.name
        )


def _term_in_panel(element: Element) -> Iterator[tuple[Element, Target]]:
    """`the order summary total` may be the "Total" in the "Order summary"."""
    words = (element.name or "").split() if not element.quoted and not element.kind and not element.scope else []
    for cut in range(len(words) - 1, 0, -1):
        panel = " ".join(words[:cut])
        yield replace(element, scope=Element(panel, said=panel)), Target(kind="value", name=" ".join(words[cut:]))


async def scope_of(view: View, element: Element) -> Target | None:
    return await find_box(view, element.scope) if element.scope else None


async def find_box(view: View, element: Element) -> Target:
    spot = await find(view, element, "scope")
    if spot.reading.role == "iframe" and spot.target.selector:
        return Target(kind="selector", selector="body", frame=spot.target.selector)
    return spot.target


async def find_holder(view: View, element: Element) -> Target:
    """The editor or the box that holds some text."""
    if element.kind is None or not element.kind.container:
        with contextlib.suppress(Missing):
            return (await find(view, element, "enter")).target.replace(form=None)
    return await find_box(view, element)
