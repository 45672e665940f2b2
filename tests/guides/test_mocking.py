import pytest

from saffron.wording.intents import Ready
from saffron.wording.parse import read_wording
from tests.agent.client import actions, assistant, scenario
from tests.harness.guides import follow
from tests.harness.pages import Answer
from tests.harness.runs import run_in

pytestmark = pytest.mark.slow

LIST = """<h1>Boats</h1><button onclick=load()>Load</button><p id=out></p><script>
async function load() {
  out.textContent = "Loading";
  try { out.textContent = (await (await fetch("/api/boats?page=1")).json()).map(boat => boat.name).join(); }
  catch { out.textContent = "Could not load the boats"; }
}
load();
</script>"""
SALE = """<p id=day></p><p id=sale></p><script>
function show() {
  day.textContent = "Today is " + new Date().toLocaleDateString("sv");
  sale.textContent = new Date() < new Date(2027, 0, 6) ? "Sale is on" : "Sale is over";
}
show(); setInterval(show, 60000);
</script>"""
SETTINGS = """<p id=out></p><script>
out.textContent = `Consent: ${document.cookie.split("=")[1]}, theme: ${localStorage.theme}`
</script><button onclick="document.cookie = 'consent=; max-age=0'; localStorage.theme = 'light'">Forget me</button>"""


async def test_the_guides_scenarios_record_and_prove(host, folder, site):
    site["/"], site["/sale"], site["/settings"], site["/api/boats"] = LIST, SALE, SETTINGS, [{"name": "Heron"}]
    follow("mocking.md", folder)
    folder.configure(baseURL=site.url, provider="builtin", workers=2)
    results = await run_in(host, folder)
    seen = [(each.error, each.warnings, [note.message for note in each.notes if note.held]) for each in results]
    assert seen == [(None, [], [])] * 6


@pytest.mark.parametrize(
    ("mock", "says"),
    [
        ({"url": "/api/boats", "method": "POST", "status": 500}, "nothing used this mock"),
        ({"url": "/api/boats?page=2", "fail": True}, "nothing used this mock"),
        ({"url": "/api", "fail": True}, "nothing used this mock"),
        ({"url": "/api/boats", "ms": 1}, "the app answered 500"),
        ({"url": "/api/boats", "file": "../secret.json"}, "the project has no file"),
        ({"url": "/api/*?page=1", "file": "saffron.config.json", "status": 503}, None),
    ],
)
async def test_only_a_mock_that_is_used_and_answers_excuses_a_server_error(pages, site, mock, says):
    site["/api/boats"] = Answer("", 500)
    site["/list"] = LIST
    steps = ({"action": "mock", **mock}, {"action": "goto", "url": "/list"})
    failed = {"action": "expectVisible", "target": {"text": "Could not load the boats"}}
    stop = await pages.replay("", *steps, failed, actionTimeoutMs=1500)
    assert says in stop.failure.message if says else stop is None


async def test_a_frozen_clock_stands_still_and_timers_fire_as_it_advances(pages, site):
    site["/timer"] = """<p id=out></p><script>let ticks = 0;
    const show = () => out.textContent = `${ticks} at ${new Date().toISOString()}`;
    show(); setInterval(() => { ticks++; show(); }, 60000);</script>"""
    stop = await pages.replay(
        "",
        [{"action": "setClock", "value": "2027-01-05 09:00", "frozen": True}, {"action": "goto", "url": "/timer"}],
        {"action": "expectVisible", "target": {"text": "0 at 2027-01-05T08:00:00.000Z"}},
        {"action": "advanceClock", "ms": 180_000},
        {"action": "expectVisible", "target": {"text": "3 at 2027-01-05T08:03:00.000Z"}},
        {"action": "expectCookie", "name": "consent"},
        timezone="Europe/Berlin",
        actionTimeoutMs=1500,
    )
    assert (stop.step, stop.failure.message) == (5, 'expected the cookie "consent" is set, but saw none')


async def test_time_can_pass_for_timers_that_a_page_started_before_that_step(host, folder, site, pages):
    idle = "<p id=out>Welcome</p><script>setTimeout(() => out.textContent = 'Session over', 600000)</script>"
    scenario(folder, site, idle, 'When 11 minutes pass\nThen I should see "Session over"', provider="builtin")
    assert [(each.error, each.verified) for each in await run_in(host, folder)] == [(None, True)]
    unforeseen = await pages.replay(idle, {"action": "advanceClock", "ms": 660_000})
    assert "real clock" in unforeseen.failure.message


def test_the_same_words_arrange_under_given_and_check_elsewhere():
    def kinds(wording, **where):
        return [each.action.action if isinstance(each, Ready) else "check" for each in read_wording(wording, **where)]

    answers = 'the request to "/api/x" answers 500'
    assert kinds(answers) == ["mock"]
    assert kinds(answers, under_when=True) == kinds(answers, expecting=True) == ["check"]
    assert kinds('the request to "/api/x" should return 500') == ["check"]
    assert kinds('the request to "/api/x" now answers 500', under_when=True) == ["mock"]
    for tail in (
        "answers 422 with '{\"a\": 1}'",
        'answers with the file "a.json"',
        "answers 503 after 2 seconds",
        "fails",
    ):
        assert kinds(f'the request to "/api/x" {tail}') == ["mock"]
    cookie = 'the cookie "a" is set to "b"'
    assert [kinds(cookie), kinds(cookie, expecting=True)] == [["setCookie"], ["expectCookie"]]


async def test_an_agent_may_mock_only_for_a_step_that_asks_for_it(host, folder, site):
    site["/api/boats"] = []
    steps = 'And the boat service is down\nWhen I fetch the fleet afresh\nThen I should see "Could not load the boats"'
    scenario(folder, site, LIST, steps)
    mock = {"action": "mock", "url": "/api/boats", "status": "503"}
    async with assistant(host, folder) as agent:
        await agent.starts()
        assert "hidden file" in await agent.is_refused("browser_arrange", **mock, file=".env")
        await agent.does("browser_arrange", **mock)
        await agent.does("saffron_step")
        assert "does not ask for mock" in await agent.is_refused("browser_arrange", **mock)
        await agent.does("browser_click", target={"role": "button", "name": "Load"})
        assert "1 yellow" in await agent.finishes()
    assert actions(folder, 1) == [mock]
