"""An element as an agent describes it in words, and the meaning that is stored in its place."""

import re
from collections.abc import Iterator
from functools import cache
from typing import get_args, get_type_hints

from playwright.async_api import Page

from saffron.agent.tools.definitions import Description
from saffron.locators.query import Purpose
from saffron.nearest import did_you_mean
from saffron.record.pinning import pinned
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron_schema.target import Target
from saffron_schema.target_kinds import kind_for_role


def described(words: Description) -> Target:
    """Without its scope. Raises `Refusal`."""
    if words.role is not None and words.role not in _roles():
        raise Refusal(
            f'there is no role "{words.role}".{did_you_mean(words.role, _roles())}',
            "Use a role from the snapshot. A box has none: find it by its text, or use its ref.",
        )
    match = words.match or ("words" if words.text or words.has_text else None)
    target = _by_selector(words) if words.css else _by_words(words)
    return target.replace(has_text=words.has_text or None, match=match or target.match, nth=words.nth)


def _by_selector(words: Description) -> Target:
    if re.search(r"aria-ref|internal:|saffron=", words.css or ""):
        raise Refusal("that selector would not work in a later run", "Pass the ref as `ref`.")
    if words.model_dump(exclude_none=True).keys() - {"css", "has_text", "match", "nth", "within"}:
        raise Refusal("css does not combine with a role, a label or a text", "Use hasText or within with it.")
    return Target(kind="selector", selector=words.css)


def _by_words(words: Description) -> Target:
    role, name, text = words.role or None, words.name or None, words.text or None
    if words.kind == "text" or (text and not words.kind and not role):
        return Target(kind="text", text=text or name, match="words")
    if words.kind:
        return Target(kind=words.kind, role=role, name=name or words.label or words.placeholder, text=text)
    if role and (name or words.name_regex or text):
        return Target(kind="role", role=role, name=name, name_regex=words.name_regex or None, text=text)
    if words.label or words.placeholder:
        return Target(kind="label" if words.label else "placeholder", role=role, name=words.label or words.placeholder)
    if words.test_id:
        return Target(kind="testId", role=role, test_id=words.test_id)
    if role:
        return Target(kind="role", role=role)
    raise Refusal("a target needs one of kind, role, label, text, placeholder, testId or css")


async def as_meaning(recorder: Recorder, target: Target) -> Target:
    """The meaning that finds just what this locator finds now, if there is one. Else the locator."""
    if not (meanings := list(_meanings(target))):
        return target
    refs = [reading.ref for reading in (await recorder.look(target, Purpose.ALL)).readings]
    for meaning in meanings:
        # An absence is read more widely than a presence, and the two must agree.
        now = await recorder.look(meaning, Purpose.ALL if refs else Purpose.NONE)
        if not now.doubts and [reading.ref for reading in now.readings] == refs:
            return await pinned(recorder.look, meaning, now.readings[0], Purpose.ALL) if len(refs) == 1 else meaning
    return target


def _meanings(target: Target) -> Iterator[Target]:
    if target.kind in ("label", "placeholder"):
        yield target.replace(kind="field")
    elif (
        target.kind == "role" and not (target.name_regex or target.text) and (kind := kind_for_role(target.role or ""))
    ):
        meaning = target.replace(kind=kind, role=None)
        if kind in ("row", "item") and target.has_text and target.match != "regex" and not target.name:
            # Once "Ann" is gone, "Ann Lee" is not her.
            named = meaning.replace(name=target.has_text, has_text=None, match=None)
            yield from (named, named.replace(loose=True))
        yield meaning


@cache
def _roles() -> tuple[str, ...]:
    return tuple(role for role in get_args(get_type_hints(Page.get_by_role)["role"]) if role != "generic")
