"""The one scenario that is live: where it stands in its file's present text, and how far its page has come."""

import asyncio
import contextlib
import os
import sys
from typing import Any

from saffron.errors import SaffronError
from saffron.language.model import Scenario, Step
from saffron.live.gherkin_text import scenario_at
from saffron.live.progress import common_prefix, signature
from saffron_lsp.process import Message, SaffronProcess
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File
from saffron_schema.live import LiveAnswer, LiveState, StepFailure


def has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


class LiveScenario:
    """`file` and `scenario` are as `follow` last found them."""

    def __init__(self, process: SaffronProcess, files: Workspace, file: File, scenario: Scenario, headed: bool) -> None:
        self.process, self.files, self.headed = process, files, headed
        self.file, self.scenario = file, scenario
        self.is_lost = False
        """It has been deleted, or cut to be pasted elsewhere. Only its name brings it back."""
        self.panel = False
        """The client shows the page itself, and is sent its pictures."""
        self.row: int | None = None
        self.state = LiveState(activity="starting")
        self.needs_try = asyncio.Event()
        self.tried: StepFailure | None = None
        """Why the next step would not work, from the latest try."""
        self.debugged: str | None = None
        """The signature of the failed step that "Debug here" stopped before."""
        self._names = [each.name for each in file.feature.scenarios]
        self._position = sum(each.line < scenario.line for each in file.feature.scenarios)

    def follow(self) -> bool:
        """Finds the scenario in the present text. Returns whether it is still there."""
        file = self.files.file(self.file.uri)
        scenarios = file.feature.scenarios if file else ()
        names = [each.name for each in scenarios]
        position, self.is_lost = self._position_in(names), True
        if file and position is not None:
            with contextlib.suppress(SaffronError):
                self.scenario = scenario_at(file.project, file.path, scenarios[position].line)
                self.file, self._names, self._position, self.is_lost = file, names, position, False
        return not self.is_lost

    def _position_in(self, names: list[str]) -> int | None:
        """It is known by its name while scenarios move, and by its neighbours while its name is typed."""
        at, known = self._position, self._names
        has_same_neighbours = len(names) == len(known) and names[:at] + names[at + 1 :] == known[:at] + known[at + 1 :]
        if has_same_neighbours and not self.is_lost:
            return at
        namesakes = [index for index, name in enumerate(names) if name == known[at]]
        if len(namesakes) < known.count(known[at]) and len(names) < len(known):
            return None  # the one that is left may be the other
        return min(namesakes, key=lambda index: abs(index - at), default=None)

    def require_in_file(self) -> None:
        if not self.follow():
            raise SaffronError("The live scenario is no longer in its file.", "Undo that edit, or stop.")

    @property
    def done(self) -> int:
        """How many steps of the present text have run."""
        return common_prefix(self.state.ran, self.scenario.steps)

    @property
    def is_edited(self) -> bool:
        """A step that acted has been changed or removed, so the page is no longer the one that the text leads to."""
        return self.done < self.state.acted

    @property
    def next_step(self) -> Step | None:
        return None if self.is_edited else next(iter(self.scenario.steps[self.done :]), None)

    @property
    def failure(self) -> StepFailure | None:
        """Of the next step, for as long as its words stay the same."""
        about_it = (each for each in (self.state.failure, self.tried) if each and each.index == self.done)
        return next((each for each in about_it if self.next_step and each.signature == signature(self.next_step)), None)

    @property
    def has_failed(self) -> bool:
        """The next step was run on this page and failed. It was not only tried."""
        return self.failure is not None and self.failure is self.state.failure

    async def ask(self, do: str) -> LiveAnswer:
        return LiveAnswer.from_json(await self.process.request(do))

    async def request_with_text(self, do: str, **more: Any) -> Message:
        """Adds what the live process needs to find the scenario as the editor shows it."""
        self.require_in_file()
        place = {"path": self.file.path, "line": self.scenario.line, "row": self.row}
        return await self.process.request(do, buffers=self.file.project.index.buffers, **place, **more)
