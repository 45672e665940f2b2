"""Takes a browser context offline. The browser's own switch leaves open WebSockets as they are."""

import contextlib
from typing import Any

from playwright.async_api import BrowserContext, CDPSession
from playwright.async_api import Error as PlaywrightError

# As a lost connection looks to the page: an error, and a close that is not clean. The real close may come much later.
_DROP = """function () {
  for (const socket of this) {
    const isSubclass = Object.hasOwn(socket, "constructor");
    if (!isSubclass && socket.readyState <= WebSocket.OPEN) {
      socket.close();
      Object.defineProperty(socket, "readyState", { value: WebSocket.CLOSED });
      socket.dispatchEvent(new Event("error"));
      socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
      for (const type of ["error", "close"]) {
        socket.addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
      }
    }
  }
}"""


async def go_offline(context: BrowserContext) -> None:
    await context.set_offline(True)
    for page in context.pages:
        with contextlib.suppress(PlaywrightError):  # only Chromium can list a page's objects
            devtools = await context.new_cdp_session(page)
            await _drop_web_sockets(devtools)
            await devtools.detach()


async def _drop_web_sockets(devtools: CDPSession) -> None:
    """In the page and in each frame of its process."""
    worlds: list[dict[str, Any]] = []
    devtools.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
    await devtools.send("Runtime.enable")
    for world in [world for world in worlds if world["auxData"]["isDefault"]]:
        found = await devtools.send("Runtime.evaluate", {"expression": "WebSocket.prototype", "contextId": world["id"]})
        sockets = await devtools.send("Runtime.queryObjects", {"prototypeObjectId": found["result"]["objectId"]})
        await devtools.send(
            "Runtime.callFunctionOn", {"objectId": sockets["objects"]["objectId"], "functionDeclaration": _DROP}
        )
