"""The proof, what it sees on its way, and the replays after it."""

import itertools
import threading

import pytest

from saffron.errors import SaffronError
from tests.harness.pages import Answer
from tests.proof.cases import brief, clicks, css, do, misses, opens, sees

ROWS = "Examples:\n| boat |\n| Heron |\n| Otter |\n| Titanic |"


async def test_a_failed_proof_is_unverified_and_names_its_step(prover, site):
    site["/"] = "<h1>Shop</h1>"
    prover.folder.configure(actionTimeoutMs=300, stabilityProofs=2)
    verdict = await prover(opens(), sees("Basket"))
    assert (verdict.verified, verdict.stop.step, len(prover.opened)) == (False, 1, 1)
    assert verdict.error.startswith('features/case.feature:4: Then I should see "Basket": expected')


async def test_without_verifying_nothing_runs_but_the_recording_is_still_read(prover):
    prover.folder.configure(verifyProposals=False, stabilityProofs=2)
    verdict = await prover(opens(), ("When I save", do("click", css("#ember412"))), misses("Error"))
    assert (verdict.verified, prover.opened, brief(verdict.notes)) == (None, [], [("volatile locator", 1, "held")])
    assert (await prover(opens(), ("Then all is well",))).verified is False


async def test_an_empty_fill_is_unverified_although_its_proof_passed(prover, site):
    site["/"] = "<label>Name <input></label>"
    verdict = await prover(opens(), ('When I enter "Ada" as "Name"', do("fill", {"label": "Name"}, value="")))
    assert (verdict.verified, verdict.stop) == (False, None)
    assert 'passes "Ada", but its recording types nothing into field "Name"' in verdict.error


@pytest.mark.parametrize(("good_loads", "expected"), [(2, [("unstable recording", 1, "held")]), (3, [])])
async def test_stability_proofs(prover, site, good_loads, expected):
    loads = itertools.count(1)
    site["/"] = lambda asked: "In stock" if next(loads) <= good_loads else "Sold out"
    prover.folder.configure(stabilityProofs=2, actionTimeoutMs=1000)
    verdict = await prover(opens(), sees("In stock"))
    assert (verdict.verified, brief(verdict.notes), len(prover.opened)) == (True, expected, 3)
    assert all("stability proof 2 of 2 failed" in note.message for note in verdict.notes)


async def test_every_proof_has_its_own_unique_values_and_a_failed_reset_is_named(prover, site):
    def reset(number):
        if number == 3:
            raise SaffronError("the reset command exited with 1")

    site["/"], prover.reset = "Hello", reset
    prover.folder.configure(stabilityProofs=2)
    (note,) = (await prover(opens("/?{unique:user}"), sees("Hello"))).notes
    assert "the reset command exited with 1" in note.message
    assert len({asked.path for asked in site.hits("/")}) == 2


@pytest.mark.parametrize(("limit", "executions", "failing"), [(None, 3, 1), (1, 2, 0), (0, 1, 0)])
async def test_row_proofs(prover, site, limit, executions, failing):
    site["/"] = "Heron, Otter"
    prover.folder.configure(actionTimeoutMs=1000, **({} if limit is None else {"rowProofs": limit}))
    verdict = await prover(opens(), sees("<boat>"), examples=ROWS)
    assert (verdict.verified, len(prover.opened)) == (True, executions)
    assert brief(verdict.notes) == [("row not proved", 1, "held")] * failing
    assert all("Example 3 (boat = Titanic)" in note.message for note in verdict.notes)


@pytest.fixture
def _saving(site):
    site["/save"], site["/list"] = Answer({}, delay=0.6), "<h1>List</h1>"
    site["/"] = """<p id=out></p><a href="/list">Go on</a>
        <script>const post = body => fetch("/save", {method: "POST", body})</script>
        <button onclick="post().then(() => out.textContent = 'Saved')">Save</button>
        <button onclick="post(JSON.stringify({query: 'query { boats }'}))">Look up</button>
        <button onclick="fetch('/save', {method: 'POST', signal: AbortSignal.timeout(50)})
            .catch(() => out.textContent = 'Dropped')">Suggest</button>"""


@pytest.mark.usefixtures("_saving")
@pytest.mark.parametrize("leaving", [opens("/list"), clicks("Go on", "link")])
async def test_a_write_that_the_next_step_cuts_off(prover, site, leaving):
    site["/save"] = Answer({}, delay=30)
    prover.folder.configure(actionTimeoutMs=1000)
    verdict = await prover(opens(), clicks("Save"), leaving, sees("List"))
    assert (verdict.verified, brief(verdict.notes)) == (True, [("write not finished", 1, "held")])
    assert "POST /save had no answer yet when line 5 left the page" in verdict.notes[0].message


@pytest.mark.usefixtures("_saving")
async def test_a_write_that_only_just_wins_that_race_is_advice(prover, site):
    prover.folder.configure(actionTimeoutMs=1500)
    leaving = threading.Event()
    site["/save"] = lambda asked: leaving.wait(30) and {}
    site["/list"] = lambda asked: leaving.set() or Answer("<h1>List</h1>", delay=0.5)
    verdict = await prover(opens(), clicks("Save"), opens("/list"), sees("List"))
    assert brief(verdict.notes) == [("write not finished", 1, "advice")]


@pytest.mark.usefixtures("_saving")
@pytest.mark.parametrize(
    ("steps", "settings"),
    [
        ([clicks("Save"), sees("Saved")], {}),
        ([clicks("Look up")], {}),
        ([clicks("Suggest"), sees("Dropped")], {}),
        ([clicks("Save")], {"backgroundRequests": ["/save"]}),
    ],
    ids=["awaited", "a GraphQL read", "given up by the page itself", "background"],
)
async def test_what_is_not_an_unfinished_write(prover, steps, settings):
    prover.folder.configure(**settings)
    verdict = await prover(opens(), *steps, opens("/list"))
    assert (verdict.verified, verdict.notes) == (True, ())


async def test_a_text_check_on_a_whole_card_is_broad_unless_the_step_asks_for_the_card(prover, site):
    site["/"] = "<article><h2>Heron</h2><p>Touring kayak</p><p id=rate>$45 a day</p><p>Deposit $20</p></article>"
    verdict = await prover(
        opens(),
        ("Then the rate is $45", do("expectText", {"role": "article"}, value="$45")),
        ("Then the rate is $45", do("expectText", css("#rate"), value="$45")),
        ("Then the card shows $45", do("expectText", {"role": "article"}, value="$45")),
    )
    assert brief(verdict.notes) == [("broad check", 1, "advice")]


@pytest.mark.parametrize(
    ("first", "later", "advised"),
    [
        ("Order 17", "Order 17", "Line 5 holds the first as text: write {captured:order} there"),
        ("Loading", "{captured:order}", '"order" read "Loading" while recording, and "Order 18" in the proof'),
        ("Order 17", "{captured:order}", None),
        ("Order 18", "Order 18", None),
    ],
)
async def test_a_capture_that_reads_other_text_in_the_proof(prover, site, first, later, advised):
    site["/"] = "<p>Order 18</p><label>Find <input></label>"
    verdict = await prover(
        opens(),
        ("When I note the order", do("captureText", css("p"), saveAs="order")),
        ("When I look it up", do("fill", {"label": "Find"}, value=later)),
        captured={"order": first},
    )
    assert brief(verdict.notes) == ([("capture differs", 1, "advice")] if advised else [])
    assert all(advised in note.message for note in verdict.notes)
