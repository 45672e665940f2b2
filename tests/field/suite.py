"""The project's own suites as plain data, and their accepted recordings."""

import hashlib
import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from typing import NamedTuple

from tests.field.apps import running
from tests.field.build import SUITES, Project, why


class Step(NamedTuple):
    keyword: str
    text: str

    @property
    def is_check(self):
        return self.keyword == "Then"


@dataclass(frozen=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]

    @property
    def slug(self):
        return re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")

    def write(self, root, file):
        """Write it as a feature of its own. Returns that file's path in the project."""
        path = root / f"features/{file}.feature"
        path.parent.mkdir(exist_ok=True)
        lines = "".join(f"    {step.keyword} {step.text}\n" for step in self.steps)
        path.write_text(f"Feature: {file}\n  Scenario: {self.name}\n{lines}", encoding="utf-8")
        return f"features/{file}.feature"

    def recording(self, root, file, folder="cache"):
        return root / f".saffron/{folder}/{file}-feature/{self.slug}.json"


def suite(app):
    """Each scenario by its name, with the Background written out and every `And` resolved."""
    scenarios = {}
    for path in sorted((SUITES / app).glob("features/*.feature")):
        steps = background = []
        for line in path.read_text(encoding="utf-8").splitlines():
            keyword, _, text = line.strip().partition(" ")
            if keyword == "Scenario:":
                steps = scenarios[text] = list(background)
            elif keyword in ("Given", "When", "Then", "And"):
                steps.append(Step(steps[-1].keyword if keyword == "And" else keyword, text))
    return {name: Scenario(name, tuple(steps)) for name, steps in scenarios.items()}


def recordings(build, release, scenarios):
    """The accepted recording of each scenario that the build can record on this release, by the scenario's name.

    Recording is slow, so they are kept for as long as the build's source and the steps stay the same.
    """
    git = ["git", "-C", build.python.parent]
    source = subprocess.run([*git, "diff", "HEAD", "--", ":/runner", ":/schema"], capture_output=True).stdout
    source += subprocess.run([*git, "rev-parse", "HEAD:runner", "HEAD:schema"], capture_output=True).stdout
    shelf = build.folder / "recordings" / f"{release}-{hashlib.sha256(source).hexdigest()[:8]}"
    shelf.mkdir(parents=True, exist_ok=True)
    kept = {one: shelf / f"{one.slug}-{hashlib.sha256(repr(one).encode()).hexdigest()[:8]}.json" for one in scenarios}
    if missing := [one for one in scenarios if not kept[one].exists()]:
        project = build.project(f"recordings/project-{release}-{missing[0].slug}")
        with running(release) as app:
            project.use(app)
            results = project.run(*(one.write(project.root, one.slug) for one in missing))
        accepted = {result["name"] for result in project.accept(results)}
        for result in results:
            if result["name"] not in accepted:
                print(f"not recorded on {release}: {result['name']}\n    {why(result)}", flush=True)
        for one in missing:
            if one.name in accepted:
                shutil.copy(one.recording(project.root, one.slug), kept[one])
    return {one.name: json.loads(path.read_text(encoding="utf-8")) for one, path in kept.items() if path.exists()}


def place(project: Project, file, scenario, recording):
    """Put a scenario and its recording into a project. Returns the feature's path."""
    feature = scenario.write(project.root, file)
    path = scenario.recording(project.root, file)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({**recording, "feature": feature}, indent=2), encoding="utf-8")
    return feature
