"""An agent's recording and its heal, from `saffron run` to what the editor and the reports show of them."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from tests.agent.client import scenario
from tests.agent.messages_api import KEY, MessagesApi
from tests.harness.editor import Editor
from tests.harness.pages import Site

pytestmark = pytest.mark.slow

BEFORE = """<button onclick="out.textContent = 'Welcome aboard'">Enter</button><p id=out></p>"""
AFTER = """<details><summary>Crew</summary>
<a href="#" onclick="out.textContent = 'Welcome aboard'">Climb the gangway</a></details><p id=out></p>"""
RECORDED, HEALED = "Pressed the only button.", "The way in now sits in the crew menu."
DIAGNOSIS = "The button became a link in a menu."
COST_OF_A_CALL = (100 * 30 + 20 * 150 + 1000 * 3 + 400 * 37.5) / 1e6


def click(**target):
    return "browser_click", {"target": target}


def done(narrative):
    return "saffron_done", {"success": True, "narrative": narrative}


async def assert_shown(folder, document, tab, *, lens, narrative, calls, changes):
    cost = calls * COST_OF_A_CALL
    (result,) = folder.report["scenarios"]
    assert (result["status"], result["narrative"], result["usage"]["aiCalls"]) == ("yellow", narrative, calls)
    assert result["usage"]["costUsd"] == folder.report["usage"]["costUsd"] == pytest.approx(cost)

    await tab.goto((folder.root / ".saffron/reports/latest.html").as_uri())
    await expect(tab.locator("#usage")).to_contain_text(f"${cost:.4f}")
    for text in (narrative, "claude-sonnet", *changes):
        await expect(tab.locator("details").first).to_contain_text(text)

    await document.type(document.text)
    lenses = list(await document.lenses(1))
    assert lens in lenses[0]
    hover = await document.hover("Scenario")
    assert all(text in hover for text in (narrative, f"{cost:.2f}", f"{calls} model calls", *changes)), hover
    assert changes[-1] in await document.hover("When")
    await document.click(1, next(title for title in lenses if title.startswith("Diff")))
    diff = Path(unquote(document.client.shown_documents[-1].uri.removeprefix("file://"))).read_text()
    assert all(text in diff for text in (narrative, *changes)), diff


async def test_a_recording_and_a_heal_show_their_narrative_and_cost(host, folder, site):
    steps = 'When I get in somehow\nThen I should see "Welcome aboard"'
    scenario(folder, site, BEFORE, steps, prices={"claude-sonnet": {"input": 30, "output": 150}})
    context = await host.new_context(None)
    with Site() as service:
        api = MessagesApi(service)
        folder.write(".env", f"ANTHROPIC_API_KEY={KEY}\nANTHROPIC_BASE_URL={service.url}\n")
        async with context, Editor.started([folder.root.as_uri()]) as editor:
            document, tab = await editor.open(folder.root / "features/a.feature"), context.pages[0]
            editor.answer = "Accept"

            api.turns = [[click(role="button", name="Enter")], [done(RECORDED)]]
            await document.click(1, "Run")
            changes = ['click button "Enter"']
            await assert_shown(folder, document, tab, lens="proposed", narrative=RECORDED, calls=2, changes=changes)
            assert (await document.click(1, "Accept"))["ok"]

            site["/"] = AFTER
            announce = ("saffron_step", {"step": 2, "change": "locator", "diagnosis": DIAGNOSIS})
            api.turns = [[announce], [click(text="Crew"), click(role="link", name="Climb the gangway")], [done(HEALED)]]
            await document.click(1, "Run")
            changes = [DIAGNOSIS, 'click button "Enter"', 'click link "Climb the gangway"']
            await assert_shown(folder, document, tab, lens="Heal proposed", narrative=HEALED, calls=3, changes=changes)
    assert (api.turns, api.rejected) == ([], [])
