"""The live page's tools: step suggestions, highlighting, the element picker and the step recorder."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from playwright.async_api import BrowserContext, Dialog, Frame, Page
from playwright.async_api import Error as PlaywrightError

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.live.dialogs import Unanswered
from saffron.live.gestures import Gesture
from saffron.live.gherkin_text import fits
from saffron.live.session import LiveExecution, LiveSession
from saffron.live.step_recorder import CONSEQUENCE_SECONDS, StepRecorder
from saffron.live.suggestions.elements import portable
from saffron.live.suggestions.highlight import Highlighter
from saffron.live.suggestions.steps import StepSuggestions, for_element
from saffron.locators.selector_engine import script
from saffron.record.recorder import Recorder
from saffron.wording.english import writing
from saffron_schema.live import LiveAnswer, Mode, StepFailure, StepSuggestion


class LivePage:
    def __init__(self, session: LiveSession) -> None:
        self.session = session
        self.mode: Mode | None = None
        self.on_change: Callable[[], None] = lambda: None
        """The page, the current tab, the steps that ran or the mode may have changed."""
        self.on_recorded: Callable[[list[str]], None] = lambda lines: None
        """Is given all the lines of the present recording. A later gesture can rewrite the last ones."""
        self.confirm: Callable[[Dialog], Awaitable[bool]] | None = None
        """Asks the person about a dialog that their own click opened. Without it, the dialog is accepted."""
        self._turn = asyncio.Lock()
        self._reading = asyncio.Lock()
        """Completion only reads the page, so it does not wait for the half-typed step to be tried."""
        self._is_running = False
        self._stopped_at = 0.0
        self._watched: WeakSet[BrowserContext] = WeakSet()
        self._offers = StepSuggestions()
        self._highlighter = Highlighter(session)
        self._previewing = ""
        self._gestures: asyncio.Queue[Gesture] = asyncio.Queue()
        self._listening: asyncio.Task[None] | None = None
        self._step_recorder: StepRecorder | None = None
        session.on_page, session.before_acting = self._watch, self._offers.remember

    @contextlib.asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        """For running steps. Whatever else would use the page waits, or gets no answer."""
        await self.end_mode()
        async with self._turn:
            await self._highlighter.outline()
            self._is_running = True
            try:
                yield
            finally:
                self._is_running, self._stopped_at = False, time.monotonic()
                self._changed()

    async def offers(self, typed: str = "") -> list[StepSuggestion]:
        if self._is_running:
            return []
        async with self._reading:
            return await self._offers.of(self.session, typed)

    async def completions(self, typed: str, *, is_check: bool) -> list[StepSuggestion]:
        """The offers that fit a half-typed step, those of its own kind first."""
        fitting = [offer for offer in await self.offers(typed) if offer.is_guess or fits(typed, offer.text)]
        return sorted(fitting, key=lambda offer: (offer.keyword == "Then") != is_check)

    @property
    def unlisted(self) -> int:
        return self._offers.unlisted

    async def try_step(self, step: Step | None) -> StepFailure | None:
        """Highlight the element of the step that comes next, or say why it does not fit. Nothing is done to the app."""
        if self._is_running or self.mode:
            return None
        async with self._turn:
            return await self._highlighter.step(step)

    async def preview(self, wording: str) -> None:
        if not (self._is_running or self.mode):
            self._previewing = wording
            async with self._turn:
                if wording == self._previewing:  # else the writer has moved on through the list
                    await self._highlighter.preview(wording)

    async def pick(self) -> LiveAnswer:
        recorder = await self._begin("pick")
        try:
            while (gesture := await self._gestures.get()).kind not in ("click", "cancel"):
                pass
            if gesture.kind == "cancel":
                return LiveAnswer(ok=False, message="Nothing was picked.")
            async with self._turn:
                return await for_element(recorder, await gesture.pointed(recorder), gesture.details["lines"])
        finally:
            if self.mode == "pick":
                await self._set_mode(None)

    async def record(self) -> None:
        recorder = await self._begin("record")
        self._step_recorder = StepRecorder(self.session, recorder, self.on_recorded)
        self._listening = asyncio.create_task(self._record_gestures(self._step_recorder))

    async def end_mode(self) -> LiveAnswer:
        """Stops picking or recording. The answer to a recording has its lines."""
        await self.caught_up()
        step_recorder, self._step_recorder = self._step_recorder, None
        if self._listening:
            self._listening.cancel()
        if self.mode == "pick":
            self._gestures.put_nowait(Gesture("cancel"))
        if self.mode:
            await self._set_mode(None)
        return step_recorder.answer() if step_recorder else LiveAnswer(ok=True, message="")

    async def caught_up(self) -> None:
        """Wait until each gesture so far has become a step and has reached the page."""
        if self.mode == "record":
            await self._gestures.join()

    def touched(self) -> None:
        """A person has used the page, in a way that no step says."""
        if self.session.now and not self._is_running and not self.mode:
            self.session.now.is_recorded, self.session.now.used_by_hand = False, True
            self.on_change()

    def went_to_address(self) -> None:
        if self._step_recorder:
            self._step_recorder.expect_address()

    async def _begin(self, mode: Mode) -> Recorder:
        await self.end_mode()
        async with self._turn:
            recorder = self.session.recorder
            if recorder is None:
                raise SaffronError("There is no open page.", "Run the scenario again from the top.")
            await self._highlighter.outline()
            self._gestures = asyncio.Queue()
            await self._set_mode(mode)
            return recorder

    async def _record_gestures(self, step_recorder: StepRecorder) -> None:
        while gesture := await self._gestures.get():
            try:
                async with self._turn:
                    await step_recorder.take(gesture, self._offers.remember)
            finally:
                self._gestures.task_done()

    async def _set_mode(self, mode: Mode | None) -> None:
        self.mode, self._stopped_at = mode, time.monotonic()
        for context in self._watched:
            await _in_each_frame(context, "mode => window.saffronLive?.setMode(mode)", mode)
        self.on_change()

    async def _watch(self) -> None:
        now, recorder = self.session.now, self.session.recorder
        if now:
            for session in now.recorder.execution.sessions.values():
                session.on_unarmed_dialog = partial(self._dialog_opened, now)
        if recorder and (context := recorder.execution.session.context) not in self._watched:
            self._watched.add(context)
            with contextlib.suppress(PlaywrightError):
                await context.expose_binding("saffronLiveReport", self._reported)
                await context.add_init_script(script("live"))
            await _in_each_frame(context, script("live"))
            context.on("page", self._follow)
            for page in context.pages:
                self._follow(page)
        self.on_change()

    def _follow(self, page: Page) -> None:
        page.on("framenavigated", lambda _: self._changed())
        page.on("close", lambda _: self._closed())
        self._changed()

    def _closed(self) -> None:
        if self.mode == "pick" and self.session.is_closed:
            self._gestures.put_nowait(Gesture("cancel"))
        self._changed()

    def _changed(self) -> None:
        self._offers.outdate()
        self.on_change()

    def _reported(self, source: dict[str, Any], report: dict[str, Any]) -> Mode | None:
        frame: Frame = source["frame"]
        kind = str(report.get("kind"))
        if kind == "changed":
            self._changed()
        elif kind == "touched":
            self.touched()
        elif kind == "loaded" and not self.mode:
            is_by_hand = report.get("how") in ("reload", "back_forward") or not report.get("linked")
            is_late = time.monotonic() - self._stopped_at > CONSEQUENCE_SECONDS
            if is_by_hand and is_late and not frame.parent_frame and frame.url.startswith("http"):
                self.touched()  # with the window's own address bar or buttons
        elif self.mode:
            self._gestures.put_nowait(Gesture(kind, frame, report))
        return self.mode

    async def _dialog_opened(self, now: LiveExecution, dialog: Dialog) -> None:
        """One that a step opened waits for the next step. One that a person opened is theirs to answer."""
        with contextlib.suppress(PlaywrightError):  # its page may be gone
            if self._is_running:
                answers = writing.dialog_answers(dialog.type, portable(now.recorder, dialog.message))
                now.dialogs.unanswered = Unanswered(dialog.type, dialog.message, answers)
                await dialog.dismiss()
                return
            accepts = self.confirm is None or await self.confirm(dialog)
            line = writing.dialog_answer(dialog.type, portable(now.recorder, dialog.default_value) if accepts else None)
            await (dialog.accept(dialog.default_value) if accepts else dialog.dismiss())
            if self._step_recorder:
                self._gestures.put_nowait(Gesture("answered", details={"line": line}))


async def _in_each_frame(context: BrowserContext, source: str, argument: object = None) -> None:
    for frame in [frame for page in context.pages for frame in page.frames if frame.url]:
        with contextlib.suppress(PlaywrightError):  # it has gone
            await frame.evaluate(source, argument)
