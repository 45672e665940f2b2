"""The checks on cookies, local storage and console errors. Operands are resolved."""

from urllib.parse import unquote

from saffron.browser import urls
from saffron.deadline import Deadline
from saffron.describe.action import describe_action
from saffron.failure import Broken, Failure, Mismatch
from saffron.locators.text_match import matches
from saffron.replay.execution import Execution
from saffron.replay.waiting.settle import settle
from saffron_schema import browser_state as s
from saffron_schema.target import Match


async def check_stored(execution: Execution, check: s.ExpectStored, deadline: Deadline) -> None:
    if not execution.page.url.startswith("http"):
        raise Broken("no page is open, so there is nothing to check", "Open a page in an earlier step.")
    if check.absent:
        await settle(execution.session, execution.deadline())
    async for _ in deadline.attempts():
        found = await _stored(execution, check)
        texts = [text for value in found for text in (value, unquote(value))]
        holds = bool(found) if check.value is None else any(_fits(text, check.value, check.match) for text in texts)
        if holds != bool(check.absent):
            return
    # Only a claim about the value shows it. Any other cookie may be a session's.
    seen = "none" if not found else "it is set" if check.value is None else f'"{found[0]}"'
    raise Mismatch(describe_action(check).removeprefix("expect "), seen)


def _fits(text: str, wanted: str, match: Match | None) -> bool:
    return matches(text, wanted, match) if match and match != "exact" else text == wanted


async def _stored(execution: Execution, check: s.ExpectStored) -> list[str]:
    if check.action == "expectStorage":
        value = await execution.page.local_storage.get_item(check.name)
        return [] if value is None else [value]
    cookies = await execution.session.context.cookies([execution.page.url])
    return [cookie["value"] for cookie in cookies if cookie["name"] == check.name]


async def check_no_errors(execution: Execution) -> None:
    """Since the scenario began. What the browser says about a mocked request, or a missing icon, is no error."""
    await settle(execution.session, execution.deadline())
    mocked = execution.mocks.answered
    real = (each for one in execution.sessions.values() for each in one.network.exchanges if each.request not in mocked)
    # The browser's line gives only the address, so one that the app has failed at too is not excused.
    failed = {each.request.url for each in real if each.failure or (each.status or 0) >= 400}
    excused = {request.url for request in mocked} - failed
    errors = [
        f"{each.kind}: {each.text}" + f" ({urls.relative(each.url, execution.config.base_url)})" * each.is_about_request
        for each in execution.console_log.errors
        if not each.is_about_request
        or not (each.url in excused or each.url.endswith("/favicon.ico") or "INTERNET_DISCONNECTED" in each.text)
    ]
    if errors:
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        raise Failure(
            f"expected no console errors, but saw {errors[0]}{more}", expected="no console errors", seen=errors[0]
        )
