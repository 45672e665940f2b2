"""A resolved target as Playwright locators, one for each of its candidates."""

import re
from dataclasses import dataclass
from typing import Any, cast

from playwright.async_api import Frame, FrameLocator, Locator, Page

from saffron.locators.query import Purpose, meaning_selector, text_pattern, verb
from saffron.targets.words import describe_target
from saffron_schema.target import Match, Target, with_scopes

Root = Page | FrameLocator


@dataclass(frozen=True)
class Alternative:
    label: str
    """For messages, such as `testId "save"`."""
    locator: Locator


def root_of(page: Page, target: Target) -> Root:
    """The document that `target` is in."""
    frames = frames_around(page, target)
    return frames[-1].content_frame if frames else page


def frames_around(page: Page, target: Target) -> list[Locator]:
    """The frame elements that lead to `target`, outermost first: those of `frame`, then those among its scopes."""
    chain = list(with_scopes(target))
    selectors = next((each.frame for each in chain if each.frame), [])
    frames: list[Locator] = []
    for selector in [selectors] if isinstance(selectors, str) else selectors:
        frames.append((frames[-1].content_frame if frames else page).locator(selector).filter(visible=True))
    for scope in reversed(chain[1:]):
        if scope.kind == "frame":
            frames.append(locator_for(frames[-1].content_frame if frames else page, scope, Purpose.SCOPE))
    return frames


def locator_for(root: Root, target: Target, purpose: Purpose = Purpose.ACT) -> Locator:
    """Its first candidate. A meaning has no other."""
    return candidates(root, target, purpose)[0].locator


def by_ref(root: Root, ref: str) -> Locator:
    """The very element that a `Reading` was taken of."""
    return root.locator(verb("ref", ref))


def candidates(
    root: Root, target: Target, purpose: Purpose = Purpose.ACT, *, hidden_too: bool = False
) -> list[Alternative]:
    """In the order in which they are tried. For a check, what is transparent or clipped away is left out."""
    outer = target.within
    scope = locator_for(root, outer, Purpose.SCOPE) if outer and outer.kind != "frame" else root
    if target.kind:
        return [Alternative(describe_target(target), scope.locator(meaning_selector(target, purpose)))]
    found = []
    for label, locator in _queries(root, scope, target):
        is_text = label.startswith("text ")  # found by what shows, which may be in a box of no size
        if not hidden_too and not is_text:
            locator = locator.filter(visible=True)
        if purpose in (Purpose.ONE, Purpose.ALL, Purpose.NONE) and not is_text:
            locator = locator.locator(verb("shown"))
        if target.has_text is not None:
            name = "has-part" if target.match == "exact" else "has"  # a row has the exact text of each of its cells
            locator = locator.locator(_text_query(name, target.has_text, target.match))
        found.append(Alternative(label, locator if target.nth is None else locator.nth(target.nth)))
    return found


def _queries(root: Root, scope: Root | Locator, target: Target) -> list[tuple[str, Locator]]:
    queries = []
    if target.label is not None:
        queries.append((f'label "{target.label}"', scope.get_by_label(target.label, exact=True)))
    if target.text is not None:
        queries.append((f'text "{target.text}"', scope.locator(_text_query("text", target.text, target.match))))
    if target.test_id is not None:
        queries.append((f'testId "{target.test_id}"', scope.get_by_test_id(target.test_id)))
    if target.placeholder is not None:
        queries.append(
            (f'placeholder "{target.placeholder}"', scope.get_by_placeholder(target.placeholder, exact=True))
        )
    if target.role is not None:
        queries.insert(0, (f"role {target.role}", _by_role(root, scope, target)))
    return queries + [(selector, scope.locator(selector)) for selector in target.fallback_selectors or []]


def _by_role(root: Root, scope: Root | Locator, target: Target) -> Locator:
    role = cast(Any, target.role)
    if target.name is not None:
        return scope.get_by_role(role, name=target.name, exact=True)
    if target.name_regex is not None:
        # Written out, because the pattern is JavaScript's and Python must not compile it.
        source = re.sub(
            r"\\.|[/\"'`>\n]", lambda m: m[0] if len(m[0]) == 2 else f"\\x{ord(m[0]):02x}", target.name_regex
        )
        return scope.locator(f"role={re.sub('[^a-z-]', '', role)}[name=/{source}/]")
    # A role alone would fit any one button, so what else the target says of the element narrows it.
    locator = scope.get_by_role(role)
    if target.label is not None:
        return locator.and_(root.get_by_label(target.label, exact=True))
    if target.text is not None:
        return locator.locator(_text_query("has", target.text, target.match))
    if target.test_id is not None:
        return locator.and_(root.get_by_test_id(target.test_id))
    if target.placeholder is not None:
        return locator.and_(root.get_by_placeholder(target.placeholder, exact=True))
    return locator


def _text_query(name: str, text: str, match: Match | None) -> str:
    return verb(name, text_pattern(text, match))


def is_bare_role(target: Target) -> bool:
    others = (target.name, target.name_regex, target.label, target.text, target.test_id, target.placeholder)
    return target.role is not None and target.kind is None and not any(others)


def showing(frame: Frame, text: str) -> Locator:
    """Every element and field that shows `text`, to cover it in a screenshot."""
    return frame.locator(_text_query("showing", text, "contains"))
