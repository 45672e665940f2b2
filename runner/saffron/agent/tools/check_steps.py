"""Keeps a `Then` step on its page. A click there may open a menu or filter a list, but may not lead elsewhere."""

import contextlib
from urllib.parse import urljoin

from playwright.async_api import Error as PlaywrightError

from saffron.browser.urls import page_of
from saffron.locators.element_state import Reading
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron_schema import actions as a

_TOGGLES = {"aria-expanded", "aria-controls", "aria-haspopup"}


async def refuse_link(recorder: Recorder, action: a.Action) -> None:
    """Before the click, so that the link's address is never requested."""
    if not _is_click_in_check(recorder, action) or "download" in recorder.step.wording.casefold():
        return
    assert isinstance(action, a.Click)
    found = await recorder.look(action.target)
    if any(_leads_away(reading, recorder.execution.page.url) for reading in found.readings):
        raise _refusal(recorder, "")


async def undo_navigation(recorder: Recorder, action: a.Action, url: str, tabs: int) -> Refusal | None:
    """After a click that began at `url` with so many tabs: a script may have navigated."""
    if not _is_click_in_check(recorder, action):
        return None
    session = recorder.execution.session
    opened = [tab for tab in session.tabs[tabs:] if not tab.is_closed()]
    if not opened and page_of(session.page.url) == page_of(url):
        return None
    with contextlib.suppress(PlaywrightError):  # the refusal stands, and a snapshot shows where the page is
        while len(session.tabs) > tabs:  # a replay will not open it, so it must not take up a number
            await session.tabs.pop().close()
        await return_to(recorder, url)
    return _refusal(recorder, "Saffron has gone back. Take a new snapshot. ")


async def return_to(recorder: Recorder, url: str) -> None:
    """Nothing is recorded. The history keeps more of the page's state than loading its address would."""
    page = recorder.execution.page
    if page.url != url:
        await page.go_back()
    if page.url != url:
        await page.goto(url)
    await recorder.settle()


def _is_click_in_check(recorder: Recorder, action: a.Action) -> bool:
    return recorder.draft.kind == "assertion" and isinstance(action, a.Click) and recorder.execution.has_browser


def _leads_away(reading: Reading, url: str) -> bool:
    attributes = reading.attributes
    if reading.role != "link" or "download" in attributes or attributes.keys() & _TOGGLES:
        return False
    try:
        address = urljoin(url, attributes.get("href", ""))
    except ValueError:
        return False
    return address.startswith(("http:", "https:")) and page_of(address) != page_of(url)


def _refusal(recorder: Recorder, done: str) -> Refusal:
    return Refusal(
        f"a `{recorder.step.keyword}` step only checks, and this click leads to another page",
        f"{done}Check the page as it is; a link's address is its attribute href. "
        "If the step is meant to go there, write it with `When`.",
    )
