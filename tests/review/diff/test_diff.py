import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.describe.action import describe_action
from saffron.review.diff.diff_text import diff_text, summary_text
from saffron.review.diff.flow import flow_changes
from saffron.review.diff.pairing import align
from saffron_schema.catalog import json_schema
from saffron_schema.migrate import read_recording
from tests.harness.actions import read_action
from tests.review.desk import OPEN, click, see

STEPS = ['Given I open "/"', "When I sign in", 'Then I see "Done"']
RESPONSE = {"action": "expectResponse", "urlPattern": "/api"}


def healed(desk, old, new, **fields):
    desk.write(A=STEPS)
    desk.commit("A", OPEN, old, see("Done"))
    desk.propose("A", OPEN, new, see("Done"), **fields)
    return desk.diff("A")


def test_a_renamed_button_is_one_locator_change(desk):
    new = {**click("Sign in", seen={"tag": "a"}), "pageFingerprint": "sha256:1"}
    note = {"kind": "volatile locator", "held": True, "step": 1, "file": "f.feature", "line": 4, "message": "Why."}
    assert diff_text(healed(desk, click("Log in"), new, notes=[note]), heading=False).splitlines() == [
        "Heal, verified, HELD.",
        "1 locator changed; no check changed.",
        "",
        '  Given I open "/"',
        "  When I sign in",
        '-     click button "Log in"',
        '+     click button "Sign in"',
        "!     HELD volatile locator: Why. (f.feature:4)",
        '  Then I see "Done"',
    ]


@pytest.mark.parametrize(
    ("old", "new", "summary", "paths"),
    [
        (click("Go"), {**click("Go", seen={"id": "x"}), "pageFingerprint": "sha256:2"}, "No change from", []),
        (
            click("Go", fallbackSelectors=["#save"]),
            click("Go", fallbackSelectors=["#delete"]),
            "1 locator",
            ["target.fallbacks"],
        ),
        ({**RESPONSE, "bodyPattern": "ok"}, RESPONSE, "No action changed; 1 check changed", ["bodyPattern"]),
        ([click("Go"), click("Go")], click("Go"), "1 action removed", []),
        ([click("Go"), see("A")], [click("Go"), click("B")], "1 action added; 1 check removed", []),
        (click("Log in"), [click("Menu"), click("Log on")], "1 locator changed, 1 action added", ["target.name"]),
        (click("Go"), {**click("Go"), "optional": True, "force": 1}, "1 action changed", ["force", "optional"]),
        (
            {"action": "request", "method": "PUT", "url": "/", "body": {"seen": 1, "gone": None}},
            {"action": "request", "method": "PUT", "url": "/", "body": {"seen": True}},
            "1 action changed",
            ["body.seen", "body.gone"],
        ),
    ],
)
def test_actions_are_compared_by_field(desk, old, new, summary, paths):
    diff = healed(desk, old, new)
    assert summary_text(diff).startswith(summary)
    assert [field.path for action in diff.steps[1].actions for field in action.fields] == paths


def clicking(**target):
    return {"action": "click", "target": target}


SAVE = {"kind": "button", "name": "Save"}
CHOICE = {"action": "selectOption", "target": {"kind": "dropdown", "name": "Size"}, "value": "L"}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (clicking(**SAVE), clicking(kind="link", name="Keep"), []),
        (clicking(**SAVE), {**clicking(**SAVE), "action": "hover", "optional": True}, []),
        (clicking(**SAVE), clicking(**SAVE, within={"kind": "row", "name": "Ines"}), []),
        (
            clicking(kind="control", name="Go", seen={"role": "button"}),
            clicking(**SAVE, seen={"role": "button"}),
            ["found as: any control with that name -> the button"],
        ),
        (
            click("Go", fallbackSelectors=["#save"]),
            click("Go", fallbackSelectors=["#delete"]),
            ["if it is not found, try: #save -> #delete"],
        ),
        (click("Save"), clicking(**SAVE), ["found as: its exact role and name -> the button"]),
        (clicking(**SAVE), clicking(kind="button", name="Save\u200b"), ['name: "Save" -> "Save\\u200b"']),
        ({**CHOICE, "shown": True}, CHOICE, ["the field must show the choice: yes -> (none)"]),
    ],
)
def test_a_change_gets_a_line_in_a_testers_words_only_where_the_action_does_not_show_it(desk, old, new, said):
    shown = diff_text(healed(desk, old, new)).splitlines()
    assert [line.strip() for line in shown if line.startswith(" " * 8)] == said


def test_losing_one_of_two_equal_steps_shows(desk):
    desk.write(A=["When I add one", "And I add one", "And I pay", "Then it is done"])
    desk.commit("A", click("Add"), click("Add"), click("Pay"), see("Done"))
    desk.write(A=["When I add one", "And I pay now", "Then it is done"])
    desk.propose("A", click("Add"), click("Pay"), see("Done"))
    assert [step.change for step in desk.diff("A").steps] == ["same", "removed", "changed", "same"]


@given(st.lists(st.integers(0, 4), max_size=12), st.lists(st.integers(0, 4), max_size=12))
def test_alignment_keeps_every_item_in_order(old, new):
    pairs = align(old, new, lambda i, j: (old[i] + new[j]) % 2)
    assert [i for i, _ in pairs if i is not None] == list(range(len(old)))
    assert [j for _, j in pairs if j is not None] == list(range(len(new)))


def test_the_command_shows_a_first_recording_without_control_characters(desk):
    desk.write(A=STEPS, B=STEPS)
    evil = "x\x1b[2J\x1b]0;title\x07\u202e\x9b\nHeal, verified."
    note = {"kind": evil, "held": False, "step": 99, "message": evil}
    file = desk.propose("A", OPEN, click(evil, testId=evil), see("Done"), narrative=evil, notes=[note], proofError=evil)
    desk.folder.write(".saffron/proposals/shop-feature/b.json", "{")
    shown = desk.saffron("diff")
    assert "nothing to compare against: 2 actions and 1 check" in shown.stdout
    assert "STALE: the proposal cannot be read" in shown.stdout
    assert all(line.isprintable() and line != "Heal, verified." for line in shown.stdout.split("\n"))
    for argument, count in ((file, 1), ("features/shop.feature", 2), ("features/shop.feature:B", 1)):
        answer = desk.saffron("diff", argument, "--json")
        jsonschema.validate(answer.json, json_schema("diff"))
        assert len(answer.json["proposals"]) == count
    assert desk.saffron("diff", "nowhere.feature").code == 2


@pytest.mark.parametrize(
    ("old", "new", "messages"),
    [
        (click("Log in"), click("Sign in"), []),
        ([click("Next"), click("Pay")], click("Pay now"), ['no longer does this: click button "Next"']),
        (click("Pay"), [{"action": "switchTab", "index": 1}, click("Pay")], ["now does this: switch to tab 1"]),
        (OPEN, {**OPEN, "url": "/new"}, ["no longer does this: go to /", "now does this: go to /new"]),
        (click("Pay"), [{**click("Pay"), "action": "hover"}, click("Pay")], []),
    ],
)
def test_flow_changes(desk, old, new, messages):
    healed(desk, old, new)
    pending = desk.pending("A")
    notes = flow_changes(pending.scenario, pending.base, pending.proposal.recording, "/cart")
    assert [note.message for note in notes] == [f"replay stopped on /cart; the step {text}" for text in messages]
    assert all((note.kind, note.held, note.step, note.line) == ("flow change", False, 1, 4) for note in notes)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (
            click("Save", within={"role": "row", "hasText": "Bob"}, frame=["#a", "#b"]),
            'click button "Save" in row with "Bob" in frame #b in frame #a',
        ),
        (
            {**click("Row", nth=-1), "clickCount": 2, "optional": True},
            'double-click button "Row" (last), if it is there',
        ),
        ({"action": "expectValue", "target": {"label": "Age"}, "value": "3"}, 'expect the value of field "Age" is "3"'),
        ({"action": "dialog", "accept": False}, "dismiss the next dialog"),
        ({"action": "expectJson", "checks": [{"path": "/a", "equals": None}]}, "expect JSON /a is null"),
    ],
)
def test_actions_in_words(action, words):
    assert describe_action(read_action(action)) == words


def test_a_reworded_step_is_shown_in_its_own_words(desk):
    desk.write(A=['When I click "Log in"'])
    desk.commit("A", click("Log in"))
    desk.edit("I click", "I press")
    desk.propose("A", click("Log in"))
    assert '- When I click "Log in"\n+ When I press "Log in"\n      click button "Log in"' in diff_text(desk.diff("A"))


def test_a_recording_that_stops_minding_server_errors_says_so(desk):
    desk.write(A=STEPS[:1])
    for was, now, told in ((False, True, ["checksOnly"]), (True, False, [])):
        old, new = (read_recording(desk.recording("A", OPEN)).replace(checks_only=each or None) for each in (was, now))
        desk.folder.write(".saffron/cache/shop-feature/a.json", old.to_json())
        desk.propose("A", recording=new.to_json())
        assert [field.path for field in desk.diff("A").fields] == told
