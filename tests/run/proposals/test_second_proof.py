"""An agent's proposal whose proof failed is proved again before anyone pays for it twice."""

from saffron.project.project import Project
from saffron.project.selection import select
from saffron.run.options import RunOptions
from saffron.run.planning.plan import plan
from tests.agent.client import assistant, proposal, scenario
from tests.harness.runs import commit, run_in

PAGE = """<button onclick="out.textContent = 'Packed'">Pack</button><p id=out></p>"""
LOADING = "<p>Loading</p>"


async def test_the_next_run_proves_it_again_with_no_agent(host, folder, site):
    steps = 'When I wrap it all up somehow\nAnd I have a think\nThen I should see "Packed"'
    scenario(folder, site, PAGE, steps, actionTimeoutMs=600)
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("browser_click", target={"role": "button", "name": "Pack"})
        await agent.does("saffron_step")
        await agent.is_refused("saffron_done", success=True, narrative="Packed it.")
        site["/"] = LOADING
        await agent.finishes("Packed it.")
        await agent.does("saffron_done", success=False, narrative="The app is still loading.")
    filed = proposal(folder)
    assert filed["verified"] is False
    project = Project.open(folder.root)
    assert [each.will for each in plan(project, select(project, [], None), RunOptions())] == ["replay proposal"]

    (result,) = await run_in(host, folder)
    assert (result.status, result.failed_step) == ("red", "I wrap it all up somehow")
    assert "failed its proof again" in result.error
    assert proposal(folder) == filed

    async with assistant(host, folder) as agent:  # with an agent at hand, it is recorded anew
        assert "Step 2 is yours" in await agent.does("record_scenario", scenario="features")

    site["/"] = PAGE
    (result,) = await run_in(host, folder)
    assert (result.status, result.mode, result.verified, result.usage.ai_calls) == ("yellow", "proposal", True, 0)
    proved = proposal(folder)
    assert "proofError" not in proved
    assert all(proved[key] == filed[key] for key in ("recording", "narrative", "usage"))
    assert [note["held"] for note in proved["notes"] if "nothing to do" in note["message"]] == [True]


async def test_a_heal_is_proved_again_and_never_fails_a_recording_that_passes(host, folder, site):
    moved = """<a href="#" onclick="out.textContent = 'Packed'">Stow the lot</a><p id=out></p>"""
    scenario(folder, site, moved, 'When I wrap it all up somehow\nThen I should see "Packed"', actionTimeoutMs=500)
    click = {"action": "click", "target": {"role": "button", "name": "Pack"}}
    commit(
        folder, "S", {"action": "goto", "url": "/"}, click, {"action": "expectVisible", "target": {"text": "Packed"}}
    )
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("saffron_step", step=2, change="locator", diagnosis="It is a link now.")
        await agent.does("browser_click", target={"role": "link", "name": "Stow the lot"})
        site["/"] = LOADING
        await agent.finishes()
        await agent.does("saffron_done", success=False, narrative="The app is still loading.")
    assert proposal(folder)["verified"] is False

    site["/"] = PAGE
    (result,) = await run_in(host, folder)
    assert (result.status, result.mode, proposal(folder)["verified"]) == ("green", "replay", False), result.error

    site["/"] = moved
    (result,) = await run_in(host, folder)
    assert (result.status, result.mode, result.verified) == ("yellow", "proposal", True), result.error
    assert "It is a link now." in result.adaptations[0]
