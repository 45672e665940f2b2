"""Targets as Playwright locators. What Playwright has no word for, such as a cell under a header, is a helper."""

import re
from typing import Literal, assert_never

from saffron.eject import code as c
from saffron.eject.gaps import Gap
from saffron.eject.texts import Texts
from saffron.values.places import Place
from saffron_schema import roles
from saffron_schema.target import Match, Target, TargetKind, with_scopes
from saffron_schema.target_kinds import search_for

Purpose = Literal["one", "all", "none"]
"""One element to act on or read, all that fit, or all that would spoil an absence."""
_MATCHERS = {"contains": "containing", "words": "words", "exact": "exactly"}
_NAMED_ROLES = (*roles.NAMED_BY_CONTENT, *roles.FIELDS, "img", "progressbar")
_HELPED_BOXES = (
    "alert", "banner", "calendar", "dialog", "footer", "form", "header", "list", "main", "menu", "navigation",
    "section", "sidebar", "status", "table", "toolbar", "tooltip",
)  # fmt: skip
"""Those that templates/shared/support/find.js can search for. Any other is found by its role."""
_PLAIN_BOXES = ("table", "main", "navigation", "toolbar", "tooltip")


def pattern(texts: Texts, operand: str, match: Match | None, place: Place = Place.REGEX) -> c.Expr:
    if match != "regex":
        return c.helper(_MATCHERS[match or "contains"], texts.text(operand))
    # Playwright hands a pattern to the page without the flag that these need, where they would mean something else.
    if odd := re.search(r"(?<!\\)(?:\\\\)*(\\[pPAZX]|\(\?[P>#]|(?<=.)\(\?[a-z]+\)|\[\[:)", operand):
        raise Gap(f"Playwright does not understand {odd[1]} in the pattern /{operand}/")
    return c.helper("regex", texts.text(operand, place))


def locate(texts: Texts, page: c.Expr, target: Target, purpose: Purpose = "one") -> c.Expr:
    root = page
    frames = next((each.frame for each in with_scopes(target) if each.frame), [])
    for selector in [frames] if isinstance(frames, str) else frames:
        root = c.call(root, "frame_locator", texts.text(selector, Place.SELECTOR))
    return _Locating(texts, root).target(target, purpose)


class _Locating:
    def __init__(self, texts: Texts, root: c.Expr) -> None:
        self._texts, self._root = texts, root

    def target(self, target: Target, purpose: Purpose) -> c.Expr:
        scope = self.scope(target)
        found = (
            self._meaning(scope, target, target.meaning, purpose) if target.meaning else self._locator(scope, target)
        )
        if target.has_text is not None:
            words = pattern(self._texts, target.has_text, target.match)
            if target.match in ("exact", "words"):  # `has_text` would run the words of neighbouring cells together
                found = c.helper("saying", found, words)
            else:
                found = c.call(found, "filter", has_text=words)
        if target.nth in (0, -1):
            return c.Member(found, "last" if target.nth else "first")
        return found if target.nth is None else c.call(found, "nth", target.nth)

    def scope(self, target: Target) -> c.Expr:
        if target.within is None:
            role = ((target.seen and target.meaning and target.seen.container) or "").partition(" ")[0]
            # Its namesake may be on the page behind.
            return c.call(self._root, "get_by_role", role) if role in roles.DIALOGS else self._root
        scope = self.target(target.within, "one")
        return c.Member(scope, "content_frame") if target.within.kind == "frame" else scope

    def _locator(self, scope: c.Expr, target: Target) -> c.Expr:
        """Without its fallbacks, which only ever stood in for it."""
        if target.kind == "role":
            return self._by_role(scope, target)
        if target.role:
            by_role = c.call(scope, "get_by_role", self._texts.text(target.role))
            return c.call(by_role, "and", self._by_words(self._root, target))
        found = self._by_words(scope, target)
        return found if target.seen and target.seen.type == "file" else c.Member(found, "visible")

    def _by_role(self, scope: c.Expr, target: Target) -> c.Expr:
        role = self._texts.text(target.role or "")
        if target.name is not None:
            return c.call(scope, "get_by_role", role, name=self._texts.text(target.name), exact=True)
        if target.name_regex:
            return c.call(scope, "get_by_role", role, name=pattern(self._texts, target.name_regex, "regex"))
        found = c.call(scope, "get_by_role", role)
        return c.helper("saying", found, pattern(self._texts, target.text, target.match)) if target.text else found

    def _by_words(self, scope: c.Expr, target: Target) -> c.Expr:
        text = self._texts.text
        match target.kind:
            case "label" | "placeholder":
                return c.call(scope, f"get_by_{target.kind}", text(target.name or ""), exact=True)
            case "literalText":
                return c.call(scope, "get_by_text", pattern(self._texts, target.text or "", target.match))
            case "testId":
                return c.call(scope, "get_by_test_id", text(target.test_id or ""))
        return c.call(scope, "locator", text(target.selector or "", Place.SELECTOR))

    def _meaning(self, scope: c.Expr, target: Target, kind: TargetKind, purpose: Purpose) -> c.Expr:
        names = [self._texts.text(target.name)] if target.name else []
        loose = target.loose or None
        match strategy := search_for(kind).strategy:
            case "control":
                return self._control(scope, target, kind, purpose)
            case "option" if target.within and target.within.kind in ("dropdown", "field"):
                return c.helper("options_of", scope, *names)
            case "option":
                return self._control(scope, target, kind, purpose)
            case "heading" if not names and not target.has_text and target.nth is None and purpose == "one":
                return c.helper("main_heading", scope)
            case "heading" | "column":
                return self._control(scope, target, kind, purpose)
            case "closer":
                return c.helper("close_button", scope)
            case "submitter":
                return c.helper("submit_button", scope)
            case "upload":
                return c.helper("file_input", scope, *names)
            case "message" if kind == "success":
                raise Gap("the step does not say what the success message reads")
            case "message" if not target.text:
                return c.helper("box", scope, "message")
            case "text" | "message":
                words = pattern(self._texts, target.text or target.name or "", target.match)
                return c.helper("showing", scope, words, text_only=None if loose else True)
            case "value":
                return c.helper("value_of", scope, *names)
            case "error":
                return c.helper("error_of", scope)
            case "cell":
                return c.helper("cell", scope, *names)
            case "day":
                return c.helper("calendar_day", scope, self._texts.text(target.date or ""))
            case "unit" | "around":
                return self._unit(scope, target, names, purpose)
            case "box" if not names and kind in _PLAIN_BOXES:
                return c.call(scope, "get_by_role", kind)
            case "box" if kind not in _HELPED_BOXES:
                name = c.helper("named", *names) if names else None
                return c.call(scope, "get_by_role", search_for(kind).roles[0], name=name)
            case "box" | "frame":
                return c.helper("box", scope, kind, *names)
            case _:
                assert_never(strategy)

    def _unit(self, scope: c.Expr, target: Target, names: list[c.Expr], purpose: Purpose) -> c.Expr:
        text = self._texts.text
        if target.cells:
            return c.helper(
                "row_with", scope, c.Entries(tuple((text(one.column), text(one.text)) for one in target.cells))
            )
        if not names:
            return c.helper({"row": "rows", "card": "cards"}.get(target.kind, "items"), scope)
        if target.kind == "row" or target.key_column:
            column = text(target.key_column) if target.key_column else None
            return c.helper("row", scope, *names, column=column, partly=target.loose or None)
        return c.helper("card", scope, *names, partly=target.loose or None)

    def _control(self, scope: c.Expr, target: Target, kind: TargetKind, purpose: Purpose) -> c.Expr:
        seen, own_roles = target.seen, search_for(kind).roles
        role = target.role or (seen and seen.role)
        if (
            not role
            and not seen
            and len(own_roles) == 1
            and (purpose != "none" or kind not in ("button", "link", "tab"))
        ):
            role = own_roles[0]
        is_field = bool({"textbox", "combobox", "checkbox", "radio"} & set(own_roles[:4])) and kind != "option"
        if kind == "editor":
            return c.Member(c.call(scope, "locator", "textarea, [contenteditable=true]"), "visible")
        if not target.name:
            if role or kind in ("checkbox", "switch"):
                return c.call(scope, "get_by_role", role or kind)
            return c.helper("search_field" if kind == "search" else "field" if is_field else "control", scope)
        name = c.helper("words" if target.loose else "named", self._texts.text(target.name))
        if target.loose and seen and seen.name:
            name = c.helper("named", seen.name)
        elif target.loose and seen and (seen.html_name or seen.id):
            attribute = f"[name={_css(seen.html_name)}]" if seen.html_name else f"[id={_css(seen.id or '')}]"
            return c.Member(c.call(scope, "locator", attribute), "visible")
        if role not in _NAMED_ROLES:
            if seen and not is_field:  # a text that only looks like a control
                return c.Member(c.call(scope, "get_by_text", name), "visible")
            return c.helper("field" if is_field else "control", scope, name)
        if seen and seen.text and seen.text.casefold() == target.name.casefold():  # its accessible name is another
            return c.call(c.call(scope, "get_by_role", role), "filter", has_text=name)
        found = c.call(scope, "get_by_role", role, name=name)
        # Pages repeat a link, as in a menu and a breadcrumb, and Saffron takes those for one.
        is_link = role == "link" and seen and seen.href and not target.within and target.nth is None
        return c.Member(found, "first") if is_link and purpose == "one" and not target.has_text else found


def _css(text: str) -> str:
    return '"' + re.sub(r'["\\\n\r\f]', lambda found: f"\\{ord(found[0]):x} ", text) + '"'
