"""What is around a page: its address, tabs, dialogs, downloads, console, clock, cookies and storage."""

import re
from collections.abc import Callable
from datetime import datetime
from urllib.parse import unquote, urljoin

from playwright.sync_api import Download, Page

import settings
from support.network import url_spellings, watcher_of
from support.patterns import matching
from support.values import move_now, now
from support.waiting import eventually

Text = str | re.Pattern[str]


def expect_url(page: Page, wanted: Text, *, match="contains", ignore_query=False, negated=False) -> None:
    """The whole URL, or the part after the base URL. Letter case counts."""
    pattern = re.compile(matching(wanted, match).pattern) if isinstance(wanted, str) else wanted

    def attempt() -> None:
        spellings = url_spellings(re.sub(r"\?[^#]*", "", page.url) if ignore_query else page.url)
        fits = any(map(pattern.search, spellings))
        assert fits != negated, f"expected the URL {'not ' * negated}to match {wanted}, but saw {page.url}"

    eventually(page, attempt)


def switch_to_tab(page: Page, index: int) -> Page:
    """Tabs count from 0, in the order in which they opened."""
    tabs = watcher_of(page.context).tabs
    _until(page, lambda: len(tabs) > index, f"there is no tab {index}")
    tabs[index].bring_to_front()
    return tabs[index]


def close_tab(page: Page, index: int) -> Page:
    """Returns the tab to go on in."""
    switch_to_tab(page, index).close()
    return page.context.pages[-1] if page.is_closed() else page


def accept_next_dialog(page: Page, *, message: re.Pattern[str] | None = None, answer: str | None = None) -> None:
    watcher_of(page.context).answers.append((True, message, answer))


def dismiss_next_dialog(page: Page, *, message: re.Pattern[str] | None = None) -> None:
    watcher_of(page.context).answers.append((False, message, None))


def expect_dialog(page: Page, message: re.Pattern[str] | None = None) -> None:
    """Each dialog that has an answer waiting has opened."""
    watcher = watcher_of(page.context)
    _until(page, lambda: watcher.dialogs and not watcher.answers, "no dialog opened")
    assert not message or message.search(watcher.dialogs[-1]), f"the dialog says {watcher.dialogs[-1]!r}"


def next_download(page: Page) -> Download:
    downloads = watcher_of(page.context).downloads
    _until(page, lambda: downloads, "no download started")
    latest = downloads[-1]
    downloads.clear()
    return latest


def expect_download(download: Download, *, name: str | None = None, saying: re.Pattern[str] | None = None) -> None:
    assert name in (None, download.suggested_filename), f"the download is called {download.suggested_filename!r}"
    text = download.path().read_text(encoding="utf-8", errors="replace")
    assert not saying or saying.search(text), f"the download does not have {saying.pattern}: {text[:500]!r}"


def expect_no_console_errors(page: Page) -> None:
    errors = watcher_of(page.context).errors
    assert not errors, f"the page reported errors: {errors}"


def set_clock(page: Page, time: str, *, frozen: bool = False) -> None:
    """An ISO date and time, or a time of today. It holds for all of the test's sessions, and for `day`."""
    moment = datetime.fromisoformat(f"{now().date()} {time:0>5}" if ":" in time[:3] else time.strip())
    moment = (
        moment if moment.tzinfo else moment.replace(tzinfo=now().tzinfo) if settings.TIMEZONE else moment.astimezone()
    )
    move_now((moment.timestamp() - now().timestamp()) * 1000)
    for context in page.context.browser.contexts:
        watcher_of(context).frozen_at = moment.timestamp() if frozen else None
        (context.clock.set_fixed_time if frozen else context.clock.set_system_time)(moment)


def advance_clock(page: Page, milliseconds: int) -> None:
    move_now(milliseconds)
    for context in page.context.browser.contexts:
        if (watcher := watcher_of(context)).frozen_at is not None:
            watcher.frozen_at += milliseconds / 1000
            context.clock.set_fixed_time(watcher.frozen_at)
        # Past five minutes, firing each timer as often as it falls due would take too long.
        (context.clock.run_for if milliseconds <= 300_000 else context.clock.fast_forward)(milliseconds)


def set_cookie(page: Page, name: str, value: str | None) -> None:
    page.context.clear_cookies(name=name)
    if value is not None:
        page.context.add_cookies([{"name": name, "value": value, "url": _origin(page)}])


def set_storage(page: Page, name: str, value: str | None) -> None:
    """Before the app is open, an empty page stands in for it."""
    if is_blank := not page.url.startswith("http"):
        page.route(_origin(page), lambda route: route.fulfill(body="", content_type="text/html"), times=1)
        page.goto(_origin(page))
    if value is None:
        page.local_storage.remove_item(name)
    else:
        page.local_storage.set_item(name, value)
    if is_blank:
        page.goto("about:blank")


def expect_cookie(page: Page, name: str, *, value: Text | None = None, negated: bool = False) -> None:
    def found() -> list[str]:
        return [cookie["value"] for cookie in page.context.cookies(page.url) if cookie["name"] == name]

    _until(page, lambda: _has(found(), value) != negated, f"the cookie {name} is not as expected")


def expect_storage(page: Page, name: str, *, value: Text | None = None, negated: bool = False) -> None:
    storage = page.local_storage
    _until(page, lambda: _has([storage.get_item(name)], value) != negated, f"the item {name} is not as expected")


def _has(found: list[str | None], wanted: Text | None) -> bool:
    texts = [text for value in found if value is not None for text in (value, unquote(value))]
    return any(wanted in (None, text) or (isinstance(wanted, re.Pattern) and wanted.search(text)) for text in texts)


def _origin(page: Page) -> str:
    return urljoin(page.url if page.url.startswith("http") else settings.BASE_URL, "/")


def _until(page: Page, holds: Callable[[], object], otherwise: str) -> None:
    def attempt() -> None:
        assert holds(), otherwise

    eventually(page, attempt)
