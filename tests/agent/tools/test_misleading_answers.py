"""Where a tool's answer must match what happened to the page and the recording."""

import pytest

from saffron.agent.tools.weak_checks import _holds
from tests.agent.client import actions, assistant, notes, proposal, scenario

SLOW = """<dialog id=box>Rename <button onclick="box.close()">Close</button></dialog><button disabled>Off</button>
<button ondblclick="box.showModal(); const end = Date.now() + (window.warm ? 0 : 2200); window.warm = true;
while (Date.now() < end);">Boat</button>"""
LINKS = """<a href=/help>Help</a> <a href="#/faq">FAQ</a> <a href="?page=2">Next</a>
<button onclick="location.href = '/scripted'">Terms</button> <button onclick="window.open('/scripted')">Map</button>
<button onclick="history.pushState(0, '', '/routed')">Fleet</button>
<a href="#hours" onclick="hours.hidden = false">Hours</a> <p id=hours hidden>Open daily</p>
<a href=/menu aria-expanded=false onclick="return false">More</a>"""


def button(name):
    return {"role": "button", "name": name}


async def test_an_action_that_fails_after_it_reached_the_page_is_not_called_nothing(host, folder, site):
    scenario(folder, site, SLOW, "When I get at the boat somehow", actionTimeoutMs=1200, verifyProposals=False)
    async with assistant(host, folder) as agent:
        await agent.starts()
        assert "Nothing was recorded" in await agent.is_refused("browser_click", target=button("Off"))
        told = await agent.is_refused("browser_click", target=button("Boat"), clickCount=2)
        assert ("may have taken effect" in told, "Nothing was recorded" in told) == (True, False), told
        assert "Rename" in await agent.does("browser_snapshot")
        await agent.does("browser_click", target=button("Close"))
        await agent.does("saffron_undo")
        await agent.does("browser_click", target=button("Boat"), clickCount=2)
        await agent.finishes()
    assert [action["clickCount"] for action in actions(folder, 1)] == [2]
    assert "reached the app and then failed" in notes(folder)[0]["message"]


async def test_a_click_under_then_may_open_things_but_not_navigate(host, folder, site):
    site["/scripted"] = "<h1>Elsewhere</h1>"
    scenario(folder, site, LINKS, "Then the harbour turns out to be open a lot")
    async with assistant(host, folder) as agent:
        await agent.starts()
        links = [{"role": "link", "name": name} for name in ("Help", "FAQ")]
        for target in (*links, *map(button, ("Terms", "Map", "Fleet"))):
            assert "leads to another page" in await agent.is_refused("browser_click", target=target), target
            assert 'link "Hours"' in await agent.does("browser_snapshot"), target
        await agent.does("browser_click", target={"role": "link", "name": "Next"})  # another view of the same page
        assert "now holds: nothing" in await agent.does("browser_navigate", action="goBack")
        await agent.does("saffron_assert", check="url", value="page=2", match="contains", negated=True)
        await agent.does("saffron_undo")
        await agent.is_refused("browser_navigate", action="goBack")
        await agent.does("browser_click", target={"role": "link", "name": "More"})
        await agent.does("browser_click", target={"role": "link", "name": "Hours"})
        await agent.does("saffron_assert", check="visible", target={"text": "Open daily"})
        await agent.finishes()
    assert [action["action"] for action in actions(folder, 1)] == ["click", "click", "expectVisible"]
    assert (proposal(folder)["verified"], site.hits("/help")) == (True, [])


async def test_a_check_uses_a_quoted_number_that_the_page_joins_to_letters(host, folder, site):
    scenario(folder, site, "<p>v2.0.0</p><p>v12.0.0</p>", 'Then release "2.0.0" has gone out to the world')
    async with assistant(host, folder) as agent:
        await agent.starts()
        assert "ignores" in await agent.is_refused("saffron_assert", check="visible", target={"text": "v12.0.0"})
        await agent.does("saffron_assert", check="visible", target={"text": "v2.0.0"})
        await agent.finishes()
    assert notes(folder) == []


@pytest.mark.parametrize(
    ("text", "value", "holds"),
    [
        ("5kg", "5", True),
        ("EUR40.50", "40.50", True),
        ("3rd floor", "3", True),
        (r"^\bPuffin\s+II\b", "Puffin II", True),
        (r"C:\boats", "boats", True),
        ("15kg", "5", False),
        ("200", "2.0.0", False),
        ("Boats", "Boat", False),
    ],
)
def test_which_texts_hold_a_quoted_value(text, value, holds):
    assert _holds(text, value) == holds


@pytest.mark.parametrize("has_other_check", [True, False])
async def test_a_refinement_may_drop_a_failed_check_only_if_the_step_has_another(host, folder, site, has_other_check):
    scenario(folder, site, "", "Then a ticket has been issued to me", actionTimeoutMs=400)
    site["/"] = lambda _: f"<h1>Issued</h1><p>Ticket {len(site.hits('/'))}</p>"
    async with assistant(host, folder) as agent:
        await agent.starts()
        for text in ["Ticket 1", "Issued"][: 1 + has_other_check]:
            await agent.does("saffron_assert", check="visible", target={"text": text})
        briefing = await agent.finishes()
        assert ("this check failed" in briefing, "runs this itself" in briefing) == (True, has_other_check)
        await agent.does("saffron_step", step=2)
        if not has_other_check:
            told = await agent.is_refused("saffron_done", success=True, narrative="Dropped it.")
            assert "has no check in place of" in told
            return
        await agent.finishes("Dropped it.")
    assert (proposal(folder)["verified"], len(actions(folder, 1))) == (True, 1)
    assert [(note["held"], "Ticket 1" in note["message"]) for note in notes(folder)] == [(True, True)]
