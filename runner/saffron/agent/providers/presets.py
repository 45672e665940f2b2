"""The command lines for Claude Code, Codex and Cursor, and the usage that they report."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from saffron_schema.config import Config
from saffron_schema.proposal import Usage

TOKEN_VARIABLE = "SAFFRON_MCP_TOKEN"


@dataclass(frozen=True)
class Launch:
    """The prompt is on standard input too. The token is never an argument, which other users could read."""

    config: Config
    model: str | None
    url: str
    folder: Path
    """Private, and empty but for the files below."""

    @property
    def prompt_file(self) -> Path:
        return self.folder / "prompt.md"

    @property
    def mcp_config(self) -> Path:
        return self.folder / "mcp.json"

    @property
    def tool_timeout_ms(self) -> int:
        """saffron_done waits for the proof, and programs give a tool a minute unless they are told otherwise."""
        return self.config.agent_timeout_ms + 1000

    @property
    def model_flag(self) -> list[str]:
        return ["--model", self.model] if self.model else []


@dataclass(frozen=True)
class Preset:
    program: str
    install: str
    prepare: Callable[[Launch], list[str]]
    """Writes any files that the program needs, and returns its arguments."""
    variables: Callable[[Launch], dict[str, str]] = lambda _: {}


def _claude_code(launch: Launch) -> list[str]:
    budget = launch.config.max_cost_usd
    return [
        *("--print", "--output-format", "json", "--no-session-persistence"),
        *("--mcp-config", str(launch.mcp_config), "--strict-mcp-config"),
        *("--tools", "", "--allowedTools", "mcp__saffron"),
        *("--max-turns", str(launch.config.max_turns)),
        *(("--max-budget-usd", str(budget)) if budget else ()),
        *launch.model_flag,
    ]


def _codex(launch: Launch) -> list[str]:
    server = {
        "url": launch.url,
        "bearer_token_env_var": TOKEN_VARIABLE,
        "default_tools_approval_mode": "approve",
        "required": True,
        "tool_timeout_sec": launch.tool_timeout_ms // 1000,
    }
    settings = {f"mcp_servers.saffron.{key}": value for key, value in server.items()} | {"features.shell_tool": False}
    return [
        *("exec", "--json", "--skip-git-repo-check", "--sandbox", "read-only"),
        *(word for key, value in settings.items() for word in ("-c", f"{key}={json.dumps(value)}")),
        *launch.model_flag,
        "-",
    ]


def _cursor(launch: Launch) -> list[str]:
    # It takes MCP servers and permissions from its workspace only.
    (settings := launch.folder / ".cursor").mkdir()
    (settings / "mcp.json").write_bytes(launch.mcp_config.read_bytes())
    permissions = {"allow": ["Mcp(saffron:*)", "Read(prompt.md)"], "deny": ["Shell(*)", "Write(**)", "WebFetch(*)"]}
    (settings / "cli.json").write_text(json.dumps({"permissions": permissions}), encoding="utf-8")
    return [
        *("--print", "--output-format", "json", "--trust", "--approve-mcps", "--workspace", str(launch.folder)),
        *launch.model_flag,
        "Read prompt.md in this folder and do what it says.",
    ]


def own_command(launch: Launch, prompt: str) -> list[str]:
    fillings = {"url": launch.url, "mcpConfig": str(launch.mcp_config), "promptFile": str(launch.prompt_file)}
    fillings |= {"model": launch.model or "", "prompt": prompt}  # the prompt goes last, as it may hold any text
    arguments = (launch.config.agent_command or [])[1:]
    for name, value in fillings.items():
        arguments = [argument.replace(f"{{{name}}}", value) for argument in arguments]
    return arguments


PRESETS = {
    "claude-code": Preset(
        "claude",
        "Install Claude Code, and run `claude` once to sign in.",
        _claude_code,
        lambda launch: {"MCP_TOOL_TIMEOUT": str(launch.tool_timeout_ms)},
    ),
    "codex": Preset("codex", "Install the Codex CLI, and run `codex login`.", _codex),
    "cursor": Preset("cursor-agent", "Install the Cursor CLI, and run `cursor-agent login`.", _cursor),
}


def reported_usage(output: str, counted: Usage) -> Usage:
    """`counted`, with the turns, tokens and dollars that the program printed as JSON lines."""
    usage = counted
    for event in _events(output):
        tokens = event["usage"]

        def number(*keys: str, source: dict[str, Any] = tokens) -> int:
            return next((source[key] for key in keys if type(source.get(key)) is int), 0)

        dollars, cached = event.get("total_cost_usd"), number("cached_input_tokens")
        usage = usage.replace(ai_calls=number("num_turns", source=event) or usage.ai_calls) + Usage(
            input_tokens=number("input_tokens", "inputTokens") - cached,  # Codex counts cached tokens as input too
            output_tokens=number("output_tokens", "outputTokens"),
            cache_read_tokens=number("cache_read_input_tokens", "cacheReadTokens") + cached,
            cache_write_tokens=number("cache_creation_input_tokens", "cacheWriteTokens"),
            cost_usd=float(dollars) if isinstance(dollars, int | float) else None,
        )
    return usage


def _events(output: str) -> Iterator[dict[str, Any]]:
    for line in output.split("\n"):
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            continue
        is_total = isinstance(event, dict) and event.get("type") in ("result", "turn.completed")
        if is_total and isinstance(event.get("usage"), dict):
            yield event
