"""Diagnostics, lenses, hovers and commands around recordings and proposals."""

import ast
import json
import re
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types
from markdown_it import MarkdownIt

from saffron.review.baseline_changes import CHANGED, NARRATIVE
from tests.harness.editor import edited, until
from tests.harness.stored import commit, fail, note, propose

RECORDING = ".saffron/cache/shop-feature/pay.json"
RUNS = ["Run", "Replay only", "Run headed", "Re-record", "Live"]


async def test_stale_is_on_the_step_as_it_is_typed_and_can_be_undone(folder, shop, editor):
    commit(folder, "Pay")
    page = await editor.open(shop)
    saved = page.text
    assert (page.codes, list(await page.lenses(1))) == ([], ["✓ Recorded", *RUNS, "Mutate"])
    assert 'click button "Pay"' in await page.hover("When")

    await page.type(saved.replace('"Thanks"', '"Merci"'))
    (stale,) = page.diagnostics
    assert (stale.code, stale.source, stale.range) == (
        "stale",
        "saffron",
        types.Range(page.at("Then"), page.at("\n\n")),
    )
    assert 'it was: Then I see "Thanks"' in stale.message
    assert "△ Stale" in await page.lenses(1)
    fix = (await page.fixes("Then"))['Restore the recorded wording: I see "Thanks"']
    assert edited(page.text, fix.edit.changes[page.uri]) == saved


async def test_an_invalid_recording_is_linked_at_its_fault(folder, shop, editor):
    path = commit(folder, "Pay")
    path.write_text(path.read_text().replace("expectVisible", "teleport"))
    (invalid,) = (await editor.open(shop)).diagnostics
    link = invalid.related_information[0].location
    assert (invalid.code, link.uri) == ("invalid", path.as_uri())
    assert "steps[1].actions[0].action" in invalid.message
    assert "teleport" in path.read_text().split("\n")[link.range.start.line]


async def test_notes_and_failures_follow_their_step(folder, shop, editor):
    propose(folder, "Pay", notes=[note("insensitive check", 1), note("broad check", 0, held=False)], verified=False)
    fail(folder, "Pay again", 0, "no such button")
    page = await editor.open(shop)
    assert page.codes == [("unverified", 1), ("advice", 2), ("held", 3), ("failed", 6)]
    assert "no such button" in await page.hover("Scenario: Pay again")
    await page.type(page.text.replace("    When", "    Given I am new\n    When"))
    assert page.codes == [("stale-proposal", 1), ("unverified", 1), ("advice", 3), ("held", 4), ("failed", 8)]


async def test_a_note_on_a_sets_step_is_on_the_call_too(folder, editor):
    sets = folder.write("features/sets.saffron", 'StepSet: I pay\n  When I click "Pay"\n  Then I see "Thanks"\n')
    caller = folder.write("features/a.feature", "Feature: A\n  Scenario: S\n    When I pay\n")
    propose(folder, "S", notes=[note("insensitive check", 1)])
    call, definition = await editor.open(caller), await editor.open(sets)
    assert (call.codes, definition.codes) == ([("held", 2)], [("held", 2)])
    assert call.diagnostics[0].related_information[0].location.uri == definition.uri
    assert '+     expect text "Thanks" is visible' in await definition.hover("Then")
    await definition.type(definition.text.replace('"Pay"', '"Buy"'))
    await until(lambda: ("stale-proposal", 1) in call.codes)


async def test_a_heal_reads_the_same_as_in_the_terminal(folder, shop, editor):
    commit(folder, "Pay")
    usage = {"aiCalls": 3, "inputTokens": 1200, "costUsd": 0.04}
    propose(folder, "Pay", {"Pay": "Pay now"}, narrative="The button was renamed.", usage=usage)
    page = await editor.open(shop)
    assert list(await page.lenses(1))[:3] == ["● Heal proposed", "Diff (1 change)", "Accept"]
    change = '-     click button "Pay"\n+     click button "Pay now"'
    assert f'```diff\n  When I click "Pay"\n{change}' in await page.hover("When")
    assert "unchanged by the proposal" in await page.hover("Then")
    whole = await page.hover("Scenario: Pay")
    assert all(part in whole for part in (change, "The button was renamed.", "**Verified:**", "0.04, 3 model calls"))

    await page.click(1, "Diff (1 change)")
    shown = Path(unquote(editor.client.shown_documents[-1].uri.removeprefix("file://"))).read_text()
    assert shown.strip() in folder.saffron("diff").stdout
    sides = await editor.client.protocol.send_request_async("saffron/proposal", {"uri": page.uri, "line": 1})
    assert ('click button "Pay"\n' in sides.before, 'click button "Pay now"\n' in sides.after) == (True, True)


async def test_page_text_stays_text_and_secrets_stay_out(folder, editor):
    folder.write(".env", "PIN=s3cret-pin\n")
    folder.write("data/cards.json", {"good": {"number": "4242", "pin": "{env:PIN}"}})
    path = folder.write(
        "features/a.feature",
        """
        Feature: A
          Scenario: S
            When I click "Pay" with {env:PIN}, {data:cards.good.number}, {data:cards.good.pin} on {date+1:YYYY}
        """,
    )
    hostile = "![x](http://a.test/x) <img src=x> [run](command:x) **b** \x1b[31m s3cret-pin\n```\n# Big"
    propose(folder, "S", {"Pay": hostile}, narrative=hostile, adaptations=[hostile], proofError=hostile, verified=False)
    page = await editor.open(path)
    hovers = [await page.hover(words) for words in ("Scenario", "When", "{env", "{data:cards.good.pin")]
    for html in map(MarkdownIt().render, hovers):
        assert not any(leak in html for leak in ("<img", "<a ", "<h1", "<strong>b", "\x1b", "s3cret"))
    assert "s3cret" not in str(page.diagnostics)
    assert "PIN is set" in hovers[2]
    assert "\n4242\n" in await page.hover("{data:cards.good.number")
    assert "```text\n20" in await page.hover("{date")


async def test_accept_takes_only_the_revision_that_was_shown(folder, shop, editor):
    propose(folder, "Pay")
    page = await editor.open(shop)
    shown = (await page.lenses(1))["Accept"]
    propose(folder, "Pay", {"Pay": "Delete all"})
    refusal = await editor.execute(shown.command, *shown.arguments)
    assert (refusal["ok"], "replaced" in refusal["message"], folder.files(RECORDING)) == (False, True, [])
    assert (await page.click(1, "Accept"))["ok"]
    assert folder.read(RECORDING)["steps"][0]["actions"][0]["target"]["name"] == "Delete all"
    assert (editor.questions, "✓ Recorded" in await page.lenses(1)) == ([], True)


async def test_accept_refuses_unsaved_changes_to_that_scenario_only_and_a_stale_proposal(folder, shop, editor):
    propose(folder, "Pay")
    page = await editor.open(shop)
    saved = page.text
    await page.type(saved.replace("Thanks", "Merci"))
    assert "unsaved" in (await page.click(1, "Accept"))["message"]
    shop.write_text(page.text)
    assert "stale" in (await page.click(1, "Accept"))["message"]
    assert folder.files(RECORDING) == []
    shop.write_text(saved)
    await page.type(f"# moved down\n{saved}    And more\n")
    assert (await page.click(2, "Accept"))["ok"]


async def test_a_held_proposal_is_accepted_only_after_a_yes(folder, shop, editor):
    propose(folder, "Pay", notes=[note("insensitive check", 1)])
    page = await editor.open(shop)
    assert not (await page.click(1, "Accept"))["ok"]
    assert (editor.questions[0].startswith('Accept "Pay"? Held (insensitive check): '), folder.files(RECORDING)) == (
        True,
        [],
    )
    editor.answer = "Accept anyway"
    # lsprotocol's client reads an action's command into a string.
    command = ast.literal_eval((await page.fixes("Then"))["Accept the proposal"].command)
    assert (await editor.execute(command["command"], *command["arguments"]))["ok"]
    assert (page.codes, folder.files(RECORDING)) == ([], [RECORDING])


async def test_reject_feature_edits_and_propagation(folder, shop, editor):
    commit(folder, "Pay")
    other = commit(folder, "Pay again")
    edit = {"step": 0, "original": 'I click "Pay"', "text": 'I click "Pay now"'}
    page = await editor.open(shop)
    for title in ("Reject the proposal", "Accept and propagate"):
        propose(folder, "Pay", {"Pay": "Pay now"})
        assert "Accept with feature edit" not in await page.lenses(1)
        assert 'button "Pay now"\n```' in await page.hover("When")  # and no line that repeats it
        command = ast.literal_eval((await page.fixes("When"))[title].command)
        assert (await editor.execute(command["command"], *command["arguments"]))["ok"]
        assert ("Pay now" in other.read_text(), folder.files(".saffron/proposals/**/*")) == ("Accept" in title, [])
    propose(folder, "Pay", {"Pay": "Pay now"}, featureEdits=[edit])
    assert '+ When I click "Pay now"' in await page.hover("When")
    saved = page.text
    await page.type(saved + "# unsaved\n")
    assert "unsaved" in (await page.click(1, "Accept with feature edit"))["message"]
    await page.type(saved)
    message = (await page.click(1, "Accept with feature edit"))["message"]
    assert message == 'Accepted "Pay". Edited features/shop.feature:3: When I click "Pay now".'
    assert shop.read_text() == saved.replace('"Pay"', '"Pay now"', 1)


async def test_it_follows_the_disk_and_its_status_equals_the_terminals(folder, shop, editor):
    page = await editor.open(shop)
    propose(folder, "Pay", notes=[note("insensitive check", 1)])
    await until(lambda: page.codes == [("held", 3)])
    editor.refreshes.clear()
    editor.changes.clear()
    assert folder.saffron("accept", ".saffron/proposals/shop-feature/pay.json").code == 0
    await until(lambda: page.codes == [] and editor.refreshes and folder.root.as_uri() in editor.changes)

    folder.write("new/sets.saffron", 'StepSet: I click "Pay"\n  When I tap "Buy"\n')
    (folder.root / "new").rename(folder.root / "features/new")
    await until(lambda: page.codes == [("stale", 2)])
    answer = await editor.client.protocol.send_request_async("saffron/status", {"uri": page.uri})
    features = answer.projects[0].status.features[1].scenarios[0]._asdict()
    assert features == folder.saffron("status", "--json").json["features"][1]["scenarios"][0]

    folder.configure(retries="many")
    await until(lambda: "retries" in page.diagnostics[0].message)


async def test_one_click_accepts_the_same_change_of_baseline_everywhere(folder, shop, editor):
    for name in ("Pay", "Pay again"):
        stored = json.loads((path := commit(folder, name)).read_text())
        stored["steps"][0]["baseline"] = {"writes": {"POST /pay": 1}}
        path.write_text(json.dumps(stored))
        propose(folder, name, mode="record", narrative=NARRATIVE, notes=[note(CHANGED, 0)])
    page = await editor.open(shop)
    assert re.search(r"-\s+sends POST /pay", await page.hover("When"))
    sides = await editor.client.protocol.send_request_async("saffron/proposal", {"uri": page.uri, "line": 1})
    assert ("sends POST /pay" in sides.before, "sends POST /pay" in sides.after) == (True, False)
    editor.answer = "Accept anyway"
    assert (await page.click(1, "Accept in all 2 scenarios"))["ok"]
    assert (len(editor.questions), folder.files(".saffron/proposals/*/*")) == (1, [])


async def test_a_guess_is_on_its_step_with_its_runners_up_as_fixes(folder, shop, editor):
    propose(folder, "Pay", notes=[note("guessed step", 0) | {"suggestions": ['I click "Pay later"']}])
    page = await editor.open(shop)
    assert page.codes == [("held", 2)]
    fix = (await page.fixes("When"))['Change to the runner-up: I click "Pay later"']
    assert edited(page.text, fix.edit.changes[page.uri]) == page.text.replace('"Pay"', '"Pay later"', 1)


async def test_an_environment_that_does_not_exist_is_a_diagnostic(folder, shop, editor):
    folder.configure(env="stagin", environments={"staging": {}})
    page = await editor.open(shop)
    assert 'Did you mean "staging"?' in page.diagnostics[0].message
    folder.configure(env="staging")
    await until(lambda: page.codes == [])
