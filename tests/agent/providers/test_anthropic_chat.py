"""The real SDK, against a loopback Messages API."""

import json
from types import SimpleNamespace

import pytest

from saffron.agent.providers import anthropic_chat, retrying
from saffron.agent.providers.prices import cost, price_of
from saffron.agent.providers.service_errors import ServiceError
from saffron.agent.tools.toolbox import SKIPPED
from saffron.project.project import Project
from saffron_schema.config import Price
from saffron_schema.proposal import Usage
from tests.agent.client import actions, proposal, scenario
from tests.agent.messages_api import KEY, MessagesApi, error, says, texts
from tests.harness.pages import Answer, Site
from tests.harness.runs import commit, run_in

PAGE = """<label>Code <input id=code></label><button onclick="out.textContent = 'In as ' + code.value">Enter</button>
<p id=out></p>"""
LOOK = [("browser_snapshot", {})]
DONE = ("saffron_done", {"success": True, "narrative": "Went in."})


@pytest.fixture
def api(folder):
    with Site() as site:
        folder.write(".env", f"ANTHROPIC_API_KEY={KEY}\nANTHROPIC_BASE_URL={site.url}\nCODE=open-sesame\n")
        yield (served := MessagesApi(site))
        assert served.rejected == []


async def test_a_conversation_records_in_batches_and_reports_its_cost(host, folder, site, api):
    steps = 'When I get in somehow with {env:CODE}\nThen I should see "In as"'
    scenario(folder, site, PAGE, steps, prices={"claude-sonnet": {"input": 3, "output": 15}})
    fill = ("browser_act", {"action": "fill", "ref": '@textbox "Code"', "value": "{env:CODE}"})
    click = ("browser_click", {"ref": '@button "Enter"'})
    api.turns = [
        says("", "pause_turn"),
        says("Let me think."),
        [("saffron_step", {"step": 2}), *LOOK],
        [("browser_click", {"ref": "e999"}), click],
        says("", "max_tokens", [click]),
        [fill, click, ("browser_screenshot", {}), *LOOK],
        [DONE],
    ]
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified) == ("yellow", True), result.error
    assert [action["action"] for action in actions(folder, 1)] == ["fill", "click"]
    assert [block["is_error"] for block in api.results] == [False] * 2 + [True] * 3 + [False] * 4
    assert api.results[3]["content"][0]["text"] == SKIPPED
    assert api.results[-2]["content"][0]["source"]["media_type"] == "image/jpeg"
    assert '"In as {env:CODE}"' in api.results[-1]["content"][0]["text"]
    assert "open-sesame" not in json.dumps(api.requests)
    assert all(request["cache_control"] and request["system"][0]["cache_control"] for request in api.requests)
    assert result.usage.to_json() == proposal(folder)["usage"]
    assert proposal(folder)["usage"] == {
        "aiCalls": 7,
        "inputTokens": 700,
        "outputTokens": 140,
        "cacheReadTokens": 7000,
        "cacheWriteTokens": 2800,
        "costUsd": pytest.approx((700 * 3 + 140 * 15 + 7000 * 0.3 + 2800 * 3.75) / 1e6),
        "provider": "anthropic",
        "model": "claude-sonnet-5-6",
    }
    (again,) = await run_in(host, folder)
    assert (again.mode, again.usage.ai_calls, len(api.requests)) == ("proposal", 0, 7)


async def test_one_refinement_in_the_same_conversation_and_then_it_is_filed_unverified(host, folder, site, api):
    scenario(folder, site, "", "Then a ticket has been issued to me", actionTimeoutMs=400)
    site["/"] = lambda _: f"<p>Ticket {len(site.hits('/'))}</p>"

    def check(_):
        return [("saffron_assert", {"check": "visible", "target": {"text": f"Ticket {len(site.hits('/'))}"}}), DONE]

    api.turns = [check, [("saffron_step", {"step": 2})], check]
    (result,) = await run_in(host, folder)
    assert (result.verified, result.usage.ai_calls) == (False, 3)
    assert "Ticket 1" in "".join(texts(api.requests[1]["messages"][-1]))
    assert api.requests[1]["messages"][0] == api.requests[0]["messages"][0]
    assert "Ticket" in proposal(folder)["proofError"]


async def test_each_failure_of_the_service_fails_its_own_scenario_with_the_cause(host, folder, site, api, monkeypatch):
    monkeypatch.setattr(anthropic_chat, "request_seconds", lambda _: 0.5)
    monkeypatch.setattr(retrying.random, "uniform", lambda *_: 0.001)
    ask = [("api_request", {"method": "GET", "url": "/"})]
    cases = {
        "did not accept the key": [error(401, "authentication_error", f"invalid x-api-key {KEY}")],
        "rate limit": [error(429, "rate_limit_error", "Slow down")] * 20,
        "is overloaded": [error(529, "overloaded_error", "Overloaded")] * 20,
        "context (status 400): prompt is too long": [error(400, "invalid_request_error", "prompt is too long: 9 > 8")],
        "asks for payment": [error(400, "invalid_request_error", "Your credit balance is too low")],
        "cut off at its limit (max_tokens)": [says("", "max_tokens")] * 2,
        "does not know the model": [error(404, "not_found_error", "model: x")],
        "refused": [says("No.", "refusal")],
        "outgrew": [says("", "model_context_window_exceeded")],
        "not the Anthropic API": [Answer("<h1>Sign in to the hotel network</h1>")],
        "I cannot.": [says("Hm."), says("I cannot.")],
        "all 3 turns": [ask] * 3,
        "timed out": [Answer({}, delay=0.8)] * 3,
        None: [error(529, "overloaded_error", "Overloaded"), [*ask, DONE]],
    }
    site["/"] = {}
    folder.configure(baseURL=site.url, maxTurns=3, provider="claude")
    scenarios = "".join(f"  Scenario: S{n}\n    When I sound out the API\n" for n in range(len(cases)))
    folder.write("features/a.feature", f"@api\nFeature: F\n{scenarios}".encode())
    api.turns = [turn for turns in cases.values() for turn in turns]
    *failed, last = await run_in(host, folder)
    for cause, result in zip(cases, failed, strict=False):
        assert (result.status, result.failed_step) == ("red", "I sound out the API")
        assert cause in result.error
        assert KEY not in result.error
        assert ("later" in (result.hint or "")) == (cause in ("rate limit", "is overloaded", "timed out"))
    assert last.status == "yellow"
    assert failed[-2].usage.ai_calls == 3


@pytest.mark.parametrize(
    ("settings", "cause", "calls"),
    [
        ({"maxCostUsd": 0.002}, "maxCostUsd is 0.002", 2),
        ({"maxCostUsd": 1, "model": "house-model"}, "price of house-model", 0),
        ({"provider": "builtin"}, "", 0),
    ],
)
async def test_limits(host, folder, site, api, settings, cause, calls):
    folder.configure(baseURL=site.url, **settings)
    folder.write("features/a.feature", "@api\nFeature: F\n  Scenario: S\n    When I sound out the API\n")
    api.turns = [[("api_request", {"method": "GET", "url": "/"})]] * 5
    (result,) = await run_in(host, folder)
    assert (result.status, len(api.requests)) == ("red", calls)
    assert cause in result.error


async def test_the_heal_model_heals_a_request(host, folder, site, api):
    site["/v2/boats"] = {}
    folder.configure(baseURL=site.url, model="claude-opus-5-5", healModel="claude-haiku-4-5")
    folder.configure(modelOptions={"metadata": {"user_id": "qa"}})
    folder.write("features/a.feature", "@api\nFeature: F\n  Scenario: S\n    When I sound out the API\n")
    commit(folder, "S", {"action": "request", "method": "GET", "url": "/boats", "status": "200"})
    step = ("saffron_step", {"step": 1, "change": "request", "diagnosis": "It moved to /v2."})
    api.turns = [[step, ("api_request", {"method": "GET", "url": "/v2/boats", "status": "200"}), DONE]]
    (result,) = await run_in(host, folder)
    assert (result.mode, result.verified, api.requests[0]["model"]) == ("heal", True, "claude-haiku-4-5"), result.error
    assert api.requests[0]["metadata"] == {"user_id": "qa"}


OVERLOADED = [error(529, "overloaded_error", "Overloaded")] * 20
ENTER = ("browser_click", {"target": {"role": "button", "name": "Enter"}})


@pytest.mark.parametrize(
    ("turns", "is_held"),
    [([[ENTER, ("saffron_step", {})], OVERLOADED[0]], False), ([[ENTER], *OVERLOADED], True)],
)
async def test_an_overload_on_the_closing_call_keeps_the_recording(host, folder, site, api, turns, is_held):
    scenario(folder, site, PAGE, 'When I get in somehow\nThen I should see "In as"')
    api.turns = list(turns)
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified, result.failed_step) == ("yellow", True, None), result.error
    assert [action["action"] for action in actions(folder, 1)] == ["click"]
    assert any(note.held and "overloaded" in note.message for note in result.notes) == is_held


async def test_the_steps_before_an_outage_are_not_paid_for_again(host, folder, site, api):
    scenario(folder, site, PAGE, "When I get in somehow\nThen the app has let me through")
    api.turns = [[ENTER, ("saffron_step", {})], *OVERLOADED]
    (result,) = await run_in(host, folder)
    assert (result.status, result.failed_step) == ("red", "the app has let me through")
    assert "kept for the next run" in result.hint
    api.turns = [[("saffron_assert", {"check": "visible", "target": {"text": "In as"}}), DONE]]
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified, result.usage.ai_calls) == ("yellow", True, 1), result.error
    assert [action["action"] for action in actions(folder, 1)] == ["click"]
    assert folder.files(".saffron/local/unfinished/*/*") == []


async def test_a_half_done_step_is_not_blamed_on_the_app(host, folder, site, api):
    scenario(folder, site, PAGE, 'When I get in somehow\nThen I should see "In as"', actionTimeoutMs=300)
    api.turns = [[("browser_act", {"action": "fill", "target": {"label": "Code"}, "value": "x"})], *OVERLOADED]
    (result,) = await run_in(host, folder)
    assert (result.status, result.proposal) == ("red", None)
    assert result.error.startswith("the Anthropic API (claude-sonnet-5-6) is overloaded")


async def test_an_overload_is_waited_out_for_minutes_but_a_server_that_never_answered_is_not(monkeypatch):
    class Down:
        async def ask(self):
            raise ServiceError("down", "", self.kind)

    async def waited(kind, **given):
        pauses, chat = [], Down()
        chat.kind = kind

        async def sleep(seconds):
            pauses.append(seconds)

        monkeypatch.setattr(retrying, "asyncio", SimpleNamespace(sleep=sleep))
        with pytest.raises(ServiceError, match="down"):
            await retrying.ask_with_retries(chat, **{"seconds": 900, "has_answered": False, "report": print} | given)
        return sum(pauses)

    assert 240 < await waited("busy") <= 300
    assert 240 < await waited("unreachable", has_answered=True) <= 300
    assert await waited("busy", seconds=20) <= 20
    assert await waited("unreachable") <= 3
    assert await waited("lasting") == 0


async def test_a_request_has_the_time_that_the_sdk_expects_its_answer_to_take(folder, api):
    for tokens in (None, 64_000):
        folder.configure(maxOutputTokens=tokens)
        chat = anthropic_chat.AnthropicChat(Project.open(folder.root), "claude-sonnet-5-6")
        assert chat._client.timeout.read >= 3600 * (tokens or 16_000) / 128_000
        await chat.close()


def test_haiku_costs_more_only_for_a_long_prompt():
    assert price_of("claude-haiku-5-5", {}) == Price(input=0.1, output=0.5)
    assert price_of("claude-haiku-5-5", {}, prompt_tokens=100_001) == Price(input=0.5, output=2.5)
    assert price_of("claude-haiku-4-5", {}, prompt_tokens=100_001) == Price(input=1, output=5)


def test_the_longest_price_counts_and_the_config_wins():
    million = Usage(input_tokens=10**6, cache_read_tokens=10**6)
    assert cost(million, price_of("claude-haiku-4-5-20251001", {})) == pytest.approx(1.1)
    assert cost(million, price_of("claude-haiku-4-5", {"claude": Price(input=2, output=0, cache_read=0)})) == 2
