import json

import pytest

from tests.harness.pages import Answer

# Each page first reports all that it finds, and then leaves as much as it can.
PAGE = """<style>button { position: fixed; inset: 0 } button:hover { cursor: help }</style>
<title>Room</title><script src="/app.js"></script><button>Leave traces</button><p></p>"""
SCRIPT = """
const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const worker = new SharedWorker("/shared.js");
const visits = new Promise((resolve) => (worker.port.onmessage = (event) => resolve(event.data)));
const looked = (async () => {
  const files = await navigator.storage.getDirectory();
  const found = {
    cookie: document.cookie, local: { ...localStorage }, session: { ...sessionStorage }, name: window.name,
    history: history.length, referrer: document.referrer, visits: await visits,
    databases: await indexedDB.databases(), caches: await caches.keys(), files: await Array.fromAsync(files.keys()),
    workers: (await navigator.serviceWorker.getRegistrations()).length,
    hovered: document.querySelectorAll(":hover").length, timers: Symbol.for("saffron.timers") in window,
    data: await (await fetch("/data")).json(),
  };
  await fetch("/found", { method: "POST", body: JSON.stringify(found) });
})();
addEventListener("click", async () => {
  await looked;
  document.cookie = "left=1; max-age=999";
  localStorage.left = localStorage.token = sessionStorage.left = window.name = "left";
  history.pushState(null, "", "#left");
  await done(indexedDB.open("left"));
  await caches.open("left");
  await (await navigator.storage.getDirectory()).getFileHandle("left", { create: true });
  await navigator.serviceWorker.register("/service.js");
  await fetch("/secret");
  addEventListener("beforeunload", (event) => event.preventDefault());
  addEventListener("pagehide", () => (localStorage.late = sessionStorage.late = document.cookie = "late=1"));
  document.querySelector("p").textContent = "Traces left";
});
"""
STEPS = """
    Given I open "/"
    When I click "Leave traces"
    Then I should see "Traces left"
"""


@pytest.fixture
def room(site, folder):
    def code(source):
        return Answer(source.encode(), headers={"Content-Type": "text/javascript", "Cache-Control": "max-age=999"})

    site["/"] = PAGE
    site["/app.js"] = code(SCRIPT)
    site["/shared.js"] = code("let visits = 0; onconnect = (event) => event.ports[0].postMessage(++visits);")
    site["/service.js"] = code("")
    site["/data"] = site["/found"] = {}
    site["/secret"] = Answer({}, headers={"Set-Cookie": "secret=1; HttpOnly"})
    folder.configure(baseURL=site.url, provider="builtin", verifyProposals=False, reusePages=True)
    return folder


def replayed(room, site, scenarios, *arguments):
    """What each replay found when it arrived."""
    text = "".join(f"  Scenario: Number {number}{steps}" for number, steps in enumerate(scenarios))
    room.write("features/room.feature", f"Feature: Room\n{text}".encode())
    recording = room.saffron("run")
    assert recording.code == 0, recording.output
    assert room.saffron("accept", *room.files(".saffron/proposals/*/*.json")).code == 0
    site.asked.clear()
    run = room.saffron("run", "--no-agent", *arguments)
    assert run.code == 0, run.output
    return [json.loads(each.body) | {"sent": each.headers.get("cookie")} for each in site.hits("/found")]


def test_a_reused_page_starts_with_its_sign_in_and_nothing_else(room, site):
    cookie = {"name": "who", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": -1}
    origins = [{"origin": site.url, "localStorage": [{"name": "token", "value": "ada"}]}]
    room.write("ada.json", {"cookies": [cookie], "origins": origins})
    room.configure(sessions={"ada": {"storageState": "ada.json"}})
    as_ada = STEPS.replace("Given", 'Given As "ada"')
    absence = STEPS + '    And I should not see "Sorry"\n'

    nobody, ada, _, nobody_again, ada_again = replayed(room, site, [STEPS, as_ada, absence, STEPS, as_ada])

    assert len(site.hits("/app.js")) < 3, "the pages were not reused"
    assert (nobody["sent"], nobody["local"], nobody["visits"]) == (None, {}, 1)
    assert nobody_again == nobody
    assert ada == ada_again == nobody | {"cookie": "who=ada", "sent": "who=ada", "local": {"token": "ada"}}


def test_cached_data_is_asked_for_again(room, site):
    site["/data"] = lambda _: Answer({"answer": len(site.hits("/data"))}, headers={"Cache-Control": "max-age=999"})

    found = replayed(room, site, [STEPS], "--repeat", "4")

    assert [each["data"]["answer"] for each in found] == [1, 2, 3, 4]


def test_a_page_with_a_mock_or_a_second_origin_is_not_reused(room, site):
    site["/other"] = "<p>Elsewhere</p><script>sessionStorage.n += '!'; document.title = sessionStorage.n</script>"
    elsewhere = f'\n    Given I open "{site.url.replace("127.0.0.1", "localhost")}/other"'
    elsewhere += '\n    And the page title should be "undefined!"' + STEPS
    mocked = '\n    Given the request to "/data" answers 200 with \'{"mocked": 1}\'' + STEPS
    room.configure(allowedOrigins=[site.url.replace("127.0.0.1", "localhost")])

    found = replayed(room, site, [mocked, elsewhere], "--repeat", "2")

    assert [each["data"] for each in found] == [{"mocked": 1}] * 2 + [{}] * 2
    assert len(site.hits("/app.js")) == 4
