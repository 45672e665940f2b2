"""The `openai` provider, against a loopback Chat Completions server."""

import json
import socket
from types import SimpleNamespace

import pytest

from saffron.agent.providers import retrying
from saffron.agent.providers.openai_chat import OpenAIChat
from saffron.project.project import Project
from tests.agent.client import actions, proposal, scenario
from tests.harness.pages import Answer, Site
from tests.harness.runs import run_in

KEY = "sk-dummy-key"
PAGE = """<button onclick="out.textContent = 'Welcome'">Enter</button><p id=out></p>"""
ENTER = {"target": {"role": "button", "name": "Enter"}}
DONE = '{"success": true, "narrative": "Went in."}'
USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 60}}
OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."
ASK = ("api_request", '{"method":  "GET", "url": "/"}')


def says(*calls, text=None, finish="stop", usage=USAGE):
    tool_calls = [{"type": "function", "function": {"name": name, "arguments": given}} for name, given in calls]
    message = {"role": "assistant", "content": text, "tool_calls": tool_calls or None}
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def play(turn, request):
    return turn(request) if callable(turn) else turn


def requests_to(server):
    return [json.loads(asked.body) for asked in server.hits("/v1/chat/completions")]


def api_scenario(folder, site, **settings):
    site["/"] = {}
    folder.configure(baseURL=site.url, **settings)
    folder.write("features/a.feature", "@api\nFeature: F\n  Scenario: S\n    When I sound out the API\n")


@pytest.fixture
def server(folder):
    """Plays `turns`. What it was sent must be a history that a strict server would take."""
    with Site() as site:
        site.turns = []
        site["/v1/chat/completions"] = lambda asked: play(site.turns.pop(0), json.loads(asked.body))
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
        "asks for payment": [Answer({"error": {"message": OVER_QUOTA, "code": "insufficient_quota"}}, 429)],
        "failed (status 500)": [Answer("Oops", 500)] * 3,
        "not answer with a chat completion": [Answer("<h1>Welcome</h1>")],
        "chat completion": [{"choices": []}],
        "a chat completion": [{"choices": [{"message": {"tool_calls": [{"id": "1"}]}}]}],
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


async def test_a_message_goes_back_as_it_came_and_model_options_go_with_each_request(host, folder, site, server):
    options = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}, "stop": None}
    api_scenario(folder, site, modelOptions=options, modelURL=f"{server.url}/v1/chat/completions?api-version=7")
    first = says(ASK)
    message = first["choices"][0]["message"]
    message["reasoning_content"] = "I should ask."  # DeepSeek
    message["tool_calls"][0] |= {"id": "c1", "extra_content": {"google": {"thought_signature": "c2ln"}}}  # Gemini
    server.turns = [first, says(("saffron_done", DONE))]
    (result,) = await run_in(host, folder)
    assert result.status == "yellow", result.error
    sent = requests_to(server)
    assert sent[1]["messages"][2] == message
    assert all(request.keys() == {"messages", "tools", *options} and request | options == request for request in sent)
    assert all("authorization" not in asked.headers and "api-version=7" in asked.path for asked in server.asked)


async def test_the_output_limit_takes_the_name_that_the_server_asks_for(host, folder, site, server):
    api_scenario(folder, site, maxOutputTokens=300)
    refusal = "Unsupported parameter: 'max_tokens' is not supported here. Use 'max_completion_tokens' instead."
    refused = Answer({"error": {"message": refusal, "param": "max_tokens", "code": "unsupported_parameter"}}, 400)
    server.turns = [refused, says(ASK), says(("saffron_done", DONE))]
    (result,) = await run_in(host, folder)
    assert (result.status, result.usage.ai_calls) == ("yellow", 2), result.error
    limits = [(each.get("max_tokens"), each.get("max_completion_tokens")) for each in requests_to(server)]
    assert limits == [(300, None), (None, 300), (None, 300)]
    server.turns = [refused, refused]
    (result,) = await run_in(host, folder, rerecord=True)
    assert "did not accept the request" in result.error


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("api.openai.com", "max_completion_tokens"),
        ("shop.openai.azure.com", "max_completion_tokens"),
        ("shop.services.ai.azure.com", "max_completion_tokens"),
        ("localhost", "max_tokens"),
    ],
)
async def test_a_known_host_gets_its_name_for_the_limit_at_once(folder, name, limit):
    folder.configure(maxOutputTokens=300)
    chat = OpenAIChat(Project.open(folder.root), f"https://{name}/v1", "m")  # it sends nothing
    assert chat._limit_names[0] == limit
    await chat.close()


async def test_geminis_rate_limit_is_waited_out_for_as_long_as_it_says(host, folder, site, server, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(retrying, "asyncio", SimpleNamespace(sleep=sleep))
    api_scenario(folder, site)
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "17s"}]
    error = {"error": {"code": 429, "message": OVER_QUOTA, "status": "RESOURCE_EXHAUSTED", "details": details}}
    server.turns = [Answer([error], 429), says(ASK), Answer(error, 429), says(("saffron_done", DONE))]
    (result,) = await run_in(host, folder)
    assert (result.status, pauses) == ("yellow", [17, 17]), result.error


@pytest.mark.parametrize(("context", "cut_to"), [(4096, 4096), (4096, 2050), (2048, 2048), (2048, 1026), (32768, None)])
async def test_a_server_that_cuts_the_prompt_stops_the_scenario(host, folder, site, server, context, cut_to):
    api_scenario(folder, site)
    site["/"] = {"boats": ["Puffin is moored at berth nine"] * 120}

    def counting(call):
        def turn(request):
            tokens = len(json.dumps(request)) // 4
            return says(call, usage={"prompt_tokens": tokens if tokens <= context else cut_to, "completion_tokens": 9})

        return turn

    server.turns = [*map(counting, [("saffron_step", '{"step": 1}'), ASK, ASK, ASK, ("saffron_done", DONE)])]
    (result,) = await run_in(host, folder)
    if cut_to is None:
        assert (result.status, result.notes) == ("yellow", [])
    else:
        told = result.error or "".join(note.message for note in result.notes if note.held)
        assert f"cut the prompt to {cut_to:,} tokens" in told
