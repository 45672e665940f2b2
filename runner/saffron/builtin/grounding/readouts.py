"""The element whose value a step means by `the "Total"`. Its target never depends on that value."""

import re
from dataclasses import replace

from saffron.builtin.grounding import controls, names, tree
from saffron.builtin.grounding.scopes import by_locator, find_box, scope_of
from saffron.builtin.grounding.view import Missing, Spot, View, inside, several
from saffron.record.snapshot import Node
from saffron.replay.matching import plain
from saffron.values.tokens import quote
from saffron.wording.english.kinds import CELLS, CONTROLS, FIELDS, TABLES, TICKABLES
from saffron.wording.intents import Element
from saffron_schema.target import Target

# From a label to its value: a definition, the only other cell of a row, or the other half of a pair.
_VALUES = (
    "xpath=ancestor-or-self::dt/following-sibling::dd[1]",
    "xpath=ancestor-or-self::*[self::th or self::td][1]/following-sibling::td[normalize-space()]",
    "xpath=self::*[count(../*)=2][not(self::th)]/following-sibling::node()[normalize-space()][1][self::*]",
)
_NAMED_BY_CONTENT = (*(role for role in CONTROLS if role not in TICKABLES), *CELLS, "heading", "row")


async def find_readout(view: View, element: Element) -> Spot:
    for reading in element.rather:
        try:
            return await _find(view, reading)
        except Missing:
            continue
    return await _find(view, replace(element, rather=()))


async def _find(view: View, element: Element) -> Spot:
    kind = element.kind
    if kind and kind.name in ("column", "cell") and (spot := await _in_column(view, element)):
        return spot
    if kind and kind.container:
        return await find_box(view, element)
    if kind and kind.roles:
        try:
            return await controls.find(view, element, "state")
        except Missing:
            if kind.name != "field" or not element.name:  # people also say "field" of a value that is only shown
                raise
    scope = await scope_of(view, element)
    if element.name is None or element.position is not None or element.by != "name":
        return await controls.find(view, element, "state")
    name = view.resolved(element.name)
    spot = (
        await by_locator(view, element, scope)
        or await _labelled(view, element, name, scope)
        or await _in_column(view, element)
        or await _beside_label(view, element, name, scope)
        or await _by_id(view, name, scope)
        or await _after_prefix(view, element, name, scope)
    )
    if spot:
        return spot
    try:
        return await controls.find(view, element, "enter")
    except Missing:
        return await find_box(view, element)


async def _labelled(view: View, element: Element, name: str, scope: Spot | None) -> Spot | None:
    wanted = names.folded(name)
    nodes = [
        node
        for node in await view.nodes(scope)
        if names.folded(node.name) == wanted and node.role not in _NAMED_BY_CONTENT and not tree.is_title(node)
    ]
    nodes = await view.those_in(scope, tree.innermost(nodes))
    if len(nodes) > 1:
        raise several(element, nodes)
    for node in nodes:
        if node.role in FIELDS:
            return await controls.spot_of(view, node, scope)
        label = view.written(element.name or "", node.name)
        for target in (Target(role=node.role, name=label), Target(label=label)):
            if await view.finds_only(placed := await view.placed(target, node, scope), node):
                return await view.with_hints(placed, node)
    return None


async def _in_column(view: View, element: Element) -> Spot | None:
    """`the "Status" column of the "Bob" row`."""
    row = await scope_of(view, element)
    if not (row and row.node and row.node.role == "row" and element.name):
        return None
    table = next((around for around in row.node.ancestors() if around.role in TABLES), None)
    cell = cell_under(table, view.resolved(element.name)) if table else None
    return Spot(inside(cell, row)) if cell else None


def cell_under(table: Node, column: str) -> Target | None:
    """Within a row, the cell under this header."""
    headers = tree.named(tree.with_role(table.walk(), ("columnheader",)), column)
    if len(headers) != 1 or headers[0].parent is None:
        return None
    return Target(fallback_selectors=[f"xpath=*[{headers[0].parent.children.index(headers[0]) + 1}]"])


async def _beside_label(view: View, element: Element, name: str, scope: Spot | None) -> Spot | None:
    labels = await view.matches(Target(text=controls.whole_text(name), match="regex"), scope)
    spelled = {(plain(reading.text), str(target.frame)): target for target, reading in labels if reading.tag[0] != "h"}
    for path in _VALUES:
        found = []
        for (text, _), target in spelled.items():
            label = target.replace(text=view.written(element.name or "", text), match="exact", frame=None)
            value = Target(fallback_selectors=[path], within=label, frame=target.frame)
            found += [(value, reading) for reading in (await view.recorder.look(value)).readings]
        if len(found) > 1:
            raise several(element, [reading for _, reading in found])
        for value, reading in found:
            # Easier to review, wherever it finds the same.
            simple = value.replace(fallback_selectors=["xpath=following-sibling::*[1]"])
            return Spot(simple if (await view.recorder.look(simple)).readings == (reading,) else value)
    return None


async def _by_id(view: View, name: str, scope: Spot | None) -> Spot | None:
    camel = re.sub(r" (\w)", lambda start: start[1].upper(), name.lower())
    for slug in dict.fromkeys([*names.slugs(name), *([camel] if camel.isalnum() and camel.isascii() else [])]):
        for target in (Target(test_id=slug), Target(fallback_selectors=[f'[id="{slug}"]'])):
            if await view.count(placed := inside(target, scope)) == 1:
                return Spot(placed)
    return None


async def _after_prefix(view: View, element: Element, name: str, scope: Spot | None) -> Spot | None:
    """ "Total: 5" and "Total $5", but not "Total weight: 5"."""
    start = rf"^{names.any_case(name)}(?:\s*:\s*(?=\S)|\s+(?=[^\w\s]?\d))"
    found = await view.matches(Target(text=start, match="regex"), scope)
    if len(found) > 1:
        raise several(element, [reading for _, reading in found])
    for target, reading in found:
        prefix = re.match(start, plain(reading.text))
        if prefix:
            pattern = rf"^{names.as_pattern(quote(prefix[0].strip()))}" + (r"\s*\S" if ":" in prefix[0] else r" \W?\d")
            return Spot(target.replace(text=pattern), prefix=quote(prefix[0]))
    return None
