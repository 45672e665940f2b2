"""Clicks and the other things that are done to an element with the pointer or the keyboard."""

import asyncio
from dataclasses import replace

from saffron.failure import Failure, NotFound
from saffron.locators.element_state import ask
from saffron.locators.query import Purpose, verb
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find, find_box, find_first, find_holder, hinted, locate, scope_of
from saffron.record.builtin.elements.targets import Use, inside, locator_of, meanings, text
from saffron.record.builtin.elements.view import Located, Missing, Unclear, View, ground, moment
from saffron.record.recorder import Recorder
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.intents import Click, Drag, Element, Handle, IfShown, Press, SelectText
from saffron_schema import actions as a
from saffron_schema.target import Target


async def click_on(recorder: Recorder, target: Target) -> None:
    await recorder.record(a.Click(action="click", target=target))


async def click(recorder: Recorder, intent: Click) -> None:
    if intent.or_key and not (await recorder.look(Target(kind="control", name=intent.element.name))).count:
        await recorder.record(a.Press(action="press", key=intent.or_key))
        return
    spot = await locate(recorder, intent.element, intent.verb)
    if spot.target.kind == "text" and not intent.double:  # a double click selects a word
        await _click_on_text(recorder, intent, spot)
    else:
        await recorder.record(_click(intent, spot.target))


async def _click_on_text(recorder: Recorder, intent: Click, spot: Located) -> None:
    """Nothing marks it as a control, so it is one only if the page reacts."""
    execution, start = recorder.execution, len(recorder.draft.actions)
    session, root = execution.session, recorder.root_of(spot.target)

    def happenings() -> list[int]:
        return [len(session.network.exchanges), len(session.tabs), len(session.dialog_messages), len(session.downloads)]

    await root.locator(verb("watch-reaction")).count()
    await asyncio.sleep(moment(recorder) / 1000)  # to learn what changes by itself
    before = happenings()
    await recorder.record(_click(intent, spot.target))
    async for _ in (deadline := execution.deadline(moment(recorder))).attempts():
        if happenings() != before or await ask(root.locator(verb("reacted")), deadline) is not False:
            return
    recorder.take_back(start)
    raise Unclear(f"{intent.element.said} is plain text, and a click on it does nothing", element=intent.element)


def _click(intent: Click, target: Target) -> a.Click:
    return a.Click(
        action="click",
        target=target,
        button=intent.button,
        click_count=2 if intent.double else None,
        modifiers=[intent.modifier] if intent.modifier else None,
    )


async def open_element(recorder: Recorder, element: Element) -> None:
    if element.kind and element.kind.name in ("menu", "section", "dialog", "calendar"):
        # What opens it has its name, with the noun or without.
        name = f"{element.name or ''} {element.kind.name}".strip()
        whole = Element(name, scope=element.scope, said=element.said)
        element = replace(element, kind=None, tried_first=(whole,)) if element.name else whole
    try:
        spot = await locate(recorder, element, "click", moment(recorder))
    except Missing as missing:
        await _scroll_in_search(recorder, element, missing, whole=True)
        spot = await locate(recorder, element, "click")
    await click_on(recorder, spot.target)


async def _scroll_in_search(recorder: Recorder, element: Element, missing: Missing, *, whole: bool) -> None:
    """A long list may render the element only once it is scrolled to."""
    if not element.name or element.by != "name" or element.position is not None:
        raise missing
    scope = await ground(recorder, scope_of, element)
    try:
        await recorder.record(a.Point(action="scrollTo", target=inside(text(element.name, whole=whole), scope)))
    except NotFound:
        raise missing from None


async def handle(recorder: Recorder, intent: Handle) -> None:
    element = intent.element
    match intent.verb:
        case "scrollTo":
            try:
                spot = await locate(recorder, element, "point", moment(recorder))
            except Missing as missing:
                await _scroll_in_search(recorder, element, missing, whole=False)
            else:
                await recorder.record(a.Point(action="scrollTo", target=spot.target))
        case "scrollToTop" | "scrollToBottom":
            region = locator_of(element, element.name) or await ground(recorder, find_box, element)
            await recorder.record(a.Point(action=intent.verb, target=region))
        case "expand" | "collapse":
            await _unfold(recorder, element, "expanded" if intent.verb == "expand" else "collapsed")
        case _:
            spot = await ground(recorder, _handled, intent)
            await recorder.record(_plain_action(intent, await hinted(recorder, spot)))


async def _handled(view: View, intent: Click | Handle) -> Located:
    element = intent.element
    if isinstance(intent, Click):
        return await find(view, element, intent.verb)
    match intent.verb:
        case "check" | "uncheck":
            if element.kind and element.kind.container:
                element = Element(kind=BY_NAME["checkbox"], scope=element, said=f"a checkbox in {element.said}")
            spot = await find(view, element, "tick")
            if spot.reading.widget != "tick":
                raise Missing(f"{element.said} is not a checkbox, a radio button or a switch", element=intent.element)
            return spot
        case "close":
            return await closer(view, element)
        case "submit":
            found = await view.matches(Target(kind="submitter"), await find_box(view, element), Purpose.ACT)
            if not found:
                raise Missing(f"{element.said} has no submit button")
            return view.only(found, Element(said=f"the submit button of {element.said}"))
        case "expand" | "collapse" | "scrollToTop" | "scrollToBottom":
            raise Declined(f'"{intent.verb}" cannot depend on whether something is shown')
    return await find(view, element, "point")


def _plain_action(intent: Click | Handle, target: Target) -> a.Action:
    if isinstance(intent, Click):
        return _click(intent, target)
    match intent.verb:
        case "expand" | "collapse" | "close" | "submit":
            return a.Click(action="click", target=target)
    return a.Point(action=intent.verb, target=target)


async def _unfold(recorder: Recorder, element: Element, state: a.State) -> None:
    header = replace(element, kind=None, tried_first=()) if element.kind and element.kind.container else element
    spot = await locate(recorder, header, "click")
    if not {"expanded", "collapsed"} & set(spot.reading.states):
        await _unfold_by_sight(recorder, element, spot, state)
    elif state in spot.reading.states:
        await recorder.record(a.ExpectState(action="expectState", target=spot.target, state=state))
    else:
        await click_on(recorder, spot.target)


async def _unfold_by_sight(recorder: Recorder, element: Element, header: Located, state: a.State) -> None:
    """The page does not say whether it is expanded, so the click must show more of the page, or less."""

    async def extent() -> int:
        return len(await recorder.execution.page.locator("body").inner_text())

    before = await extent()
    await click_on(recorder, header.target)
    async for _ in recorder.execution.deadline().attempts():
        if (await extent() - before) * (1 if state == "expanded" else -1) > 0:
            return
    raise Failure(
        f"{element.said} does not look {state} after a click",
        f"It may be {state} already. For a plain click, write `I click {element.said}`.",
    )


async def closer(view: View, element: Element) -> Located:
    try:
        box: Target | None = await find_box(view, element)
    except Missing:
        if element.kind is not BY_NAME["banner"] and (element.name or not element.kind):
            raise
        box = None  # nothing marks it as a banner, so it must have the page's only close button
    if found := await view.matches(Target(kind="closer"), box, Purpose.ACT):
        return view.only(found, Element(said=f"the close button of {element.said}"))
    error = Declined if box else Missing
    raise error(f"found no close button for {element.said}", 'Name the button: `I click "OK" if it is shown`.')


async def if_shown(recorder: Recorder, condition: IfShown) -> None:
    intent = condition.intent
    try:
        target = await hinted(recorder, await ground(recorder, _handled, intent, timeout_ms=moment(recorder)))
    except Missing:
        target = _unseen(recorder, intent)
    await recorder.record(_plain_action(intent, target).replace(optional=True))


def _unseen(recorder: Recorder, intent: Click | Handle) -> Target:
    """A target from the step's words alone, for an element that is not there this time."""

    def meaning(element: Element, use: Use) -> Target:
        targets = meanings(element, use, recorder.resolve(element.name))
        if not targets:
            raise Declined(
                f"{element.said} is not shown now, so there is no telling how to find it when it is",
                'Name the button alone: `I click "No thanks" if it is shown`.',
            )
        return inside(targets[0], meaning(element.scope, "scope") if element.scope else None)

    element = intent.element
    if isinstance(intent, Click):
        return meaning(element, intent.verb)
    if intent.verb in ("close", "submit"):
        box = None if element.kind is BY_NAME["banner"] else meaning(element, "scope")
        return inside(Target(kind="closer" if intent.verb == "close" else "submitter"), box)
    return meaning(element, "tick" if intent.verb in ("check", "uncheck") else "point")


async def press(recorder: Recorder, intent: Press) -> None:
    spot = None
    if intent.element:
        on_field = intent.element.kind is None or intent.element.kind is BY_NAME["field"]
        spot = await locate(recorder, intent.element, "enter" if on_field else "point")
    await recorder.record(a.Press(action="press", key=intent.key, target=spot.target if spot else None))


async def drag(recorder: Recorder, intent: Drag) -> None:
    source = await locate(recorder, intent.element, "point")
    attempts: list[tuple[Element, Use]] = [(intent.to, "scope"), (intent.to, "point")]  # a column before its heading
    destination = await ground(recorder, lambda view: find_first(view, *attempts))
    await recorder.record(a.Drag(action="drag", target=source.target, to=destination.target))


async def select_text(recorder: Recorder, intent: SelectText) -> None:
    async def find_words(view: View) -> Target:
        found = await view.matches(text(intent.text), await find_holder(view, intent.element), Purpose.ACT)
        return view.only(found, Element(intent.text, quoted=True, said=f'the text "{intent.text}"')).target

    await recorder.record(a.Point(action="selectText", target=await ground(recorder, find_words)))
