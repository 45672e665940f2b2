"""Which listeners a run has."""

import os

from saffron.project.project import Project
from saffron.report.exports import NO_EXPORTS, Exports
from saffron.report.files import ReportFiles
from saffron.report.stream import print_event
from saffron.report.terminal import Terminal
from saffron.run.events import Listener


def listeners_for(
    project: Project, *, exports: Exports = NO_EXPORTS, events: bool = False, verbose: bool = False
) -> list[Listener]:
    output: Listener = print_event if events else Terminal(project, verbose=verbose)
    if os.environ.get("GITHUB_ACTIONS") == "true" and not events:
        from saffron.report.github import without_commands

        output = without_commands(output)
    return [ReportFiles(project, output, exports=exports, annotate=not events), output]
