"""Tries a check once, on the page as it is. Nothing is waited for, and the execution is left as it was."""

import asyncio
import copy
from dataclasses import dataclass
from typing import Literal

from playwright.async_api import Error as PlaywrightError

from saffron.errors import SaffronError
from saffron.locators.element_state import Reading
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.selector_engine import script
from saffron.locators.text_match import status_matches
from saffron.replay.assertions.elements import purpose_of, read_for
from saffron.replay.assertions.matchers import OnElements, judge
from saffron.replay.assertions.network import is_about
from saffron.replay.assertions.url_and_title import fits, page_says
from saffron.replay.execution import Execution
from saffron.values.operands import resolve_action
from saffron_schema import actions as a
from saffron_schema.effects import claims_absence

_SECONDS = 3


@dataclass(frozen=True)
class Placement:
    """Where an element stands on its page."""

    region: Literal["frame", "entry", "content"]
    """The site's header, menu or footer; one of several rows or cards; or the rest."""
    peers: int
    """How many elements with its tag are shown."""
    pieces: int
    """How many elements in it show text of their own."""


@dataclass(frozen=True)
class ProbeResult:
    holds: bool
    url: str = ""
    """Empty while no page is open."""
    readings: tuple[Reading, ...] = ()
    placements: tuple[Placement, ...] = ()
    """Only when the check holds."""


async def probe(execution: Execution, step: int, check: a.Action) -> ProbeResult | None:
    """`check` as `step` would make it, in that step's person's page. None when that cannot be told."""
    if not execution.has_browser or not isinstance(check, OnElements | a.ExpectPage | a.Response):
        return None
    view = copy.copy(execution)
    view.step = step
    try:
        if view.person not in view.sessions or view.page.url == "about:blank":
            return ProbeResult(claims_absence(check))
        return await asyncio.wait_for(_try(view, resolve_action(view.values, check, step)), _SECONDS)
    except (SaffronError, PlaywrightError, TimeoutError):  # a capture is yet to be made, or the page is moving on
        return None


async def _try(view: Execution, check: a.Action) -> ProbeResult | None:
    page = view.page
    if isinstance(check, a.ExpectPage):
        return ProbeResult(fits(check, await page_says(view, check), view.config.base_url), page.url)
    if isinstance(check, a.Response):
        latest = next((each for each in reversed(view.session.network.exchanges) if is_about(view, check, each)), None)
        holds = bool(latest and latest.status and status_matches(latest.status, check.status or "xxx"))
        return None if holds and check.body_pattern else ProbeResult(holds, page.url)
    assert isinstance(check, OnElements)
    deadline = view.deadline(_SECONDS * 1000)
    locator = locator_for(root_of(page, check.target), check.target, purpose_of(check))
    found = await read_for(view, check, locator, deadline)
    if not found.answered:
        return None
    holds = judge(view, check, found, deadline) is None
    placements = await locator.evaluate_all(script("settings")) if holds and found.count else []
    return ProbeResult(holds, page.url, found.readings, tuple(Placement(**each) for each in placements))
