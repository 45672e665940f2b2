import pytest

from saffron.record.builtin.author import arm_dialog, record_step
from saffron.record.builtin.declined import Declined
from saffron.record.guess.offers import add_offers
from tests.harness.learned import HINTS

# Pages report what was done to them with `did(…)`.
LOG = "<script>window.done = []; window.did = (what) => void done.push(what)</script>"


class Author:
    """Records steps with the built-in recorder on one page."""

    def __init__(self, pages):
        self.pages = pages

    async def open(self, html, steps, **settings):
        self.recorder = await self.pages.recorder(LOG + html, steps, **settings)

    async def step(self, index):
        await self.recorder.execution.enter(index)
        await arm_dialog(self.recorder)
        await record_step(self.recorder)

    async def record(self, html, steps, **settings):
        """Each step's actions, without hints."""
        await self.open(html, steps, **settings)
        for index in range(len(self.recorder.drafts)):
            await self.step(index)
        return [[_bare(action.to_json()) for action in draft.actions] for draft in self.recorder.drafts]

    async def outcomes(self, html, steps):
        """For steps that are all meant to fail: the class and message of each one's error."""
        await self.open(html, "\n".join(steps), actionTimeoutMs=300)
        found = {}
        for index, step in enumerate(steps):
            try:
                await self.step(index)
                found[step] = ("recorded", "")
            except Exception as error:
                if isinstance(error, Declined):
                    await add_offers(self.recorder, error)
                found[step] = (type(error).__name__, f"{error} {getattr(error, 'hint', '')}")
        return found

    async def done(self):
        return await self.recorder.execution.page.evaluate("window.done")


def _bare(value):
    if not isinstance(value, dict):
        return value
    return {key: _bare(item) for key, item in value.items() if key not in HINTS}


@pytest.fixture
def author(pages):
    return Author(pages)
