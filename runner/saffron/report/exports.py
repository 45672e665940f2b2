"""The reports that other tools read. Each is written only where an option asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from saffron.project.files import write_atomic
from saffron.project.project import Project
from saffron.report.html import ReadPicture
from saffron_schema.report import Report


@dataclass(frozen=True)
class Exports:
    junit: Path | None = None
    messages: Path | None = None
    cucumber_json: Path | None = None

    def jobs(self, project: Project, report: Report, pictures: ReadPicture) -> dict[str, Callable[[], object]]:
        """What writes each file, by its name in a message."""
        jobs: dict[str, Callable[[], object]] = {}

        def add(what: str, path: Path, content: Callable[[], bytes]) -> None:
            jobs[f"{what} {path}"] = lambda: write_atomic(path, content())

        if self.junit:
            from saffron.report.junit import junit_xml

            add("the JUnit report", self.junit, lambda: junit_xml(report, project.root))
        if self.messages:
            from saffron.report.cucumber.messages import messages

            add("the Cucumber Messages", self.messages, lambda: messages(project, report, pictures))
        if self.cucumber_json:
            from saffron.report.cucumber.legacy_json import legacy_json

            add("the Cucumber JSON", self.cucumber_json, lambda: legacy_json(project, report, pictures))
        return jobs

    def write(self, project: Project, report: Report, pictures: ReadPicture) -> None:
        for job in self.jobs(project, report, pictures).values():
            job()


NO_EXPORTS = Exports()
