"""Outside programs. The presets only ever meet a stand-in, on a PATH that holds nothing else."""

import json
import shlex
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from saffron.browser.executables import find_browser
from saffron_schema.config import Config
from tests.agent.client import proposal, scenario
from tests.harness.pages import Answer
from tests.harness.runs import run_in

AGENT = str(Path(__file__).parents[1] / "outside_agent.py")
DONE = ["saffron_done", {"success": True, "narrative": "Asked."}]
API_FEATURE = "@api\nFeature: F\n  Scenario: S\n    When I sound out the API with {env:CODE} and {env:PIN}\n"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


@pytest.fixture
async def tools(host, tmp_path, monkeypatch):
    """The only folder on PATH."""
    await host.browser()
    if browser := find_browser(Config(), tmp_path):
        monkeypatch.setenv("SAFFRON_BROWSER_PATH", str(browser))
    (bin_folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(bin_folder))
    for name, value in {"CODE": "open-sesame", "PIN": "42", "DSN": "db://me:open-sesame@x", "KEPT": "yes"}.items():
        monkeypatch.setenv(name, value)
    return bin_folder


def install(tools, name, *words):
    (tools / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    (tools / name).chmod(0o755)


async def test_one_process_records_and_refines_and_never_holds_a_secret(host, folder, site, tmp_path, tools):
    check = {"check": "text", "target": {"role": "status"}}
    calls = [["saffron_assert", check | {"value": "Ticket 1"}], DONE, ["saffron_step", {"step": 2}]]
    calls += [["saffron_assert", check | {"value": "Ticket"}], ["browser_snapshot", {}], DONE]
    (plan := tmp_path / "plan.json").write_text(json.dumps({"as": "command", "calls": calls, "mode": "legacy"}))
    command = [sys.executable, AGENT, str(plan), "--mcp-config", "{mcpConfig}"]
    steps = "Then a ticket has been issued to {env:CODE} or {env:PIN}"
    scenario(folder, site, "", steps, provider="command", agentCommand=command, actionTimeoutMs=500)
    site["/"] = lambda _: f"<p role=status>Ticket {len(site.hits('/'))} for open-sesame</p>"
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified, result.usage.ai_calls) == ("yellow", True, 6), result.error
    text = (tmp_path / "log.json").read_text()
    log = json.loads(text)
    assert "open-sesame" not in text
    assert log["env"].keys() & {"CODE", "PIN", "DSN", "KEPT"} == {"KEPT"}
    assert "Step 2 is yours" in log["prompt"]
    assert "You have one pass" in log["seen"][1]
    assert log["without the token"] == 401
    assert not Path(log["env"]["SAFFRON_MCP_CONFIG"]).exists()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(log["url"]).port))


async def test_a_program_that_dies_while_the_later_steps_run_files_nothing(host, folder, site, tmp_path):
    calls = [["api_request", {"method": "GET", "url": "/"}], DONE]
    (plan := tmp_path / "plan.json").write_text(json.dumps({"as": "command", "calls": calls}))
    command = [sys.executable, AGENT, str(plan), "--mcp-config", "{mcpConfig}"]

    def kill_the_agent(_):
        for child in psutil.Process().children():
            if str(plan) in child.cmdline():
                child.kill()
        return Answer({}, 500, delay=3)

    site["/"], site["/later"] = {}, kill_the_agent
    folder.configure(baseURL=site.url, provider="command", agentCommand=command, verifyProposals=False)
    steps = 'When I sound out the API\nAnd I send a GET request to "/later"\n'
    folder.write("features/a.feature", f"@api\nFeature: F\nScenario: S\n{steps}")
    (result,) = await run_in(host, folder)
    assert (result.status, result.proposal) == ("red", None)
    assert "exited with code" in result.error


CLAUDE_RESULT = {"type": "result", "num_turns": 3, "total_cost_usd": 0.25}
CLAUDE_RESULT["usage"] = {"input_tokens": 10, "output_tokens": 5, "cache_read_input_tokens": 90}
CODEX_RESULT = {"type": "turn.completed", "usage": {"input_tokens": 100, "cached_input_tokens": 90, "output_tokens": 5}}


@posix_only
@pytest.mark.parametrize(
    ("provider", "program", "prints", "usage"),
    [
        ("claude-code", "claude", CLAUDE_RESULT, (3, 10, 90, 0.25)),
        ("codex", "codex", CODEX_RESULT, (2, 10, 90, None)),
        ("cursor", "cursor-agent", {"type": "result"}, (2, 0, 0, None)),
    ],
)
async def test_a_preset_hands_its_program_the_server(
    host, folder, site, tmp_path, tools, provider, program, prints, usage, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-dummy-key")
    calls = [["api_request", {"method": "GET", "url": "/"}], DONE]
    (plan := tmp_path / "plan.json").write_text(json.dumps({"as": provider, "calls": calls, "prints": prints}))
    install(tools, program, sys.executable, AGENT, str(plan))
    site["/"] = {}
    folder.configure(baseURL=site.url, provider=provider, model="big")
    folder.write("features/a.feature", API_FEATURE)
    (result,) = await run_in(host, folder)
    assert (result.status, result.verified) == ("yellow", True), result.error
    used, log = proposal(folder)["usage"], json.loads((tmp_path / "log.json").read_text())
    assert (used["aiCalls"], used["inputTokens"], used["cacheReadTokens"], used.get("costUsd")) == usage
    assert "--model big" in " ".join(log["arguments"])
    assert "sound out the API" in log["prompt"]
    assert log["env"]["SAFFRON_MCP_TOKEN"] not in " ".join(log["arguments"])
    assert "ANTHROPIC_API_KEY" not in log["env"], "it would be billed instead of the program's own sign-in"
    if provider == "claude-code":
        assert int(log["env"]["MCP_TOOL_TIMEOUT"]) > 900_000
    if provider == "codex":
        assert "mcp_servers.saffron.tool_timeout_sec=901" in log["arguments"]
    assert not Path(log["cwd"]).is_relative_to(folder.root)


@posix_only
async def test_a_program_that_is_missing_fails_or_hangs(host, folder, site, tmp_path, tools):
    async def error(**settings):
        folder.configure(**settings)
        (result,) = await run_in(host, folder)
        assert result.status == "red"
        return result.error + result.hint

    folder.configure(baseURL=site.url)
    folder.write("features/a.feature", API_FEATURE)
    assert "codex, was not found" in await error(provider="codex")
    assert "agentCommand is not set" in await error(provider="command")
    assert "ANTHROPIC_API_KEY is not set" in await error(provider="anthropic")

    install(tools, "claude", "/bin/sh", "-c", f"echo > {tmp_path}/started; echo Please sign in; exit 3")
    assert "set up an agent" in await error(provider="auto")
    assert not (tmp_path / "started").exists(), "an outside program starts only when named"
    assert "exited with code 3 before this step was finished\n  | Please sign in" in await error(provider="claude-code")

    install(tools, "claude", "/bin/sh", "-c", f"/bin/sleep 60 & echo $! > {tmp_path}/child; wait")
    assert "timed out after 700 ms" in await error(agentTimeoutMs=700)
    child = int((tmp_path / "child").read_text())
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE
