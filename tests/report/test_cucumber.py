"""Cucumber's formats, judged by its own schema, parser and HTML report."""

import base64
import json
import subprocess
from pathlib import Path

import jsonschema
import pytest
from gherkin import Compiler, Parser
from playwright.async_api import expect

from saffron.project.project import Project
from tests.harness.pages import Answer, Site
from tests.harness.project import ProjectFolder
from tests.harness.runs import accept_all, commit
from tests.report.made import NASTY, command, finish, report, result, step

HERE = Path(__file__).parent
SCHEMA = HERE.parents[1] / "tools/node_modules/@cucumber/messages/messages.schema.json"
BOTH = ("--messages", "out/run.ndjson", "--cucumber-json", "out/run.json")
HIRE = """
@shop
Feature: Hire
  Boats by the day.

  Background:
    Given I look at "/"

  Scenario: Renamed button
    When I click "Book now"
    Then I should see "Booked"

  @skip
  Scenario: Gift cards
    Then I should see "Gift cards"

  Rule: Members sign in
    Background:
      * I fill "Key" with "{env:SHOP_KEY}"

    Scenario Outline: Greet <name>
      When I fill "Password" with "<password>"
      Then I should see "Hello <name>"
      Examples: {data:people}

  StepSet: I look at "<page>"
    Given I open "<page>"
    And I should see "Harbour"
"""
API = """
@api
Feature: Berths
  Scenario: Wobbly
    When I ask
    And I ask

  Scenario: Not recorded
    When I do something that no author understands
"""
PAGE = """<h1>Harbour</h1><p>Hello Ana</p><label>Key <input></label><label>Password <input type=password></label>
<button id=book onclick="this.after('Booked')">{}</button>"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """One real run with a result of every sort."""
    folder = ProjectFolder(tmp_path_factory.mktemp("cucumber"))
    with Site() as site:
        site["/"], site["/ok"] = PAGE.format("Book now"), {}
        site["/wobbly"] = lambda _: {} if len(site.hits("/wobbly")) > 1 else Answer({}, 503)
        folder.configure(baseURL=site.url, skip="@skip", actionTimeoutMs=1500)
        folder.write(".env", "SHOP_KEY=k3y-of-the-shop\n")
        folder.write("data/people.csv", "name,password\nAna,open-sesame\nBo,open-sesame\n")
        folder.write("features/hire.saffron", HIRE)
        folder.write("features/api.feature", API)
        commit(
            folder,
            "Wobbly",
            *({"action": "request", "method": "GET", "url": url, "status": 200} for url in ("/ok", "/wobbly")),
        )
        start = {"action": "goto", "url": "/"}, _sees("Harbour")
        fills = (
            {"action": "fill", "target": {"label": label}, "value": value}
            for label, value in (("Key", "{env:SHOP_KEY}"), ("Password", "<password>"))
        )
        commit(folder, "Greet <name>", *start, *fills, _sees("Hello <name>"))
        folder.saffron("run", "features/hire.saffron:Renamed button")
        accept_all(folder)
        site["/"] = PAGE.format("Book")
        done = folder.saffron("run", "--scenario-retries", "1", *BOTH)
    statuses = [(each["status"], each["mode"], each["flaky"]) for each in folder.report["scenarios"]]
    assert [status for status, _, _ in statuses] == ["green", "red", "yellow", "skipped", "green", "red"], done.output
    assert (statuses[0][2], statuses[2][1], "warning" in done.output) == (True, "heal", False), done.output
    return folder


def _sees(text):
    return {"action": "expectVisible", "target": {"text": text}}


def envelopes(folder):
    """Each is valid, and names only what an earlier one has defined."""
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text("utf-8")))
    found, known = [json.loads(line) for line in folder.read("out/run.ndjson").splitlines()], set()
    for envelope in found:
        validator.validate(envelope)
        pairs = list(_pairs(envelope))
        ids = [value for key, value in pairs if key == "id"]
        assert len(known | set(ids)) == len(known) + len(ids)
        known |= set(ids)
        assert {value for key, value in pairs if key.endswith(("Id", "Ids"))} <= known
    return found


def _pairs(value, key=""):
    if isinstance(value, dict | list):
        for inner, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            yield from _pairs(each, inner)
    else:
        yield key, value


def of_kind(found, kind):
    return [each[kind] for each in found if kind in each]


def attempts(found):
    """For each one, its scenario's name and the first letter of each status, the hook's last."""
    pickles = {each["id"]: each["name"] for each in of_kind(found, "pickle")}
    names = {each["id"]: pickles[each["pickleId"]] for each in of_kind(found, "testCase")}
    ends = of_kind(found, "testStepFinished")
    return [
        (
            names[each["testCaseId"]],
            "".join(end["testStepResult"]["status"][0] for end in ends if end["testCaseStartedId"] == each["id"]),
        )
        for each in of_kind(found, "testCaseStarted")
    ]


def test_messages_hold_every_attempt_with_its_evidence(ran):
    found = envelopes(ran)
    assert attempts(found) == [
        ("Wobbly", "PFS"),
        ("Wobbly", "PPP"),
        ("Not recorded", "FP"),
        ("Renamed button", "PPPPP"),
        ("Gift cards", "SSSS"),
        ("Greet Ana", "PPPPPP"),
        ("Greet Bo", "PPPPFS"),
        ("Greet Bo", "PPPPFP"),
    ]
    assert [each["willBeRetried"] for each in of_kind(found, "testCaseFinished")].count(True) == 2
    assert of_kind(found, "testRunFinished")[0]["success"] is False
    bodies = [base64.b64decode(each["body"]) for each in of_kind(found, "attachment")]
    assert [body[:6] for body in bodies] == [b"Flaky:", b"Healed", b"\x89PNG\r\n", b"\x89PNG\r\n"]
    assert [(each["type"], each["text"]) for each in of_kind(found, "pickle")[-1]["steps"]] == [
        ("Context", 'I open "/"'),
        ("Context", 'I should see "Harbour"'),
        ("Context", 'I fill "Key" with "{env:SHOP_KEY}"'),
        ("Action", 'I fill "Password" with "********"'),
        ("Outcome", 'I should see "Hello Bo"'),
    ]


def test_no_report_holds_a_secret_or_a_password_of_a_row(ran):
    assert any("********" in line for line in ran.report["scenarios"][-1]["steps"][3]["actedOn"])
    for name in ("out/run.ndjson", "out/run.json", ".saffron/reports/latest.json", ".saffron/reports/latest.html"):
        text = (ran.root / name).read_text("utf-8")
        assert ("open-sesame" in text, "k3y-of" in text) == (False, False), name


async def test_cucumbers_html_report_shows_the_run(ran, host):
    render = ["node", HERE / "render_messages.mjs"]
    html = subprocess.check_output(render, input=ran.read("out/run.ndjson").encode())  # noqa: ASYNC221
    context, errors = await host.new_context(None), []
    page = context.pages[0]
    page.on("pageerror", lambda error: errors.append(error))
    await page.goto(ran.write("out/run.html", html).as_uri())
    for text in ("50% (3 / 6) passed", "Members sign in", 'I should see "Hello Bo"'):
        await expect(page.get_by_text(text).first).to_be_visible()
    await context.close()
    assert errors == []


def test_the_older_json_has_the_last_attempt_of_each(ran):
    berths, hire = ran.read("out/run.json")
    assert (hire["uri"], hire["description"].strip(), hire["tags"]) == (
        "features/hire.saffron",
        "Boats by the day.",
        [{"name": "@shop", "line": 1}],
    )
    elements = berths["elements"] + hire["elements"]
    assert [(each["id"], "".join(s["result"]["status"][0] for s in each["steps"])) for each in elements] == [
        ("berths;wobbly", "pp"),
        ("berths;not-recorded", "f"),
        ("hire;renamed-button", "pppp"),
        ("hire;gift-cards", "sss"),
        ("hire;members-sign-in;greet-<name>;{data:people};2", "ppppp"),
        ("hire;members-sign-in;greet-<name>;{data:people};3", "ppppf"),
    ]
    failed = elements[-1]["steps"][-1]
    assert (failed["keyword"], failed["embeddings"][0]["mime_type"]) == ("Then ", "image/png")
    assert "Hello Bo" in failed["result"]["error_message"]
    assert base64.b64decode(elements[2]["after"][0]["embeddings"][0]["data"]).startswith(b"Healed")


def results(folder, path="features/shop.feature", **fields):
    """A made-up result for each scenario and row of a real file."""
    return [
        result(
            scenario.name,
            **{
                "feature": path,
                "line": scenario.line,
                "example": row and row.number,
                "row": dict(row.values) if row else {},
                "steps": [step(each.text) for each in scenario.steps],
                **fields,
            },
        ).replace(cache_file=f".saffron/cache/{scenario.key}.json")
        for scenario in Project.open(folder.root).feature(path).scenarios
        for row in scenario.rows or [None]
    ]


def export(folder, *made, **fields):
    finish(folder, report(*made, **fields))
    done = command(folder, "report", "--no-open", *BOTH)
    assert done.exit_code == 0, done.output
    return envelopes(folder), folder.read("out/run.json")


def _without_ids(value):
    if isinstance(value, dict):
        kept = {key: each for key, each in value.items() if not key.endswith(("id", "Id"))}
        return {key: len(each) if key.endswith("Ids") else _without_ids(each) for key, each in kept.items()}
    return [_without_ids(each) for each in value] if isinstance(value, list) else value


GERMAN = '''# language: de
@a
Funktionalität: Miete
  Grundlage:
    Angenommen ein Boot
  # ein Kommentar
  Szenario: Leer
  @b
  Regel: Preise
    Grundlage:
      Und ein Preis
    Szenariogrundriss: Für <n> Tage
      Wenn ich <n> wähle
        | Tage | <n> \\| 日 |
      Dann steht da
        """json
        {"n": <n>}
        """
      Beispiele: ohne Zeilen
      @c
      Beispiele: kurz
        | n |
        | 1 |
      Beispiele: lang
        | n  |
        | 30 |
'''


def test_a_plain_feature_gives_the_tree_and_the_pickles_that_gherkin_gives(folder):
    folder.write("features/shop.feature", b"\xef\xbb\xbf" + GERMAN.replace("\n", "\r\n").encode())
    found, older = export(folder, *results(folder))
    tree = {**Parser().parse(GERMAN), "uri": "features/shop.feature"}
    assert _without_ids(of_kind(found, "gherkinDocument")) == _without_ids([tree])
    assert _without_ids(of_kind(found, "pickle")) == _without_ids(Compiler().compile(tree))
    when, then = older[0]["elements"][-1]["steps"][2:]
    assert (when["rows"], then["doc_string"]["value"]) == ([{"cells": ["Tage", "30 | 日"]}], '{"n": 30}')


def test_sets_from_another_file_stand_in_for_their_calls(folder):
    pay = "StepSet: Pay\n  StepSet Nothing\n  When I pay\n    | card | 1 |\n  StepSet Check\n"
    folder.write("features/sets.saffron", f"{pay}StepSet: Check\n  Then it is paid\nStepSet: Nothing\n")
    rows = "  Examples:\n   | a   | pin  |\n   | x\\|y | 4711 |\n"
    folder.write("features/s.saffron", f"Feature: S\n Scenario Outline: O\n  StepSet Pay\n  * Nothing\n  * Pay\n{rows}")
    found, older = export(folder, *results(folder, "features/s.saffron"))
    steps = [(each["keyword"], each["name"], each["line"]) for each in older[0]["elements"][0]["steps"]]
    assert steps == [(*each, line) for line in (3, 5) for each in (("When ", "I pay"), ("Then ", "it is paid"))]
    assert "| x\\|y | ******** |" in of_kind(found, "source")[0]["data"]
    assert "4711" not in json.dumps(_without_ids(of_kind(found, "gherkinDocument")))


@pytest.mark.parametrize(
    ("fields", "strict", "statuses", "success"),
    [
        ({"status": "red", "error": NASTY + "\ud800"}, False, "PF", False),  # such as a hook's failure
        ({"status": "red", "quarantined": True}, False, "PF", True),
        ({"status": "yellow"}, True, "PF", False),
        ({"flaky": True}, True, "PF", False),
        ({"status": "yellow"}, False, "PP", True),
    ],
)
def test_a_failure_of_no_step_is_a_failure_in_both_formats(folder, fields, strict, statuses, success):
    folder.configure(strict=strict)
    folder.write("features/shop.feature", "Feature: Shop\n Scenario: Pay\n  When I pay\n")
    found, older = export(folder, *results(folder, **fields))
    assert (attempts(found), of_kind(found, "testRunFinished")[0]["success"]) == ([("Pay", statuses)], success)
    assert ("failed" in [each["result"]["status"] for each in older[0]["elements"][0]["steps"]]) == ("F" in statuses)


def test_devices_and_namesakes_stay_apart_and_a_run_that_broke_says_so(folder):
    folder.write("features/shop.feature", "Feature: Shop\n" + " Scenario: Pay\n  When I pay\n" * 2)
    made = [each for device in ("iPad", "Pixel 7") for each in results(folder, device=device)]
    found, older = export(folder, *made, errors=["teardown failed"])
    assert [name for name, _ in attempts(found)] == ["Pay [iPad]"] * 2 + ["Pay [Pixel 7]"] * 2
    assert len({each["id"] for each in older[0]["elements"]}) == 4
    assert of_kind(found, "testRunFinished")[0]["exception"]["message"] == "teardown failed"
    assert older[1]["elements"][0]["steps"][0]["result"]["error_message"] == "teardown failed"


def test_a_report_of_other_feature_files_is_refused(folder):
    folder.write("features/shop.feature", "Feature: Shop\n Scenario: Pay\n  When I pay\n")
    finish(folder, report(*results(folder)))
    folder.write("features/shop.feature", "Feature: Shop\n Scenario: Pay\n  When I leave\n")
    done = folder.saffron("report", "--no-open", *BOTH)
    assert (done.code, "has changed since that run" in done.stderr, folder.files("out/*")) == (2, True, [])
    assert "a file of their own" in command(folder, "report", "--junit", "a", "--messages", "./a").output
