"""From a guess to its proposal, to an accepted recording, and to the wording that it teaches."""

import pytest

from saffron.project.project import Project
from saffron.review.accept.accept import Choice, accept_all, accept_chosen
from saffron.review.pending import all_pending
from tests.harness.runs import run_in

ICON = "<svg width=16 height=16><circle r=8 /></svg>"
PAGE = f"""<label>Name <input id=n></label><label>Nickname <input></label>
<button data-testid="bar-info">{ICON}</button>
<button data-testid="bar-settings" onclick="o.textContent = 'Hello ' + n.value">{ICON}</button>
<button onclick="m.hidden = false" aria-haspopup=menu>File</button>
<div id=m role=menu hidden><button role=menuitem onclick="o.textContent = 'Printed'">Print</button></div>
<button onclick="o.textContent = 'Saved'">Save changes</button><a href="/">Save a copy of this for later on</a>
<p id=o></p>"""
STEPS = 'When I jot "Ada" down as the "Name"\nAnd I click the settings icon\nThen the page greets me with "Hello Ada"'


@pytest.fixture
def run(host, site, folder):
    async def run(name, steps, page=PAGE, **options):
        site["/"] = page
        folder.configure(baseURL=site.url, provider="builtin", actionTimeoutMs=700, screenshot="off")
        folder.write(f"features/{name}.feature", f'Feature: F\nScenario: {name}\nGiven I open "/"\n{steps}\n')
        (result,) = await run_in(host, folder, f"features/{name}.feature", **options)
        return result

    return run


def accept(folder, **options):
    project = Project.open(folder.root)
    assert accept_chosen(project, [Choice(each.key) for each in all_pending(project)], **options).accepted


async def test_a_scenario_is_red_until_its_guesses_are_accepted_and_then_teaches_them(run, folder):
    first = await run("a", STEPS)
    assert (first.status, first.verified, first.failed_step_index, first.awaits_review) == ("red", True, 1, True)
    assert [(note.step, note.held, note.message) for note in first.notes if note.kind == "guessed step"] == [
        (1, True, 'Read as `I fill in "Name" with "Ada"`. Runner-up: `I fill in "Nickname" with "Ada"`.'),
        (2, True, 'Read as `I click the element with test id "bar-settings"`.'),
        (3, True, 'Read as `I should see "Hello Ada"`.'),
    ]
    assert not accept_all(Project.open(folder.root)).accepted
    (waiting,) = all_pending(Project.open(folder.root))
    assert (await run("a", STEPS)).status == "red"
    assert all_pending(Project.open(folder.root))[0].revision == waiting.revision

    accept(folder)
    assert STEPS in folder.read("features/a.feature")
    taught = await run("b", STEPS.replace("Ada", "Bob"))
    assert (taught.status, taught.verified) == ("yellow", True)
    assert [note.kind for note in taught.notes if note.held or "taught" in note.kind] == ["taught wording"] * 3
    false = await run("c", STEPS.replace("Hello Ada", "Hello Eve"))
    assert (false.status, false.proposal, false.failed_step_index) == ("red", None, 3)

    healed = await run("a", STEPS, PAGE.replace("bar-settings", "toolbar-settings"))
    assert healed.proposal, (healed.error, healed.hint)
    (proposal,) = (each.proposal for each in all_pending(Project.open(folder.root)) if each.name == "a")
    assert (proposal.mode, proposal.verified) == ("heal", True), healed.error
    assert proposal.recording.steps[1].read_as == 'I fill in "Name" with "Ada"'


async def test_a_feature_edit_leaves_plain_steps(run, folder):
    steps = 'When I pick "File" > "Print"\nThen I should see "Printed"\nAnd I save my work'
    result = await run("a", steps + '\nThen I should see "Saved"')
    assert result.verified, (result.failed_step, result.error, result.hint)
    accept(folder, with_feature_edit=True)
    plain = folder.read("features/a.feature").splitlines()[3:]
    assert (plain[0], plain[2]) == ('When I click "File" and I click "Print"', 'When I click "Save changes"')
    assert "readAs" not in str(folder.read(folder.files(".saffron/cache/**/*.json")[0]))
    assert (await run("a", "\n".join(plain), no_agent=True)).status == "green"


async def test_a_miss_says_what_is_near_and_which_steps_were_guessed(run):
    result = await run("a", 'When I jot "Ada" down as the "Name"\nAnd I click the help icon')
    assert (result.failed_step_index, result.proposal, len(result.suggestions)) == (2, None, 3)
    assert "With no name: info, setting" in result.hint
    assert 'Read as `I fill in "Name" with "Ada"`' in result.hint


async def test_a_page_that_the_config_lacks_is_reached_by_its_link(host, site, folder):
    site["/"], site["/prices"] = '<a href="/prices">Our pricing</a>', "<h1>From $5</h1>"
    folder.configure(baseURL=site.url, provider="builtin", actionTimeoutMs=700)
    folder.write("features/a.feature", 'Feature: F\nScenario: a\nGiven I am on the pricing page\nThen I see "From $5"')
    (result,) = await run_in(host, folder, "features/a.feature")
    assert result.notes[0].message == 'Read as `I open "/" and I click "Our pricing"`.'


async def test_a_dialog_may_say_more_than_the_step_quotes(run):
    page = "<dialog open><h2>Remove boat</h2><p>Otter will be sold.</p></dialog>"
    part = await run("a", 'Then the dialog should say "will be sold"', page)
    assert part.notes[0].message.startswith('Read as `I should see "will be sold" in the dialog`.')
    false = await run("b", 'Then the dialog should say "will be sunk"', page)
    assert (false.status, false.proposal) == ("red", None)
