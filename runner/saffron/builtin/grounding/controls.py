"""The one control, field or piece of text that a step acts on."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from saffron.builtin.declined import Declined
from saffron.builtin.grounding import names, tree
from saffron.builtin.grounding.scopes import by_locator, find_box, scope_of
from saffron.builtin.grounding.view import Missing, Spot, View, at_position, missing, several
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node
from saffron.replay.matching import plain
from saffron.values.tokens import quote
from saffron.wording.english.kinds import CHOOSERS, CONTROLS, FIELDS, TEXT_INPUTS, TICKABLES
from saffron.wording.intents import Element
from saffron_schema.target import Target

Purpose = Literal["click", "press", "follow", "point", "enter", "choose", "tick", "state"]

# For a name with no kind: the roles that the verb suits, best first.
_SUITED: dict[Purpose, tuple[Sequence[str], ...]] = {
    "click": (CONTROLS, FIELDS, ("img",)),
    "press": (("button",), CONTROLS),
    "follow": (("link",), CONTROLS),
    "point": (CONTROLS, FIELDS, ("img", "heading")),
    "enter": ((*TEXT_INPUTS, "slider"), FIELDS),
    "choose": (CHOOSERS, TEXT_INPUTS),
    "tick": (TICKABLES,),
    "state": ((*CONTROLS, *FIELDS),),
}
_ON_FIELDS = ("enter", "choose", "tick")
_MODAL = Target(fallback_selectors=["dialog:modal, [aria-modal=true]"])
_INPUTS = ":is(input, textarea, select)"


async def find(view: View, element: Element, purpose: Purpose) -> Spot:
    """Raises `Missing` or `Several`."""
    for reading in (*element.rather, element):
        try:
            if spot := await _find(view, reading, purpose):
                return spot
        except Missing:
            if reading is element:
                raise
    roles = [role for tier in tiers(element, purpose) for role in tier]
    raise missing(view, element, await view.nodes(await scope_of(view, element), roles))


def tiers(element: Element, purpose: Purpose) -> Sequence[Sequence[str]]:
    kind = element.kind
    if kind is None or not kind.roles:
        return () if kind and kind.name != "element" and purpose not in _ON_FIELDS else _SUITED[purpose]
    if kind.name == "field" and purpose in _ON_FIELDS:
        return _SUITED[purpose]
    return (kind.roles, kind.lookalikes) if element.name else (kind.roles,)


async def candidates(view: View, element: Element, purpose: Purpose, scope: Spot | None) -> list[Node]:
    """Every node of the best tier that has any."""
    name = re.sub(r"^(my|his|her|their) ", "", element.name) if element.name and not element.quoted else element.name
    for roles in tiers(element, purpose):
        nodes = await view.nodes(scope, roles)
        if name is not None:
            choose = tree.holding if element.by == "content" else tree.named
            nodes = choose(nodes, view.resolved(name))
        if nodes := await view.those_in(scope, nodes):
            return nodes
    return []


async def _find(view: View, element: Element, purpose: Purpose) -> Spot | None:
    kind = element.kind
    if kind and kind.container and purpose not in _ON_FIELDS:
        return await find_box(view, replace(element, rather=()))
    return await find_in(view, element, purpose, await scope_of(view, element))


async def find_in(view: View, element: Element, purpose: Purpose, scope: Spot | None) -> Spot | None:
    kind = element.kind
    if element.by in ("selector", "testId", "placeholder"):
        return await by_locator(view, element, scope)
    if element.name is None and not (kind and kind.roles):
        raise Declined(f"{element.said} does not say which one", 'Name it, as in `the "Save" button`.')
    if nodes := await candidates(view, element, purpose, scope):
        if len(nodes) > 1 and scope is None and element.position is None and await view.count(_MODAL) == 1:
            # Nothing behind a modal dialog can be reached.
            in_front = await view.those_in(Spot(_MODAL), nodes)
            nodes = in_front if len(in_front) == 1 else nodes
        return await one_of(view, element, nodes, scope)
    if element.name is None:
        return None
    spot = await by_locator(view, element, scope)
    is_field = purpose in _ON_FIELDS or (kind is not None and bool(set(kind.roles) & set(FIELDS)))
    if spot is None and (is_field or purpose == "state") and element.position is None:
        spot = await _unlabelled(view, element, purpose, scope)
    if spot is None and not is_field:
        spot = await _text(view, element, purpose, scope)
    return spot


async def one_of(view: View, element: Element, nodes: list[Node], scope: Spot | None) -> Spot | None:
    chosen = at_position(element, nodes)
    if len(chosen) > 1:
        raise several(element, chosen)
    if not chosen:
        return None
    node = chosen[0]
    plainly = Target(role=node.role, name=quote(node.name) if element.name and node.name else None)
    if node.ref is None and element.position is None:  # a disabled control may not be one to point at
        return Spot(await view.placed(plainly, node, scope), node)
    if element.position is not None or (element.name is None and scope):
        # The step does not name it, so neither may the target: the first link need not be the same one tomorrow.
        target = await view.placed(plainly.replace(nth=element.position), node, scope)
        if await view.finds_only(target, node):
            return await view.with_hints(target, node)
        raise Declined(f"{element.said} cannot be counted off on this page", "Name it by its scope instead.")
    return await spot_of(view, node, scope)


async def spot_of(view: View, node: Node, scope: Spot | None) -> Spot:
    within = scope.target if scope and not (scope.node and scope.node.role == "iframe") else None
    return Spot(await view.recorder.name(node, within=within), node)


async def _unlabelled(view: View, element: Element, purpose: Purpose, scope: Spot | None) -> Spot | None:
    """A field whose label is not tied to it, whose control is hidden behind its label, or that has only an id."""
    name = view.resolved(element.name or "")
    roles = [role for tier in tiers(element, purpose) for role in tier]
    beside = tree.label_beside(scope.node if scope and scope.node else view.root, name)
    nodes = await view.those_in(scope, tree.with_role(beside, roles))
    if not nodes and name.lower() == "search":
        nodes = await view.those_in(scope, [node for node in await view.nodes(scope, TEXT_INPUTS) if _searches(node)])
    if len(nodes) > 1:
        raise several(element, nodes)
    if nodes:
        return await _by_neighbour(view, nodes[0], beside.get(nodes[0]), scope)
    may_tick = set(roles) & set(TICKABLES)
    hidden = await hidden_tickable(view, element, scope) if may_tick else None
    return hidden or await _by_attribute(view, element, name, scope)


async def hidden_tickable(view: View, element: Element, scope: Spot | None) -> Spot | None:
    """The label of a checkbox or radio button that is styled away."""
    labels = Target(fallback_selectors=["label"], has_text=whole_text(view.resolved(element.name or "")), match="regex")
    found = [one for one in await view.matches(labels, scope) if {"checked", "unchecked"} & set(one[1].states)]
    if len(found) > 1:
        raise several(element, [reading for _, reading in found])
    for target, reading in found:
        return Spot(target.replace(has_text=view.written(element.name or "", plain(reading.text)), match="exact"))
    return None


def _searches(node: Node) -> bool:
    in_search = any(around.role == "search" for around in node.ancestors()) and node.role != "combobox"
    return node.role == "searchbox" or in_search or names.folded(node.name).startswith("search ")


async def _by_neighbour(view: View, node: Node, label: str | None, scope: Spot | None) -> Spot:
    try:
        spot = await spot_of(view, node, scope)
        if label is None or spot.target.role is None or spot.target.name:
            return spot
    except Refusal:
        if label is None:
            raise
    axis = "preceding" if node.role in TICKABLES else "following"
    tag = (await view.recorder.read(node)).tag
    path = f'xpath=.//text()[normalize-space()="{quote(label)}"]/{axis}::{tag}[1]'
    target = await view.placed(Target(fallback_selectors=[path]), node, scope)
    if '"' not in label and await view.finds_only(target, node):
        return await view.with_hints(target, node)
    return await spot_of(view, node, scope)


async def _by_attribute(view: View, element: Element, name: str, scope: Spot | None) -> Spot | None:
    """Only once a labelled field has had its chance to render."""
    keys = ("name", "id", view.recorder.config.test_id_attribute)
    selectors = [f'{_INPUTS}[{key}="{slug}" i]' for slug in names.slugs(name) for key in keys]
    selectors += [f"input[type={name.lower()}]"] if name.lower() in ("email", "password") else []
    selectors += [f'[contenteditable][aria-label="{name}" i]'] if names.slugs(name) else []
    if (
        not view.late
        or not selectors
        or not await view.matches(Target(fallback_selectors=[", ".join(selectors)]), scope)
    ):
        return None
    for selector in selectors:
        found = await view.matches(Target(fallback_selectors=[selector]), scope)
        if len(found) > 1:
            raise several(element, [reading for _, reading in found])
        for target, reading in found:
            return Spot(target.replace(fallback_selectors=[selector.replace(_INPUTS, reading.tag)]))
    return None


def whole_text(name: str) -> str:
    return rf"^{names.any_case(name)}\s*[*:]?$"


async def _text(view: View, element: Element, purpose: Purpose, scope: Spot | None) -> Spot | None:
    """A clickable `<div>`, a `<summary>`, or any text to point at."""
    name = view.resolved(element.name or "")
    found = await view.matches(Target(text=whole_text(name), match="regex"), scope)
    nodes = tree.saying(await view.nodes(scope), name)
    clicking = purpose in ("click", "press", "follow")
    inviting = [node for node in nodes if _invites_a_click(node)]
    inviting = await view.those_in(scope, inviting)
    sole = inviting[0] if len(inviting) == 1 and element.position is None else None
    if clicking and sole and sole.ref and sole.role not in CONTROLS:
        return await spot_of(view, sole, scope)
    if clicking or element.kind:
        found = [(target, reading) for target, reading in found if not re.fullmatch(r"h[1-6]", reading.tag) or inviting]
        wrong_kind = element.kind is not None and element.kind.roles and not inviting and element.kind.name != "button"
        if not view.late or wrong_kind or purpose == "state":
            return None
    chosen = at_position(element, found)
    if len(chosen) > 1:
        raise several(element, [reading for _, reading in chosen])
    for target, reading in chosen:
        text = view.written(element.name or "", plain(reading.text))
        return Spot(target.replace(text=text, match="exact", nth=element.position))
    return None


def _invites_a_click(node: Node) -> bool:
    is_summary = node.role == "generic" and tree.is_title(node)
    return is_summary or any(one.props.get("cursor") == "pointer" for one in (node, *node.ancestors()))
