"""Targets as Playwright locators. What Playwright has no call for, such as a cell under a header, goes to `find`."""

import re
from typing import Literal

from saffron.eject import code as c
from saffron.eject.gaps import NotEjectable
from saffron.eject.operands import Operands
from saffron.values.escaping import Place
from saffron_schema import roles
from saffron_schema.target import Match, Target, TargetKind, with_scopes
from saffron_schema.target_kinds import search_for

Purpose = Literal["one", "all", "none"]
"""One element to act on or read, all that fit, or all that would spoil an absence."""
_MATCHERS = {"contains": "containing", "words": "words", "exact": "exactly"}
_NATIVE_CONTROLS = (("a", "link"), ("button", "button"), ("input", "button"))
"""By tag and role, those that Playwright names as the finder does. Only the finder takes a clickable span for a button,
or the text beside a field for its label."""
_DETAILS = {"role", "loose", "key_column", "cells", "date", "form", "besides", "nth"}
"""The fields of a target that `find` takes as they are."""


def pattern(texts: Operands, operand: str, match: Match | None, place: Place = Place.REGEX) -> c.Code:
    if match != "regex":
        return c.helper(_MATCHERS[match or "contains"], texts.text(operand))
    # Playwright hands a pattern to the page without the flag that these need, where they would mean something else.
    if odd := re.search(r"(?<!\\)(?:\\\\)*(\\[pPAZX]|\(\?[P>#]|(?<=.)\(\?[a-z]+\)|\[\[:)", operand):
        raise NotEjectable(f"Playwright does not understand {odd[1]} in the pattern /{operand}/")
    return c.helper("regex", texts.text(operand, place))


def locate(texts: Operands, page: c.Code, target: Target, purpose: Purpose = "one") -> c.Code:
    root = page
    frames = next((each.frame for each in with_scopes(target) if each.frame), [])
    for selector in [frames] if isinstance(frames, str) else frames:
        root = c.call(root, "frame_locator", texts.text(selector, Place.SELECTOR))
    return _LocatorBuilder(texts, root).target(target, purpose)


class _LocatorBuilder:
    def __init__(self, texts: Operands, root: c.Code) -> None:
        self._texts, self._root = texts, root

    def target(self, target: Target, purpose: Purpose) -> c.Code:
        scope = self.scope(target)
        found = (
            self._by_name(scope, target, target.meaning, purpose) if target.meaning else self._locator(scope, target)
        )
        if found is None:
            return self._find(scope, target, purpose)
        if target.has_text is not None:
            words = pattern(self._texts, target.has_text, target.match)
            if target.match in ("exact", "words"):  # `has_text` would run the words of neighbouring cells together
                found = c.helper("saying", found, words)
            else:
                found = c.call(found, "filter", has_text=words)
        if target.nth in (0, -1):
            return c.member(found, "last" if target.nth else "first")
        return found if target.nth is None else c.call(found, "nth", target.nth)

    def scope(self, target: Target) -> c.Code:
        if target.within is None:
            role = ((target.seen and target.meaning and target.seen.container) or "").partition(" ")[0]
            # Its namesake may be on the page behind.
            return c.call(self._root, "get_by_role", role) if role in roles.DIALOGS else self._root
        scope = self.target(target.within, "one")
        return c.member(scope, "content_frame") if target.within.kind == "frame" else scope

    def _locator(self, scope: c.Code, target: Target) -> c.Code:
        """Without its fallbacks, which only ever stood in for it."""
        if target.kind == "role":
            return self._by_role(scope, target)
        if target.role:
            by_role = c.call(scope, "get_by_role", self._texts.text(target.role))
            return c.call(by_role, "and_", self._by_words(self._root, target))
        found = self._by_words(scope, target)
        return found if target.seen and target.seen.type == "file" else c.member(found, "visible")

    def _by_role(self, scope: c.Code, target: Target) -> c.Code:
        role = self._texts.text(target.role or "")
        if target.name is not None:
            return c.call(scope, "get_by_role", role, name=self._texts.text(target.name), exact=True)
        if target.name_regex:
            return c.call(scope, "get_by_role", role, name=pattern(self._texts, target.name_regex, "regex"))
        found = c.call(scope, "get_by_role", role)
        return c.helper("saying", found, pattern(self._texts, target.text, target.match)) if target.text else found

    def _by_words(self, scope: c.Code, target: Target) -> c.Code:
        text = self._texts.text
        match target.kind:
            case "label" | "placeholder":
                return c.call(scope, f"get_by_{target.kind}", text(target.name or ""), exact=True)
            case "literalText":
                return c.call(scope, "get_by_text", pattern(self._texts, target.text or "", target.match))
            case "testId":
                return c.call(scope, "get_by_test_id", text(target.test_id or ""))
        return c.call(scope, "locator", text(target.selector or "", Place.SELECTOR))

    def _by_name(self, scope: c.Code, target: Target, kind: TargetKind, purpose: Purpose) -> c.Code | None:
        """`get_by_role` for a button or a link, if it was found by its role and its accessible name."""
        seen = target.seen
        if not seen or (seen.tag, seen.role) not in _NATIVE_CONTROLS or seen.name or seen.text or seen.icon:
            return None
        if search_for(kind).strategy != "control" or purpose == "none" or not target.name or target.loose:
            return None
        found = c.call(scope, "get_by_role", seen.role, name=c.helper("named", self._texts.text(target.name)))
        # Pages repeat a link, as in a menu and a breadcrumb, and Saffron takes those for one.
        is_link = seen.role == "link" and seen.href and not target.within and target.nth is None
        return c.member(found, "first") if is_link and purpose == "one" and not target.has_text else found

    def _find(self, scope: c.Code, target: Target, purpose: Purpose) -> c.Code:
        texts, given = self._texts, target.model_dump(include=_DETAILS, exclude_none=True, by_alias=False)
        details: dict[str, object] = {key: texts.json(value, typed=False) for key, value in given.items()}
        details["purpose"] = None if purpose == "one" else purpose
        if target.has_text is not None:
            details["has_text"] = pattern(texts, target.has_text, target.match)
            details["match"] = "exact" if target.match == "exact" else None
        name: object = texts.text(target.name) if target.name else None
        if target.text and target.kind == "text" and target.match != "regex":
            name = texts.text(target.text)
            details["match"] = None if target.match == "words" else target.match or "contains"
        elif target.text:
            name = pattern(texts, target.text, target.match)
        is_bare = name is None and all(value is None for value in details.values())
        return c.helper("find", scope, target.kind, *([] if is_bare else [name]), **details)
