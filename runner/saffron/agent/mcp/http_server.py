"""Serves MCP over HTTP on a loopback port, behind a bearer token."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import Iterator
from typing import Any

import uvicorn
from mcp.server.lowlevel import Server


class LoopbackServer:
    def __init__(self, server: Server[Any]) -> None:
        self.token = secrets.token_urlsafe(32)
        # Answers are streams, so that a slow call can send progress.
        self._app = server.streamable_http_app(stateless_http=True)
        # It listens from here on, so a client may connect before the server has started.
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        config = uvicorn.Config(
            self._guarded,
            interface="asgi3",
            ws="none",
            log_config=None,
            log_level="critical",
            timeout_graceful_shutdown=1,
        )
        self._http = _Embedded(config)
        self._serving = asyncio.create_task(self._http.serve([listener]))

    async def close(self) -> None:
        self._http.should_exit = True
        await asyncio.wait([self._serving], timeout=5)

    async def _guarded(self, scope: Any, receive: Any, send: Any) -> None:
        offered = dict(scope.get("headers", ())).get(b"authorization", b"")
        if scope["type"] == "lifespan" or secrets.compare_digest(offered, f"Bearer {self.token}".encode()):
            await self._app(scope, receive, send)
        else:
            await send({"type": "http.response.start", "status": 401, "headers": [(b"content-length", b"0")]})
            await send({"type": "http.response.body"})


class _Embedded(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the run's to handle
