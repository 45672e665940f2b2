"""Performs an action or a check, and notes for the baseline what it met on the page."""

import asyncio
import contextlib
import time
from collections.abc import Iterator

from playwright.async_api import Error as PlaywrightError

from saffron.baseline import landmarks
from saffron.baseline.entered_values import keyed
from saffron.baseline.evidence import Alert, Entry, PageText
from saffron.baseline.patterns import Patterns
from saffron.browser import urls
from saffron.browser.request_patterns import is_on_any, is_the_apps
from saffron.failure import Broken, is_gone, translate
from saffron.locators.element_state import read
from saffron.locators.query import Purpose
from saffron.locators.resolver import locator_for
from saffron.locators.selector_engine import script
from saffron.locators.text_match import plain
from saffron.replay.baseline.error_pages import error_page, how_it_failed, is_about_page
from saffron.replay.engine import perform
from saffron.replay.execution import Execution, LastAction
from saffron.replay.waiting.after_action import await_side_effects
from saffron.wording.english.error_pages import TROUBLE
from saffron_schema import actions as a
from saffron_schema.baseline import Landmarks
from saffron_schema.effects import Effect, claims_absence, does

_SPARSE = 300
"""On a page with fewer characters than this, any text may be the notice that stands in for the content."""


async def perform_observed(
    execution: Execution, action: a.Action, *, timeout_ms: float | None = None, retries: int = 0
) -> None:
    """As `perform`."""
    if not execution.has_browser:
        await perform(execution, action, timeout_ms=timeout_ms, retries=retries)
        return
    if does(action, Effect.TRIGGERS):
        await note_alerts(execution)
    execution.last_action = LastAction()
    await perform(execution, action, timeout_ms=timeout_ms, retries=retries)
    resolved = execution.performed[-1].action
    if keyed([action]):
        _note_entry(execution, action, resolved)
    if not action.is_check:
        execution.evidence[execution.step].acted_at = time.monotonic()
        return
    try:
        if passes_on_an_empty_page(action) and execution.observes("pages"):
            await _note_page(execution, action, timeout_ms)
        if claims_absence(action) and execution.observes("alerts"):
            await _look_into_frames(execution, resolved)
    except PlaywrightError as error:
        raise translate(error, "read the page") from None
    _note_check(execution, resolved)


async def note_alerts(execution: Execution) -> None:
    """Once for each run of checks, which keeps it to one round trip."""
    last = execution.performed[-1] if execution.performed else None
    session = last and execution.sessions.get(last.person)
    if last and session and last.action.is_check and execution.observes("alerts"):
        with contextlib.suppress(PlaywrightError, TimeoutError):  # the page is between two documents, or frozen
            found = await asyncio.wait_for(session.page.evaluate(script("alerts")), execution.deadline().seconds)
            execution.evidence[last.step].alerts = [Alert(**each) for each in found]


def patterns_for(execution: Execution) -> Patterns:
    values = execution.values
    entered = [entry.value for each in execution.evidence.values() for entry in each.entries]
    varying = [*values.unique.values(), *values.captured.values(), *values.row.values()]
    return Patterns(execution.masker, varying, entered)


def passes_on_an_empty_page(check: a.Action) -> bool:
    if isinstance(check, a.ExpectPage):
        return check.action == "expectUrl" and not check.negated
    is_upper_bound = isinstance(check, a.ExpectCount) and check.bound == "atMost"
    return claims_absence(check) or is_upper_bound or check.action == "expectAccessible"


def _note_entry(execution: Execution, action: a.Action, resolved: a.Action) -> None:
    reading, options = execution.last_action.reading, execution.last_action.option_values
    attributes = reading.attributes if reading else {}
    names = [reading.name if reading else "", attributes.get("name", ""), attributes.get("id", "")]
    if action.action == "check":
        options = [attributes.get("value", ""), names[0]]
    entry = Entry(action, getattr(resolved, "value", ""), [*filter(None, names)], [*filter(None, options)], names[1])
    execution.evidence[execution.step].entries.append(entry)


def _note_check(execution: Execution, check: a.Action) -> None:
    evidence, last, target = execution.evidence[execution.step], execution.last_action, a.target_of(check)
    evidence.flaws |= last.flaws
    if last.flaws and last.reading:
        evidence.details.append(f'it says "{plain(last.reading.line or last.reading.text)}"')
    if is_about_page(check) and (cause := error_page(execution, check)):
        evidence.error_page = how_it_failed(cause)
        evidence.details.append(cause)
    if target and not claims_absence(check) and not getattr(check, "negated", None):
        texts = (target.text, target.has_text, check.value if isinstance(check, a.ExpectContent) else target.name)
        evidence.expected_texts += filter(None, texts)
        evidence.expects_error |= target.kind == "error"


async def _note_page(execution: Execution, check: a.Action, timeout_ms: float | None) -> None:
    """Another page than the recorded one gets the check's time to become it. The check must then hold there too."""
    recorded, evidence = (execution.baseline and execution.baseline.pages) or [], execution.evidence[execution.step]
    at_once, page = True, None
    details: list[str] = []
    async for _ in execution.deadline(timeout_ms).attempts():
        if surveyed := await _survey(execution, check, recorded):
            page, details = surveyed
            if not landmarks.why_another_page(recorded, page):
                break
        if at_once:
            await await_side_effects(execution)
        at_once = False
    if page is None:
        raise Broken("this holds only because the page is still loading")
    if not recorded and "content" not in page.has and "exception" in page.has and execution.session.is_learning:
        raise Broken(f"this holds only because the page is blank: {'; '.join(details)}")
    if not at_once:
        await perform(execution, check, timeout_ms=timeout_ms)
        evidence.details += details
    if page not in evidence.pages:
        evidence.pages.append(page)


async def _survey(
    execution: Execution, check: a.Action, recorded: list[Landmarks]
) -> tuple[Landmarks, list[str]] | None:
    """The page as it is now, and its signs of trouble in words. None while it is between two documents."""
    try:
        found = await execution.page.evaluate(script("landmarks"))
    except PlaywrightError as error:
        if is_gone(error):
            raise
        return None
    if execution.observes_all:
        await execution.collect_secrets()
    texts, patterns = [PageText(**each) for each in found["texts"]], patterns_for(execution)
    signs = dict(_signs(execution, texts))
    has_content = not landmarks.PARTS.isdisjoint(found["has"]) or any(each.content for each in texts)
    is_address = check.action == "expectUrl"
    page = Landmarks(
        path=patterns.path(urls.relative(execution.page.url, execution.config.base_url)),
        texts=landmarks.telling_texts(texts, recorded, patterns),
        has=sorted({*found["has"], *signs, *["content"] * has_content}),
        timers=None if is_address else found["timers"],
        address_only=is_address or None,
    )
    return page, list(dict.fromkeys(signs.values()))


def _signs(execution: Execution, texts: list[PageText]) -> Iterator[tuple[str, str]]:
    """What may mean trouble, each by its name in `Landmarks.has`, with what it is in words."""
    page, session = execution.page, execution.session
    is_sparse = sum(len(each.text) for each in texts) < _SPARSE
    prominent = (each.text for each in texts if not each.entry and (is_sparse or each.notice or each.sort == "heading"))
    if said := next(filter(TROUBLE.search, prominent), None):
        yield "trouble", f'it says "{said}"'
    exchanges = session.network.since_load(page)
    loaded = exchanges[0].sent_at if exchanges else 0
    for thrown in (each for effects in session.side_effects for each in effects.exceptions):
        if thrown.page is page and thrown.at > loaded:
            yield "exception", f'its script threw "{thrown.error.message}"'
    latest = {str(each): each for each in exchanges if each.is_data and is_the_apps(each, execution.origins)}
    for each in latest.values():
        if not each.is_page and (each.status or 0) >= 400 and not session.network.is_background(each):
            yield "refusal", f"{each} answered {each.status}"
            if any(is_on_any(one.expected.requests, each, session.base_url) for one in session.side_effects):
                yield "lost data", f"{each} answered {each.status}"


async def _look_into_frames(execution: Execution, absence: a.Action) -> None:
    """The recorder writes a check for each frame that there is. This one is for the frames that come later."""
    target = a.target_of(absence)
    if not target or not target.meaning or target.frame or target.within:
        return
    for frame in execution.page.frames[1:]:
        with contextlib.suppress(PlaywrightError):  # it has gone again
            found = await read(frame, locator_for(frame, target, Purpose.NONE), execution.deadline(1))
            if found.count and await (await frame.frame_element()).is_visible():
                execution.last_action.flaws.add("in a frame")
