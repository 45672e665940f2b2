"""Checks that something is there, or is not."""

import contextlib
from dataclasses import replace
from functools import partial

from saffron.builtin.declined import Declined
from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.scopes import boxes, find_box, locator_of, scope_of
from saffron.builtin.grounding.view import Missing, Several, Spot, View, ground, inside, look
from saffron.record.recorder import Recorder
from saffron.record.snapshot import Node
from saffron.values.tokens import find_tokens, quote
from saffron.wording.english.kinds import CONTROLS, TEXT_INPUTS
from saffron.wording.intents import Element, WaitFor
from saffron_schema import actions as a
from saffron_schema.target import Target

WAITED_MS = 200
"""The time that the engine gets for a check that has already been waited for."""
_VAGUE = ("field", "icon", "calendar", "section", "card")


def visible(target: Target) -> a.ExpectPresence:
    return a.ExpectPresence(action="expectVisible", target=target)


def is_text(element: Element) -> bool:
    return element.by in ("name", "content") and (element.kind is None or not element.kind.roles)


async def see(recorder: Recorder, element: Element) -> None:
    # The commonest check of all needs no snapshot.
    if is_text(element) and element.quoted and element.scope is None and element.position is None:
        text = Target(text=element.name, match="words")
        if (await recorder.look(text)).count:
            await recorder.record(visible(text))
            return
    try:
        check = await ground(recorder, partial(_sighting, element=element))
    except Missing:
        if not _is_literal(element):
            raise
        # The step is understood and it is false. The engine says so, in the words that a replay would use.
        await recorder.record(visible(await as_said(await look(recorder), element)), timeout_ms=WAITED_MS)
    else:
        await recorder.record(check)


async def wait_for(recorder: Recorder, intent: WaitFor) -> None:
    if intent.visible:
        target = (await ground(recorder, partial(_sighting, element=intent.element))).target
        await recorder.record(a.WaitFor(action="waitFor", target=target))
        return
    view = await look(recorder)
    for target in await absences(view, intent.element, await scope_of(view, intent.element)):
        await recorder.record(a.WaitFor(action="waitFor", target=target, state="hidden"))


def _is_literal(element: Element) -> bool:
    roles = element.kind.roles if element.kind else ()
    return element.quoted and element.position is None and (element.kind is None or len(roles) <= 2)


async def as_said(view: View, element: Element) -> Target:
    name, kind = element.name or "", element.kind
    target = locator_of(view, element) or Target(text=name, match="words")
    if kind and kind.roles and target.text:
        by_content = kind.container or element.by == "content"
        target = Target(role=kind.roles[0]).replace(
            **({"has_text": name, "match": "words"} if by_content else {"name": name})
        )
    return inside(target, await scope_of(view, element))


async def _sighting(view: View, element: Element) -> a.ExpectPresence | a.ExpectContent:
    for reading in element.rather:
        if reading.kind is not None or reading.said[0].isupper():
            with contextlib.suppress(Missing):
                return await _sighting(view, reading)
    element = replace(element, rather=())
    if element.kind and element.kind.name in _VAGUE and not element.name and not element.scope:
        raise Declined(f"too many things could pass for {element.said}", "Give its name.")
    scope = await scope_of(view, element)
    if is_text(element) and element.name and element.position is None:
        with contextlib.suppress(Missing):
            return await sighting_of_text(view, element.name, scope)
    if target := locator_of(view, element):
        for placed, _ in await view.matches(target.replace(nth=element.position), scope):
            return visible(placed)
    elif element.kind and element.kind.container:
        try:
            return visible((await find_box(view, element)).target)
        except Several:  # any one of them will do
            return visible(await like(view, element, boxes(view, element, await view.nodes(scope))[:1], scope))
    elif element.kind and element.kind.roles:
        nodes = await controls.candidates(view, element, "state", scope)
        if not nodes and view.late and element.kind.name == "heading" and element.name:
            element = replace(element, by="content")
            nodes = await controls.candidates(view, element, "state", scope)
        if nodes and element.position is None:
            return visible(await like(view, element, nodes, scope))
        return visible((await controls.find(view, element, "state")).target)
    raise Missing(f"nothing on the page fits {element.said}")


async def like(view: View, element: Element, nodes: list[Node], scope: Spot | None) -> Target:
    """A target for all that is like the first of `nodes`."""
    if not nodes or nodes[0].role == "generic":
        raise Declined(f"more than one element fits {element.said}", "Say which one, or name a text in it.")
    node = nodes[0]
    target = Target(role=node.role)
    if element.name:
        said = view.resolved(element.name)
        text = names.spelling(said, node.all_text)
        if text and names.folded(node.name) != names.folded(said):
            target = target.replace(has_text=view.written(element.name, text), match="words")
        else:
            target = target.replace(name=view.written(element.name, node.name))
    return await view.placed(target, node, scope)


async def sighting_of_text(view: View, text: str, scope: Spot | None) -> a.ExpectPresence | a.ExpectContent:
    for placed, _ in await view.matches(Target(text=text, match="words"), scope):
        return visible(placed)
    said = view.resolved(text)
    if view.late:
        for placed, variant in await other_spellings(view, said, scope):
            return visible(placed.replace(text=as_on_page(text, variant), match="words"))
        fields = [node for node in await view.nodes(scope, TEXT_INPUTS) if names.spelling(said, node.text) == said]
        if scope and len(fields := await view.those_in(scope, fields)) == 1:
            field = await controls.spot_of(view, fields[0], scope)
            return a.ExpectContent(action="expectValue", target=field.target, value=text, match="words")
        pictured = [node for node in await view.nodes(scope, ("img", "button", "link")) if node.name == said]
        for node in await view.those_in(scope, pictured):
            return visible(await view.placed(Target(role=node.role, name=text), node, scope))
    raise Missing(f'"{text}" is not on the page')


def as_on_page(template: str, on_page: str) -> str:
    if find_tokens(template):
        raise Declined(
            f'the page says "{on_page}", which is {template} in other letter case',
            "Write the value as the page does.",
        )
    return quote(on_page)


async def other_spellings(view: View, said: str, scope: Spot | None) -> list[tuple[Target, str]]:
    found = await view.matches(Target(text=names.any_case(said), match="regex"), scope)
    return [(target, variant) for target, reading in found if (variant := names.spelling(said, reading.text))]


async def see_none(recorder: Recorder, element: Element, scope: Spot | None = None) -> None:
    async def checks(view: View) -> list[a.Action]:
        around = scope or await scope_of(view, element)
        hidden = [a.ExpectPresence(action="expectHidden", target=one) for one in await absences(view, element, around)]
        return [*([visible(around.target)] if around else []), *hidden]

    for check in await ground(recorder, checks):
        await recorder.record(check)


async def absences(view: View, element: Element, scope: Spot | None) -> list[Target]:
    """Targets that match whatever the step could mean, so that their absence says something."""
    kind, name = element.kind, element.name
    if target := locator_of(view, element):
        if element.by == "name" and kind is None and not await view.matches(target, scope):
            if await view.matches(Target(text=name, match="words"), scope):
                return await _absent_text(view, name or "", scope)
            raise Declined(
                f"{element.said} may be a selector or a text",
                f"Write `the {element.said} element` or `the text {element.said}`.",
            )
        return [inside(target, scope)]
    if kind is None or not kind.roles:
        if not name or not element.quoted:
            raise Declined(f"{element.said} does not say what must be absent", "Put the page's words in quotes.")
        return await _absent_text(view, name, scope)
    # What is there now, or was a few steps ago, shows how this page marks up such a thing.
    for root in (view.root, *view.earlier()):
        then = replace(view, root=root)
        nodes = (
            boxes(then, element, list(root.walk()))
            if kind.container
            else await controls.candidates(then, element, "state", None)
        )
        if nodes and nodes[0].role != "generic" and (root is view.root or tree.frame_of(nodes[0]) is None):
            return [await like(view, element, nodes, scope)]
    if name and not element.quoted and not name[0].isupper():
        raise Declined(f"{element.said} has not been seen, so its absence would say nothing", "Put its name in quotes.")
    if name and kind.container:
        return await _absent_text(view, name, scope)
    if name and kind.name == "field":
        if find_tokens(name):
            return [inside(Target(label=name), scope)]
        label = rf"^{names.as_pattern(name)}\s*[*:]?$"
        return [inside(Target(role=role, name_regex=label), scope) for role in (*TEXT_INPUTS, "checkbox")]
    roles = ("button", "link") if name and kind.name in ("button", "link") else kind.roles
    return [inside(Target(role=role, name=name), scope) for role in roles]


async def _absent_text(view: View, text: str, scope: Spot | None) -> list[Target]:
    said = view.resolved(text)
    targets = await view.everywhere(Target(text=text, match="words"), scope)
    if any([await view.count(target) for target in targets]):
        return targets  # it is there: it either goes away or fails the check
    for _, variant in await other_spellings(view, said, scope):
        raise Declined(
            f'"{text}" is absent only by letter case: the page says "{variant}"', "Write it as the page does."
        )
    for node in await view.those_in(
        scope, [node for node in await view.nodes(scope, TEXT_INPUTS) if names.spelling(said, node.text)]
    ):
        raise Declined(
            f'"{text}" is the value of {tree.describe(node)}',
            f'Say where it must not be: `I should not see "{text}" in the "Results" table`.',
        )
    named = [
        node for node in await view.nodes(scope, (*CONTROLS, "img")) if node.name == said and node.role != "option"
    ]
    return targets + [await view.placed(Target(role=node.role, name=text), node, scope) for node in named[:1]]
