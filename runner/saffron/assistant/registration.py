"""Adds `saffron mcp` to a project's assistant settings. What is there already is kept."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from saffron.project.files import BadFile, SourceText, read_text, write_atomic
from saffron.project.json_files import parse_json
from saffron.project.project import Project
from saffron.project.scaffold import WrittenFile

_SERVER: dict[str, object] = {"type": "stdio", "command": "saffron", "args": ["mcp"]}
_OWN_VARIABLES = ("SAFFRON_BROWSER_PATH", "SAFFRON_BROWSER_ARGS", "PLAYWRIGHT_BROWSERS_PATH")
_HOUR_MS = 3_600_000
_BY_HAND = "add the server `saffron mcp` to it yourself"
# Each file with its key. An editor's own file is written only where its folder shows that it is in use.
_FILES = {".mcp.json": "mcpServers", ".cursor/mcp.json": "mcpServers", ".vscode/mcp.json": "servers"}


def is_registered(root: Path) -> bool:
    try:
        return "saffron" in parse_json(read_text(root / ".mcp.json").text, ".mcp.json")["mcpServers"]
    except (BadFile, OSError, KeyError, TypeError):
        return False


def register(root: Path) -> Iterator[WrittenFile]:
    project = Project.open(root)
    # A call waits for a proof, or for a whole replay. Claude Code and Codex would give up after a minute.
    timeout_ms = max(project.config.agent_timeout_ms, _HOUR_MS)
    for name, key in _FILES.items():
        if (root / name).parent.is_dir():
            yield _add(root / name, key, _SERVER | ({"timeout": timeout_ms} if name == ".mcp.json" else {}))
    if (root / ".codex").is_dir():
        yield _add_to_codex(root / ".codex/config.toml", timeout_ms, variables_of(project))


def variables_of(project: Project) -> list[str]:
    """Those that its features and data files name."""
    return sorted(name for name in project.index.env_names() | project.data.env_names() if "<" not in name)


def _add_to_codex(path: Path, timeout_ms: int, variables: list[str]) -> WrittenFile:
    """Codex hands a server only the variables that are listed for it."""
    settings = {
        "command": "saffron",
        "args": ["mcp"],
        "tool_timeout_sec": timeout_ms // 1000,
        "env_vars": [*variables, *_OWN_VARIABLES],
    }
    table = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items())
    existed = path.exists()
    try:
        source = read_text(path) if existed else SourceText("")
        servers = tomllib.loads(source.text).get("mcp_servers")
        if isinstance(servers, dict) and "saffron" in servers:
            return WrittenFile(path, "kept")
        text = f"{source.text.rstrip()}\n\n[mcp_servers.saffron]\n{table}".lstrip("\n")
        tomllib.loads(text)
    except (BadFile, tomllib.TOMLDecodeError):
        return WrittenFile(path, "kept", f"a table cannot be added to it: {_BY_HAND}")
    write_atomic(path, source.encode(text))
    return WrittenFile(path, "updated" if existed else "created")


def _add(path: Path, key: str, server: Mapping[str, object]) -> WrittenFile:
    existed = path.exists()
    try:
        source = read_text(path) if existed else SourceText("")
        settings = parse_json(source.text, path) if source.text.strip() else {}
    except BadFile:  # comments, perhaps, which writing it again would lose
        return WrittenFile(path, "kept", f"it is not plain JSON: {_BY_HAND}")
    if not isinstance(settings, dict) or not isinstance(servers := settings.setdefault(key, {}), dict):
        return WrittenFile(path, "kept", f'"{key}" is not where it is expected: {_BY_HAND}')
    if "saffron" in servers:
        return WrittenFile(path, "kept")
    servers["saffron"] = server
    write_atomic(path, source.encode(json.dumps(settings, indent=2, ensure_ascii=False) + "\n"))
    return WrittenFile(path, "updated" if existed else "created")
