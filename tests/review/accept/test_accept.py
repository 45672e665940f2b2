import json

import pytest

from saffron.review.accept.accept import Refused, accept
from tests.review.desk import OPEN, click, see

STEPS = ['Given I open "/"', "When I sign in", "| user | ann |", 'Then I see "Done"']
OLD, NEW = (OPEN, click("Log in"), see("Done")), (OPEN, click("Sign in"), see("Done"))
CACHE, PROPOSAL = ".saffron/cache/shop-feature/a.json", ".saffron/proposals/shop-feature/a.json"
HOLD = {"kind": "insensitive check", "held": True, "step": 2, "message": "It passes before the step too."}


@pytest.fixture
def healed(desk):
    desk.write(A=STEPS)
    desk.commit("A", *OLD)
    desk.propose("A", *NEW, narrative="A story.", edits=[{"step": 1, "text": "I log on"}])
    return desk


def test_accept_lists_and_then_promotes(healed):
    before = healed.contents()
    assert f"{PROPOSAL}#{healed.pending('A').revision}" in healed.saffron("accept").stdout
    assert healed.contents() == before
    assert healed.saffron("accept", PROPOSAL).code == 0
    assert (healed.actions("A"), healed.pending("A")) == (list(NEW), None)
    assert healed.contents()["features/shop.feature"] == before["features/shop.feature"]
    assert healed.contents()[CACHE].startswith(b'{\n  "version": 2,\n')
    assert healed.saffron("accept", PROPOSAL).code == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("features/shop.feature", "I sign in", "I sign on", "the scenario's steps changed"),
        ("features/shop.feature", "ann", "bob", "the scenario's steps changed"),
        ("features/shop.feature", "Scenario: A", "Scenario: B", "the scenario is no longer in features/shop.feature"),
        ("features/shop.feature", "| ann |\n", "| ann |\n| x |\n", "has an error"),
        (CACHE, "Log in", "Log on", "the committed recording changed"),
        (CACHE, '"steps"', "<<<<<<< HEAD\n", "the committed recording cannot be read"),
        (PROPOSAL, "Sign in", "Delete", "the proposal's own recording"),
        (PROPOSAL, "I log on", "I give up", "or its feature edits changed"),
        (PROPOSAL, '"goto"', '"teleport"', "the proposal cannot be read"),
    ],
)
def test_whatever_moved_is_refused_by_one_reason_everywhere(healed, file, old, new, reason):
    healed.edit(old, new, file)
    before = healed.contents()
    stale = healed.saffron("status", "--json").json["proposals"][0]["staleReason"]
    assert reason in stale
    assert healed.saffron("diff", "--json").json["proposals"][0]["stale"] == stale
    for arguments in ([PROPOSAL], ["--all", "--include-unverified"]):
        refused = healed.saffron("accept", *arguments)
        assert (refused.code, stale in refused.stdout) == (1, True)
    assert healed.contents() == before


def test_what_is_not_bound_moves_nothing(healed):
    revision = healed.pending("A").revision
    for file in (CACHE, PROPOSAL):
        text = json.dumps(healed.folder.read(file), indent=8, sort_keys=True)
        healed.folder.write(file, b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert healed.pending("A").revision == revision
    healed.edit("\n", "\r\n\r\n  ")
    healed.edit("A story.", "Another.", PROPOSAL)
    for file in (CACHE, PROPOSAL):
        healed.edit('"action": "click"', '"setsOff": {"page": true}, "action": "click"', file)
        healed.edit('"role": "button"', '"seen": {"id": "x"}, "role": "button"', file)
    assert healed.saffron("accept", PROPOSAL).code == 0


def test_examples_values_are_not_bound(desk):
    desk.write(A=["Then I see <x>", "Examples:", "| x |", "| one |"])
    desk.propose("A", see("<x>"))
    desk.edit("| one |", "| two |\n| three |")
    assert desk.pending("A").stale is None


def test_a_replaced_revision_is_refused(healed):
    seen = f"{PROPOSAL}#{healed.pending('A').revision}"
    healed.propose("A", OPEN, click("Delete"), see("Done"))
    for verb in ("accept", "reject"):
        refused = healed.saffron(verb, seen)
        assert (refused.code, "was replaced" in refused.stdout) == (1, True)
    assert healed.actions("A") == list(OLD)
    assert healed.saffron("accept", f"{PROPOSAL}#{healed.pending('A').revision}").code == 0


def test_a_long_lived_project_sees_an_edit_made_since_it_opened(healed):
    project = healed.project
    (scenario,) = project.scenarios()
    healed.edit("I sign in", "I sign on")
    with pytest.raises(Refused, match="steps changed"):
        accept(project, scenario.key)


@pytest.mark.parametrize(
    "forged",
    [{"feature": "../../other.feature"}, {"scenario": "B"}, {"steps": []}],
    ids=["feature", "scenario", "steps"],
)
def test_right_digests_do_not_let_a_proposal_record_something_else(desk, forged):
    desk.write(A=STEPS, B=STEPS)
    desk.propose("A", recording=desk.recording("A", *NEW) | forged)
    assert desk.saffron("accept", PROPOSAL).code == 1
    assert desk.folder.files(".saffron/cache/*/*") == []


def test_all_skips_what_needs_a_person_and_says_why(desk):
    desk.write(Fine=STEPS, Held=STEPS, Unchecked=STEPS, Failed=STEPS)
    desk.propose("Fine", *NEW, notes=[{**HOLD, "held": False}])
    held = desk.propose("Held", *NEW, notes=[HOLD], verified=False)
    desk.propose("Unchecked", *NEW, verified=None)
    desk.propose("Failed", *NEW, verified=False, proofError="No such button.")
    first = desk.saffron("accept", "--all")
    assert first.code == 0
    for words in (
        "1 accepted, 3 skipped",
        "held for insensitive check: It passes",
        "not checked",
        "UNVERIFIED: No such",
    ):
        assert words in first.stdout
    assert "2 accepted, 1 skipped" in desk.saffron("accept", "--all", "--include-unverified").stdout
    assert "warning: UNVERIFIED" in desk.saffron("accept", held).stdout
    assert desk.state("Held").state == "valid"


def test_only_proposal_files_can_be_named(healed, monkeypatch):
    before = healed.contents()
    for verb in ("accept", "reject"):
        for argument in (CACHE, "features/shop.feature", ".saffron/proposals/../cache/shop-feature/a.json"):
            assert healed.saffron(verb, argument).code == 2
        assert healed.saffron(verb, PROPOSAL, "--all").code == 2
    assert (healed.saffron("reject").code, healed.contents()) == (2, before)
    monkeypatch.chdir("features")
    assert healed.saffron("reject", f"../{PROPOSAL}").code == 0
    assert (healed.actions("A"), healed.pending("A")) == (list(OLD), None)


def test_reject_all_takes_orphans_and_unreadable_files_too(healed):
    healed.folder.write(".saffron/proposals/gone-feature/x.json", "not JSON")
    assert healed.saffron("reject", "--all").stdout.count("rejected") == 2
    assert list(healed.contents()) == ["features/shop.feature", CACHE]


def test_review_steps_through(desk):
    desk.write(A=STEPS, B=STEPS, C=STEPS, D=STEPS, E=STEPS)
    for name in "ABCDE":
        desk.propose(name, *NEW, edits=[{"step": 1, "text": "I log on"}] if name == "A" else [])
    desk.commit("D", *OLD)
    done = desk.saffron("review", typed="e\nwhat\nreject\n\na\ns\n")
    assert done.stdout.endswith("1 accepted, 1 rejected, 3 still waiting.\n")
    assert "Type one of r, s, q." in done.stdout  # D is stale
    assert desk.scenario("A").steps[1].text == "I log on"
    assert [desk.state(name).state for name in "ABC"] == ["valid", "missing", "missing"]
    assert [name for name in "ABCDE" if desk.pending(name)] == ["C", "D", "E"]
