"""The first files of a project. Whatever is there already is kept."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from saffron.project.config import CONFIG_FILE, ENV_FILE, STATE_FOLDER, load_config, load_env_file
from saffron.project.files import BadFile, json_bytes, read_text, write_atomic
from saffron.project.project import Project
from saffron_schema.catalog import json_schema

IGNORED = (ENV_FILE, f"{STATE_FOLDER}/artifacts/", f"{STATE_FOLDER}/reports/", f"{STATE_FOLDER}/history.jsonl")

SCHEMA_FILE = f"{STATE_FOLDER}/config.schema.json"
FIRST_SETTINGS = {"pages": {"home": "/"}, "workers": "auto", "skip": "@skip", "quarantine": "@quarantine"}

FIRST_FEATURE = """\
Feature: Home page

  Scenario: A visitor is welcomed
    Given I open "/"
    # Put words from your own home page here.
    Then I should see "Welcome"
"""


@dataclass(frozen=True)
class WrittenFile:
    path: Path
    action: Literal["created", "updated", "kept"]
    remark: str = ""


def scaffold(root: Path, base_url: str | None) -> list[WrittenFile]:
    # Before any write, so that a bad address or a broken config leaves nothing behind.
    config, _ = load_config(root, {"baseURL": base_url and _with_scheme(base_url)})
    settings = {"baseURL": config.base_url} if config.base_url else {}
    written = _create(root / CONFIG_FILE, json_bytes({"$schema": SCHEMA_FILE, **settings, **FIRST_SETTINGS}))
    if written.action == "kept" and base_url and load_config(root, {})[0].base_url != config.base_url:
        written = WrittenFile(written.path, "kept", f'set "baseURL": "{config.base_url}" in it yourself')

    features = root / config.features
    if any(path.suffix in (".feature", ".saffron") for path in features.rglob("*")):
        first = WrittenFile(features, "kept", "it has feature files already")
    else:
        first = _create(features / "home.feature", FIRST_FEATURE.encode())
    uses_schema = written.action == "created" or config.schema_url == SCHEMA_FILE
    return [written, *([_write_schema(root / SCHEMA_FILE)] if uses_schema else []), first, ignore_local_files(root)]


def _write_schema(path: Path) -> WrittenFile:
    """Unlike the other files, it follows the installed release."""
    content, existed = json_bytes(json_schema("config")), path.is_file()
    if existed and path.read_bytes() == content:
        return WrittenFile(path, "kept")
    write_atomic(path, content)
    return WrittenFile(path, "updated" if existed else "created", "editors complete the settings from it")


def _with_scheme(url: str) -> str:
    """`localhost:3000` as a browser's address bar would take it."""
    url = url.strip()
    if re.match(r"(localhost|[\d.]+|\[::1\]|[\w.-]+(?=:\d))(:\d+)?(/|$)", url):
        return f"http://{url}"
    return f"https://{url}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", url) else url


def _create(path: Path, content: bytes) -> WrittenFile:
    if path.exists() or path.is_symlink():
        return WrittenFile(path, "kept")
    write_atomic(path, content)
    return WrittenFile(path, "created")


def protect_env_file(project: Project) -> list[str]:
    """Ignores a .env that holds a secret and that `git add` would take. Returns what to tell the user."""
    masker = project.masker()
    if all(masker.mask(value) == value for value in load_env_file(project.root)[0].values()):
        return []
    if not _git_would_add(project.root):
        return []
    problem = f"{ENV_FILE} holds a secret, and git did not ignore it"
    try:
        remark = ignore_local_files(project.root, [ENV_FILE]).remark
    except OSError as error:
        remark = f"{error.strerror}: add {ENV_FILE} to it yourself"
    if _git_would_add(project.root):
        return [f"{problem}. .gitignore: {remark or f'end it with the line {ENV_FILE}'}"]
    return [f"{problem}, so it was added to .gitignore"]


def _git_would_add(root: Path) -> bool:
    untracked = ["git", "ls-files", "--others", "--exclude-standard", "--", ENV_FILE]
    try:
        return bool(subprocess.run(untracked, cwd=root, capture_output=True, timeout=10, check=False).stdout)
    except (OSError, subprocess.TimeoutExpired):  # there is no git
        return False


def ignore_local_files(root: Path, ignored: Sequence[str] = IGNORED) -> WrittenFile:
    """Adds the lines that .gitignore lacks, with the file's own line ends."""
    path = root / ".gitignore"
    if not path.exists():
        return _create(path, "\n".join(["# Saffron", *ignored, ""]).encode())
    by_hand = f"add {', '.join(ignored)} to it yourself"
    try:
        source = read_text(path)
    except BadFile as error:
        return WrittenFile(path, "kept", f"{error.reason} Then {by_hand}")
    if not source.encoding.startswith("utf-8"):
        return WrittenFile(path, "kept", f"git cannot read {source.encoding.upper()}: save it as UTF-8, and {by_hand}")
    present = {line.strip().strip("/") for line in source.text.split("\n")}
    missing = [line for line in ignored if line.strip("/") not in present]
    if not missing:
        return WrittenFile(path, "kept")
    gap = "" if not source.text else "\n" if source.text.endswith("\n") else "\n\n"
    line_end = source.line_ends[0] if source.line_ends else "\n"
    added = gap + "\n".join(["# Saffron", *missing, ""])
    write_atomic(path, path.read_bytes() + added.replace("\n", line_end).encode())
    return WrittenFile(path, "updated")
