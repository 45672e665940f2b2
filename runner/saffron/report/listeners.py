"""Which listeners a run has."""

import contextlib
import json
import os

from saffron.project.project import Project
from saffron.report.files import Exports, report_writer
from saffron.report.terminal import Terminal
from saffron_schema.events import Event, Listener


def listeners_for(
    project: Project, *, exports: Exports | None = None, events: bool = False, verbose: bool = False
) -> list[Listener]:
    output: Listener = print_event if events else Terminal(project, verbose=verbose)
    if os.environ.get("GITHUB_ACTIONS") == "true" and not events:
        from saffron.report.github import without_commands

        output = without_commands(output)
    return [report_writer(project, output, exports or {}, annotate=not events), output]


def print_event(event: Event) -> None:
    """As a line of JSON, for the program that started the run."""
    with contextlib.suppress(BrokenPipeError):  # the run still has its teardown to do
        print(json.dumps(event.to_json()), flush=True)
