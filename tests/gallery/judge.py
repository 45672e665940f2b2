"""Records and replays widget checks in one process and one browser, and says which were right.

It runs under the Python of the build that is measured: `python -m tests.gallery.judge "mui select: choose" ...`
prints one JSON line for each verdict.
"""

import asyncio
import json
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import TimeoutError as PlaywrightTimeout

from saffron.browser.host import BrowserHost
from saffron.errors import SaffronError
from saffron.failure import Failure
from saffron.project.project import Project
from saffron.record.builtin.author import arm_dialog, record_step
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.replay.player import play
from saffron_schema.config import Config
from tests.gallery.checks import all_checks, write_scenario
from tests.gallery.site import Gallery, built

PAGES_AT_ONCE = 3
PATIENT_MS = 4000
HASTY_MS = 1000
"""For a check that is meant to fail. The page is drawn before its time starts."""


@dataclass(frozen=True)
class Attempt:
    outcome: str
    """passed, declined or red"""
    why: str = ""
    received: dict | None = None
    recording: object = None


class Judge:
    def __init__(self, host, gallery, root):
        self.host, self.gallery, self.root = host, gallery, root

    async def verdicts(self, check):
        """(name, right | declined | red | wrong, why): one for an action, and two for a state check."""
        if check.is_action:
            return [(check.name, *await self._action(check))]
        recorded = await self._attempt(check, check.true, PATIENT_MS)
        true = recorded
        if recorded.recording:
            true = await self._attempt(check, check.true, PATIENT_MS, recorded.recording)
        return [
            (f"{check.name}, true", "right" if true.outcome == "passed" else true.outcome, true.why),
            (f"{check.name}, false", *await self._false(check, true, recorded.recording)),
        ]

    async def _action(self, check):
        recording = None
        for phase in ("recording", "replay"):
            attempt = await self._attempt(check, check.start, PATIENT_MS, recording)
            if attempt.outcome != "passed":
                return attempt.outcome, attempt.why
            if attempt.received != check.receives:
                return "wrong", f"the {phase} passed, but the app received {attempt.received}, not {check.receives}"
            recording = attempt.recording
        return "right", ""

    async def _false(self, check, true, recording):
        """A check that fails whatever the page shows earns nothing for failing here."""
        if (await self._attempt(check, check.false, HASTY_MS)).outcome == "passed":
            return "wrong", f"it was recorded on a page with {check.false}"
        if recording and (await self._attempt(check, check.false, HASTY_MS, recording)).outcome == "passed":
            return "wrong", f"its recording passed on a page with {check.false}"
        return ("right", "") if true.outcome == "passed" else (true.outcome, "it does not pass where it is true either")

    async def _attempt(self, check, start, timeout_ms, recording=None):
        """Record the check on a fresh page, or replay its recording there."""
        self.gallery.show("/", check.library, start)
        settings = {"baseURL": self.gallery.url, "actionTimeoutMs": timeout_ms, "retries": 0}
        write_scenario(self.root, "gallery", "Check", "/", check.steps)
        (self.root / "saffron.config.json").write_text(json.dumps(settings))
        project = Project.open(self.root)
        (scenario,) = project.scenarios()
        execution = Execution(self.host, project, scenario, None)

        async def before_step(index):
            if index == 1:
                await execution.page.wait_for_selector("#root > *", state="attached")

        try:
            if recording is None:
                recording = await _record(execution, before_step)
            elif stop := await play(execution, recording, before_step):
                return Attempt("red", f"replay: {scenario.steps[stop.step].text} | {stop.failure.message}")
            return Attempt("passed", received=await _received(execution.page, check), recording=recording)
        except SaffronError as error:
            why = f"{scenario.steps[execution.step].text} | {error.message} | {error.hint or ''}"
            return Attempt("red" if isinstance(error, Failure) else "declined", why)
        except Exception as error:
            return Attempt("red", f"crashed: {error!r}")
        finally:
            await execution.close()


async def _record(execution, before_step):
    recorder = Recorder(execution)
    for index in range(len(execution.scenario.steps)):
        await execution.enter(index)
        await before_step(index)
        await arm_dialog(recorder)
        await record_step(recorder)
    return recorder.recording("builtin")


async def _received(page, check):
    """Some widgets tell the app only once the focus leaves them, as it would for a Save button."""
    if not check.is_action:
        return None
    for _ in range(10):
        if (received := await page.evaluate("window.received")) == check.receives:
            break
        with suppress(PlaywrightTimeout):
            await page.locator(":focus").first.blur(timeout=100)
        await asyncio.sleep(0.1)
    return received


async def main(names):
    waiting = (check for check in all_checks() if f"{check.library} {check.name}" in names)
    host, bundles = BrowserHost(Config(), Path.cwd()), built()

    async def work():
        with Gallery(bundles) as gallery, tempfile.TemporaryDirectory() as root:
            judge = Judge(host, gallery, Path(root))
            for check in waiting:
                for verdict in await judge.verdicts(check):
                    print(json.dumps([check.library, *verdict]), flush=True)

    try:
        await asyncio.gather(*(work() for _ in range(PAGES_AT_ONCE)))
    finally:
        await host.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
