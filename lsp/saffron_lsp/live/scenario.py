"""The one scenario that is live, followed through the edits to its file."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from saffron.errors import SaffronError
from saffron.language.model import Scenario
from saffron.live.gherkin_text import scenario_at
from saffron.live.progress import Progress, signature
from saffron_lsp.live.process import LiveProcess
from saffron_lsp.workspace.documents import Workspace
from saffron_lsp.workspace.file import File
from saffron_lsp.workspace.root import Root
from saffron_schema.live import LiveState, StepFailure


@dataclass(eq=False)
class LiveScenario:
    process: LiveProcess
    root: Root
    uri: str
    key: str
    line: int
    headed: bool
    panel: bool = False
    """The client shows the page itself, and is sent its pictures."""
    row: int | None = None
    state: LiveState = field(default_factory=lambda: LiveState(activity="starting"))
    tried: StepFailure | None = None
    """Why the next step would not work, from the latest try."""
    needs_try: bool = False
    is_trying: bool = False

    def scenario(self, file: File | None) -> Scenario | None:
        """It is known by its name while lines move, and by its line while its name is typed."""
        if file is None or file.uri != self.uri:
            return None
        scenarios = file.feature.scenarios
        found = [each for each in scenarios if each.key == self.key] or [
            each for each in scenarios if each.line == self.line
        ]
        for each in found[:1]:
            self.key, self.line = each.key, each.line
            with contextlib.suppress(SaffronError):
                return scenario_at(file.project, file.path, each.line)
        return None

    def progress(self, file: File | None) -> Progress | None:
        scenario = self.scenario(file)
        return Progress.of(scenario, self.state) if scenario else None

    def failure(self, progress: Progress) -> StepFailure | None:
        """Of the next step, for as long as its words stay the same."""
        step = progress.next_step
        about_it = (each for each in (self.state.failure, self.tried) if each and each.index == progress.done)
        return next((each for each in about_it if step and each.signature == signature(step)), None)

    def source(self, files: Workspace) -> dict[str, Any]:
        """What the live process needs to find the scenario as the editor shows it."""
        unsaved = {each.path: each.text for each in files.buffers.values() if each.root is self.root}
        file = files.file(self.uri)
        if file is None or self.scenario(file) is None:
            raise SaffronError("The live scenario is no longer in its file.", "Undo that edit, or stop.")
        return {"buffers": unsaved, "path": file.path, "line": self.line, "row": self.row}
