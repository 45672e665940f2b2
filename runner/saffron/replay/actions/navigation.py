"""Opens addresses, goes back and reloads, and switches and closes tabs. Operands are resolved."""

import asyncio
import re

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from saffron.browser import urls
from saffron.deadline import Deadline
from saffron.failure import Broken, Failure, NotSent, first_line, is_gone
from saffron.replay.execution import Execution
from saffron.replay.waiting.page_loads import page_load_ms
from saffron.replay.waiting.settle import settle
from saffron_schema import actions as a


async def navigate(execution: Execution, action: a.Navigate | a.History) -> None:
    """Playwright would wait for the next page even when a "Leave site?" dialog has been dismissed."""
    stayed = execution.session.leaving_cancelled
    stayed.clear()
    going, staying = asyncio.create_task(_navigate(execution, action)), asyncio.create_task(stayed.wait())
    try:
        await asyncio.wait((going, staying), return_when=asyncio.FIRST_COMPLETED)
        if not stayed.is_set():
            await going
    finally:
        going.cancel()
        staying.cancel()
        await asyncio.gather(going, staying, return_exceptions=True)


async def _navigate(execution: Execution, action: a.Navigate | a.History) -> None:
    timeout = page_load_ms(execution)
    if isinstance(action, a.History):
        await (execution.page.reload if action.action == "reload" else execution.page.go_back)(timeout=timeout)
        return
    url = urls.absolute(action.url, execution.config.base_url)
    execution.origins.add(urls.origin(url))
    if action.action == "newTab":
        await execution.session.new_tab()
    try:
        await _go_to(execution, url, timeout)
    except PlaywrightError as error:
        if is_gone(error):
            raise
        if "Download is starting" not in error.message:
            cause = first_line(error).partition(" at http")[0]
            raise Broken(
                f"could not open {url}: {cause}",
                "Is the app running? Start it, set webServer in saffron.config.json, or pass --base-url.",
            ) from None


async def _go_to(execution: Execution, url: str, timeout: float) -> None:
    """The page that is being left may still send the browser elsewhere, as after signing out."""
    try:
        await execution.page.goto(url, timeout=timeout)
    except PlaywrightError as error:
        if not re.search("interrupted by another navigation|net::ERR_ABORTED", error.message):
            raise
        await settle(execution.session, execution.deadline())
        await execution.page.goto(url, timeout=timeout)


async def change_tab(execution: Execution, action: a.Tab, deadline: Deadline) -> None:
    page = await _tab(execution, action.index, deadline)
    if action.action == "switchTab":
        execution.session.switch_to(page)
        await page.bring_to_front()
    elif sum(not tab.is_closed() for tab in execution.session.tabs) == 1:
        raise Failure("the last open tab cannot be closed")
    else:
        await page.close()


async def _tab(execution: Execution, index: int, deadline: Deadline) -> Page:
    tabs = execution.session.tabs
    async for _ in deadline.attempts():
        if index < len(tabs):
            if tabs[index].is_closed():
                raise Failure(f"tab {index} has been closed")
            return tabs[index]
    raise NotSent(f"tab {index} did not open", expected=f"{index + 1} tabs", seen=f"{len(tabs)}")
