"""`webServer`: starts the app, waits until it answers, and ends it."""

import asyncio
import contextlib
import json
import os
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from urllib.parse import urlsplit

from saffron.deadline import Deadline
from saffron.process_tree import ProcessTree
from saffron.project.files import json_bytes, write_atomic
from saffron.project.project import Project
from saffron.run.hooks.shell_hooks import GRACE_SECONDS, Command, HookFailed


@contextlib.asynccontextmanager
async def web_server(project: Project, warn: Callable[[str], None] = lambda _: None) -> AsyncIterator[None]:
    """The app is up inside. A server that was running already is left running."""
    server = project.config.web_server
    if server is None:
        yield
        return
    url = server.url or project.config.base_url
    if url is None:
        raise HookFailed("webServer has no url to wait for", "Set webServer.url or baseURL in saffron.config.json.")
    note = project.store.local_dir / "servers" / f"{os.getpid()}-{project.worker}.json"
    if _end_leftovers(note.parent):  # not in a thread: no other worker may find the old server meanwhile
        warn("a run that was killed had left its webServer running; that one was stopped, and a new one starts")
    if await answers(url):
        is_in_ci = project.env.get("CI", "").lower() not in ("", "0", "false")
        if server.reuse_existing is False or (server.reuse_existing is None and is_in_ci):
            raise HookFailed(f"something already answers at {url}", "Stop it, or set webServer.reuseExisting to true.")
        yield
        return
    command = Command(project, server.command)
    try:
        _write_note(note, command.processes)
        async for _ in Deadline(server.timeout_ms).attempts():
            if await answers(url):
                break
            if command.exit_code:  # 0 may mean that it started the server in the background
                raise HookFailed(
                    f"webServer `{server.command}` exited with {command.exit_code}{command.last_lines()}",
                    "Run that command yourself to see why.",
                )
        else:
            raise HookFailed(
                f"webServer `{server.command}` did not answer at {url} in {server.timeout_ms} ms{command.last_lines()}",
                "Check webServer.url, or raise webServer.timeoutMs.",
            )
        _write_note(note, command.processes)  # by now with all that it has started
        yield
    finally:
        await command.end()
        with contextlib.suppress(OSError):
            note.unlink()
        command.release()


async def answers(url: str) -> bool:
    """Whether a server is ready. A gateway's 502 to 504 means that the app behind it is not."""
    return await asyncio.to_thread(_status, url) not in (None, 502, 503, 504)


def _status(url: str) -> int | None:
    import http.client
    import ssl

    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    try:
        connection = (http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection)(
            host, timeout=3
        )
        with contextlib.closing(connection):
            connection.request("GET", f"{parts.path or '/'}{'?' * bool(parts.query)}{parts.query}")
            return connection.getresponse().status
    except ssl.SSLCertVerificationError:
        return 200  # it is up; whether its certificate will do is the browser's to say
    except (OSError, ValueError, http.client.HTTPException):
        return None


def _write_note(note: Path, server: ProcessTree) -> None:
    with contextlib.suppress(OSError):  # a checkout that cannot be written can still be replayed
        write_atomic(note, json_bytes({"owner": ProcessTree(os.getpid()).identity, "server": server.identities()}))


def _end_leftovers(notes: Path) -> bool:
    """Ends the servers of a Saffron that was killed, which serve the code of that time. True if any was left."""
    left = []
    for path in notes.glob("*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):  # such a note names nothing
            note = json.loads(path.read_bytes())
            if not ProcessTree.surviving([note["owner"]]):
                left += ProcessTree.surviving(note["server"])
                path.unlink()
    for tree in left:
        tree.end(GRACE_SECONDS)
    return bool(left)
