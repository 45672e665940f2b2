"""Tries a check once, on the page as it is. Nothing is waited for, and the execution is left as it was."""

import asyncio
import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playwright.async_api import Error as PlaywrightError

from saffron.errors import SaffronError
from saffron.proof.targets import with_scopes
from saffron.replay.checks import OnElements, judge
from saffron.replay.error_pages import claims_absence
from saffron.replay.execution import Execution
from saffron.replay.locators import Root, candidates
from saffron.replay.matching import status_matches
from saffron.replay.page_checks import fits, page_says
from saffron.replay.reading import Found, Reading, read
from saffron.replay.traffic import is_about
from saffron.values.operands import resolve_action
from saffron_schema import actions as a
from saffron_schema.target import Target

_SECONDS = 3
_SETTINGS = Path(__file__).with_name("settings.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Setting:
    """Where an element stands on its page."""

    region: Literal["frame", "entry", "content"]
    """The site's header, menu or footer; one of several rows or cards; or the rest."""
    peers: int
    """How many elements with its tag are shown."""
    pieces: int
    """How many elements in it show text of their own."""


@dataclass(frozen=True)
class Sight:
    holds: bool
    url: str = ""
    """Empty while no page is open."""
    readings: tuple[Reading, ...] = ()
    settings: tuple[Setting, ...] = ()
    """Only when the check holds."""


async def probe(execution: Execution, step: int, check: a.Action) -> Sight | None:
    """`check` as `step` would make it, in that step's person's page. None when that cannot be told."""
    if not execution.has_browser or not isinstance(check, OnElements | a.ExpectPage | a.Response):
        return None
    view = copy.copy(execution)
    view.step = step
    try:
        if view.person not in view.sessions or view.page.url == "about:blank":
            return Sight(claims_absence(check))
        return await asyncio.wait_for(_try(view, resolve_action(view.values, check, step)), _SECONDS)
    except (SaffronError, PlaywrightError, TimeoutError):  # a capture is yet to be made, or the page is moving on
        return None


async def _try(view: Execution, check: a.Action) -> Sight | None:
    page = view.page
    if isinstance(check, a.ExpectPage):
        return Sight(fits(check, await page_says(view, check), view.config.base_url), page.url)
    if isinstance(check, a.Response):
        latest = next((each for each in reversed(view.session.network.exchanges) if is_about(view, check, each)), None)
        holds = (
            latest is not None and latest.status is not None and status_matches(latest.status, check.status or "xxx")
        )
        return None if holds and check.body_pattern else Sight(holds, page.url)
    assert isinstance(check, OnElements)
    deadline, root = view.deadline(_SECONDS * 1000), await root_if_there(page, check.target)
    locator = candidates(root, check.target, seen_by_eye=True)[0].locator if root else None
    found = await read(root, locator, deadline) if root and locator else Found()
    if not found.answered:
        return None
    holds = judge(view, check, found, deadline) is None
    settings = await locator.evaluate_all(_SETTINGS) if locator and holds and found.count else []
    return Sight(holds, page.url, found.readings, tuple(Setting(**each) for each in settings))


async def root_if_there(root: Root, target: Target) -> Root | None:
    """Reading in a frame that is absent would wait for it."""
    frames = next((each.frame for each in with_scopes(target) if each.frame), [])
    for selector in [frames] if isinstance(frames, str) else frames:
        frame = root.locator(selector).filter(visible=True)
        if not await frame.count():
            return None
        root = frame.content_frame
    return root
