import pytest

from saffron.review.staleness.stale_values import row_to_remember, unserved
from saffron.review.staleness.staleness import step_fits
from saffron.wording.english.wordings import WORDINGS
from saffron.wording.parse import reads_as_action
from tests.review.desk import OPEN, click, fill, see

PLAIN = ['Given I open "/"', 'When I click "Café"', 'Then I see "Done"']


@pytest.mark.parametrize(
    ("old", "new", "step", "problem"),
    [
        ("Given", "When", None, None),
        ("Café", "Cafe\u0301", None, None),
        ("    When", "    # a comment\n\n\tWhen", None, None),
        ("Café", "Bar", 1, 'step 2 changed; it was: When I click "Café"'),
        ("    When", "    And I wait\n    When", 1, "a step was added: And I wait"),
        ('    When I click "Café"\n', "", 1, 'a step was removed: When I click "Café"'),
        ('    Then I see "Done"\n', "", 1, 'a step was removed: Then I see "Done"'),
        ("Then", "And", 2, 'this step is now an action, but was recorded as a check: Then I see "Done"'),
        ("When", "Then", 1, 'this step is now a check, but was recorded as an action: When I click "Café"'),
        ('"Café"\n', '"Café"\n      | a | b |\n', 1, "a table was added"),
    ],
)
def test_edits_of_steps(desk, old, new, step, problem):
    desk.write(A=PLAIN)
    desk.commit("A", OPEN, click("Café"), see("Done"))
    desk.edit(old, new)
    state = desk.state("A")
    assert (state.state, state.step, state.problem) == ("stale" if problem else "valid", step, problem)


def test_missing_and_invalid(desk):
    desk.write(A=PLAIN)
    assert desk.state("A").state == "missing"
    desk.commit("A", OPEN, {"action": "teleport"}, see("Done"))
    assert desk.state("A").state == "invalid"
    assert "steps[1].actions[0].action" in desk.state("A").problem


@pytest.mark.parametrize(
    ("line", "actions", "state"),
    [
        ('Then I click "Next"', [click("Next")], "valid"),
        ('Then As "buyer", the user presses "Next"', [click("Next")], "valid"),
        ('Then in the "Bob" row I click "Next"', [click("Next")], "valid"),
        ("Then on the page I should see the save button", [click("Next")], "stale"),
        ("Then I activate the Show button", [click("Show")], "valid"),
        ("Then I click whatever comes up, quickly", [click("Next")], "valid"),
        ("Then I click on until I see the end", [click("Next")], "stale"),
        ("Then the order went through", [click("Next")], "stale"),
        ('Then I click "Next"', [], "stale"),
        ('Then I click "Next"', [click("Next"), see("Done")], "stale"),
        ('Then I should see "Next"', [click("Next")], "stale"),
        ('Then I check that "Next" is shown', [click("Next")], "stale"),
    ],
)
def test_only_a_plain_action_is_let_off_under_then(desk, line, actions, state):
    desk.write(A=[line])
    desk.commit("A", actions, plain=[0])
    assert desk.state("A").state == state


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("| Ann |", "| Eve |", None),
        ("| Ray |", "| Roe |", None),
        ("Late", "Early", None),
        (
            "| Oslo |",
            "| Rome |",
            'the table\'s value for "city" changed, and the recording does not follow it; it was "Oslo"',
        ),
        ("| mate |", "| cook |", '"role" in row 1 changed'),
        ("| name |", "| guest |", "keys changed; they were: name, city"),
        ("| last |", "| surname |", "keys changed"),
        ("| mate |\n", "| mate |\n| Cy | Fox | cook |\n", "rows changed; there were 1, and there are now 2"),
        ("Baked", "Fried", 'the doc string changed, and the recording does not follow it; it was "Baked"'),
    ],
)
def test_edits_of_tables_and_doc_strings(desk, old, new, problem):
    lines = ["Given a guest", "| name | Ann |", "| city | Oslo |", "And a crew", "| first | last | role |"]
    lines += ["| Bob | Ray | mate |", "And a note", '"""', "Late", '"""', "And another", '"""', "Baked", '"""']
    desk.write(A=[*lines, "Then the crew is shown"])
    desk.commit(
        "A", [fill("<table:name>"), fill("Oslo")], [], fill("<docstring>"), fill("Baked"), see("<table:1:last>")
    )
    desk.edit(old, new)
    state = desk.state("A")
    assert state.state == ("stale" if problem else "valid")
    assert (problem or "") in (state.problem or "")


def test_a_borrowed_key_that_becomes_ambiguous(desk):
    desk.write(A=["Given a", "| name | Ann |", "And b", "| name | Ann  |", "Then it is shown"])
    desk.commit("A", fill("<table:name>"), fill("<table:name>"), see("<table:name>"))
    desk.edit("Ann  |", "Eve |")
    assert (desk.state("A").step, desk.state("A").problem) == (
        2,
        "this step was recorded with <table:name>, which no longer has one value",
    )


@pytest.mark.parametrize(
    ("text", "check", "state"),
    [
        ("the card is shown", "{data:cards.name}", "valid"),
        ("the card is shown", "Paid by Visa", "stale"),
        ("the card is shown", "Visage", "valid"),
        ('I see "Visa"', "Visa", "valid"),
    ],
)
def test_changed_data_is_stale_only_where_it_is_spelled_out(desk, text, check, state):
    desk.write(A=["When I pay with {data:cards.name}", f"Then {text}"])
    desk.folder.write("data/cards.json", {"name": "Visa"})
    desk.commit("A", fill("{data:cards.name}"), see(check), data={"cards.name": "Visa"})
    assert desk.state("A").state == "valid"
    desk.folder.write("data/cards.json", {"name": "Amex"})
    assert desk.state("A").state == state


OUTLINE = ["When I sign in", "| user | <user> |", "Then I see <greeting>", "Examples:", "| user | greeting | unused |"]
OUTLINE += ["| ann | Hi | 1 |", "| bob | Hi | 2 |"]


@pytest.mark.parametrize(
    ("typed", "seen", "problem"),
    [
        ("<table:user>", "Hi", None),
        ("ann", "<greeting>", "does not follow <user>"),
        ("ann", "<greeting> <user>", "does not follow <user>"),
        ("<login>", "<greeting>", "<login>, which is no longer a column"),
    ],
)
def test_a_recording_that_ignores_a_column(desk, typed, seen, problem):
    desk.write(A=OUTLINE)
    desk.commit("A", fill(typed), see(seen))
    assert desk.state("A").state == ("stale" if problem else "valid")
    assert (problem or "") in (desk.state("A").problem or "")


def test_a_recording_that_remembers_its_row_serves_only_rows_like_it(desk):
    desk.write(A=OUTLINE)
    desk.commit("A", fill("ann"), see("<greeting>"))
    ann, bob = desk.scenario("A").rows
    desk.commit(
        "A", fill("ann"), see("<greeting>"), row=row_to_remember(desk.scenario("A"), desk.state("A").recording, ann)
    )
    state = desk.state("A")
    assert (state.state, unserved(state.recording, ann)) == ("valid", None)
    assert 'cannot serve "bob"' in unserved(state.recording, bob)
    desk.edit("| ann |", "| eve |")
    assert desk.state("A").problem == 'the recording does not follow <user>, which was "ann"'


@pytest.mark.parametrize(
    ("typed", "fits"), [("<table:name>", True), ("Ann", False), ("<table:name><docstring>", False)]
)
def test_whether_a_step_can_seed_another(desk, typed, fits):
    desk.write(A=["Given a guest", "| name | Ann |"], B=["Given a guest", "| name | Eve |"])
    desk.commit("A", fill(typed))
    other = desk.scenario("B")
    assert step_fits(desk.project.values(other), other.steps[0], 0, desk.state("A").recording.steps[0], None) is fits


@pytest.mark.parametrize(("shown", "state"), [("<table:from>", "valid"), ("{date+3:MMM D}", "stale")])
def test_a_cells_date_in_the_pages_own_format(desk, shown, state):
    desk.write(A=["Given a stay", "| from | {date+3} |", "Then it is shown"])
    desk.commit("A", fill("<table:from>"), see(shown))
    desk.edit("+3", "+5")
    assert desk.state("A").state == state


def test_every_built_in_action_may_stand_under_then(desk):
    desk.write(A=[f"Then {wording.example}" for wording in WORDINGS])
    actions = [step.text for step in desk.scenario("A").steps if reads_as_action(step)]
    desk.write(A=[f"Then {text}" for text in actions])
    desk.commit("A", *[OPEN] * len(actions), plain=range(len(actions)), producer="saffron-runner", recordedBy="builtin")
    assert (desk.state("A").problem, len(actions) > 20) == (None, True)
