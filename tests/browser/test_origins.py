"""The config's credentials and headers go to the app's own origins only."""

import asyncio
import base64
import hashlib
import re

import pytest

from saffron.browser import urls
from saffron.project.project import Project
from saffron.replay.engine import perform
from saffron.replay.waiting.settle import settle
from saffron_schema.actions import action_from_json
from tests.harness.pages import Answer, Site, recording_of

KEY = {"X-Key": "k-123456"}
CHALLENGE = Answer("", 401, headers={"WWW-Authenticate": 'Basic realm="x"'})


@pytest.fixture
def other():
    with Site() as served:
        yield served


def redirect(to, status=302):
    return Answer("", status, headers={"Location": to})


def paths_with(header, site):
    return {asked.path for asked in site.asked if header in asked.headers} - {"/favicon.ico"}


async def do(execution, *actions):
    await execution.enter(0)
    for action in actions:
        await perform(execution, action_from_json(action))


@pytest.mark.parametrize("named", [False, True])
async def test_a_page_sends_headers_to_the_app_on_every_hop_and_to_others_only_if_named(pages, site, other, named):
    site["/"] = f"<img src='{other.url}/picture'><script>fetch('/out'); fetch('/in')</script>"
    site["/out"], site["/in"] = redirect(f"{other.url}/landed"), redirect("/inside")
    site["/sso"], other["/idp"], site["/back"] = redirect(f"{other.url}/idp"), redirect(f"{site.url}/back"), "Back"
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY}, allowedOrigins=[other.url] * named)
    await do(execution, {"action": "goto", "url": "/"})
    await settle(execution.session, execution.deadline())
    await do(execution, {"action": "goto", "url": "/sso"})
    assert paths_with("x-key", site) == {"/", "/out", "/in", "/inside", "/sso", "/back"}
    assert paths_with("host", other) == {"/picture", "/landed", "/idp"}
    assert paths_with("x-key", other) == (paths_with("host", other) if named else set())


async def test_a_header_that_names_the_worker_takes_no_other_header_along(pages, site, other):
    site["/"], site["/out"] = f"<img src='{other.url}/picture'><img src=/out>", redirect(f"{other.url}/landed")
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY | {"X-Worker": "{env:SAFFRON_WORKER}"}})
    await do(execution, {"action": "goto", "url": "/"})
    await execution.page.wait_for_load_state()
    assert paths_with("x-worker", site) == paths_with("x-key", site) == {"/", "/out"}
    assert paths_with("host", other) == {"/picture", "/landed"}
    assert "/picture" not in paths_with("x-worker", other)
    assert paths_with("x-key", other) == set()


async def test_the_request_context_of_a_page_sends_headers_to_the_app_only(pages, site, other):
    site["/out"] = redirect(f"{other.url}/landed")
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY})
    await execution.enter(0)
    await execution.page.request.get(f"{site.url}/out")
    await execution.page.context.request.post(f"{other.url}/direct")
    assert (paths_with("x-key", site), paths_with("x-key", other)) == ({"/out"}, set())
    assert paths_with("host", other) == {"/landed", "/direct"}


TALK = """(url) => new Promise((done) => {
  const socket = new WebSocket(url, "chat"), heard = [];
  socket.onopen = () => (heard.push("open"), socket.send("hi"));
  socket.onmessage = (event) => heard.push(event.data);
  socket.onclose = (event) => done([...heard, event.code]);
})"""


async def test_only_a_web_socket_to_the_app_gets_the_headers(pages, site, other):
    handshakes = []

    async def echo_once(reader, writer):
        handshakes.append((await reader.readuntil(b"\r\n\r\n")).decode())
        key = re.search(r"Sec-WebSocket-Key: (\S+)", handshakes[-1])[1] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest())
        writer.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
        writer.write(b"Sec-WebSocket-Protocol: chat\r\nSec-WebSocket-Accept: %s\r\n\r\n" % accept)
        frame = await reader.readexactly(8)
        writer.write(b"\x81\x02" + bytes([frame[6] ^ frame[2], frame[7] ^ frame[3]]) + b"\x88\x02\x0f\xa0")
        await reader.read(1)
        writer.close()

    async with await asyncio.start_server(echo_once, "127.0.0.1", 0) as server:
        host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        site["/"] = Answer("App", headers={"Set-Cookie": "sid=1; HttpOnly; SameSite=Strict"})
        execution = pages.start("Given a", context={"extraHTTPHeaders": KEY}, allowedOrigins=[f"http://{host}"])
        await do(execution, {"action": "goto", "url": "/"})
        assert await execution.page.evaluate(TALK, f"ws://{host}/chat") == ["open", "hi", 4000]
        assert execution.session.side_effects[-1].messages == [(f"ws://{host}/chat", "hi")]
        for refusing in (site, other):
            assert await execution.page.evaluate(TALK, f"{refusing.url}/socket".replace("http", "ws")) == [1006]
        await execution.page.context.set_offline(True)
        assert await execution.page.evaluate(TALK, f"ws://{host}/chat") == [1006]
    (handshake,) = handshakes
    assert {"x-key: k-123456", "cookie: sid=1", f"origin: {site.url}"} <= set(handshake.lower().splitlines())
    assert ("/socket" in paths_with("x-key", site), paths_with("x-key", other)) == (True, set())
    assert paths_with("host", other) == {"/socket"}


async def test_headers_leave_the_cache_on(pages, site):
    site["/"] = site["/next"] = "<script src=/app.js></script>"
    site["/app.js"] = Answer(b"", headers={"Cache-Control": "max-age=600", "Content-Type": "text/javascript"})
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY})
    await do(execution, {"action": "goto", "url": "/"}, {"action": "goto", "url": "/next"})
    assert [asked.headers["x-key"] for asked in site.hits("/app.js")] == [KEY["X-Key"]]


async def test_only_the_app_is_answered_when_it_asks_for_credentials(pages, site, other):
    page = f"<iframe src='{other.url}/frame'></iframe>"
    site["/"], other["/frame"] = (lambda asked: page if "authorization" in asked.headers else CHALLENGE), CHALLENGE
    credentials = {"username": "team", "password": "kayak", "send": "always"}
    execution = pages.start("Given a", context={"httpCredentials": credentials})
    await do(
        execution, {"action": "goto", "url": "/"}, {"action": "request", "method": "GET", "url": f"{other.url}/frame"}
    )
    assert site.hits("/")[-1].headers["authorization"] == f"Basic {base64.b64encode(b'team:kayak').decode()}"
    assert len(other.hits("/frame")) == 2
    assert paths_with("authorization", other) == set()


@pytest.mark.parametrize("tags", ["", "@api"])
async def test_a_request_keeps_its_headers_only_while_it_is_redirected_within_its_origin(pages, site, other, tags):
    site["/a"], site["/b"] = redirect("b", 307), redirect(f"{other.url}/c", 303)
    other["/c"] = {"ok": True}
    execution = pages.start("Given a", tags=tags, context={"extraHTTPHeaders": KEY}, api={"headers": {"X-Api": "1"}})
    request = {
        "action": "request",
        "method": "POST",
        "url": "/a",
        "headers": {"X-Own": "2"},
        "body": "x",
        "status": 200,
    }
    await do(execution, request)
    (kept,), (left,) = site.hits("/b"), other.asked
    private = {"x-key", "x-api", "x-own", "content-type"}
    assert (kept.method, kept.body, private & kept.headers.keys()) == ("POST", "x", private)
    assert (left.method, left.body, private & left.headers.keys()) == ("GET", "", set())
    assert execution.replies[-1].url == f"{other.url}/c"


@pytest.mark.parametrize(
    ("one", "another", "same"),
    [
        ("https://www.shop.co.uk", "https://api.shop.co.uk:8443/a", True),
        ("https://shop.co.uk", "https://tracker.co.uk", False),
        ("https://ours.github.io", "https://theirs.github.io", False),
        ("http://app.corp.internal", "http://api.corp.internal", True),
        ("http://127.0.0.1:3000", "http://localhost:4000", True),
        ("http://10.0.1.5", "http://10.9.1.5", False),
    ],
)
def test_a_site_is_a_registrable_domain(one, another, same):
    assert (urls.site(one) == urls.site(another)) == same


def test_a_web_socket_gets_the_headers_on_a_reused_page_too(folder, site):
    site["/"] = "<h1>Chat</h1><script>new WebSocket('/socket').onclose = () => document.body.append('Lost')</script>"
    steps = 'Given I open "/"\nThen I should see "Lost"\n'
    folder.write("features/a.feature", "Feature: A\n" + "".join(f"Scenario: {name}\n{steps}" for name in "ABC"))
    folder.configure(baseURL=site.url, context={"extraHTTPHeaders": KEY})
    lost = {"action": "expectVisible", "target": {"text": "Lost"}}
    for scenario in Project.open(folder.root).scenarios():
        recording = recording_of(scenario, {"action": "goto", "url": "/"}, lost)
        folder.write(f".saffron/cache/{scenario.key}.json", recording)
    ran = folder.saffron("run", "--no-agent")
    assert ran.code == 0, ran.output
    assert [asked.headers.get("x-key") for asked in site.hits("/socket")] == [KEY["X-Key"]] * 3
