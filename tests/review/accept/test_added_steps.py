"""Proposals whose feature edits add steps."""

import pytest

from saffron.project.project import Project
from saffron.review.accept.accept import Choice, accept_chosen
from saffron.review.accept.added_steps import can_add_before, edits_for, plan_additions
from saffron.review.binding import bind
from saffron.review.diff.diff import diff_of
from saffron.review.diff.diff_text import diff_text
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron_schema.migrate import read_recording
from saffron_schema.proposal import FeatureEdit, Proposal
from tests.harness.pages import recording_of

FEATURE = """\
Feature: Shop
  Background:
    Given I open "/"

  Scenario: Pay
    When I fill in:
      | Name | Ada |
    # The last step.
    And I click "Pay"

  Scenario: Leave
    When I pack
    And I pack
"""
SEE = 'Then I should see "Ada"'


@pytest.fixture
def project(folder):
    folder.write("features/sets.saffron", 'StepSet: I pack\n  When I click "Box"\n  And I click "Lid"\n')
    folder.write("features/shop.feature", FEATURE.replace("\n", "\r\n").encode())
    return Project.open(folder.root)


def propose(project, scenario, edits, revised=None):
    revised = revised or plan_additions(project, scenario, edits).scenario
    actions = {
        "action": {"action": "click", "target": {"text": "{table:Name}"}},
        "assertion": {"action": "expectVisible", "target": {"text": "Ada"}},
    }
    recording = read_recording(recording_of(revised, *(actions[step.kind] for step in revised.steps)))
    binding = bind(scenario, None, recording, edits)
    fields = {"version": 2, "mode": "record", "created_at": "", "verified": True, "feature_edits": edits}
    project.store.write_proposal(scenario.key, Proposal(**fields, binding=binding, recording=recording))


def test_a_plain_accept_adds_the_steps_of_several_scenarios_to_one_file(folder, project):
    pay, leave = project.feature("features/shop.feature").scenarios
    propose(project, pay, edits_for(project, pay, {1: [SEE], 2: [SEE], 3: ["When I reload the page", SEE, SEE]}))
    propose(project, leave, edits_for(project, leave, {5: [SEE]}))
    waiting = pending(project, pay)
    assert not waiting.is_replayed
    assert "Feature edits, applied by accept:" in diff_text(diff_of(project, waiting))

    assert accept_chosen(project, [Choice(pay.key), Choice(leave.key)]).left == []

    assert (folder.root / "features/shop.feature").read_bytes().decode().split("\r\n")[4:] == [
        "  Scenario: Pay",
        f"    {SEE}",
        "    When I fill in:",
        "      | Name | Ada |",
        f"    {SEE}",
        "    # The last step.",
        '    When I click "Pay"',
        "    When I reload the page",
        f"    {SEE}",
        '    And I should see "Ada"',
        "",
        "  Scenario: Leave",
        "    When I pack",
        "    And I pack",
        f"    {SEE}",
        "",
    ]
    again = Project.open(folder.root)
    assert [recording_state(again, each).state for each in again.scenarios()] == ["valid", "valid"]


def test_nothing_goes_into_a_step_set_or_before_a_call_that_would_become_a_check(project):
    leave = project.feature("features/shop.feature").scenarios[1]
    assert [index for index in range(6) if can_add_before(project, leave, index)] == [1, 5]


def test_the_keywords_are_those_of_the_features_language(folder):
    folder.write("features/a.feature", "# language: de\nFunktionalität: A\n Szenario: B\n  Wenn I go\n  Und I stop\n")
    project = Project.open(folder.root)
    (scenario,) = project.scenarios()
    edits = edits_for(project, scenario, {1: [SEE, SEE]})
    assert [step.keyword for step in plan_additions(project, scenario, edits).scenario.steps] == [
        "Wenn",
        "Dann",
        "Und",
        "Wenn",
    ]


@pytest.mark.parametrize("text", ['I see "{env:HOME}"', "I see\n  Scenario: Another", "I pack"])
def test_a_step_that_would_do_more_than_it_shows_makes_the_proposal_stale(project, text):
    pay = project.feature("features/shop.feature").scenarios[0]
    propose(project, pay, [FeatureEdit(step=3, text=text, keyword="Then")], revised=pay)
    assert pending(project, pay).stale == "the steps that it adds do not fit into the scenario"


def test_a_python_step_stays_one_when_a_step_is_added(folder, project):
    folder.write("steps/form.py", "from saffron import step\n\n@step('I fill in')\ndef fill(table): pass\n")
    pay = project.feature("features/shop.feature").scenarios[0]
    after = plan_additions(project, pay, edits_for(project, pay, {3: [SEE]})).scenario
    assert [step.function and step.function.name for step in after.steps] == [None, "fill", None, None]
