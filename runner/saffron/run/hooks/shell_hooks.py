"""The shell hooks, of a run and of each scenario, and `webServer`."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Literal
from urllib.parse import urlsplit

from saffron.deadline import Deadline
from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.project.project import Project
from saffron.project.tags import tag_filter
from saffron.run.hooks.orphan_servers import end_leftovers, forget_server, note_server
from saffron.run.hooks.processes import Command
from saffron_schema.config import scenario_hooks


class HookFailed(SaffronError):
    pass


async def run_hook(project: Project, name: Literal["setup", "reset", "teardown"]) -> None:
    hook: str | list[str] | None = getattr(project.config, name)
    await _run_commands(project, name, [hook] if isinstance(hook, str) else hook or [], {})


async def run_scenario_hook(
    project: Project, name: Literal["beforeScenario", "afterScenario"], scenario: Scenario, row: Row | None
) -> None:
    config, tags = project.config, scenario.tags_of(row)
    hooks = scenario_hooks(config.before_scenario if name == "beforeScenario" else config.after_scenario)
    # As variables, so that no shell ever reads a scenario's name as a command.
    about = {
        "SAFFRON_FEATURE": scenario.feature,
        "SAFFRON_SCENARIO": scenario.title(row),
        "SAFFRON_TAGS": " ".join(tags),
    }
    await _run_commands(project, name, [hook.command for hook in hooks if tag_filter(hook.tags)(tags)], about)


async def _run_commands(project: Project, name: str, lines: Sequence[str], variables: Mapping[str, str]) -> None:
    timeout_ms = project.config.hook_timeout_ms
    for line in lines:
        command = Command(project, line, variables)
        try:
            code = await command.wait(timeout_ms / 1000)
            if code != 0:
                what = f"did not finish in {timeout_ms} ms (hookTimeoutMs)" if code is None else f"exited with {code}"
                raise HookFailed(
                    f"the {name} hook `{line}` {what}{command.last_lines()}",
                    "Run that command yourself to see why, or skip the hooks with `--no-hooks`.",
                )
        finally:
            if command.exit_code is None:
                await command.end()
            command.release()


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
    if end_leftovers(project):  # not in a thread: no other worker may find the old server meanwhile
        warn("a run that was killed had left its webServer running; that one was stopped, and a new one starts")
    if await answers(url):
        is_in_ci = project.env.get("CI", "").lower() not in ("", "0", "false")
        if server.reuse_existing is False or (server.reuse_existing is None and is_in_ci):
            raise HookFailed(f"something already answers at {url}", "Stop it, or set webServer.reuseExisting to true.")
        yield
        return
    command = Command(project, server.command)
    try:
        note_server(project, command.processes)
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
        note_server(project, command.processes)  # by now with all that it has started
        yield
    finally:
        await command.end()
        forget_server(project)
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
