from xml.etree import ElementTree

import pytest

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.report.junit import junit_xml
from saffron.run.options import RunOptions
from saffron.run.runner import Run
from saffron_schema.events import Notice
from tests.harness.guides import follow
from tests.harness.pages import Answer
from tests.harness.runs import commit

pytestmark = pytest.mark.slow


async def run(host, folder, **options):
    """The exit code, the report and the notices."""
    project, events = Project.open(folder.root), []
    started = Run(project, select(project, [], None), RunOptions(**options), [events.append], host=host)
    report = await started.finish()
    return started.exit_code(report), report, [each.message for each in events if isinstance(each, Notice)]


def asking(folder, site, *paths):
    """A recorded @api scenario for each path, which passes when that path answers 200."""
    folder.configure(baseURL=site.url)
    folder.write("features/a.feature", "@api\nFeature: A\n" + "".join(f" Scenario: {p}\n  When I ask\n" for p in paths))
    for path in paths:
        commit(folder, path, {"action": "request", "method": "GET", "url": f"/{path}", "status": 200})


def test_the_guides_skipped_and_quarantined_scenarios_are_counted_and_fail_nothing(folder, site):
    follow("running.md", folder)
    folder.configure(baseURL=site.url, actionTimeoutMs=1500)
    site["/"], site["/offer"] = "<h1>Boats</h1>", "<h1>Full price</h1>"
    for name, url, text in (("The shop opens", "/", "Boats"), ("Today's offer", "/offer", "Half price")):
        commit(folder, name, {"action": "goto", "url": url}, {"action": "expectVisible", "target": {"text": text}})
    done = folder.saffron("run", "--strict", "--junit", "out.xml")
    assert (done.code, site.hits("/gift-cards")) == (0, []), done.output
    assert "1 green, 1 red, 1 skipped (1 red in quarantine)" in done.output
    assert [each["status"] for each in folder.report["scenarios"]] == ["green", "skipped", "red"]
    suite = ElementTree.fromstring(folder.read("out.xml"))
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["3", "0", "2"]


async def test_a_tag_with_no_setting_gets_a_hint_and_an_examples_tag_skips_its_rows(host, folder, site):
    asking(folder, site)
    steps = '  When I send a GET request to "/<n>"\n  Then the response status should be 404\n'
    rows = "  Examples:\n   | n |\n   | a |\n  @skip\n  Examples:\n   | n |\n   | b |\n"
    folder.write("features/a.feature", f"@api\nFeature: A\n Scenario Outline: S\n{steps}{rows}")
    _, report, notices = await run(host, folder)
    assert (report.totals.skipped, ['Set "skip": "@skip"' in notice for notice in notices]) == (0, [True])
    folder.configure(skip="skip")
    _, report, notices = await run(host, folder)
    assert ([each.status for each in report.scenarios], notices) == (["yellow", "skipped"], [])


async def test_a_pass_on_a_retry_is_flaky_and_fails_only_a_strict_run(host, folder, site):
    asking(folder, site, "wobbly", "broken")
    site["/wobbly"] = lambda _: Answer({}, 200 if len(site.hits("/wobbly")) % 2 == 0 else 503)
    folder.configure(scenarioRetries=2)
    _, report, _ = await run(host, folder)
    seen = [(each.status, each.flaky, len(each.failed_attempts)) for each in report.scenarios]
    assert (seen, len(site.hits("/broken"))) == ([("green", True, 1), ("red", False, 2)], 3)
    assert "503" in report.scenarios[0].failed_attempts[0].error
    assert b"<flakyFailure" in junit_xml(report, folder.root)

    site["/broken"] = "mended"
    assert (await run(host, folder))[0] == 0
    folder.configure(strict=True)
    assert (await run(host, folder))[0] == 1


async def test_a_run_stops_at_its_limit_and_the_next_takes_up_what_failed(host, folder, site):
    asking(folder, site, "a", "b", "c", "d")
    site["/b"] = "fine"
    with pytest.raises(SaffronError, match="nothing has run"):
        await run(host, folder, last_failed=True)
    folder.configure(maxFailures=2)
    code, report, _ = await run(host, folder)
    assert (code, [each.status for each in report.scenarios], site.hits("/d")) == (1, ["red", "green", "red"], [])

    site["/a"] = lambda _: Answer({}, 500 if len(site.hits("/a")) == 2 else 200)
    site["/c"] = "fine"
    _, report, _ = await run(host, folder, last_failed=True, repeat=2)
    names = [(each.scenario, each.status) for each in report.scenarios]
    assert names == [("a (repeat 1)", "red"), *((f"{n} (repeat {r})", "green") for n, r in ("a2", "c1", "c2"))]
    _, report, _ = await run(host, folder, last_failed=True)
    assert [each.scenario for each in report.scenarios] == ["a"], "a later green repeat does not hide the red one"
