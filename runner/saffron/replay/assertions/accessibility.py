"""The accessibility check. Operands are resolved."""

import asyncio
from itertools import groupby
from typing import get_args

from playwright.async_api import Error as PlaywrightError

from saffron.deadline import Deadline
from saffron.describe.appearance import subject_of
from saffron.describe.counts import counted
from saffron.failure import Failure, first_line, is_gone
from saffron.replay.assertions.axe import Axe, Violation
from saffron.replay.assertions.regions import ignored, in_words, not_found, refuse_no_page, subject
from saffron.replay.execution import Execution
from saffron.replay.waiting.retry import until
from saffron_schema.appearance import ExpectAccessible, Impact

_IMPACTS = get_args(Impact)
_LEAST_SECONDS = 60
"""A large page keeps axe busy for much longer than any other check."""
_MOST_ELEMENTS = 20


async def check_accessible(execution: Execution, check: ExpectAccessible, deadline: Deadline) -> None:
    refuse_no_page(execution)
    axe, least = Axe(check.skip_rules or ()), _IMPACTS.index(check.impact or "minor")
    found: list[Violation] | None = None
    trouble = None

    async def holds() -> bool:
        nonlocal found, trouble
        found = trouble = None
        try:
            seconds = max(_LEAST_SECONDS, deadline.timeout_ms / 1000)
            every = await asyncio.wait_for(_violations(execution, check, axe, deadline), seconds)
        except TimeoutError:
            raise Failure(f"axe-core did not finish in {seconds:g} s", "Check a part of the page.") from None
        except PlaywrightError as error:
            if is_gone(error):
                raise
            trouble = first_line(error)  # the page may be between two documents
            return False
        found = every and [each for each in every if _IMPACTS.index(each.impact) >= least]
        return found == []

    if await until(execution, check, holds, deadline):
        return
    if found:
        raise await _failure(execution, check, found)
    if check.target and not trouble:
        raise await not_found(execution, check.target)
    raise Failure(f"axe-core could not check {subject_of(check)}: {trouble or 'the page kept changing'}")


async def _violations(
    execution: Execution, check: ExpectAccessible, axe: Axe, deadline: Deadline
) -> list[Violation] | None:
    """None while the check's element is not there."""
    parts = check.target and await subject(execution, check.target, deadline)
    include = await parts.element_handles() if parts else []
    frame = await include[0].owner_frame() if include else None if check.target else execution.page.main_frame
    exclude = [element for part in await ignored(execution, check) for element in await part.element_handles()]
    return await axe.violations(frame, include, exclude) if frame else None


async def _failure(execution: Execution, check: ExpectAccessible, found: list[Violation]) -> Failure:
    found = sorted(found, key=lambda each: (-_IMPACTS.index(each.impact), each.rule))
    lines = [f"{subject_of(check)} has {counted(len(found), 'accessibility violation')}:"]
    for (rule, impact), group in groupby(found, key=lambda each: (each.rule, each.impact)):
        violations = list(group)
        lines.append(f"  {rule} ({impact}): {violations[0].help}")
        lines += [f"    {await _element(execution, each)}" for each in violations[:_MOST_ELEMENTS]]
        lines += [f"    and {more} more"] if (more := len(violations[_MOST_ELEMENTS:])) else []
    return Failure("\n".join(lines), f'To leave a rule out, add `except "{found[0].rule}"` to the step.')


async def _element(execution: Execution, violation: Violation) -> str:
    """In a step's words, and by selector for whoever mends it."""
    words = "the page" if violation.selector == "html" else await in_words(execution, violation.element)
    named = f"{words} ({violation.selector})" if words else violation.selector
    return f"{named}: {' '.join(violation.detail.split())}" if violation.detail else named
