"""What doctor says of each provider, and what a run loads."""

import subprocess
import sys

import pytest

from saffron.project.project import Project
from saffron.run.doctor import _agent


@pytest.mark.parametrize(
    ("settings", "key", "level", "words"),
    [
        ({}, "", "warning", "ANTHROPIC_API_KEY"),
        ({"provider": "builtin"}, "k-1", "ok", "others are guessed"),
        ({"healModel": "claude-haiku-4-5"}, "k-1", "ok", "claude-haiku-4-5 heals"),
        ({"provider": "claude"}, "", "problem", "ANTHROPIC_API_KEY is not set"),
        ({"model": "house", "maxCostUsd": 1}, "k-1", "problem", "price of house"),
        ({"provider": "openai"}, "", "problem", "modelURL is not set"),
        ({"provider": "openai", "modelURL": "http://me:k-1@127.0.0.1:9/v1"}, "", "ok", "127.0.0.1:9, with no key"),
        ({"provider": "cursor"}, "", "problem", "cursor-agent, was not found"),
        ({"provider": "command"}, "", "problem", "agentCommand"),
        ({"provider": "command", "agentCommand": [sys.executable]}, "", "ok", sys.executable),
    ],
)
def test_doctor_says_what_the_provider_lacks(folder, monkeypatch, settings, key, level, words):
    monkeypatch.setenv("PATH", str(folder.root))
    folder.configure(**settings)
    folder.write(".env", f"ANTHROPIC_API_KEY={key}\n")
    finding = list(_agent(Project.open(folder.root)))[-1]
    assert finding.level == level
    assert words in f"{finding.message} {finding.hint}"
    assert "k-1" not in repr(finding)


def test_recording_without_an_agent_loads_no_model_code():
    modules = "saffron.run.recording.authoring, saffron.run.doctor, saffron.assistant.registration"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "saffron.agent.providers.selection" in loaded
    assert not {"anthropic", "openai", "mcp", "mcp_types", "uvicorn"} & set(loaded)
