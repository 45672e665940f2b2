"""The one resolver: from a target, with its tokens resolved, to a Playwright locator for its elements."""

import re
from typing import Any, cast

from playwright.async_api import Frame, FrameLocator, Locator, Page

from saffron.locators.query import Purpose, meaning_selector, text_pattern, verb
from saffron_schema.target import Match, Target, with_scopes

Root = Page | Frame | FrameLocator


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


def locator_for(root: Root, target: Target, purpose: Purpose = Purpose.ACT, *, hidden_too: bool = False) -> Locator:
    """Its fallbacks play no part. For a check, what is transparent or clipped away is left out."""
    outer = target.within
    scope = locator_for(root, outer, Purpose.SCOPE) if outer and outer.kind != "frame" else root
    if target.meaning:
        return scope.locator(meaning_selector(target, purpose))
    locator = _playwright_locator(scope, target)
    if target.role and target.kind != "role":
        locator = locator.and_(root.get_by_role(cast(Any, target.role)))
    if target.kind != "literalText":  # which is found by what shows, and may be in a box of no size
        if not hidden_too:
            locator = locator.filter(visible=True)
        if purpose in (Purpose.ONE, Purpose.ALL, Purpose.NONE):
            locator = locator.locator(verb("shown"))
    if target.has_text is not None:
        name = "has-part" if target.match == "exact" else "has"  # a row has the exact text of each of its cells
        locator = locator.locator(_text_query(name, target.has_text, target.match))
    return locator if target.nth is None else locator.nth(target.nth)


def by_ref(root: Root, ref: str) -> Locator:
    """The very element that a `Reading` was taken of."""
    return root.locator(verb("ref", ref))


def _playwright_locator(scope: Root | Locator, target: Target) -> Locator:
    match target.kind:
        case "role":
            return _by_role(scope, target)
        case "label":
            return scope.get_by_label(target.name or "", exact=True)
        case "placeholder":
            return scope.get_by_placeholder(target.name or "", exact=True)
        case "literalText":
            return scope.locator(_text_query("text", target.text or "", target.match))
        case "testId":
            return scope.get_by_test_id(target.test_id or "")
    return scope.locator(target.selector or "")


def _by_role(scope: Root | Locator, target: Target) -> Locator:
    role = cast(Any, target.role)
    if target.name is not None:
        return scope.get_by_role(role, name=target.name, exact=True)
    if target.name_regex is not None:
        # Written out, because the pattern is JavaScript's and Python must not compile it.
        source = re.sub(
            r"\\.|[/\"'`>\n]", lambda m: m[0] if len(m[0]) == 2 else f"\\x{ord(m[0]):02x}", target.name_regex
        )
        return scope.locator(f"role={re.sub('[^a-z-]', '', role)}[name=/{source}/]")
    locator = scope.get_by_role(role)
    return locator.locator(_text_query("has", target.text, target.match)) if target.text else locator


def _text_query(name: str, text: str, match: Match | None) -> str:
    return verb(name, text_pattern(text, match))


def showing(frame: Frame, text: str) -> Locator:
    """Every element and field that shows `text`, to cover it in a screenshot."""
    return frame.locator(_text_query("showing", text, "contains"))
