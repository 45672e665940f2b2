"""Checks that something is there, or is not."""

import contextlib
from dataclasses import replace

from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import as_stored, find_all, scope_of
from saffron.record.builtin.elements.targets import inside, kinds_of, locator_of, meanings, text
from saffron.record.builtin.elements.view import Missing, View, ground
from saffron.record.recorder import Recorder
from saffron.values.tokens import quote
from saffron.wording.english.kinds import SUCCESS_MESSAGE
from saffron.wording.intents import Element, WaitFor
from saffron_schema import actions as a
from saffron_schema.target import Namesake, Target, with_scopes
from saffron_schema.target_kinds import is_box, search_for

WAITED_MS = 200
"""The time that the engine gets for a check that has already been waited for."""
_VAGUE = ("field", "icon", "section", "card")


def visible(target: Target) -> a.ExpectPresence:
    return a.ExpectPresence(action="expectVisible", target=target)


def hidden(target: Target) -> a.ExpectPresence:
    return a.ExpectPresence(action="expectHidden", target=target)


def is_text(element: Element) -> bool:
    wordy = element.kind is None or element.kind.name in ("text", "message", "element")
    return wordy and element.by in ("name", "content")


async def expect_part(recorder: Recorder, whole: Target, part: Target, *, present: bool) -> None:
    """That a part is absent says something only while the whole is there."""
    await recorder.record(visible(part if present else whole))
    if not present:
        await recorder.record(hidden(part))


async def see(recorder: Recorder, element: Element) -> None:
    try:
        target = await ground(recorder, _sighting, element)
    except Missing as missing:
        if not element.quoted or element.position is not None or missing.element not in (None, element):
            raise
        # The step is understood and it is false. The engine says so, in the words that a replay would use.
        await recorder.record(visible(await as_said(View(recorder, late=True), element)), timeout_ms=WAITED_MS)
    else:
        is_success = element.kind is SUCCESS_MESSAGE and target.kind == "text" and not target.loose
        await recorder.record(visible(target.replace(kind="success") if is_success else target))


async def wait_for(recorder: Recorder, intent: WaitFor) -> None:
    if intent.visible:
        target = await ground(recorder, _sighting, intent.element)
        await recorder.record(a.WaitFor(action="waitFor", target=target))
        return
    view = View(recorder, late=True)
    for target in await absences(view, intent.element, await scope_of(view, intent.element)):
        await recorder.record(a.WaitFor(action="waitFor", target=target, state="hidden"))


async def as_said(view: View, element: Element) -> Target:
    name = view.resolved(element.name)
    is_words = is_text(element) and not locator_of(element, name)
    target = text(element.name or "") if is_words else meanings(element, "state", name)[0]
    return inside(target, await scope_of(view, element))


async def _sighting(view: View, element: Element) -> Target:
    for reading in element.tried_first:
        if reading.kind is not None or reading.said[0].isupper():
            with contextlib.suppress(Missing):
                return await _sighting(view, reading)
    if element.kind and element.kind.name in _VAGUE and not element.name and not element.scope:
        raise Declined(f"too many things could pass for {element.said}", "Give its name.")
    if is_text(element) and element.name:
        try:
            return await sighting_of_text(view, element.name, await scope_of(view, element), element.position)
        except Missing:
            if not locator_of(element, view.resolved(element.name)):
                raise
    try:
        found = await find_all(view, replace(element, tried_first=()), "state", Purpose.ALL)
    except Missing as missing:
        missing.element = element if missing.element == replace(element, tried_first=()) else missing.element
        raise
    return (await as_stored(view, found[0], Purpose.ALL)).target


async def sighting_of_text(view: View, words: str, scope: Target | None, position: int | None = None) -> Target:
    target = text(words).replace(nth=position)
    found = await view.matches(target, scope, Purpose.ALL)
    if not found and view.late:  # a field may hold it, or a picture be called so
        found = await view.matches(target.replace(loose=True), scope, Purpose.ALL)
        # Anywhere on a page, what was typed a moment ago would pass for the app's answer.
        found = [spot for spot in found if scope or spot.reading.value is None or spot.reading.role == "button"]
    if not found:
        raise Missing(f'"{words}" is not on the page')
    return found[0].target


async def see_none(recorder: Recorder, element: Element, scope: Target | None = None) -> None:
    async def checks(view: View) -> list[a.Action]:
        around = scope or await scope_of(view, element)
        return [*([visible(around)] if around else []), *map(hidden, await absences(view, element, around))]

    for check in await ground(recorder, checks):
        await recorder.record(check)


async def absences(view: View, element: Element, scope: Target | None) -> list[Target]:
    """Targets that match whatever the step could mean, so that their absence says something."""
    name = element.name
    if target := locator_of(element, view.resolved(name)):
        if element.by == "name" and element.kind is None and not await view.matches(target, scope, Purpose.ALL):
            if await view.matches(text(name or ""), scope, Purpose.ALL):
                return await _absent_text(view, name or "", scope)
            raise Declined(
                f"{element.said} may be a selector or a text",
                f"Write `the {element.said} element` or `the text {element.said}`.",
            )
        return [inside(target, scope)]
    if is_text(element) or not kinds_of(element, "state"):
        if not name or not element.quoted:
            raise Declined(f"{element.said} does not say what must be absent", "Put the page's words in quotes.")
        return await _absent_text(view, name, scope)
    target = meanings(element, "state", view.resolved(name))[0]
    earlier = _named_earlier(view, target)
    if name and target.meaning and is_box(target.meaning) and search_for(target.meaning).strategy != "unit":
        target = target.replace(loose=True)
    target = await widely(view, inside(target.replace(key_column=earlier.key_column if earlier else None), scope))
    is_known = not name or element.quoted or name[0].isupper() or earlier
    if not is_known and not (await view.look(target, Purpose.NONE)).count:
        raise Declined(f"{element.said} has not been seen, so its absence would say nothing", "Put its name in quotes.")
    framed = (await view.everywhere(target.replace(within=None), scope))[1:]
    return [target, *[await widely(view, one) for one in framed]]


async def widely(view: View, target: Target) -> Target:
    """The target of an absence, with the namesakes that are on the page now and plainly are something else."""
    others = [one for one in (await view.look(target, Purpose.NONE)).readings if one.plainly_other and one.name]
    distinct = dict.fromkeys((one.role, one.name) for one in others)
    return target.replace(besides=[Namesake(role=role, name=quote(name)) for role, name in distinct] or None)


def _named_earlier(view: View, target: Target) -> Target | None:
    """An earlier step's target of that name, which shows that the page has such a thing and how it is known."""
    actions = (action for draft in view.recorder.drafts for action in draft.actions)
    name = view.resolved(target.name).casefold()
    used = (one for action in actions for one in with_scopes(a.target_of(action)) if one.meaning)
    return next((one for one in used if name and view.resolved(one.name or one.text).casefold() == name), None)


async def _absent_text(view: View, words: str, scope: Target | None) -> list[Target]:
    targets = await view.everywhere(text(words), scope)
    found = await view.matches(text(words), scope, Purpose.NONE)
    if found and all(spot.reading.widget in ("text", "popup") and spot.reading.tag != "div" for spot in found):
        raise Declined(
            f'"{words}" is the value of the field "{found[0].reading.name}"',
            f'Say where it must not be: `I should not see "{words}" in the "Results" table`.',
        )
    return targets
