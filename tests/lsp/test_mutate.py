"""Mutation testing from the editor, and what the command and the report then say."""

import asyncio

import pytest

from tests.harness.editor import until
from tests.mutate.contacts import record

pytestmark = pytest.mark.slow

FEATURE = """
    Feature: Basket
      Scenario: Add
        Given I open "/"
        When I click "Add"
        Then I should see "Added"
"""
PAGE = """<p id="count">0 in basket</p><p id="note"></p>
<button onclick="count.textContent = '1 in basket'; note.textContent = 'Added'">Add</button>"""


async def test_the_lens_measures_a_scenario_and_accept_adds_its_missing_check(host, folder, site, editor):
    site["/"] = PAGE
    folder.configure(baseURL=site.url)
    await record(host, folder, FEATURE, "basket.feature")
    page = await editor.open(folder.root / "features/basket.feature")
    unasked = await asyncio.to_thread(folder.saffron, "mutate")
    assert (unasked.code, "--yes" in unasked.stderr) == (2, True)
    assert not (await page.click(1, "Mutate"))["ok"]
    assert "no `reset` undoes" in editor.questions[0]

    editor.answer = "Mutate"
    assert (await page.click(1, "Mutate"))["message"].startswith('"Add" catches 1 of 2 faults.')
    await until(lambda: ("missed-fault", 3) in page.codes)
    assert "Mutate (catches 1 of 2)" in await page.lenses(1)
    (miss,) = (each.message for each in page.diagnostics if each.code == "missed-fault")
    assert miss.startswith('If the page says "2 in basket" for "1 in basket", this scenario stays green.')

    gate = await asyncio.to_thread(folder.saffron, "mutate", "--json", "--min-score", "51")
    assert (gate.code, gate.json["score"], gate.json["scenarios"][0]["unchanged"]) == (1, 50, True)
    context = await host.new_context()
    await context.pages[0].goto((folder.root / ".saffron/reports/latest.html").as_uri())
    await context.pages[0].get_by_text("catches 1 of 2").click()
    assert '+ Then I should see "1 in basket"' in await context.pages[0].locator("#mutation").inner_text()
    await context.close()

    editor.answer = "Accept anyway"
    said = 'Accepted "Add". Added to features/basket.feature: And I should see "1 in basket".'
    assert (await page.click(1, "Accept"))["message"] == said
    assert folder.read("features/basket.feature").endswith('"Added"\n    And I should see "1 in basket"\n')
