"""Highlights the element of the next step, found by a dry run. Nothing is done to the app."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.live.gherkin_text import fits
from saffron.live.session import LiveSession
from saffron.live.step_runner import dry_run_step
from saffron.record.builtin.dry_run import try_step
from saffron_schema.live import StepFailure

_MOST_OUTLINED = 20


class Highlighter:
    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._outlined: Sequence[Locator] = ()
        self._previewed: str | None = None

    async def step(self, step: Step | None) -> StepFailure | None:
        session, recorder = self._session, self._session.recorder
        if recorder is None:
            return None
        trial = None
        is_the_same_person = step is not None and step.session == recorder.step.session
        if step and is_the_same_person and not (session.now and session.now.dialogs.unanswered):
            with session.at(step), contextlib.suppress(PlaywrightError):
                await recorder.execution.page.evaluate("window.saffronLive?.watch()")
                trial = await dry_run_step(session.app, recorder)
        elements = trial.elements if trial else []
        # The writer may be looking through the completions for a step that is half typed.
        if elements or not (step and self._previewed and fits(step.wording, self._previewed)):
            await self.outline(elements)
        return session.failure_of(step, trial.problem) if step and trial and trial.problem else None

    async def preview(self, wording: str) -> None:
        """Outline the element of a step that is only on offer."""
        if recorder := self._session.recorder:
            with (
                self._session.at(replace(recorder.step, text=wording, wording=wording)),
                contextlib.suppress(SaffronError),
            ):
                await self.outline((await try_step(recorder)).elements)
                self._previewed = wording

    async def outline(self, elements: Sequence[Locator] = ()) -> None:
        before, self._outlined, self._previewed = self._outlined, elements, None
        for frame in [frame for page in {each.page for each in before} for frame in page.frames if frame.url]:
            with contextlib.suppress(PlaywrightError):  # it has gone
                await frame.evaluate("window.saffronLive?.outline([])")
        for element in elements[:_MOST_OUTLINED]:
            with contextlib.suppress(PlaywrightError):
                for handle in (await element.element_handles())[:_MOST_OUTLINED]:
                    await handle.evaluate("found => window.saffronLive?.outline([found], true)")
                    await handle.dispose()
