"""A candidate in a few lines: each step is its Gherkin line, followed by its actions."""

import contextlib
from datetime import UTC, datetime

from saffron.project.project import Project
from saffron.proof.candidate import Candidate
from saffron.proof.prove import prove
from saffron.proof.static_checks import read_notes
from saffron.replay.execution import Execution
from saffron_schema.migrate import read_recording
from tests.harness.pages import recording_of

NOW = datetime(2027, 3, 10, 12, tzinfo=UTC)
"""A Wednesday."""


def button(name, **more):
    return {"role": "button", "name": name, **more}


def css(selector):
    return {"fallbackSelectors": [selector]}


def do(action, target=None, **operands):
    return {"action": action, **({"target": target} if target else {}), **operands}


def opens(url="/"):
    return f'When I open "{url}"', do("goto", url=url)


def clicks(name, role="button"):
    return f'When I click "{name}"', do("click", {"role": role, "name": name})


def fills(label, value):
    return f'When I fill in "{label}" with "{value}"', do("fill", {"label": label}, value=value)


def sees(text, words="Then I should see"):
    return f'{words} "{text}"', do("expectVisible", {"text": text, "match": "words"})


def misses(text):
    return f'Then I should not see "{text}"', do("expectHidden", {"text": text})


def candidate_of(folder, *steps, examples="", committed=None, mode="record"):
    """`committed` has the actions that each step had before. The first step is on line 3."""
    lines = "\n".join(step[0] for step in steps)
    folder.write("features/case.feature", f"Feature: Cases\nScenario: Case\n{lines}\n{examples}\n".encode())
    folder.configure(timezone="UTC")
    project = Project.open(folder.root)
    (scenario,) = project.feature("features/case.feature").scenarios
    recording = read_recording(recording_of(scenario, *(list(step[1:]) for step in steps)))
    base = committed and read_recording(recording_of(scenario, *committed))
    row = next(iter(scenario.rows), None)
    return Candidate(project, scenario, row, mode, recording, base, project.values(scenario, row, now=NOW))


def read(folder, *steps, **more):
    return read_notes(candidate_of(folder, *steps, **more))


class Prover:
    """`opened` lists the executions of the latest proof. `reset` is called before each, with its number."""

    def __init__(self, host, site, folder):
        self.host, self.site, self.folder = host, site, folder
        self.opened = []
        self.reset = lambda number: None
        folder.configure(baseURL=site.url, retries=0)

    async def __call__(self, *steps, captured=None, **more):
        candidate = candidate_of(self.folder, *steps, **more)
        candidate.values.captured.update(captured or {})
        self.opened = []

        @contextlib.asynccontextmanager
        async def executions(row):
            self.reset(len(self.opened) + 1)
            self.opened.append(execution := Execution(self.host, candidate.project, candidate.scenario, row))
            try:
                yield execution
            finally:
                await execution.close()

        return await prove(candidate, executions)


def brief(notes):
    return [(note.kind, note.step, "held" if note.held else "advice") for note in notes]
