"""A project with committed recordings and proposals, made without a browser."""

from click.testing import CliRunner

from saffron.cli.main import saffron
from saffron.project.project import Project
from saffron.review.binding import bind
from saffron.review.diff.diff import diff_of
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron_schema.migrate import read_recording
from saffron_schema.proposal import FeatureEdit, Proposal
from tests.harness.actions import migrated
from tests.harness.pages import recording_of
from tests.harness.project import Outcome

OPEN = {"action": "goto", "url": "/"}


def click(name, **more):
    return migrated({"action": "click", "target": {"role": "button", "name": name, **more}})


def fill(value):
    return {"action": "fill", "target": {"kind": "label", "name": "Field"}, "value": value}


def see(text):
    return {"action": "expectVisible", "target": {"kind": "literalText", "text": text}}


def feature(**scenarios):
    """Each scenario by its name, with its lines."""
    blocks = (f"  Scenario: {name}\n" + "".join(f"    {line}\n" for line in lines) for name, lines in scenarios.items())
    return "Feature: Shop\n" + "\n".join(blocks)


class Desk:
    def __init__(self, folder):
        self.folder = folder

    @property
    def project(self):
        return Project.open(self.folder.root)

    def write(self, **scenarios):
        self.folder.write("features/shop.feature", feature(**scenarios))

    def edit(self, old, new, name="features/shop.feature"):
        path = self.folder.root / name
        assert old.encode() in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    def scenario(self, name):
        return next(each for each in self.project.scenarios() if each.name == name)

    def recording(self, name, *steps, plain=(), **fields):
        """`plain` lists the steps under `Then` that were recorded as actions."""
        scenario = self.scenario(name)
        stored = recording_of(scenario, *steps, **fields)
        for index, (step, was) in enumerate(zip(scenario.steps, stored["steps"], strict=True)):
            was |= {"docString": step.doc_string} if step.doc_string is not None else {}
            was |= {"kind": "action"} if index in plain else {}
        return stored

    def commit(self, name, *steps, **fields):
        file = f".saffron/cache/{self.scenario(name).key}.json"
        self.folder.write(file, self.recording(name, *steps, **fields))
        return file

    def propose(self, name, *steps, edits=(), plain=(), recording=None, **fields):
        project, scenario = self.project, self.scenario(name)
        base = project.store.read_recording(scenario.key)
        recording = recording or self.recording(name, *steps, plain=plain)
        edits = [{"original": scenario.steps[edit["step"]].text, **edit} for edit in edits]
        edits = [{"text": edit["original"], **edit} for edit in edits]
        recording = read_recording(recording)
        binding = bind(scenario, base, recording, [FeatureEdit.from_json(e) for e in edits])
        proposal = {"version": 2, "mode": "heal" if base else "record", "createdAt": "2026-01-02T00:00:00.000Z"}
        proposal |= {
            "verified": True,
            "featureEdits": edits,
            "binding": binding.to_json(),
            "recording": recording.to_json(),
        }
        return project.relative(project.store.write_proposal(scenario.key, Proposal.from_json(proposal | fields)))

    def state(self, name):
        return recording_state(self.project, self.scenario(name))

    def pending(self, name):
        return pending(self.project, self.scenario(name))

    def diff(self, name):
        return diff_of(self.project, self.pending(name))

    def actions(self, name):
        return [action.to_json() for step in self.state(name).recording.steps for action in step.actions]

    def contents(self):
        files = [*self.folder.files("features/**/*"), *self.folder.files(".saffron/[cp]*/**/*")]
        return {name: (self.folder.root / name).read_bytes() for name in files}

    def saffron(self, *arguments, typed=None):
        """In this process. The fixture has made the project the working folder."""
        result = CliRunner().invoke(saffron, arguments, input=typed, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)
