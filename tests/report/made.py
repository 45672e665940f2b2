"""Results and reports made by hand, and the commands run inside the test's process."""

import base64
import contextlib

from click.testing import CliRunner

from saffron.cli.main import saffron
from saffron.language.slugs import slug
from saffron.project.project import Project
from saffron.report.files import report_writer
from saffron_schema.events import RunFinished
from saffron_schema.proposal import Usage
from saffron_schema.report import Report, ScenarioResult, StepResult, Totals

NASTY = '</script><img src=x onerror="document.title=1"><!-- ]]> & | `a` [b](http://c)'
NASTY += " %0A\n::error::d ##[error]e \x1b[31m\0"
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def step(text="I open the shop", status="passed", **fields):
    return StepResult(keyword="Then", text=text, file="features/shop.feature", line=7, status=status, **fields)


def result(name, status="green", **fields):
    by_status = {
        "green": {"mode": "replay", "steps": [step()]},
        "yellow": {
            "mode": "heal",
            "steps": [step()],
            "verified": True,
            "proposal": f".saffron/proposals/f/{slug(name)}.json",
        },
        "red": {"mode": "replay", "steps": [step(), step("the total is right", "failed")], "error": "wrong total"},
    }
    named = {"feature": "features/shop.feature", "scenario": name, "name": name, "line": 3}
    cache_file = f".saffron/cache/shop-feature/{slug(name)}.json"
    return ScenarioResult(**{**named, **by_status[status], **fields}, cache_file=cache_file, status=status)


def report(*results, minute=0, **fields):
    usage = sum((each.usage for each in results), Usage())
    usual = {"started_at": f"2026-03-01T10:{minute:02}:00.000Z", "duration_ms": 1500, "browser": "chromium"}
    return Report(**{**usual, **fields}, totals=Totals.of(list(results)), usage=usage, scenarios=list(results))


def finish(folder, made, *, planned=None, junit=None):
    """End a run with the report `made`. Returns the warnings."""
    project, notices = Project.open(folder.root), []
    made = made.replace(planned=planned or len(made.scenarios), strict=project.config.strict)
    report_writer(project, notices.append, {"junit": junit} if junit else {})(RunFinished(report=made))
    return [notice.message for notice in notices]


def command(folder, *arguments):
    with contextlib.chdir(folder.root):
        return CliRunner().invoke(saffron, [str(argument) for argument in arguments], catch_exceptions=False)
