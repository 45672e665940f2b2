"""Clicks and the other things that are done to an element with the pointer or the keyboard."""

import re
from functools import partial

from saffron.builtin.declined import Declined
from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.scopes import find_box
from saffron.builtin.grounding.view import Missing, Spot, View, ground, inside, look, several
from saffron.record.recorder import Recorder
from saffron.replay.diagnosis import in_closed_shadow_root
from saffron.replay.failure import NotFound
from saffron.wording.english.elements import looks_like_selector
from saffron.wording.english.kinds import BY_NAME, DIALOGS
from saffron.wording.intents import Click, Drag, Element, Handle, Press
from saffron_schema import actions as a
from saffron_schema.target import Match, Target

_CLOSERS = r"^\s*(([Cc]lose|[Dd]ismiss)( .*)?|CLOSE|DISMISS|[×✕✖xX]|No,? thanks|Not now|Got it!?)\s*$"
_MOMENT_MS = 1000


async def locate(recorder: Recorder, element: Element, purpose: controls.Purpose, **wait: float) -> Spot:
    try:
        return await ground(recorder, lambda view: controls.find(view, element, purpose), **wait)
    except Missing as missing:
        name = recorder.values.resolve(element.name or "", recorder.index)
        if name and not wait and await in_closed_shadow_root(recorder.execution.page, name):
            raise Declined(f"{element.said} is in a closed shadow root, which no test can reach") from missing
        raise


def moment(recorder: Recorder) -> float:
    """How long to look for what may rightly be absent."""
    return min(_MOMENT_MS, recorder.config.action_timeout_ms)


async def click_on(recorder: Recorder, spot: Spot) -> None:
    await recorder.record(a.Click(action="click", target=spot.target))


async def click(recorder: Recorder, intent: Click) -> None:
    if intent.or_key and not await controls.candidates(await look(recorder), intent.element, "press", None):
        await recorder.record(a.Press(action="press", key=intent.or_key))
        return
    spot = await locate(recorder, intent.element, intent.verb)
    if spot.node and spot.node.role in ("checkbox", "radio") and (await recorder.read(spot.node)).veiled:
        # Its label covers it.
        verb = "uncheck" if spot.node.props.get("checked") and spot.node.role == "checkbox" else "check"
        await recorder.record(a.action_from_json({"action": verb, "target": spot.target.to_json()}))
    else:
        await recorder.record(_click(intent, spot.target))


def _click(intent: Click, target: Target) -> a.Click:
    return a.Click(
        action="click",
        target=target,
        button=intent.button,
        click_count=2 if intent.double else None,
        modifiers=[intent.modifier] if intent.modifier else None,
    )


async def open_element(recorder: Recorder, element: Element) -> None:
    if element.kind and element.kind.container and element.kind.name in ("menu", "section", "dialog", "calendar"):
        if element.name is None:
            element = Element(element.kind.name, said=element.said)
        element = Element(element.name, None, element.quoted, scope=element.scope, said=element.said)
    try:
        spot = await locate(recorder, element, "click", timeout_ms=moment(recorder))
    except Missing as missing:
        await _scroll_in_search(recorder, element, missing, "exact")
        spot = await locate(recorder, element, "click")
    await click_on(recorder, spot)


async def _scroll_in_search(recorder: Recorder, element: Element, missing: Missing, match: Match) -> None:
    """A long list may render the element only once it is scrolled to."""
    if not element.name or element.by != "name" or element.position is not None:
        raise missing
    scope = await ground(recorder, partial(find_box, element=element.scope)) if element.scope else None
    try:
        await recorder.record(a.Point(action="scrollTo", target=inside(Target(text=element.name, match=match), scope)))
    except NotFound:
        raise missing from None


async def handle(recorder: Recorder, intent: Handle) -> None:
    element = intent.element
    match intent.verb:
        case "scrollTo":
            try:
                spot = await locate(recorder, element, "point", timeout_ms=moment(recorder))
            except Missing as missing:
                await _scroll_in_search(recorder, element, missing, "words")
            else:
                await recorder.record(a.Point(action="scrollTo", target=spot.target))
        case "expand" | "collapse":
            await _unfold(recorder, element, "expanded" if intent.verb == "expand" else "collapsed")
        case _:
            await recorder.record(await ground(recorder, partial(_plain_action, intent=intent)))


async def _plain_action(view: View, intent: Click | Handle) -> a.Action:
    element = intent.element
    if isinstance(intent, Click):
        return _click(intent, (await controls.find(view, element, intent.verb)).target)
    match intent.verb:
        case "hover" | "scrollTo":
            return a.Point(action=intent.verb, target=(await controls.find(view, element, "point")).target)
        case "check" | "uncheck":
            if element.kind and element.kind.container:
                element = Element(kind=BY_NAME["checkbox"], scope=element, said=f"a checkbox in {element.said}")
            return a.Point(action=intent.verb, target=(await controls.find(view, element, "tick")).target)
        case "close":
            return a.Click(action="click", target=(await closer(view, element)).target)
        case "submit":
            return a.Click(action="click", target=(await _submitter(view, element)).target)
    raise Declined(f'"{intent.verb}" cannot depend on whether something is shown')


async def _unfold(recorder: Recorder, element: Element, state: a.State) -> None:
    header = Element(element.name, None, element.quoted, element.by, element.position, element.scope, said=element.said)
    spot = await locate(recorder, header if element.kind and element.kind.container else element, "click")
    states = (await recorder.look(spot.target)).readings[0].states
    if "expanded" not in states and "collapsed" not in states:
        raise Declined(f"{element.said} does not say whether it is expanded", f"Write `I click {element.said}`.")
    if state in states:
        await recorder.record(a.ExpectState(action="expectState", target=spot.target, state=state))
    else:
        await click_on(recorder, spot)


async def closer(view: View, element: Element) -> Spot:
    try:
        box: Spot | None = await find_box(view, element)
    except Missing:
        if element.kind is not BY_NAME["banner"] and (element.name or not element.kind):
            raise
        box = None  # nothing marks it as a banner, so it must have the page's only close button
    buttons = await view.those_in(box, await view.nodes(box, ("button", "link")))
    found = [node for node in buttons if re.match(_CLOSERS, node.name)]
    if box and not found:
        found = tree.named(buttons, "Cancel")
    if len(found) > 1:
        raise several(Element(said=f"the close button of {element.said}"), found)
    if not found:
        error = Declined if box else Missing
        raise error(f"found no close button for {element.said}", 'Name the button: `I click "OK" if it is shown`.')
    return await controls.spot_of(view, found[0], box)


async def _submitter(view: View, element: Element) -> Spot:
    form = await find_box(view, element)
    buttons = await view.those_in(form, await view.nodes(form, ("button",)))
    found = [node for node in buttons if node.ref and (await view.recorder.read(node)).submits]
    if len(found) > 1:
        raise several(Element(said=f"the submit button of {element.said}"), found)
    if not found:
        raise Missing(f"{element.said} has no submit button")
    return await controls.spot_of(view, found[0], form)


async def if_shown(recorder: Recorder, intent: Click | Handle) -> None:
    try:
        action = await ground(recorder, partial(_plain_action, intent=intent), timeout_ms=moment(recorder))
    except Missing:
        target = _unseen(intent)
        if isinstance(intent, Click):
            action = _click(intent, target)
        else:
            verb = "click" if intent.verb == "close" else intent.verb
            action = a.action_from_json({"action": verb, "target": target.to_json()})
    await recorder.record(action.replace(optional=True))


def _unseen(intent: Click | Handle) -> Target:
    """A target from the step's words alone, for an element that is not there this time."""
    element = intent.element
    kind, outer = element.kind, element.scope
    if isinstance(intent, Handle) and intent.verb == "close":
        dialog = Target(role=DIALOGS[0]) if kind is BY_NAME["dialog"] else None
        if dialog and element.quoted:
            dialog = dialog.replace(has_text=element.name, match="words")
        if dialog or kind is BY_NAME["banner"]:
            return Target(role="button", name_regex=_CLOSERS, within=dialog)
    elif element.name and element.position is None and (outer is None or (outer.kind and not outer.name)):
        within = Target(role=outer.kind.roles[0]) if outer and outer.kind and outer.kind.name == "dialog" else None
        if element.by == "selector" or (element.quoted and looks_like_selector(element.name)):
            return Target(fallback_selectors=[element.name], within=within)
        if kind and len(kind.roles) == 1 and element.quoted:
            return Target(role=kind.roles[0], name=element.name, within=within)
        if element.quoted:
            return Target(text=element.name, match="exact", within=within)
        return Target(text=f"^{names.any_case(element.name)}$", match="regex", within=within)
    raise Declined(
        f"{element.said} is not shown now, so there is no telling how to find it when it is",
        'Name the button alone: `I click "No thanks" if it is shown`.',
    )


async def press(recorder: Recorder, intent: Press) -> None:
    spot = None
    if intent.element:
        on_field = intent.element.kind is None or intent.element.kind is BY_NAME["field"]
        spot = await locate(recorder, intent.element, "enter" if on_field else "point")
    await recorder.record(a.Press(action="press", key=intent.key, target=spot.target if spot else None))


async def drag(recorder: Recorder, intent: Drag) -> None:
    async def both(view: View) -> a.Drag:
        source = await controls.find(view, intent.element, "point")
        try:
            destination = await find_box(view, intent.to)  # a column is meant, rather than its heading
        except Missing:
            destination = await controls.find(view, intent.to, "point")
        return a.Drag(action="drag", target=source.target, to=destination.target)

    await recorder.record(await ground(recorder, both))
