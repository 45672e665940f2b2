import pytest

from saffron.review.accept.accept import Refused, accept
from tests.review.desk import OPEN, click, feature, see

SHOP = """\
Feature: Café
  Background:
    Given I open "/"

  Scenario: A
    # I click "Log in"
\t When   I click "Log in"\t
    Then I see "Done"

  Scenario: B
    When I click "Log in"
"""
ACTIONS = (OPEN, click("Sign in"), see("Done"))
RENAME = {"step": 1, "text": 'I click "Sign in"'}


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_only_the_steps_words_change(desk, encoding, end):
    path = desk.folder.write("features/shop.feature", SHOP.replace("\n", end).encode(encoding))
    file = desk.propose("A", *ACTIONS, edits=[RENAME])
    assert '-   When I click "Log in"\n+   When I click "Sign in"' in desk.saffron("diff").stdout
    assert "edited features/shop.feature:7" in desk.saffron("accept", file, "--with-feature-edit").stdout
    assert path.read_bytes() == SHOP.replace('"Log in"\t', '"Sign in"\t').replace("\n", end).encode(encoding)
    assert desk.state("A").state == "valid"


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"step": 0, "text": "I go home"}, "Background"),
        ({"step": -1, "text": "I go home"}, "no such step"),
        ({"step": 1, "original": "I leave", "text": "I go"}, "reads otherwise"),
        ({"step": 1, "text": "I go\n  Scenario: Planted"}, "not one line"),
        ({"step": 1, "text": " "}, "not one line"),
        ({"step": 1, "text": "I send {env:CLOUD_KEY}"}, "{env:} variable"),
        ({"step": 1, "keyword": "Scenario:"}, "not a step keyword"),
        ({"step": 1, "text": 'As "admin", I click "Log in"'}, "more than the step's words"),
        ({"step": 1, "text": "I wipe everything"}, "more than the step's words"),
        ({"step": 2, "keyword": "When"}, "turn a check into an action"),
    ],
)
def test_edits_that_are_skipped_and_say_why(desk, edit, reason):
    desk.folder.write("features/shop.feature", SHOP.encode())
    desk.folder.write("features/sets.saffron", "Feature: Sets\n  StepSet: I wipe everything\n    When I wipe\n")
    file = desk.propose("A", *ACTIONS, edits=[edit])
    assert reason in desk.diff("A").feature_edits[0].skipped
    assert reason in desk.saffron("accept", file, "--with-feature-edit").stdout
    assert (desk.folder.read("features/shop.feature"), desk.state("A").state) == (SHOP, "valid")


def test_a_keyword_fix_keeps_the_next_check_a_check(desk):
    text = "# language: fr\nFonctionnalité: F\nScénario: A\nAlors je vois\nEt I click it\nEt I click on\n* je vois\n"
    desk.folder.write("features/shop.feature", text)
    fix = {"step": 1, "keyword": "Lorsqu'"}
    file = desk.propose("A", see("a"), click("b"), click("c"), see("d"), plain=[1, 2], edits=[fix])
    assert [edit.step for edit in desk.diff("A").feature_edits if not edit.skipped] == [1, 3]
    desk.saffron("accept", file, "--with-feature-edit")
    assert [step.kind for step in desk.scenario("A").steps] == ["assertion", "action", "action", "assertion"]
    assert desk.state("A").state == "valid"


@pytest.fixture
def shared(desk):
    sets = 'Feature: Sets\n  StepSet: I pick "<who>"\n    When I click "Edit" in the "<who>" row\n'
    desk.folder.write("features/sets.saffron", sets)
    desk.write(A=['When I pick "Ann"'])
    desk.folder.write("features/other.feature", feature(B=['When I pick "Bob"'], C=['When I pick "Cy"']))
    for name in "ABC":
        desk.commit(name, click("Edit"))
    return desk


def test_a_step_set_is_edited_where_it_is_defined_for_every_caller(shared):
    shared.propose("A", click("Change"), edits=[{"step": 0, "text": 'I click "Change" in the "Ann" row'}])
    shared.propose("C", click("Change"), edits=[{"step": 0, "text": 'I click "Change" in the "Cy" row'}])
    assert 'in the StepSet "I pick "<who>"", for every scenario' in shared.saffron("diff").stdout
    done = shared.saffron("accept", "--all", "--with-feature-edit")
    assert (done.code, "kept .saffron/cache/other-feature/b.json in step" in done.stdout) == (0, True)
    assert 'When I click "Change" in the "<who>" row' in shared.folder.read("features/sets.saffron")
    assert [shared.state(name).state for name in "ABC"] == ["valid"] * 3
    assert [shared.actions(name) for name in "ABC"] == [[click("Change")], [click("Edit")], [click("Change")]]


def test_an_edit_may_not_fix_a_sets_parameter(shared):
    shared.propose("A", click("Change"), edits=[{"step": 0, "text": "I click Ann's button"}])
    assert "drop a parameter" in shared.diff("A").feature_edits[0].skipped


def test_an_editors_unsaved_text_is_not_written_over(desk):
    desk.folder.write("features/shop.feature", SHOP.encode())
    desk.propose("A", *ACTIONS, edits=[RENAME])
    before, project = desk.contents(), desk.project
    project.index.set_buffer("features/shop.feature", "# typing\n" + SHOP)
    with pytest.raises(Refused, match="unsaved changes"):
        accept(project, desk.scenario("A").key, with_feature_edit=True)
    assert desk.contents() == before


def test_a_scenario_with_a_python_step_takes_edits(desk):
    desk.folder.write("steps/db.py", "from saffron import step\n\n@step('I seed')\ndef seed(): pass\n")
    desk.write(A=["Given I seed", 'When I click "Log in"'])
    file = desk.propose("A", {"action": "call", "definition": "I seed"}, click("Sign in"), edits=[RENAME])
    assert "edited features/shop.feature:4" in desk.saffron("accept", file, "--with-feature-edit").stdout
    assert (desk.scenario("A").steps[1].text, desk.state("A").state) == (RENAME["text"], "valid")
