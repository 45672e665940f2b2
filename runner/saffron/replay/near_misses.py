"""What the page has instead of a target that was not found. Runs only after a failure."""

import asyncio
from itertools import takewhile
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from saffron.deadline import Deadline
from saffron.describe.counts import plural_of
from saffron.describe.target import noun_for
from saffron.locators.element_state import read
from saffron.locators.query import Purpose
from saffron.locators.resolver import Root, locator_for, root_of
from saffron.locators.selector_parser import is_bare_role, role_and_name
from saffron.locators.text_match import plain
from saffron.replay.execution import Execution
from saffron.values.secrets import Masker
from saffron_schema.target import Target, with_scopes
from saffron_schema.target_kinds import search_for

CLOSED_ROOT = "inside a closed shadow root, which a test cannot reach"
_SECONDS = 3
_MOST = 5


async def explain_missing(execution: Execution, target: Target) -> str:
    try:
        return await asyncio.wait_for(_explain(execution.page, target, execution.masker), _SECONDS)
    except (PlaywrightError, TimeoutError):
        return "a page that does not answer"


async def _explain(page: Page, target: Target, masker: Masker) -> str:
    deadline = Deadline(1000)
    root = root_of(page, target)
    body = await read(root, root.locator("body"), deadline)
    if not body.readings:
        return f"no frame {target.frame}" if target.frame else "a page that is loading or does not answer"
    if instead := await _instead_of_scope(root, target, deadline):
        return f"{instead} on {page.url}"
    role, name = role_and_name(target)
    if target.form and (moved := await read(root, locator_for(root, target.replace(form=None)), deadline)).count:
        return f'it in the form "{moved.readings[0].form}", and it was recorded in the form "{target.form}"'
    if target.meaning and name and (other := await _namesake(root, target, deadline)):
        return f"only {other} on {page.url}"
    if name and await in_closed_shadow_root(page, name):
        return f'"{name}" {CLOSED_ROOT}'
    if name and await root.get_by_text(name).count() and plain(name) not in plain(body.readings[0].text):
        hidden = await root.get_by_text(name).first.text_content() or ""
        # The end of one element and the start of the next may spell it too.
        if plain(name) in plain(hidden) and plain(name) not in plain(body.readings[0].text).replace(" ", ""):
            return f'"{name}" only in a hidden element'
    role, peers = await _peers(root, target.replace(role=role), deadline)
    near = _nearest(name or target.has_text or "", peers, cutoff=45)
    if name and not near:
        # Among all of a page's words some are always a little alike, most of all those that span two blocks.
        phrases = _phrases(masker.mask(plain(body.readings[0].text)), name)
        if not peers:
            lines = "\n".join(map(plain, (await root.locator("body").inner_text()).casefold().splitlines()))
            near = _nearest(name, [phrase for phrase in phrases if phrase.casefold() in lines], cutoff=70)
        near = near or _nearest(name, phrases, cutoff=80)
        if role and name.casefold() in map(str.casefold, near):
            return f'"{name}" only as text, which is no {role}, on {page.url}'
    if near:
        return f"{_listed(near)} on {page.url}"
    if role and peers:
        return f"{_only(role, peers)} on {page.url}"
    alerts = await _names(root, Target(kind="role", role="alert"), deadline)
    return f"nothing like it on {page.url}" + (f", which says {_listed(alerts)}" if alerts else "")


async def _instead_of_scope(root: Root, target: Target, deadline: Deadline) -> str | None:
    """When the target is not in the row or item that it names, the ones that are there."""
    missing = any_row = None
    for scope in takewhile(lambda one: one.kind != "frame", with_scopes(target.within)):
        if not await locator_for(root, scope).count():
            missing = scope
        elif scope.role == "row" and is_bare_role(scope) and scope.has_text is None and scope.nth is None:
            any_row = scope  # a selector leads from any row through its cells
    if sought := any_row or missing:
        noun, peers = await _peers(root, sought, deadline)
        if noun and peers:
            return _only(noun, peers)
    return "nothing for it to be in," if missing else None


async def _namesake(root: Root, target: Target, deadline: Deadline) -> str | None:
    """A control with the name and of another kind."""
    if search_for(target.meaning or "text").strategy != "control":
        return None
    found = await read(
        root, locator_for(root, Target(kind="control", name=target.name, within=target.within)), deadline
    )
    return f'a {found.readings[0].role} "{found.readings[0].name}"' if found.count else None


async def _peers(root: Root, target: Target, deadline: Deadline) -> tuple[str | None, list[str]]:
    """What the others of its kind are called, and the noun for them."""
    if target.kind == "cell" and target.name:
        return "column", await _names(root, Target(kind="column"), deadline)
    if target.meaning and search_for(target.meaning).roles:
        return noun_for(target.meaning), await _names(root, Target(kind=target.kind, within=target.within), deadline)
    if target.role:
        return target.role, await _names(root, Target(kind="role", role=target.role, within=target.within), deadline)
    return None, []


async def _names(root: Root, target: Target, deadline: Deadline) -> list[str]:
    found = await read(root, locator_for(root, target, Purpose.ALL), deadline)
    names = (each.name or each.text for each in found.readings)
    return list(dict.fromkeys(filter(None, map(plain, names))))


def _only(role: str, names: list[str]) -> str:
    return f"only the {plural_of(role) if len(names) > 1 else role} {_listed(names)}"


def _listed(texts: list[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts[:_MOST]) + (" and more" if len(texts) > _MOST else "")


def _phrases(text: str, like: str) -> list[str]:
    """Every run of as many words as `like` has."""
    words, size = text.split()[:5000], len(like.split())
    starts = range(max(len(words) - size, 0) + 1)
    return list(dict.fromkeys(" ".join(words[start : start + size]) for start in starts)) if size else []


def _nearest(name: str, texts: list[str], cutoff: int) -> list[str]:
    from rapidfuzz import fuzz, process  # only a failing run pays for the import

    found = process.extract(name, texts, scorer=fuzz.ratio, processor=str.casefold, limit=3, score_cutoff=cutoff)
    return [text for text, score, _ in found if score >= found[0][1] - 10]


async def in_closed_shadow_root(page: Page, text: str) -> bool:
    """Only Chromium lets us look."""
    try:
        inspector = await page.context.new_cdp_session(page)
        document = await inspector.send("DOM.getDocument", {"depth": -1, "pierce": True})
        await inspector.detach()
    except PlaywrightError:
        return False
    pending: list[tuple[dict[str, Any], bool]] = [(document["root"], False)]
    while pending:
        node, closed = pending.pop()
        closed = closed or node.get("shadowRootType") == "closed"
        if closed and any(
            text.casefold() in said.casefold() for said in (node["nodeValue"], *node.get("attributes", []))
        ):
            return True
        inner = [*node.get("children", []), *node.get("shadowRoots", []), node.get("contentDocument")]
        pending += [(child, closed) for child in inner if child]
    return False
