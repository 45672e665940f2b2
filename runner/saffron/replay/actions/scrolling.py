"""Brings a target into a page that renders only part of a list, or one month of a calendar."""

from saffron.deadline import Deadline
from saffron.locators.query import verb
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.selector_engine import script
from saffron.replay.execution import Execution
from saffron.replay.find_element import find, look
from saffron.replay.waiting.settle import settle
from saffron_schema.target import Target

_MAX_SCREENS = 2000
_TIMEOUTS_TO_SCROLL = 6
_MAX_ADVANCES = 24


async def scroll_until_rendered(execution: Execution, target: Target, deadline: Deadline) -> None:
    """Searches from the top, so no offset is stored. Returns at the end of the list, found or not."""
    if (await look(execution, target, deadline)).count:
        return
    await settle(execution.session, deadline)
    root = root_of(execution.page, target)
    area = root.locator("body")
    if target.within and target.within.kind != "frame" and (await look(execution, target.within, deadline)).count == 1:
        area = locator_for(root, target.within)
    limit = execution.deadline(execution.config.action_timeout_ms * _TIMEOUTS_TO_SCROLL)
    at_end = False
    for screen in range(_MAX_SCREENS):
        if not limit.seconds or (await look(execution, target, limit)).count:
            return
        moved = await area.locator(verb("scroll", screen == 0)).count() > 0 or screen == 0
        await area.evaluate(script("next_paint"), timeout=limit.ms)
        if at_end and not moved:
            return
        at_end = not moved
        if at_end or execution.session.network.loading():  # an endless list loads more at its end
            await settle(execution.session, execution.deadline())


async def advance_until_shown(execution: Execution, target: Target, advance: Target) -> None:
    button = await find(execution, advance, execution.deadline())
    for _ in range(_MAX_ADVANCES):
        await settle(execution.session, execution.deadline())
        if (await look(execution, target)).count:
            return
        await button.by_target.click()
