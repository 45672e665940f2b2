"""Completion in VS Code, key by key."""

from playwright.async_api import expect

from tests.editors.real.shop import give_venv
from tests.editors.real.workbench import Workbench


async def test_vscode_completion_keeps_what_is_typed(browser, address, folder):
    known = ['I should see "Otter" in the "Pets" row', 'I click "Add to basket"', 'I should see "Seal"']
    known += ['I should see the "Heron" link', 'I follow "Boats"']
    folder.write(
        "features/known.feature",
        "Feature: Known\n  Scenario: Known\n" + "".join(f"    When {step}\n" for step in known),
    )
    folder.write("features/new.feature", "Feature: New\n  Scenario: New\n    ")
    give_venv(folder.root)
    async with Workbench.opened(browser, address, folder.root) as code:
        keys = code.page.keyboard
        await code.open("features/new.feature")
        await expect(code.lenses("Run feature")).to_be_visible()
        await keys.press("Control+End")
        for step in ('Then I should see "Otter"', 'And I should see "Seal"'):
            await code.type(step[:-3])
            await expect(code.suggestions.first).to_be_visible()
            await code.type(step[-3:])
            await keys.press("Enter")
        for valid in ('And I should see "Heron" ', "When I follow Boat", "And I follow Boat "):
            await code.type(valid)
            await code.page.wait_for_timeout(500)  # for a list that must not come
            await keys.press("Enter")
        await code.type('When I click "Add t')
        await code.move_to_suggestion(known[1])
        await keys.press("Enter")
        await keys.press("Enter")
        await code.type("And I fill")
        await keys.press("Control+Space")
        await code.move_to_suggestion('I fill in "Email" with')
        await keys.press("Tab")
        for value in ("First name", "Ada King"):
            await code.type(value)
            await keys.press("Tab")
        await code.save()
    assert [line.strip() for line in folder.read("features/new.feature").splitlines()[2:]] == [
        'Then I should see "Otter"',
        'And I should see "Seal"',
        'And I should see "Heron"',
        "When I follow Boat",
        "And I follow Boat",
        'When I click "Add to basket"',
        'And I fill in "First name" with "Ada King"',
    ]
