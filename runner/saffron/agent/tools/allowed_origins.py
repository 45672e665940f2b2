"""Keeps an agent within `allowedOrigins`."""

import contextlib

from playwright.async_api import BrowserContext, Frame, Request, Route
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.failure import Broken
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.replay.actions import api_requests
from saffron.replay.baseline.error_pages import is_browsers_own
from saffron.values.operands import resolve_action
from saffron_schema import actions as a

_HINT = "Stay in the app. If the step needs that site, finish with success=false: it must be added to allowedOrigins."


class OriginGuard:
    """A link or form that leads out is stopped before it is sent. A redirect is seen only once it was followed."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._execution = recorder, recorder.execution
        self.allowed = recorder.execution.allowed_origins
        self._watched: set[BrowserContext] = set()
        self._enabled = False
        self._stopped: list[str] = []
        self._tab_is_coming = False

    def allows(self, url: str) -> bool:
        url = url.removeprefix("blob:")
        # A browser reads a backslash as a slash, and so finds another host than Python does.
        return url == "about:blank" or urls.origin(url.replace("\\", "/")) in self.allowed

    async def enable(self) -> None:
        """For as long as the agent has the page."""
        self._enabled = True
        if self._execution.has_browser and (context := self._execution.session.context) not in self._watched:
            self._watched.add(context)
            await context.route(lambda url: not self.allows(url), self._stop)

    def disable(self) -> None:
        """The steps that a person wrote out may go anywhere."""
        self._enabled = False

    def refuse_to_look(self) -> None:
        if self._execution.has_browser and not self._shows_allowed():
            raise Refusal(
                f"the page is at {urls.origin(self._execution.page.url)}, which is outside allowedOrigins", _HINT
            )

    def refuse_to_go(self, action: a.Action) -> None:
        if not isinstance(action, a.Navigate | a.Request):
            return
        resolved = resolve_action(self._recorder.values, action, self._recorder.index)
        assert isinstance(resolved, a.Navigate | a.Request)
        try:
            if isinstance(resolved, a.Request):
                url = api_requests.address(self._execution, resolved)
            else:
                url = urls.absolute(resolved.url, self._recorder.config.base_url)
        except Broken as error:
            raise Refusal(error.message, error.hint) from None
        if not self.allows(url):
            raise self._refusal(url)

    async def turn_back(self, tabs: int, replies: int, start: str) -> Refusal | None:
        """After an action that began at `start` with so many tabs and replies: undoes its way out, if it found one."""
        execution = self._execution
        if outside := next((reply.url for reply in execution.replies[replies:] if not self.allows(reply.url)), None):
            return self._refusal(outside)
        if not execution.has_browser:
            return None
        session = execution.session
        if not self._stopped and (self._shows_allowed() or session.page.url == start):
            return None
        outside = self._stopped[0] if self._stopped else session.page.url
        async for _ in execution.deadline().attempts():
            if not self._tab_is_coming or len(session.tabs) > tabs:
                break
        self._stopped, self._tab_is_coming = [], False
        with contextlib.suppress(PlaywrightError):
            while len(session.tabs) > tabs:  # a replay will not open it, so it must not take up a number
                await session.tabs.pop().close()
            if not self._shows_allowed():
                await session.page.go_back()
        return self._refusal(outside)

    def stopped_since(self) -> str | None:
        """Where the page tried to go by itself, after the last action had returned."""
        stopped, self._stopped, self._tab_is_coming = self._stopped, [], False
        return urls.origin(stopped[0]) if stopped else None

    def _shows_allowed(self) -> bool:
        url = self._execution.page.url
        return self.allows(url) or is_browsers_own(url)

    def _refusal(self, url: str) -> Refusal:
        allowed = ", ".join(self.allowed) or "none is set"
        return Refusal(f"that leads to {urls.origin(url)}, which is outside allowedOrigins ({allowed})", _HINT)

    async def _stop(self, route: Route) -> None:
        request, frame = route.request, _frame_of(route.request)
        with contextlib.suppress(PlaywrightError):  # its page may be gone
            # Scripts, pictures and frames from elsewhere are the app's own choice.
            if not self._enabled or not request.is_navigation_request() or (frame and frame.parent_frame):
                await route.fallback()
                return
            self._stopped.append(request.url)
            self._tab_is_coming |= frame is None
            # 204 leaves a page as it is. A new tab needs a document, or it could not be closed.
            await route.fulfill(status=204 if frame else 200, content_type="text/html", body="")


def _frame_of(request: Request) -> Frame | None:
    try:
        return request.frame
    except PlaywrightError:  # its tab is still opening
        return None
