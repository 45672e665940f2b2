"""Finds what a step names by asking the page's reading, the same one that replay asks."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.targets import Use, locator_of, meanings, text
from saffron.record.builtin.elements.view import Located, Missing, View, ground, missing
from saffron.record.hints import with_hints
from saffron.record.pinning import pinned
from saffron.record.recorder import Recorder
from saffron.replay.near_misses import in_closed_shadow_root
from saffron.wording.intents import Element
from saffron_schema.target import Target
from saffron_schema.target_kinds import search_for

_PURPOSES: dict[Use, Purpose] = {"state": Purpose.ONE, "read": Purpose.ONE, "scope": Purpose.ONE}
_ON_ANY_TEXT: tuple[Use, ...] = ("click", "press", "follow", "point")
_NOTICES = ("message", "banner", "alert")
"""People call these by a few of their words."""


async def locate(recorder: Recorder, element: Element, use: Use, timeout_ms: float | None = None) -> Located:
    """Waits for the element, and gives it with the hints that an action's target carries."""
    try:
        spot = await ground(recorder, find, element, use, timeout_ms=timeout_ms)
    except Missing as missing:
        name = recorder.resolve(element.name)
        if name and not timeout_ms and await in_closed_shadow_root(recorder.execution.page, name):
            raise Declined(f"{element.said} is in a closed shadow root, which no test can reach") from missing
        raise
    return replace(spot, target=await hinted(recorder, spot))


async def hinted(recorder: Recorder, spot: Located) -> Target:
    return await with_hints(recorder.execution, spot.target, spot.reading)


async def find(view: View, element: Element, use: Use) -> Located:
    """The one element. Raises `Missing` or `Several`."""
    purpose = _PURPOSES.get(use, Purpose.ACT)
    found = await find_all(view, element, use, purpose)
    target = found[0].target
    may_be_several = use == "scope" and target.meaning and search_for(target.meaning).may_be_several and not target.name
    return await as_stored(view, found[0] if may_be_several else view.only(found, element), purpose)


async def find_first(view: View, *attempts: tuple[Element, Use]) -> Located:
    """The element of the first attempt that has one. The last one's `Missing` is raised."""
    for element, use in attempts[:-1]:
        with contextlib.suppress(Missing):
            return await find(view, element, use)
    return await find(view, *attempts[-1])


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


async def find_chooser(view: View, element: Element) -> Located | None:
    """The field to choose in. None when the words name a box instead, such as a group of radio buttons."""
    try:
        return await find(view, element, "choose")
    except Missing:
        with contextlib.suppress(Missing):
            await find_box(view, element)
            return None
        raise


async def find_holder(view: View, element: Element | None) -> Target | None:
    """The editor or the box that holds some text."""
    if element is None:
        return None
    if element.kind is None or not element.kind.container:
        with contextlib.suppress(Missing):
            return (await find(view, element, "enter")).target.replace(form=None)
    return await find_box(view, element)
