"""The guides for writing in another language and for moving a suite over."""

import pytest

from tests.harness.guides import follow
from tests.harness.runs import run_in

pytestmark = pytest.mark.slow

FRENCH = """<label>Nom <input></label>
<button onclick="out.textContent = 'Mot de passe incorrect'">Entrer</button><p id=out>"""
LOGIN = """<form action=/home><label>Username <input name=u></label><label>Password <input type=password></label>
<button>Log in</button></form>"""


async def test_the_french_scenario_is_guessed_and_then_replays(host, folder, site):
    follow("other-languages.md", folder)
    folder.configure(baseURL=site.url, provider="builtin")
    site["/connexion"] = FRENCH
    (guessed,) = await run_in(host, folder)
    assert (guessed.status, guessed.verified) == ("red", True), guessed.error
    assert folder.saffron("accept", guessed.proposal).code == 0
    assert [each.status for each in await run_in(host, folder)] == ["green"]


async def test_a_step_set_stands_in_for_a_step_definition(host, folder, site):
    follow("migrating.md", folder)
    folder.configure(baseURL=site.url, provider="builtin")
    folder.write(".env", "PASSWORD=kayak-2027\n")
    steps = '  Given I am logged in as "ann"\n  Then I should see "Hello"\n'
    folder.write("features/home.feature", f"Feature: Home\n Scenario: Greeting\n{steps}")
    site["/login"], site["/home"] = LOGIN, "<h1>Hello</h1>"
    assert [(each.status, each.error) for each in await run_in(host, folder)] == [("yellow", None)]
