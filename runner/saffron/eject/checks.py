"""The checks on a page, as Playwright's assertions wherever it has one."""

import re
from typing import TypeAlias, assert_never

from saffron.eject import code as c
from saffron.eject.draft import Draft
from saffron.eject.locators import pattern
from saffron.locators.selector_parser import is_bare_role
from saffron.values.escaping import Place
from saffron_schema import actions as a
from saffron_schema import browser_state as s
from saffron_schema import roles
from saffron_schema.target import Target

OnElements: TypeAlias = (
    a.ExpectPresence
    | a.ExpectContent
    | a.ExpectState
    | a.ExpectCount
    | a.ExpectAttribute
    | a.ExpectDiffers
    | a.ExpectAmount
    | a.ExpectEach
    | a.ExpectSorted
    | a.ExpectBefore
)
_ANY_OF = ("heading", "message", "error", "alert", "status")
"""Kinds of which a page may rightly show several at once, when the step gives no name."""


def could_pass_early(action: a.Action) -> bool:
    """Whether it may be content with the page as it was before the latest action took effect."""
    return (
        action.action in ("expectHidden", "captureText", "expectResponse", "expectNoConsoleErrors", "expectAccessible")
        or any(getattr(action, name, None) for name in ("negated", "absent"))
        or (isinstance(action, a.WaitFor) and action.state == "hidden")
        or (isinstance(action, a.ExpectCount) and (action.bound == "atMost" or str(action.count) == "0"))
    )


def presence(draft: Draft, target: Target, *, is_there: bool) -> c.Code:
    if not is_there:
        return c.expect(draft.locate(target, "none"), "to_have_count", 0)
    found = draft.locate(target, "all")
    return c.expect(found if target.nth is not None else c.member(found, "first"), "to_be_visible")


def _expect_that(elements: c.Code, claim: str, wanted: object, negated: bool | None = None) -> c.Code:
    """`claim` is one of those in support/claims.js."""
    return c.helper("expect_that", elements, claim, wanted, negated=negated or None)


def on_elements(draft: Draft, check: OnElements) -> list[c.Code]:
    texts, target = draft.texts, check.target
    match check:
        case a.ExpectPresence():
            return [presence(draft, target, is_there=check.action == "expectVisible")]
        case a.ExpectContent():
            return _text(draft, check) if check.action == "expectText" else [_value(draft, check)]
        case a.ExpectState():
            return [_state(draft, check)]
        case a.ExpectCount():
            found, count = draft.locate(target, "all"), texts.number(check.count)
            if check.bound is None:
                return [c.expect(found, "to_have_count", count)]
            return [_expect_that(found, "to be at least" if check.bound == "atLeast" else "to be at most", count)]
        case a.ExpectAttribute():
            value = texts.text(check.value) if check.match == "exact" else pattern(texts, check.value, check.match)
            wanted = value if check.value or check.match else c.helper("regex", "")
            return [c.expect(draft.locate(target), "to_have_attribute", texts.text(check.name), wanted)]
        case a.ExpectDiffers():
            return [_expect_that(draft.locate(target), "to differ from", texts.captured(check.compare_to))]
        case a.ExpectAmount():
            amount = texts.amount(draft.page, check.equals)
            return [_expect_that(draft.locate(target), "to have the amount", amount, check.negated)]
        case a.ExpectEach():
            return [c.helper("expect_each", draft.locate(target), texts.json(check.each.strip()))]
        case a.ExpectSorted():
            return [_expect_that(draft.locate(target, "all"), "to be sorted", check.order)]
        case a.ExpectBefore():
            return [c.helper("expect_before", draft.locate(target, "all"), draft.locate(check.later, "all"))]
        case _:
            assert_never(check)


def _text(draft: Draft, check: a.ExpectContent) -> list[c.Code]:
    target, wanted = check.target, pattern(draft.texts, check.value, check.match)
    if target.kind in ("value", "editor"):  # its element also holds a term, as in `Total: 5`, or line numbers
        return [_expect_that(draft.locate(target), "to have the text", wanted, check.negated)]
    if target.nth is None and (
        is_bare_role(target) or target.kind == "text" or (target.kind in _ANY_OF and not target.name)
    ):
        every = draft.locate(target)
        if not check.negated:
            return [c.expect(c.member(c.helper("saying", every, wanted), "first"), "to_be_visible")]
        there = c.expect(c.member(every, "first"), "to_be_visible")
        return [there, c.expect(c.helper("saying", every, wanted), "to_have_count", 0)]
    matcher = "to_have_text" if check.match == "exact" else "to_contain_text"
    return [c.expect(draft.locate(target), matcher, wanted, negated=check.negated, use_inner_text=True)]


def _value(draft: Draft, check: a.ExpectContent) -> c.Code:
    target, value, negated = check.target, draft.texts.text(check.value), check.negated
    field = draft.locate(target)
    if check.reads == "date":
        return _expect_that(field, "to have the date", value, negated)
    if check.reads == "choice":
        return _expect_that(field, "to have chosen", c.helper("exactly", value), negated)
    wanted = value if check.match in (None, "exact") else pattern(draft.texts, check.value, check.match)
    if target.kind == "search" or (not target.meaning and target.role in set(roles.TEXT_INPUTS) - {"combobox"}):
        return c.expect(field, "to_have_value", wanted, negated=negated)
    # It may be a select, whose value is not what it shows, or an editor, which has none.
    return _expect_that(field, "to have the value", wanted, negated)


def _state(draft: Draft, check: a.ExpectState) -> c.Code:
    element = draft.locate(check.target)
    if check.state in ("checked", "unchecked"):
        return c.expect(element, "to_be_checked", negated=bool(check.negated) != (check.state == "unchecked"))
    if check.state in ("enabled", "disabled", "focused"):
        return c.expect(element, f"to_be_{check.state}", negated=check.negated)
    return _expect_that(element, "to be", check.state, check.negated)


def on_page(draft: Draft, check: a.ExpectPage) -> c.Code:
    page, texts = draft.page, draft.texts
    if check.action == "expectTitle":
        return c.expect(page, "to_have_title", pattern(texts, check.value, check.match), negated=check.negated)
    ignore_query = check.ignore_query and (check.match == "regex" or not re.search("[?&=]", check.value))
    options = {"ignore_query": ignore_query or None, "negated": check.negated or None}
    if check.match == "regex":
        return c.helper("expect_url", page, pattern(texts, check.value, "regex", Place.URL_REGEX), **options)
    return c.helper("expect_url", page, texts.text(check.value), match=check.match or "contains", **options)


def download(draft: Draft, check: a.ExpectDownload) -> list[c.Code]:
    statements: list[c.Code] = []
    if not draft.person.has_download:
        statements.append(c.let("download", c.helper("next_download", draft.page)))
        draft.person.has_download = True
    name = draft.texts.text(check.filename) if check.filename else None
    saying = pattern(draft.texts, check.value, "words") if check.value else None
    return [*statements, c.helper("expect_download", c.Code("download"), name=name, saying=saying)]


def stored(draft: Draft, check: s.ExpectStored) -> c.Code:
    value = None
    if check.value is not None:
        is_exact = check.match in (None, "exact")
        value = draft.texts.text(check.value) if is_exact else pattern(draft.texts, check.value, check.match)
    name = "expect_cookie" if check.action == "expectCookie" else "expect_storage"
    return c.helper(name, draft.page, draft.texts.text(check.name), value=value, negated=check.absent or None)
