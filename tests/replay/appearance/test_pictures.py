"""A picture's life: proposed, bound, accepted, compared, replaced, carried and pruned with its recording."""

import shutil

import pytest
from PIL import Image

from saffron.project.image_comparison import COVER
from saffron.project.project import Project
from saffron.review.accept import transaction
from saffron.review.accept.accept import Refused, accept, accept_all, reject
from saffron.review.prune import prune
from tests.agent.client import assistant, proposal, scenario
from tests.harness.project import ProjectFolder
from tests.harness.runs import run_in

pytestmark = pytest.mark.slow

PAGE = "<h1>Boats</h1><p>Berth 3</p><button>Save</button>"
OTHER = PAGE.replace("3", "8")
LOOKS = "Then the page should look as before"
KEY = "a-feature/s"


@pytest.fixture
def run(host, folder):
    async def run(**options):
        (result,) = await run_in(host, folder, **options)
        return result

    return run


@pytest.fixture
def accepted(run, folder, site):
    async def accepted(steps=LOOKS, html=PAGE):
        scenario(folder, site, html, steps, provider="builtin", viewport={"width": 400, "height": 300})
        result = await run()
        assert (result.status, result.verified, committed(folder)) == ("yellow", True, []), result
        assert not accept_all(Project.open(folder.root)).left
        folder.configure(actionTimeoutMs=600)
        return committed(folder)

    return accepted


def committed(folder):
    return folder.files(".saffron/cache/*/*.png")


def proposed(folder):
    return folder.files(".saffron/proposals/*/*")


def held(result):
    return [note.kind for note in result.notes if note.held]


def edit(folder, old, new):
    folder.write("features/a.feature", folder.read("features/a.feature").replace(old, new).encode())


async def test_a_difference_is_red_until_its_held_proposal_is_accepted(accepted, run, folder, site):
    first = await accepted()
    assert ((await run()).status, len(first), proposed(folder)) == ("green", 1, [])
    site["/"] = OTHER
    for options in ({"no_agent": True}, {}):
        result = await run(**options)
        assert (result.status, held(result), committed(folder)) == ("red", ["changed picture"], first)
    assert 'pixels differ, in text "Berth 8"' in result.error
    assert result.screenshot == result.pictures[0].difference
    assert accept_all(Project.open(folder.root), include_unverified=True).accepted == []
    accept(Project.open(folder.root), KEY)
    assert ((await run()).status, proposed(folder), len(committed(folder))) == ("green", [], 1)
    assert committed(folder) != first


async def test_a_difference_is_not_hidden_behind_a_guess_that_passes(accepted, run, folder, site):
    await accepted()
    site["/"] = OTHER
    edit(folder, LOOKS, f'Then the page greets me with "Boats"\n{LOOKS}')
    result = await run()
    assert (result.status, result.awaits_review) == ("red", False)
    assert ({"guessed step", "changed picture"} <= set(held(result)), "pixels differ" in result.error) == (True, True)


async def test_a_proposal_goes_with_its_picture_when_it_is_rejected_or_the_page_is_mended(accepted, run, folder, site):
    await accepted()
    site["/"] = OTHER
    await run()
    reject(Project.open(folder.root), KEY)
    assert proposed(folder) == []
    await run()
    assert len(proposed(folder)) == 2
    site["/"] = PAGE
    assert ((await run()).status, proposed(folder)) == ("green", [])


async def test_a_missing_picture_is_never_green(accepted, run, folder):
    (file,) = await accepted()
    (folder.root / file).write_text("version https://git-lfs.github.com/spec/v1")
    assert "is missing or was changed" in (await run()).error
    accept(Project.open(folder.root), KEY)
    assert (await run()).status == "green"
    folder.configure(viewport={"width": 380, "height": 300})
    assert "there is no picture of the page for chromium-" in (await run()).error
    accept(Project.open(folder.root), KEY)
    assert (len(committed(folder)), file in committed(folder)) == (2, True)


async def test_a_picture_is_bound_and_an_accept_that_fails_is_undone(accepted, run, folder, site, monkeypatch):
    first = await accepted()
    site["/"] = OTHER
    await run()
    waiting, write = proposed(folder), transaction.write_atomic

    def full_disk(path, content):
        if path.name == "s.json":
            raise OSError("No space left")
        write(path, content)

    monkeypatch.setattr(transaction, "write_atomic", full_disk)
    with pytest.raises(transaction.NotWritten):
        accept(Project.open(folder.root), KEY)
    assert (committed(folder), proposed(folder)) == (first, waiting)
    shutil.copy(folder.root / first[0], folder.root / next(name for name in waiting if name.endswith(".png")))
    with pytest.raises(Refused, match="is missing or was changed"):
        accept(Project.open(folder.root), KEY)


async def test_no_heal_edit_or_new_recording_gets_round_a_difference(accepted, run, folder, site):
    await accepted(f'When I click "Log in"\n{LOOKS}', PAGE.replace("Save", "Log in"))
    site["/"] = PAGE.replace("Save", "Sign in")
    for mode in ("heal", "proposal"):
        result = await run()
        assert (result.mode, result.status, held(result)) == (mode, "red", ["changed picture"])
    edit(folder, '"Log in"', '"Sign in"')
    result = await run()
    assert (result.mode, result.status, held(result)) == ("record", "red", ["changed picture"])
    assert held(await run(rerecord=True)) == ["picture taken again"]


async def test_a_later_failure_comes_first_and_files_nothing(accepted, run, folder, site):
    await accepted(f'{LOOKS}\nAnd I should see "Berth 3"')
    site["/"] = OTHER
    result = await run()
    assert (result.failed_step_index, proposed(folder), len(result.pictures)) == (2, [], 1)


async def test_a_picture_moves_with_a_renamed_scenario_and_is_pruned(accepted, run, folder):
    (old,) = await accepted()
    edit(folder, "Scenario: S", "Scenario: T")
    assert old in [each.path for each in prune(Project.open(folder.root), delete=True).kept]
    assert (await run()).status == "yellow"
    assert not accept_all(Project.open(folder.root)).left
    folder.write(f".saffron/cache/a-feature/t.{'0' * 20}.png", b"left by a merge")
    prune(Project.open(folder.root), delete=True)
    assert (committed(folder), (await run()).status) == ([old.replace("/s.", "/t.")], "green")


async def test_a_new_name_and_new_words_together_get_round_no_picture(accepted, run, folder, site):
    await accepted()
    edit(folder, "Scenario: S", "Scenario: T")
    edit(folder, "I open", "I go to")
    assert held(await run()) == []
    reject(Project.open(folder.root), "a-feature/t")
    site["/"] = OTHER
    assert held(await run()) == ["picture taken again"]
    assert accept_all(Project.open(folder.root)).accepted == []


@pytest.mark.parametrize(
    "layout",
    [
        "<body style='margin:0;height:100vh;display:flex'><nav>Menu</nav><main style='flex:1;overflow:auto'>%s</main>",
        "<main style='height:200px;overflow:auto'><h1 style='height:200px'>Boats</h1>"
        "<div style='overflow:auto;display:grid;grid-template-columns:250px 250px 99px;height:190px'>%s</div></main>",
        "<h1>Boats</h1><iframe title=Log srcdoc='%s'></iframe>",
    ],
)
async def test_a_picture_sees_below_the_fold_of_a_pane(accepted, run, folder, site, layout):
    html = "<!doctype html>" + layout % "<p>Log</p><div style=height:330px></div><p>Berth 3</p>"
    await accepted(html=html)
    site["/"] = html.replace("Berth 3", "Berth 8")
    assert held(await run()) == ["changed picture"]


async def test_each_step_row_and_scenario_has_its_own_picture(host, accepted, folder, site):
    await accepted()
    site["/b"], site["/c"] = OTHER, "<h1>Crew</h1>"
    more = f'When I open "/b"\n{LOOKS}\nScenario Outline: O\nGiven I open "<to>"\n{LOOKS}\nExamples:\n|to|\n|/b|\n|/c|'
    edit(folder, LOOKS, f"{LOOKS}\n{more}")
    assert [(each.status, held(each)) for each in await run_in(host, folder)] == [("yellow", [])] * 3
    assert not accept_all(Project.open(folder.root)).left
    site["/b"] = "<h1>Crew</h1>"
    assert [each.status for each in await run_in(host, folder)] == ["red", "red", "green"]


async def test_a_bundle_carries_the_picture(accepted, run, folder, site, tmp_path):
    await accepted()
    other = ProjectFolder(shutil.copytree(folder.root, tmp_path / "other"))
    site["/"] = OTHER
    await run()
    assert folder.saffron("export", str(tmp_path / "ci.zip")).code == 0
    assert other.saffron("import", str(tmp_path / "ci.zip")).code == 0
    (change,) = other.saffron("diff", "--json").json["proposals"][0]["pictures"]
    assert all((other.root / change[side]).is_file() for side in ("before", "after", "difference"))
    accept(Project.open(other.root), KEY)
    accept(Project.open(folder.root), KEY)
    assert committed(other) == committed(folder)


async def test_animations_the_caret_secrets_and_ignored_parts_are_left_out(accepted, run, folder, site, monkeypatch):
    html = """<style>@keyframes a {to {rotate: 1turn}} h1 {animation: a 1s infinite}</style><h1>Boats</h1>
    <label>Key <input autofocus></label><label>Name <input></label>
    <table><tr><th>Boat<th width=150>Seen<tr><td>Skua<td>%s<tr><td>Tern<td>%s</table>"""
    monkeypatch.setenv("KEY", "first-secret")
    steps = 'When I fill in "Key" with "{env:KEY}"\nAnd I fill in "Name" with "{unique:a}"\n'
    (file,) = await accepted(f'{steps}{LOOKS}, ignoring the "Seen" column', html % ("now", "now"))
    assert COVER in [colour for _, colour in Image.open(folder.root / file).convert("RGB").getcolors(10_000)]
    monkeypatch.setenv("KEY", "another-one")
    site["/"] = html % ("today", "in May")
    assert (await run()).error is None
    site["/"] = html.replace("Tern", "Term") % ("now", "now")
    assert (await run()).status == "red"


@pytest.mark.parametrize(
    ("html", "steps", "said"),
    [
        ("<h1 id=n></h1><script>setInterval(() => n.textContent = Math.random(), 5)</script>", LOOKS, "keeps changing"),
        ("<p></p>", LOOKS, "would show nothing"),
        (PAGE, f'{LOOKS}, ignoring "Clock"', "Clock"),
        (PAGE, f'{LOOKS} and the "Save" button should look as before', "only one picture"),
    ],
)
async def test_a_picture_that_would_prove_nothing_is_not_recorded(run, folder, site, html, steps, said):
    scenario(folder, site, html, steps, provider="builtin", actionTimeoutMs=500)
    assert (said in (await run()).error, proposed(folder)) == (True, [])


async def test_an_agent_takes_pictures_only_as_the_step_asks(host, folder, site):
    steps = "Then all is well with the boats\nAnd nothing has moved visually, leaving out the berth, as it varies"
    scenario(folder, site, PAGE, steps)
    async with assistant(host, folder) as agent:
        await agent.starts()
        assert "does not ask how the page looks" in await agent.is_refused("saffron_assert", check="picture")
        assert "names no impact" in await agent.is_refused("saffron_assert", check="accessible", impact="critical")
        assert "skip a rule" in await agent.is_refused("saffron_assert", check="accessible", skipRules=["region"])
        await agent.does("saffron_assert", check="visible", ref='@heading "Boats"')
        await agent.does("saffron_step", step=3)
        await agent.does("saffron_assert", check="picture", ignoring=[{"role": "paragraph"}])
        assert "YELLOW" in await agent.finishes()
    assert (proposal(folder)["verified"], len(proposed(folder))) == (True, 2)
