"""The build of Saffron that is measured, and projects for it. It is driven through its command line only."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
SUITES = Path(__file__).parent / "suites"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_"))},
    "SAFFRON_BROWSER_ARGS": "'--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost'",
}


@dataclass(frozen=True)
class Build:
    saffron: Path | None = None
    """Another build's `saffron` command. None is this checkout's."""

    @property
    def python(self):
        return self.saffron.with_name("python") if self.saffron else Path(sys.executable)

    @property
    def folder(self):
        """Its results, and the projects that they came from."""
        other = self.saffron and hashlib.sha256(bytes(self.saffron)).hexdigest()[:8]
        return ROOT / "build/field" / (other or "checkout")

    @property
    def commit(self):
        git = ["git", "-C", self.python.parent, "describe", "--always", "--dirty"]
        return subprocess.run(git, capture_output=True, text=True).stdout.strip() or "unknown"

    def project(self, name, source=None):
        """A new project, with a copy of the files of `source`."""
        root = self.folder / name
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir(parents=True)
        if source:
            shutil.copytree(source, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return Project(self, root)


@dataclass(frozen=True)
class Project:
    build: Build
    root: Path

    def use(self, app, **settings):
        self.configure(**{"baseURL": app.url, "reset": app.reset_command, **settings})

    def configure(self, **settings):
        (self.root / "saffron.config.json").write_text(json.dumps(settings, indent=2))

    def saffron(self, *arguments):
        command = [self.build.saffron] if self.build.saffron else [sys.executable, "-m", "saffron"]
        return subprocess.run([*command, *arguments], cwd=self.root, env=ENVIRONMENT, capture_output=True, text=True)

    def run(self, *arguments):
        """The scenarios of the run's report. A run that fails as a whole is no measurement, and raises."""
        latest = self.root / ".saffron/reports/latest.json"
        latest.unlink(missing_ok=True)
        done = self.saffron("run", *arguments)
        if done.returncode not in (0, 1) or not latest.exists() or json.loads(latest.read_text()).get("errors"):
            raise RuntimeError(f"saffron run failed in {self.root}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return json.loads(latest.read_text())["scenarios"]

    def accept(self, results):
        """Accept the proved recordings among these results, held or not, and return those results."""
        proved = [result for result in results if is_proved(result) or is_guessed(result)]
        if proved:
            done = self.saffron("accept", *(result["proposal"] for result in proved))
            assert done.returncode == 0, done.stdout + done.stderr
        return proved


def scenarios_in(folder):
    """Each scenario's name, and how `saffron run` selects it."""
    return {
        name: f"{path.relative_to(folder)}:{name}"
        for path in sorted(folder.glob("features/*.feature"))
        for name in re.findall(r"^\s*Scenario: (.+)$", path.read_text(), re.MULTILINE)
    }


def is_proved(result):
    return result["status"] != "red" and result.get("verified") is True


def is_guessed(result):
    """It is proved, and red only until someone accepts its guesses."""
    return result.get("verified") is True and any(note["kind"] == "guessed step" for note in result.get("notes", ()))


def why(result):
    """What a result that is not green says for itself."""
    parts = (result.get("failedStep"), result.get("error"), result.get("hint"), *result.get("adaptations", ()))
    parts += tuple(result.get("warnings", ()))
    return " | ".join(" ".join(part.split()) for part in parts if part)


def is_suggested(result):
    return any(note["kind"] == "suggested heal" for note in result.get("notes", ()))
