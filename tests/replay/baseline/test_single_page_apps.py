"""Each way in which a single-page app saves is recorded once, and replayed on broken and on harmless changes."""

import asyncio
import base64
import hashlib
import re
from typing import NamedTuple

import pytest

from tests.harness.pages import Answer
from tests.replay.baseline.changed_pages import recorded, wrong_verdicts

PAGE = """<h1>Tasks</h1><label>Title <input id=t></label><button id=add>Add</button><button id=star>Star</button>
<p id=o></p><script>const post = (url, body) => fetch(url, {method: 'POST', body: JSON.stringify(body)});
const nap = (ms) => new Promise((done) => setTimeout(done, ms)), task = () => ({title: t.value});
const later = (ms, run) => { clearTimeout(window.timer); window.timer = setTimeout(run, ms) };
const ADD = {operationName: 'Add', query: 'mutation Add { add }'}, LIST = {operationName: 'List', query: '{ list }'};
const adding = () => ({...ADD, variables: task()}), hashed = ({query, ...rest}) => ({...rest, extensions: {hash: 'a'}});
const tell = (type, more) => socket.send(JSON.stringify({type, ...more}));
t.addEventListener('input', () => o.textContent = 'Edited');
add.addEventListener('click', () => o.textContent = 'Added');
star.addEventListener('click', () => o.textContent = 'Starred');
SCRIPT</script>"""
TYPES = 'When I fill in "Title" with "Paint the hull"\n'
ADDS = f'{TYPES}And I click "Add"\nThen I should see "Added"\n'
STARS = 'When I click "Star"\nThen I should see "Starred"\n'
ERRORS = {"data": None, "errors": [{"message": "No"}]}


class Case(NamedTuple):
    script: str | None
    """None keeps the recorded one."""
    says: str | None = None
    """A part of its failure. None for a harmless change."""
    answer: object = None
    """From a request and the number of those before it to the answer of /api, or to None for the usual one."""


def refuses(word, answer):
    return lambda asked, _: answer if word in asked.body else None


def at_first(answer):
    return lambda _, before: None if before else answer


SAVE = "add.onclick = () => post('/api', task())"
RETRIES = """add.onclick = async () => { for (const _ of [1, 2]) {
  if ((await post(`/api?_=${Date.now()}`, task())).ok) break; await nap(200) } }"""
POLLS = "setInterval(() => fetch(`/api?since=${Date.now()}`), 250); setInterval(() => post('/sync', {}), 250);"
LIVE = "window.socket = new WebSocket('SOCKET'); add.disabled = true; socket.onopen = () => add.disabled = false;"
TELLS = f"{LIVE} add.onclick = () => tell('addTask', task()); star.onclick = () => tell('starTask', {{id: 7}});"
APPS = {
    "GraphQL": (
        ADDS,
        "add.onclick = async () => { await post('/api', adding()); await post('/api', LIST) }",
        {
            "the mutation has errors": Case(None, "errors", refuses("Add", ERRORS)),
            "the query after it has errors": Case(None, "errors", refuses("List", ERRORS)),
            "the mutation gets a 500": Case(None, "500", refuses("Add", Answer({}, 500))),
            "both go in one batch": Case("add.onclick = () => post('/api', [LIST, adding()])"),
            "a persisted query is sent again in full": Case(
                """add.onclick = async () => { await post('/api', hashed(adding()));
                  await post('/api', {...hashed(adding()), ...ADD}) }""",
                answer=at_first({"errors": [{"message": "PersistedQueryNotFound"}]}),
            ),
        },
    ),
    "GraphQL that polls": (
        STARS,
        "setInterval(() => post('/api', LIST), 250); star.onclick = () => post('/api', ADD)",
        {"the mutation is lost": Case("setInterval(() => post('/api', LIST), 250)", "POST /api Add is no longer sent")},
    ),
    "a debounce": (
        f'{TYPES}Then I should see "Edited"\n',
        "t.oninput = () => later(200, () => post('/api', task()))",
        {
            "it never fires": Case("", "no longer sent"),
            "it has the old text": Case(
                "t.onbeforeinput = () => { const old = task(); later(200, () => post('/api', old)) }", '"Title"'
            ),
            "it is refused": Case(None, "422", refuses("", Answer({}, 422))),
            "it is slower": Case("t.oninput = () => later(700, () => post('/api', task()))"),
        },
    ),
    "a batch": (
        STARS,
        "star.onclick = () => later(200, () => post('/api', [{star: 7}, {seen: 7}]))",
        {
            "it is never sent": Case("", "no longer sent"),
            "one of its results is an error": Case(None, '"error"', refuses("", [{"error": "gone"}, {"ok": True}])),
            "each is sent at once": Case("star.onclick = () => { post('/api', {star: 7}); post('/api', {seen: 7}) }"),
        },
    ),
    "polling": (
        STARS,
        f"{POLLS} star.onclick = () => post('/stars', {{id: 7}})",
        {
            "the write is lost among the polls": Case(POLLS, "POST /stars is no longer sent"),
            "the write is lost, and a slow poll comes": Case(
                "star.onclick = () => setInterval(() => post('/sync', {}), 2200)", "POST /stars is no longer sent"
            ),
            "every poll fails": Case(
                f"fetch('/api'); {POLLS} star.onclick = () => post('/stars', {{id: 7}})",
                "500",
                refuses("", Answer({}, 500)),
            ),
            "one poll fails": Case(
                f"fetch('/api?since=' + Date.now()); {POLLS} star.onclick = () => post('/stars', {{id: 7}})",
                answer=at_first(Answer({}, 503)),
            ),
            "it stops polling": Case("star.onclick = () => post('/stars', {id: 7})"),
        },
    ),
    "an optimistic page": (
        ADDS,
        SAVE,
        {
            "a late conflict": Case(None, "409", refuses("", Answer({}, 409, delay=0.2))),
            "a retry succeeds": Case(RETRIES, answer=at_first(Answer({}, 502))),
            "a retry after a 429 succeeds": Case(RETRIES, answer=at_first(Answer({}, 429))),
            "the retry fails too": Case(RETRIES, "502", refuses("", Answer({}, 502))),
            "another write succeeds at its address": Case(
                "add.onclick = async () => { await post('/api', task()); await post('/api', {order: [2, 1]}) }",
                "403",
                at_first(Answer({}, 403)),
            ),
            "the answer's handler throws": Case(f"{SAVE}.then((r) => r.json()).then((d) => d.task.id)", "TypeError"),
            "a promise is rejected with a text": Case(f"{SAVE}.then(() => Promise.reject('no room'))", "no room"),
            "a rejection is caught and logged": Case(f"{SAVE}.then((r) => r.task.id).catch(console.error)"),
            "a search is called off": Case(f"{SAVE}; t.oninput = () => fetch('/api', {{signal: AbortSignal.abort()}})"),
        },
    ),
    "an app about metrics": (
        ADDS,
        "add.onclick = () => post('/api/metrics', task())",
        {"it is refused": Case(None, "500", refuses("", Answer({}, 500, delay=0.3)))},
    ),
    "a WebSocket": (
        ADDS + STARS,
        TELLS,
        {
            "the value is lost": Case(TELLS.replace("task()", "{}"), '"Title"'),
            "a click's message is lost": Case(f"{TELLS} star.onclick = null", "no longer sent"),
            "a message goes twice": Case(f"{TELLS} add.addEventListener('click', add.onclick.bind(add))", "twice"),
            "it gains a heartbeat": Case(f"{TELLS} setInterval(() => socket.readyState && tell('ping'), 50)"),
            "it moves to HTTP": Case(f"{SAVE}; star.onclick = () => post('/stars', {{id: 7}})"),
        },
    ),
}


@pytest.fixture
async def socket_url():
    async def listen(reader, writer):
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", await reader.readuntil(b"\r\n\r\n"))[1]
        accept = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
        writer.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
        writer.write(b"Sec-WebSocket-Accept: %s\r\n\r\n" % accept)
        await reader.read()
        writer.close()

    server = await asyncio.start_server(listen, "127.0.0.1", 0)
    yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/live"
    server.close()


@pytest.mark.parametrize("app", APPS)
async def test_a_broken_change_is_red_and_a_harmless_one_is_not(app, host, site, folder, socket_url):
    steps, sound, cases = APPS[app]

    def serve(site, name=None):
        script, _, answer = cases.get(name, Case(None))
        site["/"] = PAGE.replace("SCRIPT", sound if script is None else script).replace("SOCKET", socket_url)
        site["/api"] = lambda asked: (answer and answer(asked, len(site.hits("/api")) - 1)) or {"data": {}}
        site["/api/metrics"] = site.routes["/api"]
        site["/sync"] = site["/stars"] = {}

    serve(site)
    waiting = await recorded(host, folder, site, steps)
    assert waiting.proposal.notes == []
    assert await wrong_verdicts(host, folder, waiting, serve, {name: case.says for name, case in cases.items()}) == {}
