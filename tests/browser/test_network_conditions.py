"""Mocks and going offline, on pages with a service worker or a WebSocket."""

import asyncio
import base64
import hashlib
import re

from tests.harness.pages import Answer

WORKER = b"""onactivate = (event) => event.waitUntil(clients.claim());
onfetch = (event) => event.respondWith(fetch(event.request));"""
BEHIND_WORKER = """<p id=out></p><button onclick="fetch('/tide').then((r) => out.textContent = r.status)">Load</button>
<script>navigator.serviceWorker.oncontrollerchange = () => out.textContent = 'Ready';
navigator.serviceWorker.register('/worker.js')</script>"""
CHAT = """<p id=out></p><script>function connect() {
  const socket = new (class extends WebSocket {})(`ws://${location.host}/chat`);
  socket.onopen = () => out.textContent = 'Connected';
  socket.onclose = (event) => { out.textContent = `Lost ${event.code}`; setTimeout(connect, 100); };
} connect()</script>"""


def sees(text):
    return {"action": "expectVisible", "target": {"text": text}}


async def test_a_mocked_server_error_is_no_fault_behind_a_service_worker(pages):
    pages.site["/worker.js"] = Answer(WORKER, headers={"Content-Type": "text/javascript"})
    mock = {"action": "mock", "url": "/tide", "status": 500}
    load = {"action": "click", "target": {"role": "button", "name": "Load"}}
    assert await pages.replay(BEHIND_WORKER, sees("Ready"), mock, load, sees("500")) is None


async def test_a_mock_excuses_no_console_error_of_the_real_request(pages):
    pages.site["/tide"] = Answer("", status=404)
    html = """<p id=out></p><button onclick="fetch('/tide').then((r) => out.textContent = r.status)">Load</button>"""
    mock, unmock = {"action": "mock", "url": "/tide", "status": 503}, {"action": "unmock", "url": "/tide"}
    load = {"action": "click", "target": {"role": "button", "name": "Load"}}
    quiet = {"action": "expectNoConsoleErrors"}
    stop = await pages.replay(html, [mock, load, sees("503"), quiet], [unmock, load, sees("404")], quiet)
    assert (stop.step, stop.failure.expected) == (3, "no console errors")


async def test_going_offline_drops_open_web_sockets(pages):
    async def chat(reader, writer):
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", await reader.readuntil(b"\r\n\r\n"))[1]
        accept = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
        writer.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
        writer.write(b"Sec-WebSocket-Accept: %s\r\n\r\n" % accept)
        await reader.read(1)
        writer.close()

    server = await asyncio.start_server(chat, "127.0.0.1", 0)
    html = CHAT.replace("${location.host}", f"127.0.0.1:{server.sockets[0].getsockname()[1]}")
    offline = [{"action": "goOffline"}, {"action": "wait", "ms": 400}, sees("Lost 1006")]
    stop = await pages.replay(html, sees("Connected"), offline, {"action": "goOnline"}, sees("Connected"))
    server.close()
    assert stop is None, stop.failure.message
