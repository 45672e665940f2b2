import threading

import pytest

from saffron.errors import SaffronError
from tests.proof.cases import brief, button, clicks, css, do, fills, misses, opens, sees

NAV = '<nav>Boat shop <a href="/about">About</a> <a href="/basket">Basket</a></nav>'
HOME = f"""{NAV}<h1>Settings</h1><p id=out></p>
<label>Find <input></label> <label>Name <input oninput="out.textContent = 'Edited'"></label>
<div id=list><div class=card>Heron</div><div class=card>Otter</div></div>
<button>Dead</button> <button>Cancel</button>
<button onclick="out.textContent = 'Saved'">Save</button>
<button onclick="out.textContent = 'Wrong password'">Log in</button>
<button onclick="list.lastChild.remove(); out.textContent = 'Found one'">Search</button>
<button onclick="out.textContent = 'Best match: Puffin'">Suggest</button>
<button onclick="localStorage.kept = out.textContent = 'Dark mode'">Darken</button>
<button onclick="confirm('Sure?') && list.remove()">Delete</button>
<script>out.textContent = localStorage.kept ?? ""</script>"""
RELOAD = "When I reload the page", do("reload")
AT_HOME = 'Then I should be on "/"', do("expectUrl", value="/", match="exact")
DISMISS = "When I delete and back out", do("dialog", accept=False), do("click", button("Delete"))
BANNER = 'When I click "Close" if it is shown', do("click", button("Close"), optional=True)

CASES = {
    "a heading that was there before the click": ([clicks("Dead"), sees("Settings")], {2: "held"}),
    "a message that the click brings": ([clicks("Save"), sees("Saved"), sees("Saved")], {}),
    "open a page and see its heading": ([sees("Settings")], {}),
    "the link's own text": ([clicks("About", "link"), sees("About")], {2: "held"}),
    "the site's header on another page": ([opens("/about"), sees("Boat shop")], {2: "held"}),
    "a message left by an earlier click": ([clicks("Save"), sees("Saved"), clicks("Save"), sees("Saved")], {4: "held"}),
    "a wait is not the step that it follows": (
        [clicks("Save"), ("When I wait for it", do("waitFor", {"text": "Saved"})), sees("Saved")],
        {},
    ),
    "a fixture beside a real check": ([clicks("Save"), sees("Saved"), sees("Settings")], {3: "held"}),
    "a wrong password": (
        [clicks("Log in"), AT_HOME, sees("Wrong password"), sees("Settings")],
        {2: "advice", 4: "advice"},
    ),
    "staying, with nothing to show for the click": ([clicks("Log in"), AT_HOME], {2: "held"}),
    "one result and not another": ([clicks("Search"), sees("Heron"), misses("Otter")], {2: "advice"}),
    "a result that was in the list": ([clicks("Search"), sees("Found one"), sees("Heron")], {3: "advice"}),
    "a search from an empty page": (
        [fills("Find", "Puf"), clicks("Suggest"), sees("Puffin"), misses("Petrel")],
        {4: "advice"},
    ),
    "an absence that was never there": ([clicks("Search"), misses("Ottr")], {2: "held"}),
    "the same beside a real one": ([clicks("Search"), misses("Otter"), misses("Ottr")], {3: "held"}),
    "an absence on a page just opened": ([misses("Error")], {1: "held"}),
    "an absence that a later step ends": ([misses("Saved"), clicks("Save"), sees("Saved")], {}),
    "what an optional step closes": ([BANNER, misses("Newsletter")], {}),
    "a precondition": ([clicks("Dead"), sees("Settings", "Given I see"), clicks("Save"), sees("Saved")], {}),
    "a last check under When": ([clicks("Dead"), sees("Settings", "When I should see")], {2: "held"}),
    "a state that survives a reload": ([clicks("Darken"), RELOAD, sees("Dark mode")], {}),
    "a step that says still": ([clicks("Dead"), sees("Settings", "Then I should still see")], {}),
    "cancelling": ([clicks("Cancel"), sees("Heron")], {2: "advice"}),
    "dismissing a dialog": ([DISMISS, sees("Heron")], {2: "advice"}),
    "going to look at the result": ([clicks("Save"), clicks("Basket", "link"), sees("Heron")], {3: "advice"}),
    "what an earlier field of the form brought about": ([fills("Name", "Ada"), fills("Find", "x"), sees("Edited")], {}),
    "what no field of the form brought about": (
        [fills("Name", "Ada"), fills("Find", "x"), sees("Settings")],
        {3: "held"},
    ),
    "a field that keeps what was typed": (
        [fills("Name", "Ada"), clicks("Dead"), ("Then it is saved", do("expectValue", {"label": "Name"}, value="Ada"))],
        {3: "held"},
    ),
}


@pytest.fixture(autouse=True)
def _pages(site):
    site["/"] = HOME
    site["/about"] = f"{NAV}<h1>About</h1>"
    site["/basket"] = f"{NAV}<table><tr><td>Heron</td></tr></table>"


@pytest.mark.parametrize("name", CASES)
async def test_which_checks_prove_nothing(prover, name):
    steps, expected = CASES[name]
    verdict = await prover(opens(), *steps)
    assert verdict.verified is True, verdict.error
    assert brief(verdict.notes) == [("insensitive check", step, weight) for step, weight in expected.items()]


async def test_the_note_names_its_place_the_step_and_the_element_at_no_extra_execution(prover):
    (note,) = (await prover(opens(), clicks("Dead"), sees("Settings"))).notes
    assert (note.file, note.line, len(prover.opened)) == ("features/case.feature", 5, 1)
    assert 'before `When I click "Dead"`, on <h1> "Settings"' in note.message


@pytest.fixture
def _slow_list(site):
    """The first execution gets its list only after the click. Later ones get it at once."""
    clicked = threading.Event()
    site["/list"] = lambda asked: clicked.wait(30) and "Heron"
    site["/clicked"] = lambda asked: clicked.set() or ""
    site["/"] = """<p id=out></p><button onclick="fetch('/clicked')">Dead</button>
        <script>fetch("/list").then(reply => reply.text()).then(text => out.textContent = text)</script>"""


@pytest.mark.usefixtures("_slow_list")
async def test_a_page_that_was_still_loading_is_probed_again_once_it_has_settled(prover):
    verdict = await prover(opens(), clicks("Dead"), sees("Heron"))
    assert (brief(verdict.notes), len(prover.opened)) == ([("insensitive check", 2, "held")], 2)


@pytest.mark.usefixtures("_slow_list")
async def test_a_probe_that_cannot_run_flags_nothing(prover):
    def reset(number):
        if number == 2:
            raise SaffronError("reset failed")

    prover.reset = reset
    verdict = await prover(opens(), clicks("Dead"), sees("Heron"))
    assert (verdict.verified, verdict.notes) == (True, ())


async def test_a_probe_does_not_swallow_an_unexpected_dialog(prover, site):
    site["/"] = "<h1>Settings</h1><button onclick='setTimeout(() => alert(`Oops`))'>Save</button><button>Dead</button>"
    verdict = await prover(opens(), clicks("Save"), clicks("Dead"), sees("Settings"))
    assert verdict.verified is False
    assert "Oops" in verdict.error


async def test_a_frame_that_the_step_opens_makes_its_check_sensitive(prover, site):
    site["/"] = """<button onclick="this.outerHTML = '<iframe src=/about></iframe>'">Pay</button>"""
    framed = "Then it shows", do("expectVisible", {"role": "heading", "name": "About", "frame": "iframe"})
    assert (await prover(opens(), clicks("Pay"), framed)).notes == ()


@pytest.mark.parametrize("reset", [None, "seed"])
async def test_what_an_earlier_execution_saved_is_pointed_out(prover, site, reset):
    site["/save"] = {}
    site["/"] = """<p>Ada</p><label>Name <input></label><p id=out></p>
        <button onclick="fetch('/save', {method: 'POST'}).then(() => out.textContent = 'Done')">Save</button>"""
    prover.folder.configure(reset=reset)
    verdict = await prover(opens(), fills("Name", "Ada"), clicks("Save"), sees("Done"), RELOAD, sees("Ada"))
    assert brief(verdict.notes) == [("insensitive check", 5, "advice")]
    assert ("set a `reset` command" in verdict.notes[0].message) == (reset is None)


@pytest.mark.parametrize(
    ("checks", "expected"), [(["Saved", "Settings"], []), (["Settings"], [("insensitive check", 2, "held")])]
)
async def test_a_heal_is_held_only_when_no_check_notices_the_healed_step(prover, checks, expected):
    steps = [opens(), clicks("Save"), *map(sees, checks), clicks("Dead"), sees("Settings")]
    committed = [list(step[1:]) for step in steps]
    committed[1] = [do("click", css("#store"))]
    assert brief((await prover(*steps, committed=committed, mode="heal")).notes) == expected


async def test_a_secret_in_quoted_page_text_is_masked_before_the_text_is_cut(prover, site):
    prover.folder.write(".env", "TOKEN=tide-table-secret-9\n")
    site["/"] = f"<p>Settings {'x' * 95} tide-table-secret-9</p><button>Dead</button>"
    (note,) = (await prover(opens("/?{env:TOKEN}"), clicks("Dead"), sees("Settings"))).notes
    assert "xxx {env:" in note.message
    assert "tide" not in note.message
