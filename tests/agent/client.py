"""A real MCP client of the server behind `saffron mcp`, in the test's process and browser."""

import contextlib

from mcp import Client

from saffron.agent.tools.tool import text_of
from saffron.assistant.stdio import assistant_server
from saffron.assistant.tools import AssistantTools
from tests.agent.refs import with_refs
from tests.harness.learned import HINTS


class Assistant:
    def __init__(self, client):
        self.client, self.seen = client, []

    async def call(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, with_refs(arguments, self.seen))
        self.seen.append(text_of(result))
        return result

    async def does(self, tool, /, **arguments):
        assert not (await self.call(tool, **arguments)).is_error, self.seen[-1]
        return self.seen[-1]

    async def is_refused(self, tool, /, **arguments):
        assert (await self.call(tool, **arguments)).is_error, self.seen[-1]
        return self.seen[-1]

    async def starts(self, path="features"):
        """Records, and looks at the page of its first step."""
        briefing = await self.does("record_scenario", scenario=path)
        await self.does("browser_snapshot")
        return briefing

    async def finishes(self, narrative="Done."):
        return await self.does("saffron_done", success=True, narrative=narrative)


@contextlib.asynccontextmanager
async def assistant(host, folder):
    with contextlib.chdir(folder.root):
        tools = AssistantTools(folder.root, host)
        try:
            async with Client(assistant_server(tools)) as client:
                yield Assistant(client)
        finally:
            await tools.close()


def scenario(folder, site, html, steps, **settings):
    """One scenario, "S", that opens `html` and then has these steps."""
    site["/"] = html
    folder.configure(**{"baseURL": site.url, "retries": 0, "actionTimeoutMs": 1500, **settings})
    lines = "".join(f"    {line.strip()}\n" for line in steps.strip().split("\n"))
    folder.write("features/a.feature", f'Feature: F\n  Scenario: S\n    Given I open "/"\n{lines}'.encode())


def proposal(folder):
    return folder.read(".saffron/proposals/a-feature/s.json")


def actions(folder, step):
    """Without what is only advisory."""

    def bare(value):
        if not isinstance(value, dict):
            return value
        return {key: bare(item) for key, item in value.items() if key not in HINTS}

    return [bare(action) for action in proposal(folder)["recording"]["steps"][step]["actions"]]


def notes(folder, kind="recording"):
    return [note for note in proposal(folder)["notes"] if note["kind"] == kind]
