import pytest

from tests.harness.runs import accept_all, commit, run_in
from tests.live.shop import SHOP, open_shop

pytestmark = pytest.mark.slow

FILE = "features/shop.feature"
PROPOSAL = ".saffron/proposals/shop-feature/buy.json"


@pytest.fixture(autouse=True)
def shop(site):
    open_shop(site)


async def test_steps_that_worked_are_saved_proved_and_filed(live, folder, site, host):
    prompt = await live(actionTimeoutMs=1500)
    assert "nothing to save" in (await prompt.ask(f":save {FILE}:Buy")).message
    await prompt.do('I open "/"', 'when I click "Add"', 'And I click "Add"', "# a remark", "")
    assert not (await prompt.ask('When I click "Subtract"')).ok
    assert not (await prompt.ask("When I do the needful")).ok
    assert "ran again" in (await prompt.do(":undo")).message
    await prompt.do('I should see "Basket: 1"', 'And I should see "Boats"')
    asked = len(site.asked)
    await prompt.do(":undo")
    assert len(site.asked) == asked, "a check is taken back without touching the app"
    await prompt.do("When I fill in the following:", "| Name | Ada |", "| Size | Large |", "")

    for place, said in [("", "Say where"), ("../a.feature:Buy", "not under features/"), (FILE, "Say where")]:
        assert said in (await prompt.ask(f":save {place}")).message
    assert "Did you mean" in (await prompt.ask(":stpes")).message
    assert "is proved" in (await prompt.do(f":save {FILE}:Buy")).message
    assert folder.read(FILE) == (
        'Feature: Shop\n\n  Scenario: Buy\n    Given I open "/"\n    When I click "Add"\n'
        '    Then I should see "Basket: 1"\n'
        "    When I fill in the following:\n      | Name | Ada |\n      | Size | Large |\n"
    )
    assert folder.read(PROPOSAL)["verified"] is True
    assert folder.files(".saffron/cache/*/*") == []
    accept_all(folder)
    assert [each.status for each in await run_in(host, folder, no_agent=True)] == ["green"]


async def test_saving_keeps_the_file_and_the_steps_that_did_not_run(live, folder):
    text = (
        '\ufeffFeature: Shop\r\n\tBackground:\r\n\t\tGiven I open "/"\r\n\r\n\tScenario Outline: Buy\r\n'
        '\t\tWhen I fill in "Name" with "<who>"\r\n\t\t# twice\r\n\t\tAnd I click "Plus"\r\n'
        '\t\tThen I should see "Basket: 1"\r\n\r\n\t\tExamples:\r\n\t\t\t| who |\r\n\t\t\t| Ada |\r\n\r\n'
        '\tScenario: Other\r\n\t\tThen I should see "Boats"\r\n'
    )
    path = folder.write(FILE, text.encode())
    prompt = await live(FILE, 6, actionTimeoutMs=1500)
    assert await prompt.page.get_by_label("Name").input_value() == "Ada"
    assert "Plus" in (await prompt.ask(":next")).message
    await prompt.do(":skip", 'And I click "Add"')
    assert "another name" in (await prompt.ask(f":save {FILE}:Other")).message
    assert path.read_bytes() == text.encode()
    await prompt.do(":save")
    assert path.read_bytes() == text.replace('# twice\r\n\t\tAnd I click "Plus"', 'And I click "Add"').encode()
    assert folder.read(PROPOSAL)["verified"] is True

    await prompt.do(":rest", ":save copy.feature:Again")
    assert folder.read("features/copy.feature").startswith(
        'Feature: Copy\n\n  Scenario Outline: Again\n    Given I open "/"\n    When I fill in "Name" with "<who>"\n'
    )


async def test_a_dialog_is_answered_by_the_step_that_is_typed_next(live, folder, site):
    folder.write(".env", "CODE=open-sesame\n")
    folder.write("data/shop.json", {"code": "{env:CODE}"})
    site["/"] = SHOP.replace("Saved for later", "Saved as open-sesame")
    prompt = await live()
    opened = await prompt.do('Given I open "/"', 'When I click "Empty"')
    assert "Empty it?" in opened.message
    assert opened.suggestions == (await prompt.do(":steps")).suggestions
    assert "needs an answer first" in (await prompt.ask('When I click "Add"')).message
    await prompt.do(opened.suggestions[0], 'Then I should see "Basket: empty"')
    check = (await prompt.do('When I click "Keep"')).suggestions[0]
    assert check == 'Then I should see an alert "Saved as {env:CODE}"'
    await prompt.do(check, f":save {FILE}:Buy")
    assert [step["actions"][0]["action"] for step in folder.read(PROPOSAL)["recording"]["steps"][1:3]] == [
        "dialog",
        "expectDialog",
    ]


async def test_a_step_that_does_not_fit_is_refused_at_once_with_steps_that_do(live, site):
    site["/late"] = "<script>setTimeout(() => document.write('<p>Ready</p>'), 2500)</script>"
    prompt = await live(actionTimeoutMs=600_000)  # a step that waited for this would hang the test
    await prompt.do('Given I open "/"')
    assert not (await prompt.ask('Then I should see "Basket: 7"')).ok
    refused = await prompt.ask('When I click "Delete"')
    assert (refused.ok, refused.suggestions[1]) == (False, 'When I click "Delete" in the "Omar" row')
    await prompt.do(refused.suggestions[1])
    assert 'Then I should not see "Omar"' in (await prompt.do(":steps omar")).suggestions
    await prompt.do('When I open "/late"', 'And I wait for "Ready" to appear')


async def test_undo_keeps_the_page_when_the_steps_cannot_run_twice(live, site):
    prompt = await live(actionTimeoutMs=1500)
    await prompt.do('Given I open "/"', 'When I click "Add"', 'And I check "Gift wrap"')
    site["/"] = "<h1>Sold out</h1>"
    assert "may still show its effect" in (await prompt.do(":undo")).message
    await prompt.do('Then I should see "Basket: 1"')
    assert "Gift wrap" not in (await prompt.do(":show")).message


async def test_a_variable_a_value_and_a_set_can_be_added_while_the_page_is_open(live, folder):
    prompt = await live()
    await prompt.do('Given I open "/"')
    steps = [f'When I fill in "Name" with "{token}"' for token in ("{env:WHO}", "{data:people.first}")] + ["I shop"]
    assert [(await prompt.ask(step)).ok for step in steps] == [False] * 3
    folder.write(".env", "WHO=Zebedee\n")
    folder.write("data/people.json", {"first": "Ada"})
    folder.write("features/sets.saffron", 'StepSet: I shop\n  When I click "Add"\n  And I click "Add"\n')
    await prompt.do(*steps, 'Then I should see "Basket: 2"', 'And the "Name" field should have the value "Ada"')


async def test_words_that_only_a_recording_knows_run_live(live, folder):
    folder.write(FILE, 'Feature: Shop\n  Scenario: Buy\n    Given I open "/"\n    When Ada wants a boat\n')
    commit(
        folder, "Buy", {"action": "goto", "url": "/"}, {"action": "click", "target": {"role": "button", "name": "Add"}}
    )
    prompt = await live(FILE, 2)
    await prompt.do('Then I should see "Basket: 1"', ":save")


async def test_a_closed_browser_and_an_app_that_is_down(live, site):
    prompt = await live()
    await prompt.do('Given I open "/"', 'When I click "Add"')
    await prompt.page.close()
    assert "browser was closed" in (await prompt.ask(":steps")).message
    assert "browser was closed" in (await prompt.do('Then I should see "Basket: 1"')).message
    site.__exit__()
    assert f"The app does not answer at {site.url}" in (await prompt.ask("When I reload the page")).message


async def test_a_run_meanwhile_is_not_held_up_and_is_noticed(live, folder, site, host):
    folder.write(FILE, 'Feature: Shop\n  Scenario: Buy\n    Given I open "/"\n    Then I should see "Boats"\n')
    prompt = await live(FILE, 3, reset="echo reset >> hooks.txt", verifyProposals=False)
    assert not prompt.session.project.store.run_lock().is_locked
    site["/"] = SHOP
    await run_in(host, folder)
    folder.write(".saffron/reports/latest.json", {})
    assert "A run has used the app" in (await prompt.do(":next", 'When I click "Add"')).message
    await prompt.do(":again")
    assert prompt.session.state().problem is None
    assert folder.read("hooks.txt").split() == ["reset"] * 3
