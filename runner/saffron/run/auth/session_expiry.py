"""The signs that a stored sign-in has stopped working: it expired, or a scenario signed out."""

import asyncio
import contextlib
import re
import time
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import StorageState

from saffron.browser import urls
from saffron.browser.urls import page_of
from saffron.language.model import Scenario
from saffron.replay.execution import Execution
from saffron.values.credentials import Suspicion
from saffron.wording.english.sessions import SIGN_OUT_ADDRESS, SIGN_OUT_WORDS
from saffron_schema import actions as a

_LOOK_SECONDS = 2
_MARGIN_SECONDS = 60


@dataclass(frozen=True, eq=False)
class SignedIn:
    """What a sign-in left. It lives in the run's memory only."""

    state: StorageState
    form: str | None
    """The page that asked for the credentials, unless the signed-in app has the same address."""
    good_until: float

    @property
    def is_current(self) -> bool:
        return time.time() < self.good_until


async def capture(execution: Execution, session: str) -> SignedIn:
    """From the person of that name, or else from whoever took the last step."""
    person = session if session in (*execution.sessions, *execution.clients) else execution.person
    form = None
    if execution.has_browser:
        state = await execution.sessions[person].context.storage_state(indexed_db=True)
        typed_on = (done.url for done in execution.performed if isinstance(done.action, a.Enter))
        form = next((page_of(url) for url in typed_on), None)
        form = None if form == page_of(execution.sessions[person].page.url) else form
    else:
        state = await execution.clients[person].storage_state()
    execution.issued_secrets.note_state(state, Suspicion.SIGN_IN)
    now = time.time()
    lives = [cookie["expires"] - now for cookie in state["cookies"] if cookie["expires"] > 0]
    settings = execution.config.sessions[session]
    life = min([*lives, settings.max_age_ms / 1000 if settings.max_age_ms else float("inf")])
    # A scenario that starts now has to end before the sign-in does.
    return SignedIn(state, form, now + life - min(life / 2, _MARGIN_SECONDS))


def says_sign_out(scenario: Scenario) -> bool:
    return any("@signs-out" in scenario.tags_of(row) for row in scenario.rows or (None,)) or any(
        step.kind == "action" and re.search(SIGN_OUT_WORDS, step.wording, re.IGNORECASE) for step in scenario.steps
    )


async def signed_out(execution: Execution, person: str, used: SignedIn) -> bool:
    """Whether the execution, which has ended, may have ended its sign-in too. A wrong yes costs one more sign-in."""
    session = execution.sessions.get(person)
    asked = [reply.request for reply in execution.replies]
    asked += [str(each) for each in session.network.exchanges if each.is_data] if session else []
    if says_sign_out(execution.scenario) or any(re.search(SIGN_OUT_ADDRESS, each, re.IGNORECASE) for each in asked):
        return True
    if session is None:
        return False
    with contextlib.suppress(PlaywrightError, TimeoutError):
        left = await asyncio.wait_for(session.context.cookies(), _LOOK_SECONDS)
        kept = {(cookie["domain"], cookie["name"]) for cookie in left if cookie["value"]}
        return any((each["domain"], each["name"]) not in kept for each in used.state["cookies"] if each["value"])
    return False


async def turned_away(execution: Execution, person: str, used: SignedIn, *, failed: bool) -> str | None:
    """How the app showed that it does not know this person, in a scenario that neither signs out nor in."""
    if says_sign_out(execution.scenario):
        return None
    own = [done for done in execution.performed if done.person == person]
    base = execution.config.base_url
    opened = {page_of(urls.absolute(done.action.url, base)) for done in own if isinstance(done.action, a.Navigate)}
    session = execution.sessions.get(person)
    shown = [*(done.url for done in own), *(reply.url for reply in execution.replies)]
    if (
        used.form
        and used.form not in opened
        and used.form in map(page_of, [*shown, session.page.url if session else ""])
    ):
        return f"the app showed its sign-in page, {urls.relative(used.form, base)}"
    if not failed:
        return None
    refused = [reply.request for reply in execution.replies if reply.status == 401]
    refused += [str(e) for e in session.network.exchanges if e.status == 401 and execution.is_own(e)] if session else []
    if refused:
        return f"the app answered 401 to {refused[0]}"
    if session and used.form is None and not has_written(execution):
        with contextlib.suppress(PlaywrightError, TimeoutError):
            fields = session.page.locator("input[type=password]:visible")
            if await asyncio.wait_for(fields.count(), _LOOK_SECONDS) == 1:
                return "the app asked for a password"
    return None


def has_written(execution: Execution) -> bool:
    """Whether the app may have taken a change from it, so that starting over would make that change twice."""
    sent = [each for session in execution.sessions.values() for each in session.network.exchanges]
    acted = any(
        done.action.action not in ("goto", "reload") and not done.action.is_check for done in execution.performed
    )
    by_page = acted and any(each.is_write and execution.is_own(each) and each.status != 401 for each in sent)
    return by_page or any(reply.status != 401 and not reply.request.startswith("GET ") for reply in execution.replies)
