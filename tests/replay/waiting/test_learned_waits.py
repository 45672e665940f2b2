"""What a recording learns about an app's requests, and what replay does with it."""

import json

import pytest

from saffron.project.project import Project
from saffron.replay.waiting.settle import drawn
from saffron.review.accept.accept import accept_all
from saffron.wording.english.time_limits import split_time_limit
from saffron.wording.parse import read_wording
from tests.harness.pages import Answer
from tests.harness.runs import run_in
from tests.replay.shorthand import QUICK, click, not_see, says, see


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("saffron.replay.waiting.page_idle.PATIENCE_MS", 0)


@pytest.fixture
def record(host, site, folder):
    async def record(html, steps, **settings):
        """The result, and the accepted actions."""
        site["/"] = html
        folder.configure(baseURL=site.url, provider="builtin", **settings)
        folder.write("features/a.feature", f'Feature: A\nScenario: A\nGiven I open "/"\n{steps}'.encode())
        (result,) = await run_in(host, folder, rerecord=True)
        accept_all(Project.open(folder.root))
        stored = [json.loads(path.read_text()) for path in folder.root.glob(".saffron/cache/*/*.json")]
        return result, [action for each in stored for step in each["steps"] for action in step["actions"]]

    return record


async def test_what_is_learned_holds_no_secret_no_poll_and_nothing_that_varies(record, site, folder):
    folder.write(".env", "CAPTAIN=Marguerite\n")
    site["/tick"] = site["/boats"] = site["/api/v1/crew"] = "ok"
    html = """<h1>Hello Marguerite</h1><h2>Boats</h2><p>Seen 5 times</p>
      <label>Name <input id=n></label><p id=p>Draft</p>
      <button onclick="p.remove(); for (const part of [n.value, 'marguerite', Date.now(), 'qXzRtWvB'])
        fetch('/boats/' + part + '/log'); fetch('/api/v1/crew?token=abc', {method: 'POST'})">Save</button>
      <script>setInterval(() => fetch('/tick'), 150);
        (function again() { setTimeout(again, 120); document.title += '.' })()</script>"""
    _, actions = await record(
        html,
        'Then I should see "{env:CAPTAIN}"\nWhen I fill in "Name" with "{unique:boat}"\nAnd I click "Save"\n'
        'Then I should not see "Draft"',
    )
    assert [action.get("setsOff") for action in actions] == [
        *[None] * 3,
        {"requests": ["GET /boats/*/log", "POST /api/v1/crew"]},
        None,
    ]
    (stored,) = folder.root.glob(".saffron/cache/*/*.json")
    assert json.loads(stored.read_text())["steps"][-1]["baseline"]["pages"][0]["texts"] == ["Boats", "Name", "Save"]


async def test_a_long_poll_needs_no_config(record, site, host, folder, impatient):
    site["/news"] = Answer("", delay=60)
    html = "<p id=p>Unread</p><button onclick='p.remove()'>Read</button><script>fetch('/news?since=4')</script>"
    result, actions = await record(html, 'When I click "Read"\nThen I should not see "Unread"', actionTimeoutMs=1000)
    assert [(note.kind, note.held) for note in result.notes] == [("never answered", False)]
    assert actions[0]["setsOff"] == {"unending": ["GET /news?since"]}
    assert (await run_in(host, folder, no_agent=True))[0].status == "green"


async def test_a_save_that_is_never_answered_while_recording_is_held(record, site, impatient):
    site["/save"] = Answer("", delay=60)
    html = """<p id=p>Unsaved</p><button onclick="p.remove(); fetch('/save', {method: 'PUT'})">Save</button>"""
    result, actions = await record(html, 'When I click "Save"\nThen I should not see "Unsaved"', actionTimeoutMs=1000)
    assert ("never answered", True) in [(note.kind, note.held) for note in result.notes]
    assert actions == []


async def test_a_poll_that_no_recording_knows_is_recognised(pages, site):
    site["/news"] = Answer("", delay=0.1)
    html = "<p>Hi<script>(async () => { for (;;) await (await fetch('/news')).text() })()</script>"
    assert await pages.replay(html, not_see("Error"), actionTimeoutMs=1500) is None


@pytest.mark.parametrize("sets_off", ["writes", "requests"])
async def test_a_request_without_an_answer_is_red(pages, site, impatient, sets_off):
    site["/save"] = Answer("", delay=60)
    html = f"""<button onclick="fetch('/save', {{method: 'POST'}}); this.after('Saved')">Save</button>
      <button {says("Deleted")}>Delete</button>"""
    last = see("Saved") if sets_off == "writes" else click("Delete")
    stop = await pages.replay(html, click("Save", setsOff={sets_off: ["POST /save"]}), last, **QUICK)
    assert "did not answer POST" in stop.failure.message
    assert "Deleted" not in await pages.execution.page.inner_text("body")


async def test_a_quick_app_is_asked_nothing_more(pages, site, monkeypatch):
    """Only an answer that has just come costs a round trip, and a request that was not learned is not waited for."""
    asked = []
    for module in ("after_action", "settle"):
        spy = lambda *given, **named: asked.append(1) or drawn(*given, **named)  # noqa: E731
        monkeypatch.setattr(f"saffron.replay.waiting.{module}.drawn", spy)
    site["/next"] = f"<button onclick=\"fetch('/slow')\">Ask</button><button {says('Done')}>Finish</button>"
    site["/slow"] = Answer("", delay=60)
    steps = click({"role": "link", "name": "Next"}, setsOff={"page": True}), click("Ask"), click("Finish"), see("Done")
    assert await pages.replay("<a href=/next>Next</a>", *steps, failOnServerError=False) is None
    assert asked == []


@pytest.mark.parametrize(
    ("wording", "limit"),
    [
        ('I should see "Done" within 20 seconds', ("20", 1000)),
        ('I should see "Done", in under two minutes.', ("2", 60_000)),
        ('Within 500ms, I should see "Done"', ("500", 1)),
        ('I should see "Done" within <patience> s', ("<patience>", 1000)),
    ],
)
def test_a_time_limit_is_no_part_of_what_the_step_asks(wording, limit):
    assert split_time_limit(wording)[1:] == limit
    assert read_wording(wording, True) == read_wording('I should see "Done"', True)


@pytest.mark.parametrize("wording", ['I should see "Ships within 2 minutes"', 'I click "Go" within "5 seconds"'])
def test_a_quoted_time_is_no_limit(wording):
    assert split_time_limit(wording) == (wording, None, 0)
