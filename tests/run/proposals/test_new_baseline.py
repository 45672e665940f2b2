"""A baseline's life: it changes, is reviewed and accepted, differs by row, and is gained by an old recording."""

import json
import re

import pytest

from saffron.project.project import Project
from saffron.review.accept.accept import accept_all
from saffron.review.pending import all_pending
from tests.harness.pages import Answer
from tests.harness.runs import commit, run_in
from tests.replay.shorthand import click, see
from tests.report.made import command

SENDS = "await fetch('/me', {method: 'POST', body: n.value})"
STEPS = 'Given I open "/"\nWhen I fill in "Name" with "{}"\nAnd I click "Save"\nThen I should see "Saved"\n'


@pytest.fixture
def run(host, site, folder):
    """Runs the project on a form whose button runs `script`."""
    site["/me"] = Answer({})
    folder.configure(baseURL=site.url, provider="builtin", screenshot="off")

    def run(script=SENDS, button="Save", **options):
        site["/"] = f"""<label>Name <input id=n></label><button id=save>{button}</button><p id=o></p>
          <script>save.onclick = async () => {{ o.textContent = 'Saved'; {script} }}</script>"""
        return run_in(host, folder, **options)

    return run


def pending(folder):
    return all_pending(Project.open(folder.root))


async def test_one_change_in_two_scenarios_is_red_until_it_is_accepted_once(run, folder):
    folder.write(
        "features/a.feature", f"Feature: A\nScenario: A\n{STEPS.format('Ada')}Scenario: B\n{STEPS.format('Bo')}"
    )
    await run()
    assert 'sends POST /me with "Name"' in command(folder, "diff").output
    accept_all(Project.open(folder.root))
    throws = f"{SENDS.removeprefix('await ')}; null.total"
    assert {each.status for each in await run(throws, no_agent=True)} == {"red"}
    assert pending(folder) == []
    first, _ = await run(throws)
    assert (first.status, first.verified, first.failed_step) == ("red", True, 'I click "Save"')
    assert [(note.kind, note.held) for note in first.notes] == [("baseline changed", True)]
    assert accept_all(Project.open(folder.root)).accepted == []
    assert "+       throws TypeError" in command(folder, "diff", first.proposal).output
    shown = command(folder, "diff").output
    assert (shown.count("throws TypeError"), "The same change in 2 scenarios" in shown) == (1, True)
    assert command(folder, "accept", "--change", "nothing").exit_code != 0
    assert command(folder, "accept", "--change", re.search(r"--change (\w+)", shown)[1]).exit_code == 0
    green, _ = await run(throws, no_agent=True)
    assert (green.status, [each.kind for each in green.page_problems]) == ("green", ["uncaught error"])
    assert green.steps[2].baseline[0] == 'sends POST /me with "Name"'


async def test_neither_a_heal_nor_recording_again_gets_round_the_review(run, folder):
    folder.write("features/a.feature", f"Feature: A\nScenario: A\n{STEPS.format('Ada')}")
    await run()
    accept_all(Project.open(folder.root))
    committed = json.loads(next(folder.root.glob(".saffron/cache/*/*.json")).read_text())
    await run(rerecord=True)
    assert pending(folder)[0].proposal.recording.to_json() == committed
    folder.configure(actionTimeoutMs=700)
    (again,) = await run(f"o.append(' undefined'); {SENDS}", rerecord=True)
    assert [note.kind for note in again.notes if note.held] == ["baseline changed"]
    command(folder, "reject", "--all")
    for mode in ("heal", "proposal"):
        (healed,) = await run(SENDS.replace("n.value", "''"), button="Save changes")
        assert (healed.status, healed.mode, healed.error) == (
            "red",
            mode,
            'POST /me no longer carries "Name" as it was entered',
        )


async def test_nor_does_a_new_name(run, folder):
    folder.write("features/a.feature", f"Feature: A\nScenario: A\n{STEPS.format('Ada')}")
    await run()
    accept_all(Project.open(folder.root))
    folder.write("features/a.feature", f"Feature: A\nScenario: B\n{STEPS.format('Ada')}")
    folder.configure(actionTimeoutMs=700)
    for mode in ("record", "proposal"):
        (renamed,) = await run(SENDS.replace("n.value", "''"))
        assert (renamed.status, renamed.mode, renamed.awaits_review) == ("red", mode, False)


async def test_each_row_has_its_own_and_a_change_that_goes_again_is_taken_back(run, folder, site):
    folder.write(
        "features/a.feature", f"Feature: A\nScenario: A\n{STEPS.format('<who>')}Examples:\n|who|\n|Ada|\n|Bo|\n"
    )
    await run()
    accept_all(Project.open(folder.root))
    folder.configure(actionTimeoutMs=700)
    site["/me"] = lambda asked: Answer({}, 422 if asked.body == "Bo" else 200)
    assert [each.status for each in await run()] == ["green", "red"]
    assert 'in example 2: sends POST /me with "Name"; is answered 422' in command(folder, "diff").output
    site["/me"] = Answer({})
    assert ([each.status for each in await run()], pending(folder)) == (["green", "green"], [])
    folder.configure(device=["Pixel 7", "Desktop Chrome"], workers=1)
    on_phones = await run(f"{SENDS.removeprefix('await ')}; if (/Mobile/.test(navigator.userAgent)) null.total")
    assert sorted(each.status for each in on_phones) == ["green", "green", "red", "red"]
    assert [note.kind for note in pending(folder)[0].proposal.notes] == ["baseline changed"]


async def test_an_old_recording_gains_one_from_two_green_replays(run, folder, site):
    folder.write("features/a.feature", 'Feature: A\nScenario: A\nGiven I open "/"\nWhen I save\nThen it is saved\n')
    commit(folder, "A", {"action": "goto", "url": "/"}, click("Save"), see("Saved"), producer="saffron-runner")
    assert "no baseline" in command(folder, "status").output
    for options in ({}, {"no_agent": True}):
        await run(**options)
        assert pending(folder) == []
    (result,) = await run()
    assert (result.status, [note.kind for note in result.notes], len(site.hits("/me"))) == (
        "green",
        ["baseline added"],
        3,
    )
    accept_all(Project.open(folder.root))
    assert "no baseline" not in command(folder, "status").output
    folder.configure(actionTimeoutMs=400)
    assert (await run("", no_agent=True))[0].error == "POST /me is no longer sent"
