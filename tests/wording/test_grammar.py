import re
import subprocess
import sys
from pathlib import Path

import pytest
from gherkin import Parser
from hypothesis import given
from hypothesis import strategies as st

from saffron.wording import intents as i
from saffron.wording.english.wordings import WORDINGS
from saffron.wording.parse import read_wording

ROOT = Path(__file__).parents[2]
DOCS = (ROOT / "docs/reference/steps.md").read_text(encoding="utf-8")


def documented():
    for block in re.findall(r"```gherkin\n(.*?)```", DOCS, re.DOTALL):
        yield from Parser().parse(f"Feature: F\nScenario: S\n{block}")["feature"]["children"][0]["scenario"]["steps"]


def test_every_documented_step_is_read_as_its_keyword_says():
    steps = list(documented())
    assert len(steps) > 100
    for step in steps:
        rows = step.get("dataTable", {}).get("rows")
        table = rows and tuple(tuple(cell["value"] for cell in row["cells"]) for row in rows)
        is_then = step["keyword"] == "Then "
        intents = read_wording(step["text"], is_then, table, step.get("docString", {}).get("content"))
        assert intents, step["text"]
        assert {i.is_check(intent) for intent in intents} == {is_then}, step["text"]


def test_every_listed_wording_is_documented():
    texts = {step["text"] for step in documented()}
    assert [wording.example for wording in WORDINGS if wording.example not in texts] == []


@pytest.mark.parametrize(
    "wording",
    [
        'I click "Save" quickly',
        'I do not click "Save"',
        'I try to click "Save"',
        'I click "Save" without filling the form',
        'I click "Save',
        "I enter a valid email in the email field",
        "I enter password in the password field",
        'I select "A" or "B" from "Tags"',
        'I should never see "Error"',
        'I should see "a" or "b"',
        'I should see only "Tandem" boats in the list',
        'I should see "Saved" if it is shown',
        "I should see an error message",
        "I should see the dashboard",
        "I check the total is correct",
        'I am signed in as "ada" with password "x"',
        'I should see ""',
    ],
)
def test_a_word_left_over_declines_the_step(wording):
    assert read_wording(wording) is None
    assert read_wording(wording, True) is None


def test_a_table_or_doc_string_is_never_ignored():
    assert read_wording('I click "Save"', False, (("a", "b"),)) is None
    assert read_wording('I should see "Save"', True, None, "text") is None


@pytest.mark.parametrize(
    ("wording", "field", "value"),
    [
        ("I fill in 'Name' with 'O'Brien'", "Name", "O'Brien"),
        ("The user has entered “Ada” into the “Name” field.", "Name", "Ada"),
        ('fill in "Name" with "the “best” one"', "Name", "the “best” one"),
        (r'I fill in "Name" with "say \"hi\" now"', "Name", 'say "hi" now'),
        ('I fill in "input[name="q"]" with ""', 'input[name="q"]', ""),
        ("I enter <first name> in the First name field", "First name", "<first name>"),
        ("I set Arrival to {date+7:MMM D, YYYY}", "Arrival", "{date+7:MMM D, YYYY}"),
        ('I set "Arrival" to 2 weeks from today', "Arrival", i.Day(14)),
        ('User enters Email as "a@b.c"', "Email", "a@b.c"),
    ],
)
def test_quotes_and_tokens(wording, field, value):
    (put,) = read_wording(wording)
    assert (put.element.name, put.value) == (field, value)


def test_qualifiers_are_kept():
    assert len(read_wording('I click "Save" twice')) == 2
    assert read_wording('I right-click "Heron"')[0].button == "right"
    assert read_wording('I should see "Life jackets" as unticked')[0].state == "unchecked"
    (count,) = read_wording("the bookings table should have more than 2 rows")
    assert (count.count, count.bound, count.element.scope.name) == (3, "atLeast", "bookings")


def test_the_keyword_settles_only_what_is_ambiguous():
    assert isinstance(read_wording('I am on "/cart"', False)[0], i.Visit)
    assert isinstance(read_wording('I am on "/cart"', True)[0], i.At)
    assert isinstance(read_wording('I should see "Total 10"', False)[0], i.See)
    assert isinstance(read_wording('I click "Next"', True)[0], i.Click)
    assert isinstance(read_wording('I have selected "Large"', False)[0], i.Choose)
    assert read_wording('I have selected "Large"', True) is None


WORDS = 'I the click enter should not see in and , row "a" "b" 3 if it is shown field with <x> \' " first of'


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join) | st.text(max_size=40))
def test_no_quoted_value_is_lost_and_nothing_crashes(wording):
    intents = read_wording(wording)
    for value in re.findall(r'"(\w)"', wording) if intents else ():
        assert value in repr(intents)


def test_snippets():
    snippets = {each.example: each.snippet for each in WORDINGS}
    assert snippets['the "Total" should be "$12.00"'] == r'the "${1:Total}" should be "${2:\$12.00}"'


def test_reading_a_step_loads_no_browser():
    code = "import sys, saffron.wording.parse, saffron.wording.english.wordings; sys.exit('playwright' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
