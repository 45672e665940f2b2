import asyncio
import json
import os
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters

from saffron.agent.mcp import server as serving
from saffron.agent.tools.tool import text_of
from tests.agent.client import Assistant, assistant, scenario
from tests.harness.pages import Answer
from tests.harness.runs import commit

FEATURE = """
    @api
    Feature: F
      StepSet: Knock
        When I send a GET request to "/"

      Scenario: Known
        StepSet Knock

      Scenario: New
        When I sound out the API with {env:CODE}
"""


async def test_the_real_process_reads_replays_and_records_but_cannot_accept(folder, site):
    site["/"] = {"code": "open-sesame"}
    hook = f"\"{sys.executable}\" -c \"import sys; print(1); sys.stdin.read(); open('torn-down', 'a').write('x')\""
    folder.configure(baseURL=site.url, teardown=hook)
    folder.write(".env", "CODE=open-sesame\n")
    folder.write("features/a.saffron", FEATURE)
    commit(folder, "Known", {"action": "request", "method": "GET", "url": "/"})
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "saffron", "mcp", str(folder.root)], env=dict(os.environ)
    )
    async with Client(server, mode="legacy") as client:
        agent = Assistant(client)
        assert not [tool for tool in (await client.list_tools()).tools if "accept" in tool.name]
        with pytest.raises(MCPError, match="Only a person accepts") as unknown:
            await agent.call("accept_proposal")
        assert unknown.value.code == -32602
        assert "record_scenario" in await agent.is_refused("browser_snapshot")
        assert "features/b.feature" in await agent.is_refused("replay_scenario", scenario="features/b.feature")
        status = json.loads(await agent.does("project_status"))
        assert [each["cacheState"] for each in status["features"][0]["scenarios"]] == ["valid", "missing"]
        (found,) = json.loads(await agent.does("search_steps", query="GET request"))["steps"]
        assert found["status"] == "recorded"
        (step_set,) = json.loads(await agent.does("list_step_sets"))["stepSets"]
        assert (step_set["name"], step_set["steps"]) == ("Knock", ['When I send a GET request to "/"'])
        assert "1 green, 0 yellow, 1 red" in await agent.does("replay_scenario", scenario="features")

        await agent.does("record_scenario", scenario="features/a.saffron:New")
        assert "Step 1 is yours" in await agent.is_refused("record_scenario", scenario="features")
        await agent.does("api_request", method="GET", url="/")
        assert "YELLOW" in await agent.finishes("Asked with open-sesame.")
        assert "GET /" in await agent.does("show_diff")
        assert "open-sesame" not in "".join(agent.seen)
        await agent.does("record_scenario", scenario="features/a.saffron:New", rerecord=True)
    # The client left in the middle of a recording.
    assert (folder.report["interrupted"], folder.read("torn-down")) == (True, "xxx")
    assert folder.files(".saffron/cache/*/*") == [".saffron/cache/a-saffron/known.json"]


async def test_an_assistant_that_goes_away_frees_the_project(host, folder, site):
    scenario(folder, site, "", "When I dawdle about", agentTimeoutMs=200)
    async with assistant(host, folder) as agent:
        await agent.does("record_scenario", scenario="features")
        while not folder.files(".saffron/reports/latest.json"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert "timed out after 200 ms" in await agent.is_refused("browser_snapshot")
        folder.write("saffron.config.json", "{")
        assert "saffron.config.json" in text_of(await agent.call("project_status"))


async def test_a_slow_call_sends_progress_and_repeating_it_does_nothing_twice(host, folder, site, monkeypatch):
    monkeypatch.setattr(serving, "PROGRESS_SECONDS", 0.05)
    site["/"] = Answer({}, delay=0.4)
    folder.configure(baseURL=site.url)
    folder.write("features/a.feature", "@api\nFeature: F\n  Scenario: S\n    When I sound out the API\n")
    async with assistant(host, folder) as agent:

        async def gives_up_on(tool, **arguments):
            heard = asyncio.Event()

            async def progress(*_):
                heard.set()

            call = asyncio.create_task(agent.client.call_tool(tool, arguments, progress_callback=progress))
            await asyncio.wait_for(heard.wait(), 20)
            call.cancel()
            await asyncio.wait([call])

        await agent.does("record_scenario", scenario="features")
        await gives_up_on("api_request", method="POST", url="/")
        assert "Recorded" in await agent.does("api_request", method="POST", url="/")
        assert len(site.hits("/")) == 1
        await gives_up_on("saffron_done", success=True, narrative="Asked.")
        verdict = await agent.finishes("In other words.")
        assert "YELLOW" in verdict
        assert await agent.finishes() == verdict


async def test_the_prompt_names_data_keys_and_variables_and_a_missing_one_is_explained(host, folder, site):
    scenario(folder, site, "", "When I sign in as the admin")
    folder.write("data/users.json", {"admin": {"name": "Ines", "password": "{env:ADMIN_CODE}"}})
    folder.write("data/boats.csv", "boat,price\nPuffin,20\n")
    folder.write("data/broken.json", "{")
    folder.write("features/b.feature", "Feature: G\n  Scenario: T\n    When I sign in with {env:OTHER_CODE}\n")
    folder.write(".env", "ADMIN_CODE=open-sesame\nUNRELATED=1\n")
    async with assistant(host, folder) as agent:
        assert "env_vars" in await agent.is_refused("record_scenario", scenario="features/b.feature")
        prompt = await agent.does("record_scenario", scenario="features/a.feature")
    for name in ("{data:users.admin.name}", "{data:boats} (a list of 1)", "{data:boats.0.price}", "{env:ADMIN_CODE}"):
        assert name in prompt
    assert not [text for text in ("Ines", "open-sesame", "UNRELATED", "OTHER_CODE") if text in prompt]
