"""The elements that a visual or an accessibility check is about, and an element in words. Operands are resolved."""

from playwright.async_api import Locator

from saffron.deadline import Deadline
from saffron.describe.target import describe_target, in_marks
from saffron.failure import Failure, Mismatch
from saffron.locators.inventory import pointed_at
from saffron.locators.query import Purpose, verb
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.text_match import plain
from saffron.printable import shortened
from saffron.replay.execution import Execution
from saffron.replay.find_element import frame_is_absent, look, too_many
from saffron.replay.near_misses import explain_missing
from saffron_schema.appearance import Appearance
from saffron_schema.target import Target

_LONGEST_TEXT = 60
_NAMING_MS = 1000


def refuse_no_page(execution: Execution) -> None:
    if execution.page.url == "about:blank":
        raise Failure("no page is open yet", 'Open one first, as in `Given I open "/"`.')


async def subject(execution: Execution, target: Target, deadline: Deadline) -> Locator | None:
    """Its elements, once just one thing fits. A heading with what follows it has several."""
    if await frame_is_absent(execution, target) or (await look(execution, target, deadline, Purpose.ONE)).count != 1:
        return None
    return _parts(execution, target, Purpose.ONE)


async def not_found(execution: Execution, target: Target) -> Failure:
    if (found := await look(execution, target, purpose=Purpose.ONE)).count > 1:
        return Failure(too_many(target, found))
    return Mismatch(describe_target(target), await explain_missing(execution, target))


async def ignored(execution: Execution, check: Appearance) -> list[Locator]:
    """Every match of each. One that is absent leaves nothing out."""
    present = [part for part in check.ignoring or () if not await frame_is_absent(execution, part)]
    return [_parts(execution, part, Purpose.ALL) for part in present]


def _parts(execution: Execution, target: Target, purpose: Purpose) -> Locator:
    found = locator_for(root_of(execution.page, target), target, purpose)
    return found.locator(verb("parts")) if target.meaning else found


async def in_words(execution: Execution, element: Locator) -> str | None:
    """As a step would name it: `button "Delete" in row "Ines"`. None for one with no name, role or text."""
    pointed = await pointed_at(element, Deadline(_NAMING_MS))
    if pointed is None:
        return None
    target = pointed.control.target
    if target and target.kind != "control":
        return describe_target(target)
    if pointed.holder:
        return describe_target(pointed.holder)
    text = execution.masker.mask(plain(pointed.text))
    return f"text {in_marks(shortened(text, _LONGEST_TEXT))}" if text else None
