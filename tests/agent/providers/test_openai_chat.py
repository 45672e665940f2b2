"""The `openai` provider, against a loopback Chat Completions server."""

import json
import socket

import pytest

from saffron.agent.providers import retrying
from tests.agent.client import actions, proposal, scenario
from tests.harness.pages import Answer, Site
from tests.harness.runs import run_in

KEY = "sk-dummy-key"
PAGE = """<button onclick="out.textContent = 'Welcome'">Enter</button><p id=out></p>"""
ENTER = {"target": {"role": "button", "name": "Enter"}}
DONE = '{"success": true, "narrative": "Went in."}'
USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 60}}


def says(*calls, text=None, finish="stop", usage=USAGE):
    tool_calls = [{"type": "function", "function": {"name": name, "arguments": given}} for name, given in calls]
    message = {"role": "assistant", "content": text, "tool_calls": tool_calls or None}
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


@pytest.fixture
def server(folder):
    """Plays `turns`. What it was sent must be a history that a strict server would take."""
    with Site() as site:
        site.turns = []
        site["/v1/chat/completions"] = lambda _: site.turns.pop(0)
        folder.configure(provider="openai", modelURL=f"{site.url}/v1/")
        yield site
        for asked in site.hits("/v1/chat/completions"):
            owed, before = [], None
            for message in json.loads(asked.body)["messages"]:
                assert message.get("tool_call_id") == (owed.pop(0) if owed else None)
                assert message["role"] == "tool" or message["role"] != before
                for call in message.get("tool_calls", ()):
                    assert isinstance(json.loads(call["function"]["arguments"]), dict)
                    owed.append(call["id"])
                before = message["role"]
            assert not owed


async def test_it_records_through_the_quirks_of_small_servers(host, folder, site, server):
    folder.write(".env", f"OPENAI_API_KEY={KEY}\n")
    settings = {"model": "house", "maxOutputTokens": 300, "prices": {"house": {"input": 1, "output": 2}}}
    scenario(folder, site, PAGE, 'When I get in somehow\nThen I should see "Welcome"', **settings)
    server.turns = [
        Answer({"error": {"message": "Loading model"}}, 503, headers={"retry-after-ms": "1"}),
        says(text=""),
        says(("browser_click", '{"ref": '), ("browser_click", json.dumps(ENTER))),
        says(("browser_click", json.dumps(ENTER)), finish="length"),
        says(("browser_snapshot", ""), ("browser_click", ENTER)),
        says(("saffron_done", DONE), finish="tool_calls"),
    ]
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified) == ("yellow", True), result.error
    assert [action["action"] for action in actions(folder, 1)] == ["click"]
    last = server.hits("/v1/chat/completions")[-1]
    sent = json.loads(last.body)
    assert (sent["model"], sent["max_tokens"], last.headers["authorization"]) == ("house", 300, f"Bearer {KEY}")
    assert "not a JSON object" in sent["messages"][3]["content"]
    used = proposal(folder)["usage"]
    assert (used["provider"], used["aiCalls"], used["inputTokens"], used["cacheReadTokens"]) == ("openai", 5, 200, 300)
    assert used["costUsd"] == pytest.approx((200 + 50 * 2 + 300 * 0.1) / 1e6)


async def test_each_failure_names_its_cause_and_files_nothing(host, folder, site, server, monkeypatch):
    monkeypatch.setattr(retrying.random, "uniform", lambda *_: 0.001)
    folder.write(".env", f"OPENAI_API_KEY={KEY}\n")
    cases = {
        "did not accept the key": [Answer({"error": {"message": f"Incorrect key {KEY}"}}, 401)],
        "outgrew": [Answer({"error": {"message": "the request exceeds the available context size"}}, 400)],
        "does not support tools": [Answer({"error": "tiny does not support tools"}, 400)],
        "asks for payment": [Answer({"error": {"message": "You exceeded your current quota"}}, 429)],
        "failed (status 500)": [Answer("Oops", 500)] * 3,
        "not answer with a chat completion": [Answer("<h1>Welcome</h1>")],
        "refused": [says(finish="content_filter")],
        "All done!": [says(text="Sure."), says(text="All done!", usage=None)],
        "all 3 turns": [says(("make_coffee", "{}"))] * 3,
    }
    folder.configure(baseURL=site.url, maxTurns=3)
    scenarios = "".join(f"  Scenario: S{n}\n    When I sound out the API\n" for n in range(len(cases)))
    folder.write("features/a.feature", f"@api\nFeature: F\n{scenarios}".encode())
    server.turns = [turn for turns in cases.values() for turn in turns]
    for cause, result in zip(cases, await run_in(host, folder), strict=True):
        assert (result.status, result.proposal) == ("red", None)
        assert cause in result.error
        assert KEY not in result.error
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        folder.configure(modelURL=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        assert "could not be reached" in (await run_in(host, folder))[0].error
