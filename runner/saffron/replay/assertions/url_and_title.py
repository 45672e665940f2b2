"""The checks on a page's address and title. Operands are resolved."""

import re

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.deadline import Deadline
from saffron.failure import Mismatch, is_gone
from saffron.locators.text_match import matches, plain
from saffron.replay.assertions.matchers import VERBS
from saffron.replay.execution import Execution
from saffron.replay.waiting.retry import until
from saffron_schema.actions import ExpectPage

_QUERY = re.compile(r"\?[^#]*")
"""Also that of a route in the fragment, as in `#/login?next=/orders`."""
_QUERY_SIGN = re.compile("[?&=]")


async def check_page(execution: Execution, check: ExpectPage, deadline: Deadline) -> None:
    said = ""

    async def holds() -> bool:
        nonlocal said
        try:
            said = await page_says(execution, check)
        except PlaywrightError as error:
            if is_gone(error):
                raise
            return False  # it is between two documents
        return fits(check, said, execution.config.base_url, deadline.ms / 1000)

    if not await until(execution, check, holds, deadline):
        subject = "URL" if check.action == "expectUrl" else "title"
        verb = VERBS[check.match or "contains"]
        expected, seen = f'the {subject} {"not " * bool(check.negated)}to {verb} "{check.value}"', f'"{plain(said)}"'
        raise Mismatch(expected, seen, None if check.negated else (check.value, plain(said)))


async def page_says(execution: Execution, check: ExpectPage) -> str:
    return execution.page.url if check.action == "expectUrl" else await execution.page.title()


def names_query(check: ExpectPage) -> bool:
    return check.match != "regex" and _QUERY_SIGN.search(check.value) is not None


def fits(check: ExpectPage, said: str, base: str | None, seconds: float = 1) -> bool:
    """An address may be written whole or relative to `base`. It has what any spelling has, and lacks what all lack."""
    if check.ignore_query and not names_query(check):
        plainly = check.replace(ignore_query=None)
        without_query = fits(plainly, _QUERY.sub("", said), base and _QUERY.sub("", base), seconds)
        return without_query and (check.match == "exact" or fits(plainly, said, base, seconds))
    match = check.match or "contains"
    spellings = urls.spellings(said, base) if check.action == "expectUrl" else [said]
    return any(matches(spelling, check.value, match, seconds) for spelling in spellings) != bool(check.negated)
