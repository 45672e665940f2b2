"""Any other page, and a broken one, lacks what an absence looks for. So an absence asks whether this is still its page.

No single difference is enough, as pages are reworded and moved all the time. It takes a sign of trouble and a loss.
"""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError

from saffron.browser.request_patterns import is_at, is_on_any, is_the_apps
from saffron.deadline import Deadline
from saffron.failure import Broken, is_gone
from saffron.locators.selector_engine import script
from saffron.replay.baseline.other_rows import is_first_row
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import await_side_effects
from saffron.wording.english.error_pages import TROUBLE
from saffron_schema.actions import Action
from saffron_schema.learned import Landmarks

_SPARSE = 300
"""On a page with fewer characters than this, any text may be the notice that stands in for the content."""
_PARTS = frozenset({"heading", "entries", "field", "control", "frame"})


@dataclass(frozen=True)
class PageText:
    text: str
    sort: Literal["heading", "label", "text"]
    content: bool
    """It is not part of the site's header, menus or footer."""
    notice: bool
    entry: bool
    """It is in a row, a list item or an article."""


@dataclass(frozen=True)
class Survey:
    """The page as it is now."""

    url: str
    texts: list[PageText]
    parts: frozenset[str]
    signs: dict[str, str]
    """What may mean trouble, each by its name in `Landmarks.has`, with what it is in words."""

    @property
    def is_blank(self) -> bool:
        return not self.parts and not any(each.content for each in self.texts)


async def survey(execution: Execution) -> Survey | None:
    """None while the page is between two documents."""
    page, session = execution.page, execution.session
    try:
        found = await page.evaluate(script("landmarks"))
    except PlaywrightError as error:
        if is_gone(error):
            raise
        return None
    texts, signs = [PageText(**each) for each in found["texts"]], {}
    if "password" in found["has"]:
        signs["password"] = "it asks for a password"
    is_sparse = sum(len(each.text) for each in texts) < _SPARSE
    prominent = (each.text for each in texts if not each.entry and (is_sparse or each.notice or each.sort == "heading"))
    if said := next(filter(TROUBLE.search, prominent), None):
        signs["trouble"] = f'it says "{said}"'
    exchanges = session.network.since_load(page)
    loaded = exchanges[0].sent_at if exchanges else 0
    if thrown := [message for tab, at, message in session.exceptions if tab is page and at > loaded]:
        signs["exception"] = f'its script threw "{thrown[-1]}"'
    latest = {str(each): each for each in exchanges if each.is_data and is_the_apps(each, execution.origins)}
    for each in latest.values():
        if not each.is_page and (each.status or 0) >= 400 and not session.network.is_background(each):
            signs["refusal"] = f"{each} answered {each.status}"
            if any(is_on_any(one.expected.requests, each, session.base_url) for one in session.side_effects):
                signs["lost data"] = signs["refusal"]
    return Survey(page.url, texts, _PARTS & set(found["has"]), signs)


def why_not_the_page(was: Landmarks, now: Survey, base: str | None, *, same_row: bool = True) -> str | None:
    signs = {name: words for name, words in now.signs.items() if name not in was.has}
    if now.is_blank and "content" in was.has:
        return " and ".join(["it is blank", *signs.values()])
    if not same_row:
        return None
    if "lost data" in signs and "refusal" in signs:
        return signs["lost data"]
    shown = " ".join(each.text for each in now.texts).casefold()
    lost = [f'"{text}"' for text in was.texts if text.casefold() not in shown]
    had = _PARTS.intersection(was.has)
    gone = sorted(had - now.parts)
    moved = not is_at(was.path, now.url, base)
    lost_half, gone_half = 2 * len(lost) >= len(was.texts) > 0, 2 * len(gone) >= len(had) > 0
    sent_away = moved and ("password" in signs or "trouble" in signs or _is_newly_troubled(was.path, now.url))
    replaced = gone_half and len(lost) == len(was.texts) and bool(lost or not now.parts)
    if not (sent_away or replaced or (moved and lost_half) or (signs and (lost or gone))):
        return None
    lacks = [f"it lacks {', '.join(lost or [f'its {part}' for part in gone])}"] if lost or gone else []
    return "; ".join([f"it is {urlsplit(now.url).path}, not {was.path}"] * moved + lacks + list(signs.values()))


def why_no_page(was: Landmarks, now: Survey, base: str | None, *, same_row: bool = True) -> str | None:
    """A check on the address asks only that something works there: the page is not blank, and no notice replaces it."""
    shown = " ".join(each.text for each in now.texts).casefold()
    is_replaced = "trouble" in now.signs.keys() - set(was.has) and not any(
        text.casefold() in shown for text in was.texts
    )
    return why_not_the_page(was, now, base, same_row=same_row) if now.is_blank or is_replaced else None


def _is_newly_troubled(path: str, url: str) -> bool:
    return bool(TROUBLE.search(urlsplit(url).path.replace("_", "-"))) and not TROUBLE.search(path.replace("_", "-"))


async def await_own_page(execution: Execution, check: Action, deadline: Deadline) -> bool:
    """Whether the page was the recorded one at once. Raises if it does not become so."""
    at_once, was = True, check.landmarks
    assert was is not None
    judge = why_no_page if check.action == "expectUrl" else why_not_the_page
    async for _ in deadline.attempts():
        now = await survey(execution)
        base, same_row = execution.config.base_url, is_first_row(execution)
        if not (why := judge(was, now, base, same_row=same_row) if now else "it is still loading"):
            return at_once
        if at_once:
            await await_side_effects(execution)
        at_once = False
    raise Broken(
        f"this holds only because the page is not the one that it was recorded on: {why}",
        "If the page is meant to be like this now, record the scenario again with `--rerecord`.",
        expected="the page that the check was recorded on",
        seen=why,
    )
