"""The one scenario that is live, followed through the edits to its file."""

import contextlib
import os
import sys
from dataclasses import dataclass, field
from typing import Any

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.live.gherkin_text import scenario_at
from saffron.live.progress import Progress, signature
from saffron_lsp.process import SaffronProcess
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root
from saffron_schema.live import LiveAnswer, LiveState, StepFailure


def has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@dataclass(eq=False)
class LiveScenario:
    process: SaffronProcess
    root: Root
    uri: str
    names: list[str]
    """Of the file's scenarios, when this one was last found among them."""
    position: int
    """Its own, in `names`."""
    line: int
    headed: bool
    panel: bool = False
    """The client shows the page itself, and is sent its pictures."""
    row: int | None = None
    state: LiveState = field(default_factory=lambda: LiveState(activity="starting"))
    tried: StepFailure | None = None
    """Why the next step would not work, from the latest try."""
    debugged: str | None = None
    """The signature of the failed step that "Debug here" stopped before."""
    is_lost: bool = False
    """It has been deleted, or cut to be pasted elsewhere. Only its name brings it back."""
    needs_try: bool = False
    is_trying: bool = False

    @property
    def name(self) -> str:
        return self.names[self.position]

    async def ask(self, do: str, **more: Any) -> LiveAnswer:
        return LiveAnswer.from_json(await self.process.request(do, **more))

    def scenario(self, file: File | None) -> Scenario | None:
        if file is None or file.uri != self.uri:
            return None
        scenarios = file.feature.scenarios
        names = [each.name for each in scenarios]
        position = self._position_in(names)
        self.is_lost = position is None
        if position is not None:
            self.names, self.position, self.line = names, position, scenarios[position].line
            with contextlib.suppress(SaffronError):
                return scenario_at(file.project, file.path, self.line)
        return None

    def _position_in(self, names: list[str]) -> int | None:
        """It is known by its name while scenarios move, and by its neighbours while its name is typed."""
        at, known = self.position, self.names
        has_same_neighbours = len(names) == len(known) and names[:at] + names[at + 1 :] == known[:at] + known[at + 1 :]
        if has_same_neighbours and not self.is_lost:
            return at
        namesakes = [index for index, name in enumerate(names) if name == self.name]
        if len(namesakes) < known.count(self.name) and len(names) < len(known):
            return None  # the one that is left may be the other
        return min(namesakes, key=lambda index: abs(index - at), default=None)

    def progress(self, file: File | None) -> Progress | None:
        scenario = self.scenario(file)
        return Progress.of(scenario, self.state) if scenario else None

    def failure(self, progress: Progress) -> StepFailure | None:
        """Of the next step, for as long as its words stay the same."""
        step = progress.next_step
        about_it = (each for each in (self.state.failure, self.tried) if each and each.index == progress.done)
        return next((each for each in about_it if step and each.signature == signature(step)), None)

    def is_stopped_at_failure(self, progress: Progress) -> bool:
        """The next step failed on this page or in the run that is being debugged, and has not been changed since."""
        step, failure = progress.next_step, self.failure(progress)
        return bool(step and (signature(step) == self.debugged or (failure and failure is self.state.failure)))

    def source(self, files: Workspace) -> dict[str, Any]:
        """What the live process needs to find the scenario as the editor shows it."""
        file = files.file(self.uri)
        if file is None or self.scenario(file) is None:
            raise SaffronError("The live scenario is no longer in its file.", "Undo that edit, or stop.")
        return {"buffers": file.project.index.buffers, "path": file.path, "line": self.line, "row": self.row}
