import json
import tomllib

from saffron.assistant.registration import register

SERVER = {"type": "stdio", "command": "saffron", "args": ["mcp"], "timeout": 3_600_000}


def test_init_offers_and_registers_only_when_asked(folder):
    assert "saffron init --mcp" in folder.saffron("init").stdout
    assert folder.files(".mcp.json") == []
    assert "init --mcp" not in folder.saffron("init", "--mcp").stdout
    assert folder.read(".mcp.json") == {"mcpServers": {"saffron": SERVER}}
    assert folder.files(".*/mcp.json") == []


def test_other_servers_line_ends_and_comments_are_kept(folder):
    theirs = folder.write(".mcp.json", '\ufeff{"mcpServers":\r\n{"café": {"command": "x"}}}\r\n'.encode())
    commented = folder.write(".vscode/mcp.json", '{\n  // mine\n  "servers": {}\n}\n')
    own = folder.write(".cursor/mcp.json", {"mcpServers": {"saffron": {"command": "uvx"}}})
    before = commented.read_bytes(), own.read_bytes()
    assert [outcome.action for outcome in register(folder.root)] == ["updated", "kept", "kept"]
    assert json.loads(theirs.read_bytes()) == {"mcpServers": {"café": {"command": "x"}, "saffron": SERVER}}
    assert theirs.read_bytes().endswith(b"}\r\n")
    assert (commented.read_bytes(), own.read_bytes()) == before


def test_codex_is_given_time_and_the_variables_that_the_project_names(folder):
    folder.write("features/a.feature", "Feature: F\n  Scenario: S\n    When I sign in with {env:CODE}\n")
    config = folder.write(".codex/config.toml", b'# mine\r\nmodel = "big"')
    assert [outcome.action for outcome in register(folder.root)] == ["created", "updated"]
    server = tomllib.loads(config.read_text())["mcp_servers"]["saffron"]
    assert (server["tool_timeout_sec"], server["env_vars"][0]) == (3600, "CODE")
    assert config.read_bytes().startswith(b'# mine\r\nmodel = "big"\r\n')
    assert [outcome.action for outcome in register(folder.root)] == ["kept", "kept"]
    closed = folder.write(".codex/config.toml", "mcp_servers = { other = { command = 'x' } }")
    assert "yourself" in list(register(folder.root))[-1].remark
    assert "saffron" not in closed.read_text()
