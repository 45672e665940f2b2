"""A scenario finds the same on a reused page as in a new browser context, whatever the one before it left."""

import json
import random
from pathlib import Path
from urllib.parse import urlencode

import pytest

from saffron.replay.execution import Execution
from tests.harness.pages import Answer
from tests.harness.runs import commit, run_in

WIPEABLE = [
    "cookies",
    "storage",
    "history",
    "indexedDB",
    "cacheStorage",
    "files",
    "bucket",
    "lock",
    "channel",
    "worker",
    "sharedWorker",
    "preflight",
    "unload",
]
CACHED_DATA = ["data", "staleData", "validatedData", "document", "redirect"]
CACHED_FILES = ["privateScript", "silentScript", "varyingScript", "cookieScript", "image"]
CACHED = [*CACHED_DATA, "workerData", "preflight", "workerPreflight", *CACHED_FILES]
LASTING = [
    "serviceWorker",
    "popup",
    "secondOrigin",
    "download",
    "clientHints",
    "hsts",
    "httpAuth",
    "beacon",
    "beaconOnTheWay",
]
ARRANGED = [
    {"action": "goOffline"},
    {"action": "resize", "width": 500, "height": 400},
    {"action": "setClock", "value": "2001-01-01 09:00"},
]
PUBLIC = "public, max-age=999"
PAGE = '<script src="/room.js"></script><button hidden style="position: fixed; inset: 0; width: 100%">Go</button>'
SHARED_WORKER = """
navigator.locks.request("shared", () => new Promise(() => {}));
onconnect = (event) => event.ports[0].postMessage(1);
"""
FETCHING_WORKER = "onconnect = async (event) => event.ports[0].postMessage(await (await fetch('/cached/data')).text())"
PUTTING_WORKER = "fetch('API', {method: 'PUT'}).then((answer) => answer.text()).then(postMessage)"
FONT_WORKER = """
const post = (event) => () => event.ports[0].postMessage("new");
onconnect = (event) => new FontFace("own", "url(/cached/font)").load().catch(post(event));
"""
ANSWERING = "onconnect = (event) => event.ports[0].postMessage(answer)"


def script(source, **headers):
    return Answer(source.encode(), headers={"Content-Type": "text/javascript", **headers})


def visit(*, leave=(), read=(), then=(), person=None):
    """The steps of one scenario, each as its person and its action."""
    actions = [
        {"action": "goto", "url": "/?" + urlencode({"leave": leave, "read": read}, doseq=True)},
        {"action": "click", "target": {"role": "button"}, "setsOff": {"timerMs": 30} if leave else {}},
        {"action": "waitFor", "target": {"text": "Traces left"}, "state": "visible"},
        *then,
    ]
    return [(person, action) for action in actions]


class Room:
    def __init__(self, host, site, folder):
        self.host, self.site, self.folder = host, site, folder
        self.contexts = []

    async def replay(self, *scenarios, **settings):
        """What each scenario found when it arrived."""
        self.folder.configure(baseURL=self.site.url, **settings)
        lines = ["Feature: Room"]
        for number, steps in enumerate(scenarios):
            lines += [f"Scenario: Number {number}"]
            lines += [f'When As "{person}" step' if person else "When step" for person, _ in steps]
        self.folder.write("features/room.feature", "\n".join(lines))
        for number, steps in enumerate(scenarios):
            commit(self.folder, f"Number {number}", *(action for _, action in steps))
        self.site.asked.clear()
        self.contexts.clear()
        self.results = await run_in(self.host, self.folder, no_agent=True)
        told = ("cookie", "authorization", "sec-ch-ua-arch")
        return [json.loads(hit.body) | {"sent": [*map(hit.headers.get, told)]} for hit in self.site.hits("/found")]

    @property
    def errors(self):
        return [result.error for result in self.results if result.error]

    @property
    def reused(self):
        return [context in self.contexts[:at] for at, context in enumerate(self.contexts)]


@pytest.fixture
def room(host, site, folder, monkeypatch):
    def who(asked):
        return "left" if "left=1" in asked.headers.get("cookie", "") else "new"

    def personal(body, **headers):
        return lambda asked: Answer(body.replace("WHO", who(asked)).encode(), headers=headers)

    def personal_script(control, **headers):
        headers |= {"Content-Type": "text/javascript", "Cache-Control": control}
        return personal(f'answer = "WHO"; {ANSWERING}', **headers)

    def basic(asked):
        return {} if "authorization" in asked.headers else Answer("", 401, headers={"WWW-Authenticate": "Basic"})

    def validated(asked):
        return Answer(b"", 304) if "if-none-match" in asked.headers else personal("WHO", ETag='"1"')(asked)

    def api(_):
        was_asked = [hit.method for hit in site.hits("/api")[-2:]] == ["OPTIONS", "PUT"]
        allowed = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Methods": "PUT"}
        return Answer("new" if was_asked else "left", headers={**allowed, "Access-Control-Max-Age": "999"})

    def image(asked):
        source = f'<svg xmlns="http://www.w3.org/2000/svg" width="{len(who(asked))}" height="1"/>'
        return Answer(source.encode(), headers={"Content-Type": "image/svg+xml", "Cache-Control": "max-age=999"})

    site.routes |= {
        "/": PAGE,
        "/room.js": script(Path(__file__).with_name("room.js").read_text(), **{"Cache-Control": PUBLIC}),
        "/worker.js": script("navigator.locks.request('worker', () => new Promise(() => postMessage(1)))"),
        "/shared.js": script(SHARED_WORKER),
        "/fetching.js": script(FETCHING_WORKER),
        "/importing.js": script("importScripts('/cached/private.js')"),
        "/putting.js": script(PUTTING_WORKER.replace("API", site.url.replace("127.0.0.1", "localhost") + "/api")),
        "/font.js": script(FONT_WORKER),
        "/service.js": script(""),
        "/found": {},
        "/other": "Other",
        "/left": "Traces left",
        "/basic": basic,
        "/api": api,
        "/hints": Answer({}, headers={"Accept-CH": "Sec-CH-UA-Arch"}),
        "/hsts": Answer({}, headers={"Strict-Transport-Security": "max-age=999"}),
        "/http-only": Answer({}, headers={"Set-Cookie": "secret=1; HttpOnly"}),
        "/late": Answer({}, delay=1.5, headers={"Set-Cookie": "late=1"}),
        "/cached/data": personal("WHO", **{"Cache-Control": PUBLIC}),
        "/cached/query": personal('answer = "WHO"', **{"Content-Type": "text/plain", "Cache-Control": PUBLIC}),
        "/cached/stale": personal("WHO"),
        "/cached/validated": validated,
        "/cached/document": personal("WHO", **{"Content-Type": "text/html", "Cache-Control": PUBLIC}),
        "/cached/redirect": lambda asked: Answer("", 301, headers={"Location": f"/other?{who(asked)}"}),
        "/cached/private.js": personal_script("private, max-age=999, immutable"),
        "/cached/worker.js": personal_script("private, max-age=999"),
        "/cached/silent.js": personal_script("max-age=999"),
        "/cached/varying.js": personal_script(PUBLIC, Vary="Accept-Encoding, Cookie"),
        "/cached/sets-cookie.js": personal_script(PUBLIC, **{"Set-Cookie": "visitor=1"}),
        "/cached/bare.js": personal_script(""),
        "/cached/font": Answer(
            b"font", headers={"Content-Type": "font/woff2", "Cache-Control": "private, max-age=999"}
        ),
        "/cached/image.svg": image,
    }
    made, close = Room(host, site, folder), Execution.close

    def note_contexts(execution):
        made.contexts += [session.context for session in execution.sessions.values()]
        return close(execution)

    monkeypatch.setattr(Execution, "close", note_contexts)
    return made


async def test_a_reused_page_starts_with_its_own_sign_in_and_nothing_else(room, site, folder):
    cookie = {"name": "who", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": -1}
    origins = [{"origin": site.url, "localStorage": [{"name": "token", "value": "ada"}]}]
    folder.write("ada.json", {"cookies": [cookie], "origins": origins})

    nobody, ada, nobody_again = await room.replay(
        visit(leave=WIPEABLE),
        visit(leave=["unload", "cookies"], person="ada"),
        visit(),
        sessions={"ada": {"storageState": "ada.json"}},
    )

    assert (room.errors, room.reused) == ([], [False, True, True])
    assert (nobody["sent"][0], nobody["local"], nobody["initScript"]) == (None, {}, True)
    assert ada == nobody | {"cookie": "who=ada", "sent": ["who=ada", None, None], "local": {"token": "ada"}}
    assert nobody_again == nobody | {"initScript": False}
    assert site.hits("/late") == [], "a page that is being wiped sends nothing"


async def test_a_page_is_closed_after_so_many_scenarios(room, monkeypatch):
    monkeypatch.setattr("saffron.browser.reuse.reusable_page._MOST_USES", 2)

    await room.replay(*(visit() for _ in range(4)))

    assert (room.errors, room.reused) == ([], [False, True, False, True])


async def test_only_public_files_stay_cached(room, site, monkeypatch):
    monkeypatch.setattr("saffron.browser.reuse.reusable_page._MOST_USES", 100)
    # Each has a pair of scenarios to itself, so that no other can be what empties the cache.
    scenarios = [each for name in CACHED for each in (visit(leave=[name]), visit(read=[name]))]

    found = await room.replay(*scenarios)

    assert (room.errors, room.reused) == ([], [False] + [True] * (len(scenarios) - 1))
    as_new = {"redirect": f"{site.url}/other?new", "image": len("new")}
    for name, each in zip(CACHED, found[1::2], strict=True):
        assert each[name] == as_new.get(name, "new"), name
    assert len(site.hits("/room.js")) <= len(scenarios) - 2 * len(CACHED_DATA)


async def test_a_shared_worker_neither_reads_nor_fills_the_cache(room, site):
    pairs = [
        ("data", "workerData"),  # the run's first worker
        ("workerData", "data"),
        ("workerScript", "workerScript"),
        ("workerScript", "workerAsScript"),
        ("workerFont", "workerFont"),
        ("workerImport", "privateScript"),
    ]

    found = await room.replay(*(each for left, read in pairs for each in (visit(leave=[left]), visit(read=[read]))))

    assert (room.errors, room.reused.count(False)) == ([], 1)
    assert [each[read] for (_, read), each in zip(pairs, found[1::2], strict=True)] == ["new"] * len(pairs)
    assert len(site.hits("/cached/font")) == 2
    assert len(site.hits("/room.js")) == 2, "only the page's own private script empties the cache"


async def test_cached_data_cannot_be_loaded_as_a_file_nor_a_file_as_data(room):
    _, found = await room.replay(
        visit(leave=["query", "bareScript"]), visit(read=["queryAsScript", "bareScriptAsData"])
    )

    assert (room.errors, room.reused) == ([], [False, True])
    assert (found["queryAsScript"], found["bareScriptAsData"]) == ("new", "new")


async def test_the_answer_to_a_permission_request_does_not_pass_on(room):
    first, second = await room.replay(visit(leave=["permission"]), visit())

    assert (room.errors, second) == ([], first | {"initScript": False})


@pytest.mark.parametrize("hook", ["before", "after"])
async def test_a_python_hook_needs_a_new_context(room, folder, hook):
    body = "async def sign(page):\n    await page.set_extra_http_headers({'Authorization': 'left'})\n"
    folder.write("steps/hooks.py", f"from saffron import {hook}\n\n@{hook}()\n{body}")

    await room.replay(visit(), visit())

    assert (room.errors, room.reused) == ([], [False, False])


@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
async def test_a_random_order_gives_the_same_results_both_ways(room, seed):
    chance = random.Random(seed)
    lasting = [visit(leave=[name]) for name in LASTING] + [visit(then=[action]) for action in ARRANGED]
    lasting.append([(None, {"action": "mock", "url": "/cached/data", "status": 200}), *visit(read=["data"])])
    wipeable = [visit(leave=chance.sample(WIPEABLE + CACHED, 6), read=chance.sample(CACHED, 2)) for _ in range(4)]
    scenarios = [*chance.sample(lasting + wipeable, len(lasting + wipeable)), visit()]

    by_default = await room.replay(*scenarios)

    assert room.errors == []
    assert any(room.reused)
    for at, steps in enumerate(scenarios):
        assert steps not in lasting or room.contexts[at] not in room.contexts[at + 1 :], steps
    for reusing, new in zip(by_default, await room.replay(*scenarios, isolation="context"), strict=True):
        assert reusing == new
    assert (room.errors, any(room.reused)) == ([], False)


async def test_a_retry_and_the_scenario_after_a_red_one_get_a_new_context(room):
    red = visit(
        then=[{"action": "request", "method": "GET", "url": "/gone"}, {"action": "expectStatus", "status": 200}]
    )

    await room.replay(visit(), red, visit(), visit(), scenarioRetries=1)

    assert len(room.errors) == 1
    assert room.reused == [False, True, False, False, True]


@pytest.mark.parametrize(
    "settings",
    [{"trace": "retain-on-failure"}, {"context": {"permissions": ["geolocation"]}}, {"storageState": "database.json"}],
)
async def test_what_belongs_to_a_context_needs_a_new_one(room, site, folder, settings):
    database = {"name": "tokens", "version": 1, "stores": []}
    origins = [{"origin": site.url, "localStorage": [], "indexedDB": [database]}]
    folder.write("database.json", {"cookies": [], "origins": origins})
    opening = [(None, {"action": "goto", "url": "/other"})]

    await room.replay(opening, opening, **settings)

    assert (room.errors, room.reused) == ([], [False, False])


async def test_recordings_and_proofs_get_new_contexts(room, host, site, folder):
    scenario = 'Scenario: Number {}\nGiven I open "/other"\nThen I should see "Other"\n'
    folder.write("features/room.feature", f"Feature: Room\n{scenario.format(1)}{scenario.format(2)}")
    folder.configure(baseURL=site.url, provider="builtin")

    assert [result.verified for result in await run_in(host, folder)] == [True, True]
    assert len(room.reused) >= 4
    assert not any(room.reused)
