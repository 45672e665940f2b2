"""Reopening a step, and not paying twice for one."""

from tests.agent.client import actions, assistant, notes, proposal, scenario

PAGE = """<label><input type=checkbox> Jacket</label><label><input type=checkbox> Map</label>
<button onclick="out.textContent = 'Packed'">Pack</button><p id=out></p>"""
PACK = {"role": "button", "name": "Pack"}


async def test_a_finished_step_is_reopened_and_the_later_ones_are_recorded_again(host, folder, site):
    scenario(folder, site, PAGE, 'When I gather my gear\nThen I should see "Jacket"\nWhen I wrap it all up somehow')
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("browser_act", action="check", ref='@checkbox "Jacket"')
        assert "Step 4 is yours" in await agent.does("saffron_step")
        assert "only a step that you finished" in await agent.is_refused("saffron_step", step=3, reopen=True)
        assert "reopen=true" in await agent.is_refused("saffron_step", step=2)
        assert 'check checkbox "Jacket"' in await agent.does("saffron_step", step=2, reopen=True)
        await agent.does("browser_act", action="check", ref='@checkbox "Map"')
        assert "Step 4 is yours" in await agent.does("saffron_step")
        await agent.does("browser_click", target=PACK)
        assert "Every step is recorded" in await agent.does("saffron_step")
        await agent.does("saffron_step", step=4, reopen=True)
        assert "YELLOW" in await agent.finishes()
    assert [action["target"]["name"] for action in actions(folder, 1)] == ["Jacket", "Map"]
    assert [len(actions(folder, step)) for step in (2, 3)] == [1, 1]
    assert proposal(folder)["verified"]


async def test_a_pending_wording_is_reused_with_a_note_unless_it_is_held(host, folder, site):
    steps = "When I wrap it all up somehow\nAnd I have a think"
    scenario(folder, site, PAGE, steps)
    other = 'Feature: G\n  Scenario: T\n    Given I open "/"\n    When I wrap it all up somehow\n'
    folder.write("features/b.feature", other)
    folder.write("features/c.feature", other.replace("wrap it all up somehow", "have a think"))
    async with assistant(host, folder) as agent:
        await agent.starts("features/a.feature")
        await agent.does("browser_click", target=PACK)
        await agent.does("saffron_step")
        await agent.is_refused("saffron_done", success=True, narrative="Nothing to do.")
        await agent.finishes()
        assert notes(folder)[0]["held"]
        told = await agent.does("record_scenario", scenario="features/b.feature")
        assert "YELLOW" in told
        assert 'the pending proposal of "S"' in told
        assert folder.read(".saffron/proposals/b-feature/t.json")["recording"]["recordedBy"] == "agent"
        assert "Step 2 is yours" in await agent.does("record_scenario", scenario="features/c.feature")


async def test_a_rows_value_in_a_clicked_text_serves_the_other_rows(host, folder, site):
    site["/"] = """<a href="#" onclick="out.textContent = 'Chosen'">Puffin, from 20 euro</a>
    <a href="#" onclick="out.textContent = 'Chosen'">Otter, from 35 euro</a><button>Remove Puffin</button>
    <button>Remove Otter</button><p id=out></p>"""
    folder.configure(baseURL=site.url, retries=0)
    steps = 'Given I open "/"\nWhen I settle on <boat> somehow\nThen I should see "Chosen"'
    folder.write(
        "features/a.feature", f"Feature: F\nScenario Outline: S\n{steps}\nExamples:\n|boat|\n|Puffin|\n|Otter|"
    )
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("browser_click", ref='@link "Puffin, from 20 euro"')
        await agent.does("browser_click", ref='@button "Remove Puffin"')
        assert "0 green, 2 yellow, 0 red" in await agent.finishes()
    link, button = (action["target"] for action in actions(folder, 1))
    assert (link["hasText"], button["name"]) == ("<boat>", "Remove <boat>")
