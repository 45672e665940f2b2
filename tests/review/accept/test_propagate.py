import pytest

from tests.review.desk import click, see

ROW = {"role": "row", "name": "Bob"}
ORDER = {"action": "request", "method": "POST", "url": "/v1/orders", "status": "201", "extract": {"id": "/id"}}
STEPS = ["When I act", "| item | Kayak |", "Then it worked"]


def propagate(desk, old, new, other):
    """Heals A from `old` to `new`. Returns the output, and what B then does."""
    desk.write(A=STEPS, B=STEPS)
    desk.commit("A", old, see("Done"))
    desk.commit("B", other, see("Done"))
    done = desk.saffron("accept", desk.propose("A", new, see("Done")), "--propagate")
    assert done.code == 0
    return done.stdout, desk.actions("B")[:-1]


def test_a_fix_reaches_the_same_query_and_no_check(desk):
    visible = {**click("Log in"), "action": "expectVisible"}
    unlike = [click("Log in", within=ROW), click("Log in", frame="#pay"), click("Log in", nth=1), click("Log"), visible]
    hover = {**click("Log in", fallbackSelectors=["#other"], seen={"id": "x"}), "action": "hover"}
    output, actions = propagate(desk, click("Log in", fallbackSelectors=["#in"]), click("Sign in"), [hover, *unlike])
    assert actions == [{**click("Sign in"), "action": "hover"}, *unlike]
    assert "propagated to B" in output
    assert 'step 1: hover button "Log in" -> hover button "Sign in"' in output


def test_a_check_that_still_names_the_old_control_is_listed(desk):
    absent = {"action": "expectHidden", "target": {"kind": "literalText", "text": "log in"}}
    output, actions = propagate(desk, click("Log in"), click("Sign in"), [click("Help"), absent])
    assert actions == [click("Help"), absent]
    assert "still names the old control: features/shop.feature:" in output
    assert "no other recording needs a fix" not in output


def test_nothing_spreads_unasked_and_a_propagated_fix_makes_a_proposal_stale(desk):
    desk.write(A=STEPS, B=STEPS, C=STEPS)
    for name in "ABC":
        desk.commit(name, click("Log in"), see("Done"))
        desk.propose(name, click("Sign in"), see("Done"))
    desk.saffron("accept", desk.pending("A").file)
    assert desk.pending("C").stale is None
    desk.folder.write(".saffron/cache/shop-feature/broken.json", "{")
    assert "broken.json cannot be read" in desk.saffron("accept", desk.pending("B").file, "--propagate").stdout
    assert "committed recording changed" in desk.pending("C").stale


def test_heals_accepted_together_do_not_chain_or_spoil_each_other(desk):
    desk.write(A=STEPS, B=STEPS, C=STEPS, D=STEPS)
    for name, old, new in (("A", "One", "Two"), ("B", "Two", "Three"), ("C", "One", "Two"), ("D", "One", None)):
        desk.commit(name, click(old), see("Done"))
        if new:
            desk.propose(name, click(new), see("Done"))
    assert desk.saffron("accept", "--all", "--propagate").code == 0
    assert [desk.actions(name)[0] for name in "ABCD"] == [click("Two"), click("Three"), click("Two"), click("Two")]


def selector(text):
    return {"action": "click", "target": {"kind": "selector", "selector": text}}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ([selector("#a")], [click("Go")], "could be any element"),
        ([{"action": "click", "target": {"kind": "role", "role": "button"}}], [click("Go")], "could be any element"),
        ([click("Next"), click("Next")], [click("Next"), click("Go")], "kept it in one place"),
        ([click("Next"), click("Next")], [click("On"), click("Go")], "two different ways"),
        ([click("Save")], [click("Menu"), click("Save all")], "added or removed an action"),
        ([click("Buy")], [click("Buy Kayak")], 'writes "Kayak"'),
        ([click("Buy")], [click("Buy <table:item>")], "adds <table:item>"),
        ([ORDER], [{**ORDER, "body": {"item": "Kayak"}}], 'writes "Kayak"'),
        ([ORDER], [{**ORDER, "url": "/v2/{captured:shop}"}], "adds {captured:shop}"),
        ([ORDER], [{**ORDER, "url": "/v2/<shop>"}], "adds <shop>"),
        ([ORDER], [{**ORDER, "extract": {}}], 'drops the value "id"'),
        ([ORDER], [{**ORDER, "service": "billing"}], "another API"),
        ([ORDER], [{**ORDER, "url": "http://127.0.0.1:9/v1/orders"}], "another API"),
        ([ORDER], [{**ORDER, "status": "4xx"}], "which is a check"),
        ([ORDER], [{**ORDER, "headers": {"Key": "{env:KEY}"}}], "does not name {env:KEY}"),
        ([ORDER, ORDER], [ORDER, {**ORDER, "url": "/v2/orders"}], "kept it in one place"),
    ],
)
def test_fixes_that_stay_with_their_scenario(desk, old, new, reason):
    output, actions = propagate(desk, old, new, old)
    assert (actions, reason in output) == (old, True)


def test_a_request_fix_needs_the_same_request_under_the_same_words(desk):
    fixed, another = {**ORDER, "url": "/v2/orders"}, {**ORDER, "body": {"n": 1}}
    desk.folder.write("features/other.feature", "Feature: Other\n  Scenario: C\n    When I order\n")
    desk.commit("C", ORDER)
    assert propagate(desk, ORDER, fixed, [ORDER, another])[1] == [fixed, another]
    assert desk.actions("C") == [ORDER]
