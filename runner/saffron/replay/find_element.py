"""Finds the one element that an action is meant for."""

import asyncio
import contextlib
import time

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.failure import Failure, NotFound
from saffron.locators.element_state import Found, Reading, read
from saffron.locators.query import Purpose
from saffron.locators.resolver import frames_around, locator_for, root_of
from saffron.locators.selector_parser import has_unread_words, role_and_name
from saffron.locators.text_match import plain
from saffron.replay.element import Element, refuse_lost_entry
from saffron.replay.execution import Execution
from saffron.replay.near_misses import CLOSED_ROOT, explain_missing
from saffron.replay.waiting.settle import settle
from saffron_schema.target import Target, with_fallbacks

_OPTIONAL_MS = 1000
_SLOW_SECONDS = 0.1


async def look(
    execution: Execution, target: Target, deadline: Deadline | None = None, purpose: Purpose = Purpose.ACT
) -> Found:
    """The visible matches of a resolved target, as they are now."""
    root = root_of(execution.page, target)
    found = await read(root, locator_for(root, target, purpose), deadline or execution.deadline())
    return refuse_lost_entry(execution, found)


async def frame_is_absent(execution: Execution, target: Target) -> bool:
    """Then the target is too, which reading it could not tell from a frame that is still loading."""
    for frame in frames_around(execution.page, target):
        if not await frame.count():
            return True
    return False


async def find(
    execution: Execution, target: Target, deadline: Deadline, *, hidden_too: bool = False, to_click: bool = False
) -> Element:
    """Fallbacks are tried only after the deadline, so none wins because the element is slow to render."""

    def as_found() -> Element:
        sent = len(execution.session.network.exchanges)
        return Element(execution, target, root, locator, found.readings[0], deadline.timeout_ms, sent)

    found, looked = Found(), False
    async for _ in deadline.attempts():
        execution.session.raise_surprise()
        root, started = root_of(execution.page, target), time.monotonic()
        locator = locator_for(root, target, hidden_too=hidden_too)
        found = refuse_lost_entry(execution, await read(root, locator, deadline, to_click=to_click))
        if found.count == 1:
            return as_found()
        if (took := time.monotonic() - started) > _SLOW_SECONDS and looked:
            await asyncio.sleep(min(5 * took, 1, deadline.seconds))  # a search holds up the page's own scripts
        looked = True
    if found.doubts:
        raise Failure(f"cannot tell which is {describe_target(target)}: {found.doubts[0]}")
    if found.count > 1:
        raise NotFound(too_many(target, found), 'Say which one the step means, as in `in the "Bob" row`.')
    renamed = ""
    for fallback in with_fallbacks(target)[1:] if found.answered else []:
        locator = locator_for(root, fallback, hidden_too=hidden_too)
        found = await read(root, locator, deadline)
        if found.count != 1:
            continue
        if await _has_recorded_name(locator, found.readings[0], target):
            note_fallback(execution, fallback, target)
            return as_found()
        renamed = f"; {describe_target(fallback)} is now {found.readings[0]}"
    seen = "" if execution.will_retry else await explain_missing(execution, target)
    reason = f"; it is {CLOSED_ROOT}" if seen.endswith(CLOSED_ROOT) else ""
    raise NotFound(
        f"found no {describe_target(target)} in {deadline.timeout_ms:g} ms{renamed}{reason}",
        expected=describe_target(target),
        seen=seen,
    )


def note_fallback(execution: Execution, fallback: Target, target: Target) -> None:
    remark = f"{describe_target(fallback)} stood in for {describe_target(target)}"
    execution.remarks[execution.step].fallbacks.append(remark)


async def is_there(execution: Execution, target: Target, deadline: Deadline) -> bool:
    """For an optional action: whether its target shows up on the settled page, or shortly after."""
    if (await look(execution, target, deadline)).count:
        return True
    await settle(execution.session, deadline)
    async for _ in (moment := execution.deadline(min(_OPTIONAL_MS, deadline.timeout_ms))).attempts():
        if (await look(execution, target, moment)).count:
            return True
    return False


def too_many(target: Target, found: Found) -> str:
    listed = "".join(f"\n  {number}. {reading}" for number, reading in enumerate(found.readings[:8], 1))
    return f"{found.count} elements match {describe_target(target)}, and exactly one must:{listed}"


async def _has_recorded_name(locator: Locator, reading: Reading, target: Target) -> bool:
    if has_unread_words(target):
        return False  # the target itself would have found it
    name = role_and_name(target)[1] or (target.seen.text if target.seen else None)
    if name is None:
        return True
    current = None
    with contextlib.suppress(PlaywrightError, TimeoutError):
        nodes = await asyncio.wait_for(locator.aria_snapshot_json(), 2)
        current = nodes[0].get("name") if len(nodes) == 1 and isinstance(nodes[0], dict) else None
    if reading.tag in ("input", "select", "textarea") and plain(name) == reading.attributes.get("placeholder"):
        return current in (None, plain(name)) or target.kind != "role" or target.name is None
    return plain(current or reading.text) == plain(name)
