"""The checks on a page. Each is tried until it holds or its deadline passes. Operands are resolved."""

from functools import reduce

from playwright.async_api import Locator

from saffron.baseline.flaws import new_flaws
from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.failure import Mismatch
from saffron.locators.element_state import Found, read
from saffron.locators.query import Purpose
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.selector_parser import has_unread_words, role_and_name
from saffron.replay.assertions.matchers import OnElements, judge, judge_order
from saffron.replay.baseline.flaws import shared_flaws
from saffron.replay.element import refuse_lost_entry
from saffron.replay.execution import Execution
from saffron.replay.find_element import frame_is_absent, look, note_fallback
from saffron.replay.near_misses import explain_missing
from saffron.replay.waiting.retry import until
from saffron_schema import actions as a
from saffron_schema.effects import claims_absence
from saffron_schema.target import with_fallbacks


def purpose_of(check: OnElements) -> Purpose:
    if claims_absence(check):
        return Purpose.NONE
    return Purpose.ALL if isinstance(check, a.ExpectPresence | a.ExpectCount | a.ExpectSorted) else Purpose.ONE


async def read_for(execution: Execution, check: OnElements, locator: Locator, deadline: Deadline) -> Found:
    """What `judge` needs. Only the first matches are read whole, so a claim about them all asks for every text."""
    if await frame_is_absent(execution, check.target):
        return Found()
    is_about_all = isinstance(check, a.ExpectSorted) or (isinstance(check, a.ExpectContent) and bool(check.negated))
    return await read(root_of(execution.page, check.target), locator, deadline, texts=is_about_all)


async def check_elements(execution: Execution, check: OnElements, deadline: Deadline) -> None:
    target, found, mismatch = check.target, Found(), None

    # A test id or a selector claims nothing, so a fallback may stand in for it. A name is part of the claim.
    has_stand_ins = not (target.meaning or target.role or role_and_name(target)[1] or has_unread_words(target))
    candidates = with_fallbacks(target)

    async def holds(candidate: int = 0) -> bool:
        nonlocal found, mismatch
        root = root_of(execution.page, target)
        locators = [locator_for(root, each, purpose_of(check)) for each in candidates]
        # What has only lost its test id is not absent.
        locator = reduce(Locator.or_, locators) if has_stand_ins and claims_absence(check) else locators[candidate]
        found = refuse_lost_entry(execution, await read_for(execution, check, locator, deadline))
        if not found.answered and not await frame_is_absent(execution, target):
            mismatch = Mismatch(describe_target(target), "a page that is loading or does not answer")
        else:
            mismatch = judge(execution, check, found, deadline)
        if mismatch:
            return False
        flaws = execution.last_action.flaws = shared_flaws(check, found, execution.baseline)
        execution.last_action.reading = next(iter(found.readings), None)
        return not (execution.baseline and new_flaws(execution.baseline, flaws))  # a new one may yet go away

    if await until(execution, check, holds, deadline) or mismatch is None:
        return
    failed, missing = mismatch, found.answered and found.count == 0 and not found.doubts
    if missing and has_stand_ins:
        for number, fallback in enumerate(candidates[1:], 1):
            if await holds(number):
                note_fallback(execution, fallback, target)
                return
    if missing and not isinstance(check, a.ExpectCount):
        failed = Mismatch(failed.expected, await explain_missing(execution, target))
    raise failed


async def check_order(execution: Execution, check: a.ExpectBefore, deadline: Deadline) -> None:
    mismatch = None

    async def holds() -> bool:
        nonlocal mismatch
        first, second = [await look(execution, one, deadline, Purpose.ALL) for one in (check.target, check.later)]
        return (mismatch := judge_order(check, first, second)) is None

    if not await until(execution, check, holds, deadline):
        assert mismatch is not None
        raise mismatch
