"""What people do to a suite in git: rename, move, branch and merge."""

import subprocess

import pytest

from saffron.project.project import Project
from saffron.review.accept.accept import accept, accept_all
from saffron.review.prune import prune
from tests.harness.runs import commit, run_in
from tests.replay.shorthand import click, fill, see

FORM = """<label>Name <input id=who></label><label>Town <input></label>
<button onclick="out.textContent = 'Hello'">Greet</button><p id=out>"""
OWN_WORDS = ["Given all is set", "And nothing is needed", "When Ann turns up", "And she waves", "Then she is greeted"]
ACTIONS = [{"action": "goto", "url": "/"}, [], fill("Name", "Ann"), click("Greet"), see("Hello")]


@pytest.fixture
def run(host, site, folder):
    site["/"] = FORM
    folder.configure(baseURL=site.url, retries=0, provider="builtin")
    return lambda **options: run_in(host, folder, **options)


def write(folder, path, name, steps):
    for old in folder.files("features/**/*"):
        (folder.root / old).unlink()
    folder.write(f"features/{path}", "\n".join(["Feature: F", f"Scenario: {name}", *steps, ""]))


@pytest.mark.parametrize(
    ("path", "name", "third"),
    [
        ("a.feature", "New", OWN_WORDS[2]),
        ("shop/b.saffron", "New", OWN_WORDS[2]),
        ("shop/a.feature", "Old", 'When I fill in "Name" with "Bo"'),
    ],
)
async def test_a_renamed_or_moved_scenario_takes_its_recording_along(run, folder, path, name, third):
    write(folder, "a.feature", "Old", OWN_WORDS)
    old = commit(folder, "Old", *ACTIONS)
    write(folder, path, name, [*OWN_WORDS[:2], third, *OWN_WORDS[3:]])
    (kept,) = prune(Project.open(folder.root), delete=True).kept
    assert (old.exists(), kept.matches) == (True, f"features/{path}:2")
    assert "saffron run" in (await run(no_agent=True))[0].hint
    (result,) = await run()
    assert (result.status, result.verified, result.notes[0].kind) == ("yellow", True, "renamed"), result.error
    accept_all(Project.open(folder.root))
    assert (prune(Project.open(folder.root), delete=True).kept, old.exists()) == ([], False)
    assert (await run(no_agent=True))[0].status == "green"


async def test_a_rename_is_no_way_around_a_check(run, folder, site):
    write(folder, "a.feature", "Old", OWN_WORDS)
    commit(folder, "Old", *ACTIONS)
    write(folder, "a.feature", "New", OWN_WORDS)
    site["/"] = FORM.replace("'Hello'", "'Bye'")
    folder.configure(actionTimeoutMs=1500)
    (result,) = await run()
    assert (result.status, result.failed_step, result.proposal) == ("red", "she is greeted", None)


async def test_two_branches_that_change_different_steps_merge(run, folder, site):
    # Each value goes into the heading, so each branch gives the later steps another page.
    sends = (
        "if (event.target.innerText == 'Greet') fetch('/greet/' + who.value, {method: 'POST', body: said.innerText})"
    )
    site["/"] = (
        f'<h1 id=said>Form</h1><div oninput="said.append(\' \', event.target.value)" onclick="{sends}">{FORM}</div>'
    )
    site["/greet/Ann"] = site["/greet/Bo"] = "ok"
    folder.write("data/a.json", {name: name for name in ("Ann", "Bo", "Leeds", "York")})

    def git(*arguments):
        who = ["-c", "user.name=T", "-c", "user.email=t@example.test", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *arguments], cwd=folder.root, check=True, capture_output=True)

    async def record(name, town):
        steps = ['Given I open "/"', f'When I fill in "Name" with "{{data:a.{name}}}"', 'Then I should see "Town"']
        steps += [
            f'When I fill in "Town" with "{{data:a.{town}}}"',
            'And I click "Greet"',
            'Then I should not see "Bye"',
        ]
        write(folder, "a.feature", "S", steps)
        await run()
        accept(Project.open(folder.root), "a-feature/s")
        git("add", "data", "features", ".saffron/cache")
        git("commit", "-m", name + town)

    git("init", "-b", "main")
    await record("Ann", "Leeds")
    git("branch", "other")
    await record("Bo", "Leeds")
    git("checkout", "other")
    await record("Ann", "York")
    git("merge", "--no-edit", "main")
    assert (await run(no_agent=True))[0].status == "green"
