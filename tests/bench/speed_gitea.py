"""The speed benchmark's real application: 120 scenarios on Gitea, each tool with its own stored sign-in."""

import json
import shutil
from pathlib import Path

from tests.bench.example_project import accept_all, expect
from tests.field.gitea import ISSUES

SUITE = Path(__file__).with_name("speed_gitea_suite")
ROWS = 30
"""For each of the four Outlines."""


def rows(count):
    """No scenario depends on another, so any number of workers can share one Gitea."""
    issues = [{"number": at + 1, "title": issue["title"]} for at, issue in enumerate(ISSUES)]
    return [{**issues[n % len(issues)], "word": issues[n % len(issues)]["title"].split()[-1]} for n in range(count)]


def prepare(project, by_hand, url, count=ROWS):
    """Records the suite in `project`, and lays the same scenarios as specs into `by_hand`, beside its node_modules."""
    shutil.copytree(SUITE, by_hand / "gitea")
    (by_hand / "gitea/rows.json").write_text(json.dumps(rows(count)))
    project.write("features/gitea.feature", (SUITE / "gitea.feature").read_bytes())
    project.configure(
        provider="builtin",
        rowProofs=0,
        sessions={"alice": {"signIn": "features/gitea.feature:Sign in"}},
        session="alice",
    )
    project.write("data/issues.json", rows(1))
    expect(project, "yellow", "--base-url", url)
    accept_all(project)
    project.write("data/issues.json", rows(count))
