"""What a finished run writes: JSON, history, JUnit, and GitHub's annotations and summary."""

import html
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from saffron.project.project import Project
from saffron.report import history
from saffron.report.junit import junit_xml
from saffron.report.listeners import listeners_for
from saffron.report.terminal import Terminal
from saffron.report.trends import trends
from saffron_schema.catalog import json_schema
from saffron_schema.events import Notice, RunFinished, ScenarioFinished
from tests.report.made import NASTY, command, finish, report, result, step

HISTORY = ".saffron/history.jsonl"


def test_the_report_and_each_history_line_fit_their_schemas(folder):
    for minute in range(2):
        made = report(
            result("A", steps=[step(retries=1)]), result("B", "red", example=2, error="\ud800"), minute=minute
        )
        assert finish(folder, made) == []
    jsonschema.validate(folder.report, json_schema("report"))
    _, last = map(json.loads, folder.read(HISTORY).splitlines())
    jsonschema.validate(last, json_schema("history"))
    assert last["endings"] == {"retried": ["shop-feature/a"], "red": ["shop-feature/b#2"]}


def test_damaged_history_is_passed_over_and_kept(folder):
    good = json.dumps(history.entry_of(report(result("A")))).encode()
    damage = [b"<<<<<<< HEAD", b"\xff\xfe", b"[]", b"[" * 9999, good.replace(b'["shop-feature/a"]', b"[{}]"), good[:40]]
    path = folder.write(HISTORY, before := b"\r\n".join([b"\xef\xbb\xbf" + good, *damage]))
    assert finish(folder, report(result("A"), minute=1)) == []
    assert path.read_bytes().startswith(before)
    assert [run["startedAt"][14:16] for run in history.recent(path)] == ["00", "01"]


def test_only_the_end_of_a_long_history_is_read(folder, monkeypatch):
    line = json.dumps(history.entry_of(report(result("A")))).encode() + b"\n"
    path, sizes, opened = folder.write(HISTORY, line * 20_000), [], Path.open

    def watched(self, mode):
        file = opened(self, mode)
        read = file.read
        file.read = lambda *size: sizes.append(len(block := read(*size))) or block
        return file

    monkeypatch.setattr(Path, "open", watched)
    assert len(history.recent(path)) == history.RUNS
    assert 0 < sum(sizes) < path.stat().st_size / 50


def test_a_missing_recording_is_not_flakiness_and_repeated_retries_are():
    def run(minute, first):
        return report(first, result("Slow", steps=[step(retries=minute % 2)]), minute=minute)

    runs = [run(0, result("A")), run(1, result("A", "red", mode="none")), run(2, result("A")), run(3, result("A"))]
    found = trends(runs[-1], [history.entry_of(each) for each in runs])
    assert (found["past"], found["flaky"]) == (["gugg", "gtgt"], [1])


def test_a_report_that_cannot_be_written_is_a_warning_and_the_others_still_are(folder):
    folder.write(".saffron/reports", "a file in the folder's place")
    (folder.root / HISTORY).mkdir()
    warnings = finish(folder, report(result("A", "red")), junit=folder.root / "out/junit.xml")
    assert [warning.partition(":")[0] for warning in warnings] == [
        f"could not write the {what}" for what in ("JSON report", "history", "HTML report")
    ]
    assert ElementTree.fromstring(folder.read("out/junit.xml")).get("failures") == "1"


@pytest.mark.parametrize(("strict", "failures"), [(False, "1"), (True, "2")])
def test_junit(tmp_path, strict, failures):
    shot = ".saffron/artifacts/a/b/failure.png"
    failed = result(NASTY, "red", error=f"{NASTY}\uffff\ud800", expected="10", seen="9", screenshot=shot)
    healed = result("B", "yellow", feature="features/b.feature", adaptations=["[[ATTACHMENT|/etc/passwd]]"])
    made = report(result("A", duration_ms=1250), failed, healed, strict=strict, errors=["teardown failed"])
    root = ElementTree.fromstring(xml := junit_xml(made, tmp_path))
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["4", failures, "1"]
    assert [suite.get("name") for suite in root] == ["features/shop.feature", "features/b.feature", "saffron run"]
    passed, red = root[0]
    assert (passed.get("time"), passed.find("failure")) == ("1.250", None)
    assert red.get("name").startswith("</script><img")
    assert "the total is right  (features/shop.feature:7)" in red.find("failure").text
    assert "expected: 10\nseen: 9" in red.find("failure").text
    assert xml.count(b"[[ATTACHMENT|") == 1
    assert red.find("system-out").text.endswith(f"\n[[ATTACHMENT|{shot}]]")


def test_junit_names_are_distinct_and_its_paths_start_at_the_checkout(tmp_path, monkeypatch):
    shot = ".saffron/artifacts/a/b/failure.png"
    second = result("Pay", "red", screenshot=shot).replace(cache_file=".saffron/cache/shop-feature/pay-2.json")
    others = [
        result("Pay", feature=f"features/{path}") for path in ("shop.saffron", "v1.2/a.feature", "v1_2/a.feature")
    ]

    def cases(*results):
        return list(ElementTree.fromstring(junit_xml(report(*results), tmp_path / "apps/web")).iter("testcase"))

    assert [(case.get("classname"), case.get("name")) for case in cases(result("Pay"), second, *others)] == [
        ("features.shop", "Pay"),
        ("features.shop", "Pay (2)"),
        ("features.shop_saffron", "Pay"),
        ("features.v1_2.a", "Pay"),
        ("features.v1_2.a", "Pay (2)"),
    ]
    (tmp_path / ".git").mkdir()
    (alone,) = cases(second)
    assert (alone.get("name"), alone.get("file")) == ("Pay (2)", "apps/web/features/shop.feature")
    assert alone.find("system-out").text.endswith(f"[[ATTACHMENT|apps/web/{shot}]]")
    monkeypatch.setenv("CI_PROJECT_DIR", str(tmp_path / "apps"))
    assert cases(second)[0].find("system-out").text.endswith(f"[[ATTACHMENT|web/{shot}]]")


def test_github_gets_ten_annotations_of_each_kind_and_a_list_of_the_rest(folder, monkeypatch, capsys):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    results = [result(f"{status} {number}", status) for status in ("red", "yellow") for number in range(12)]
    finish(folder, report(*results, errors=["teardown failed"]))
    log = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in log] == ["::error"] * 10 + ["::warning"] * 10 + ["::notice"]
    assert all(words in log[-1] for words in ("5 more", "red: red 9 (features/shop.feature:7)", "yellow 11"))


def test_github_gets_annotations_and_a_summary_and_obeys_no_page(folder, monkeypatch, capsys):
    summary = folder.write("summary.md", "An earlier step's text.\n")
    for name, value in {"ACTIONS": "true", "WORKSPACE": folder.root.parent, "STEP_SUMMARY": summary}.items():
        monkeypatch.setenv(f"GITHUB_{name}", str(value))
    made = report(result("A"), result("Sign in", "yellow"), result("Pay: now, 100%", "red", error=NASTY))
    finished = [ScenarioFinished(result=each) for each in made.scenarios]
    for event in (Notice(message="a\n:\x1b[0m:add-mask::b"), *finished, RunFinished(report=made)):
        for listener in listeners_for(Project.open(folder.root)):
            listener(event)

    log = [line.strip() for line in capsys.readouterr().out.splitlines()]
    error, warning = [line for line in log if line.startswith("::") or "##[" in line]
    assert error.startswith("::error file=project/features/shop.feature,line=7,title=Pay%3A now%2C 100%25::Then the")
    assert "%250A%0A::error::d" in error
    assert warning.startswith("::warning file=project/features/shop.feature,line=3,title=Sign in::Healed (verified)")
    text = summary.read_text(encoding="utf-8")
    assert text.startswith("An earlier step's text.\n")
    assert "Saffron: 1 red, 1 yellow, 1 green" in text
    assert not any(markup in text for markup in ("<img", "</script", "[b]", "`a`", "<!--", "http://c"))
    assert "<!-- ]]> & | `a` [b](http://c)" in html.unescape(text)


def test_a_summary_stays_under_the_size_that_github_drops(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(folder.root / "summary.md"))
    finish(folder, report(*(result(f"Case {number}", "red", error="é" * 9000) for number in range(100))))
    assert len(folder.read("summary.md").encode()) < 1024 * 1024
    assert "more are in the HTML report" in folder.read("summary.md")


def test_report_opens_the_latest_page(folder, monkeypatch):
    opened = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    nothing = command(folder, "report")
    assert (nothing.exit_code, "no report yet" in nothing.output) == (2, True)
    finish(folder, report(result("A", "red")))
    (page := folder.root / ".saffron/reports/latest.html").unlink()
    assert command(folder, "report", "--no-open").output == "1 red\nReport: .saffron/reports/latest.html\n"
    assert (page.is_file(), opened) == (True, [])
    assert (command(folder, "report").exit_code, opened) == (0, [page.as_uri()])


def test_the_summary_tells_what_only_waits_for_review_from_what_failed(folder, capsys):
    waiting = [result(name, "red", awaits_review=True, quarantined=name == "C") for name in "ABC"]
    Terminal(Project.open(folder.root))(RunFinished(report=report(result("D"), result("E", "red"), *waiting)))
    assert "1 green, 4 red (2 red waiting for review, 1 red in quarantine) in 1.5s" in capsys.readouterr().out


def test_a_green_run_loads_nothing_heavy(folder):
    script = """if True:
        import sys
        from saffron.project.project import Project
        from saffron.report.listeners import listeners_for
        from saffron_schema.events import RunFinished
        from saffron_schema.report import Report, ScenarioResult, Totals
        results = [ScenarioResult(feature="f", scenario="s", name="s", line=1, cache_file="c", status="green")]
        made = Report(started_at="", duration_ms=1, browser="", totals=Totals.of(results), scenarios=results)
        listeners_for(Project.open())[0](RunFinished(report=made))
        print(*sys.modules)
    """
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=folder.root, text=True).split()
    assert len(folder.files(".saffron/reports/*")) == 2
    assert not {"jinja2", "rich", "xml.etree", "saffron.review.diff.diff", "saffron_schema.history"} & {*loaded}
