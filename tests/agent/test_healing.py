from tests.agent.client import actions, assistant, notes, proposal, scenario
from tests.harness.runs import commit

OPEN = {"action": "goto", "url": "/"}
STEPS = 'When I send the order\nThen I should see "Sent"'
# The button has gone behind a menu, which no likeness of names can find.
MOVED = """<details><summary>More</summary><button onclick="out.textContent = '{}'">Dispatch</button></details>
<button onclick="out.textContent += '.'">Stamp</button><p id=out></p>"""


def click(name):
    return {"action": "click", "target": {"kind": "role", "role": "button", "name": name}}


def see(text):
    return {"action": "expectVisible", "target": {"kind": "literalText", "text": text, "match": "words"}}


async def test_a_heal_starts_with_a_diagnosis_and_keeps_the_rest(host, folder, site):
    scenario(folder, site, MOVED.format("Sent"), STEPS, actionTimeoutMs=500)
    committed = commit(folder, "S", OPEN, [click("Submit order"), click("Stamp")], see("Sent"))
    before = committed.read_bytes()
    async with assistant(host, folder) as agent:
        briefing = await agent.starts()
        assert 'found no button "Submit order"' in briefing
        assert "Diagnose before you adapt" in briefing
        assert "NOT recorded" in await agent.does("browser_act", action="hover", ref='@"More"')
        assert "diagnosis" in await agent.is_refused("saffron_step", step=2)
        await agent.is_refused("saffron_done", success=True, narrative="Nothing to do.")
        await agent.does("saffron_step", step=2, change="flow reordered", diagnosis="It is behind More now.")
        assert "never changes" in await agent.is_refused("saffron_assert", check="visible", ref='@"More"')
        await agent.does("browser_click", ref='@"More"')
        await agent.does("browser_click", target={"role": "button", "name": "Dispatch"})
        await agent.does("saffron_keep", actions=[2])
        assert "YELLOW" in await agent.finishes("The button moved into a menu.")
    filed = proposal(folder)
    assert (filed["mode"], filed["verified"]) == ("heal", True)
    assert filed["adaptations"] == ["Step 2, flow reordered: It is behind More now."]
    assert [action["action"] for action in actions(folder, 1)] == ["click"] * 3
    assert (actions(folder, 0), actions(folder, 1)[2], actions(folder, 2)) == ([OPEN], click("Stamp"), [see("Sent")])
    assert "while diagnosing" in notes(folder)[0]["message"]
    assert notes(folder, "flow change")
    assert committed.read_bytes() == before


async def test_a_defect_or_a_failing_check_stays_red(host, folder, site):
    scenario(folder, site, MOVED.format("Lost"), STEPS, actionTimeoutMs=400)
    commit(folder, "S", OPEN, click("Submit order"), see("Sent"))
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("saffron_done", success=False, narrative="The order button is gone.")
        error = folder.report["scenarios"][0]["error"]
        assert 'found no button "Submit order"' in error
        assert "The order button is gone." in error

        await agent.starts()
        await agent.does("saffron_step", step=2, change="locator", diagnosis="Renamed.")
        await agent.does("browser_click", ref='@"More"')
        await agent.does("browser_click", target={"text": "Dispatch"})
        assert "RED" in await agent.is_refused("saffron_done", success=True, narrative="Renamed.")
    assert folder.report["scenarios"][0]["failedStep"] == 'I should see "Sent"'
    assert folder.files(".saffron/proposals/**/*") == []


async def test_only_adaptable_mid_hands_over_a_check_and_its_heal_is_held(host, folder, site):
    steps = 'Then I should see "Step one"\nWhen I stamp it'
    scenario(folder, site, "<h1>First step</h1><button>Stamp</button>", steps, actionTimeoutMs=400)
    commit(folder, "S", OPEN, see("Step one"), click("Stamp"))
    async with assistant(host, folder) as agent:
        assert "RED" in await agent.does("record_scenario", scenario="features")
        folder.configure(assertionPolicy="adaptable-mid")
        await agent.starts()
        reword = 'I should see "First step"'
        await agent.does("saffron_step", step=2, change="locator", diagnosis="Reworded.", reword=reword)
        assert "has no check" in await agent.is_refused("saffron_step")
        await agent.does("saffron_assert", check="visible", ref='@heading "First step"')
        assert "YELLOW" in await agent.finishes()
    assert any(note["held"] for note in notes(folder, "behavior change"))
    assert proposal(folder)["featureEdits"][0]["text"] == reword
