"""Finds an element by where it is on the screen: `the box next to "Go to:"`, `the search field above the table`."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, inf

from saffron.locators.evidence import Node
from saffron.locators.matching import Match, leaders
from saffron.locators.ranking import Ranking
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_name

_LEAD, _LEAST_LEAD = 1.5, 0.01
"""The runner-up is that many times as far away, and that part of the window besides."""


def nearest(page: Ranking, description: Description, among: Sequence[Node]) -> Match | None:
    """Of those that fit and are on the named side of the landmark, the one that is clearly the closest."""
    landmark = next((scope for scope in description.scopes if scope.side), None)
    if landmark is None or description.position is not None:
        return None
    anchors = _anchors(page, landmark)
    rest = replace(description, scopes=tuple(scope for scope in description.scopes if scope is not landmark))
    fitting = [one for one in page.placed(rest, among) if not one.missing and not one.lost]
    gaps = {one.node: min((_gap(page, one.node, at, landmark.side) for at in anchors), default=inf) for one in fitting}
    found = sorted(leaders([one for one in fitting if gaps[one.node] < inf]), key=lambda one: gaps[one.node])
    is_clear = all(gaps[other.node] > _LEAD * gaps[found[0].node] + _LEAST_LEAD for other in found[1:])
    return found[0] if found and is_clear else None


def _anchors(page: Ranking, landmark: Description) -> list[Node]:
    if landmark.name is None or (landmark.kind and landmark.kind.container):
        return [one.node for one in leaders(page.regions_like(landmark))]
    name = page.name_terms(landmark)
    texts = [node for node in page.nodes if "text" in node.flags and terms_of_name(node.text) == name]
    return texts or [node for node in page.nodes if node.control is node and name in map(terms_of_name, node.names)]


def _gap(page: Ranking, node: Node, anchor: Node, side: str) -> float:
    """Infinite when it is not on that side. The button at the foot of a form is below the form."""
    (x, y, width, height), (left, top, across, down) = node.box, anchor.box
    apart_x, apart_y = max(left - x - width, x - left - across), max(top - y - height, y - top - down)
    is_there = {
        "above": apart_x < 0 and y + height < top + down / 2,
        "below": apart_x < 0 and y > top + down / 2,
        "left": apart_y < 0 and x + width < left + across / 2,
        "right": apart_y < 0 and x > left + across / 2,
        "beside": apart_y < 0 and not node.is_nested_with(anchor),
    }[side]
    is_in_one_frame = node.ancestors[-1:] == anchor.ancestors[-1:]
    if not is_there or not is_in_one_frame or _belongs_to_another(page, node, anchor):
        return inf
    return hypot(max(apart_x, 0), max(apart_y, 0))


def _belongs_to_another(page: Ranking, node: Node, anchor: Node) -> bool:
    """It is in the next row or card, or under the next heading."""
    if anchor.is_nested_with(node):
        return False
    own = next(one for one in (node, *node.ancestors) if one.parent and one.parent.holds(anchor))
    other = next(one for one in (anchor, *anchor.ancestors) if one.parent is own.parent)
    if own.is_like(other) and own.text != node.text:
        return True
    between = (one for one in page.nodes if anchor.index < one.index < node.index and "text" in one.flags)
    return any(one.is_like(anchor) and not anchor.holds(one) and not one.holds(node) for one in between)
