"""The elements of the live page that could be the lost one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from playwright.async_api import Locator
from rapidfuzz import fuzz

from saffron.describe.target import describe_target
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, compare
from saffron.locators.element_state import Reading
from saffron.locators.query import verb
from saffron.locators.resolver import locator_for, root_of
from saffron.record.builtin.declined import Declined
from saffron.record.hints import DIALOG_ROLES, ITEM_ROLES, shortened
from saffron.record.recorder import Recorder
from saffron.record.snapshot import FIELD_ROLES, Node, Snapshot, take_snapshot
from saffron.values.operands import resolve_target
from saffron.wording.english.terms import as_words
from saffron_schema.actions import CaptureText
from saffron_schema.target import Target

_MOST_READ = 30
_MOST_SCOPES = 5
_MOST_NEWCOMERS = 6
_SUBMIT = "button:not([type=button], [type=reset]), input[type=submit]"
_NEWCOMER = 30
"""Of elements that are all unlike the lost one, a new one is the likeliest to have taken its place."""
_SCOPE_FAMILIES = (ITEM_ROLES, DIALOG_ROLES, frozenset({"form", "search", "region", "group"}))


@dataclass(frozen=True)
class Contender:
    node: Node
    reading: Reading
    handles: tuple[str, ...]
    """The attributes by which it, and nothing else in the scope, is still the recorded element."""
    form: tuple[Node, ...]
    """What is in the form that it alone submits."""

    @property
    def name(self) -> str:
        return name_of(self.node)

    @property
    def names(self) -> list[str]:
        """Its accessible name, then the words on it, where those are others."""
        shown = self.reading.name
        return [self.name, *([shown] if shown != self.name and re.search(r"[^\W\d]{2}", shown) else [])]

    @property
    def same_handles(self) -> str:
        return "the same " + " and ".join("HTML name" if key == "name" else key for key in self.handles)

    def __str__(self) -> str:
        kind = self.reading.tag if self.node.role == "generic" else self.node.role
        return f'{kind} "{self.name}"' if self.name else kind


@dataclass(frozen=True)
class Search:
    scope: Target | None
    """The recorded one, with its tokens. Its role may have changed."""
    candidates: list[Contender]
    names: frozenset[str]
    """Of everything on the page or, if that is very large, in the part around the scope."""


def name_of(node: Node) -> str:
    return node.name or ("" if node.role in FIELD_ROLES else node.text)


async def search(recorder: Recorder, lost: Lost) -> Search:
    page = recorder.execution.page
    root = root_of(page, resolve_target(recorder.values, lost.target, recorder.index))
    scope, area = lost.target.within, root.locator("body")
    if scope:
        scope = await _surviving(recorder, scope, lost.target)
        area = (
            area if scope.kind == "frame" else locator_for(root, resolve_target(recorder.values, scope, recorder.index))
        )
    if not await area.count():
        raise Declined("the frame that it was in is gone too")
    timeout = max(recorder.config.action_timeout_ms, 10_000)
    areas = await _at_most(area, _MOST_SCOPES)
    is_whole_page = scope is None and root is page
    inside = set() if is_whole_page else {ref for one in areas for ref in await _refs(one, timeout)}
    bearers = {}
    for key, value in lost.handles.items():
        escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\a ")
        bearer = area.locator(f'[{key}="{escaped}"]').filter(visible=True)
        if await bearer.count() == 1:
            bearers[key] = next(iter(await _refs(bearer, timeout)), None)
    forms = await _forms_by_button(area, timeout) if lost.seen.type == "submit" else {}
    # Last, because each snapshot ends the refs of the one before. An element keeps its ref from one to the next.
    around = area.locator(verb("neighbourhood")) if len(areas) == 1 and scope else None
    if around and await around.count():
        snapshot = await take_snapshot(page, timeout, around)
    elif is_whole_page and _was_outside_rows(lost):
        snapshot = await _snapshot_without_far_rows(recorder)
    else:
        snapshot = await recorder.snapshot()
    everything = list(snapshot.root.walk())
    nodes = [node for node in everything if node.ref and (is_whole_page or node.ref in inside)]
    nodes = [node for node in nodes if not node.props.get("ariaHidden")]
    depth = min(map(_frame_depth, nodes), default=0)
    nodes = [node for node in nodes if _frame_depth(node) == depth]
    chosen = _shortlist(lost, nodes, set(bearers.values()), snapshot.url)
    chosen += [node for node in nodes if node.ref in forms and node not in chosen and lost.target.nth is None]
    found = [
        Contender(
            node,
            await recorder.read(node),
            tuple(key for key, ref in bearers.items() if ref == node.ref),
            tuple(other for other in everything if other.ref in forms.get(node.ref, ())),
        )
        for node in chosen
    ]
    return Search(scope, found, frozenset(node.name for node in everything))


def _was_outside_rows(lost: Lost) -> bool:
    """Then nothing in a row can be its heir."""
    role = (lost.seen.container or "").partition(" ")[0]
    return bool(role) and role not in ITEM_ROLES and lost.target.nth is None


async def _snapshot_without_far_rows(recorder: Recorder) -> Snapshot:
    page = recorder.execution.page
    await page.locator(verb("cut-long-lists", True)).count()
    try:
        return await recorder.snapshot()
    finally:
        await page.locator(verb("cut-long-lists", False)).count()


async def _surviving(recorder: Recorder, scope: Target, target: Target) -> Target:
    """The scope, or the same row or dialog under another role: a table may have become a list."""
    roles = next((roles for roles in _SCOPE_FAMILIES if scope.role in roles), frozenset())
    others = sorted(roles - {scope.role}) if (scope.name or scope.has_text or roles is DIALOG_ROLES) else []
    for one in (scope, *(scope.replace(role=role) for role in others)):
        count = (await recorder.look(one.replace(frame=target.frame or one.frame))).count
        if count == 1 or (count and one is scope):
            return one
    raise Declined(f"what it was in, {describe_target(scope)}, is gone too")


async def _forms_by_button(area: Locator, timeout: float) -> dict[str | None, set[str]]:
    """The refs in each form that has one submit button, by that button's ref. A form per row says nothing."""
    forms, found = await area.locator("form").filter(visible=True).all(), dict[str | None, set[str]]()
    for form in forms if len(forms) <= _MOST_SCOPES else ():
        button = form.locator(_SUBMIT).filter(visible=True)
        if await button.count() == 1 and (refs := await _refs(button, timeout)):
            found[refs[0]] = {*await _refs(form, timeout)}
    return found


async def _at_most(locator: Locator, limit: int) -> list[Locator]:
    if len(found := await locator.all()) > limit:
        raise Declined(f"what it was in now matches {len(found)} elements")
    return found


async def _refs(locator: Locator, timeout: float) -> list[str]:
    def refs(nodes: list[Any]) -> Iterator[str]:
        for node in nodes:
            if isinstance(node, dict):
                yield from filter(None, [node.get("ref")])
                yield from refs(node.get("children", []))

    return list(refs(await locator.aria_snapshot_json(mode="ai", timeout=timeout)))


def _frame_depth(node: Node) -> int:
    return sum(around.role == "iframe" for around in node.ancestors())


def _shortlist(lost: Lost, nodes: list[Node], bearers: set[str | None], url: str) -> list[Node]:
    """Those worth reading: every one that could be healed to, and the nearest other, to say why it is not."""
    roles = lost.roles
    able = [node for node in nodes if (node.role in roles if roles else _may_be_meant(lost, node))]
    names = [lost.name] if lost.name else [as_words(identifier) for identifier in lost.identifiers]
    if not lost.name and len(able) <= _MOST_READ:
        return list(dict.fromkeys([*able, *(node for node in nodes if node.ref in bearers)]))
    likenesses = {text: [compare(name, text) for name in names] for text in set(map(name_of, able))}
    related = [
        node
        for node in able
        if any(one.kinship > Kinship.UNRELATED and not one.objection for one in likenesses[name_of(node)])
        or (lost.seen.icon and not re.search(r"\w", name_of(node)))
        or _links_to(node, lost.seen.href, url)
        or (node.name and node.all_text != node.name and compare(names[0], node.all_text).agrees)
    ]
    if lost.target.nth is not None:
        related = _at_position(lost, related)
    if len(related) > _MOST_READ:
        raise Declined(f"{len(related)} elements are like it")
    others = [node for node in able if name_of(node) and lost.target.nth is None]
    rivals = lost.seen.rivals or []
    closeness = {node: fuzz.token_set_ratio(names[0], name_of(node), processor=str.casefold) for node in others}
    nearest = sorted(others, key=lambda node: -closeness[node] - _NEWCOMER * (name_of(node) not in rivals))[:1]
    successors = _newcomers(lost, others)
    return list(dict.fromkeys([*related, *(node for node in nodes if node.ref in bearers), *nearest, *successors]))


def _newcomers(lost: Lost, nodes: list[Node]) -> list[Node]:
    """Those that were not there before, and stand next to what the lost one stood next to."""
    rivals = lost.seen.rivals
    if rivals is None:
        return []
    beside = [
        node
        for at, node in enumerate(nodes)
        if shortened(node.name) not in rivals
        if not rivals or any(shortened(other.name) == rivals[0] for other in nodes[max(at - 2, 0) : at + 3])
    ]
    return beside[:_MOST_NEWCOMERS]


def _links_to(node: Node, href: str | None, page: str) -> bool:
    """The snapshot shortens an address to what differs from the page's own."""
    try:
        return bool(href) and "url" in node.props and urljoin(page, node.props["url"]) == urljoin(page, href)
    except ValueError:  # no address at all
        return False


def _may_be_meant(lost: Lost, node: Node) -> bool:
    """For a target without a role. Text that merely mentions a control is not that control."""
    if isinstance(lost.action, CaptureText):
        return bool(node.name or node.text)
    if lost.target.kind == "label":
        return bool(node.name) and node.role not in ("heading", "cell", "img")
    is_control = node.role in ("button", "link", "menuitem", "tab") or node.props.get("cursor") == "pointer"
    if lost.seen.icon and is_control:
        return True
    return bool(name_of(node)) and (is_control or lost.seen.tag is not None)


def _at_position(lost: Lost, nodes: list[Node]) -> list[Node]:
    """A position means the same only if all of its like were renamed alike."""
    kinds = {(node.role, name_of(node)) for node in nodes}
    if len(kinds) > 1 or (lost.role, lost.name) in kinds:
        raise Declined("the step names a position, and the elements that it counts are no longer the same")
    position = lost.target.nth or 0
    return [nodes[position]] if -len(nodes) <= position < len(nodes) else []
