"""saffron.config.json as the constants of the suite's settings file."""

import os
import re
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from saffron.eject import code as c
from saffron.eject.names import camel
from saffron.eject.support import Language
from saffron.project.data import ENV_TOKEN
from saffron.project.project import Project
from saffron.project.settings import with_worker
from saffron_schema.config import Hook, scenario_hooks

DEFAULT_SESSION = "(default)"
"""Stands for the config's own `storageState`."""
NOTES = {
    "BASE_URL": "Where the app is. The variable BASE_URL overrides it.",
    "API_URL": "Where API requests go, if that is not BASE_URL.",
    "SERVICES": "Other APIs, by name.",
    "APP_URLS": "The app's addresses beside BASE_URL. Only their origins get HEADERS and CREDENTIALS.",
    "HEADERS": "Extra HTTP headers for the app.",
    "CREDENTIALS": "The login for HTTP authentication.",
    "TIMEOUT": "How long an action or an assertion may wait, in milliseconds.",
    "BROWSER_PATH": "A browser to start in place of Playwright's own. The variable BROWSER_PATH overrides it.",
    "TEST_ID_ATTRIBUTE": "The attribute that holds test ids.",
    "TIMEZONE": "The time zone of the browser and of the tests' dates. Without one, it is the machine's.",
    "CONTEXT": "Playwright's options for each browser context.",
    "SESSIONS": "The storage state file that each named session starts from. Others are made by signing in.",
    "PICTURES": "How much a pixel may differ, from 0 to 1, and how many may differ by more.",
    "APP_FOLDER": "Where the commands below run, from this folder.",
    "WEB_SERVER": "Starts the app, and waits until its URL answers.",
    "COMMANDS": "Shell commands: once before all tests, before each, and once after all.",
    "RUNNER": "What playwright.config.ts passes on to Playwright Test.",
}


def setting(text: str) -> c.Code:
    """A secret stays a variable. The suite has one app, which is worker 0's."""
    parts = ENV_TOKEN.split(with_worker(text, 0))
    return c.joined([c.helper("env", part) if at % 2 else c.Constant(part) for at, part in enumerate(parts)])


def settings(project: Project, language: Language, out: Path, files: dict[str, bytes]) -> c.Module:
    """Adds the storage states to `files`."""
    config = project.written
    services = {name: one if isinstance(one, str) else one.base_url for name, one in config.api.services.items()}
    base = setting(config.base_url) if config.base_url else c.Constant("")
    context = _resolved(config.context.to_json(), project, out)
    constants: dict[str, object] = {
        "BASE_URL": c.helper("env", "BASE_URL", base) if isinstance(base, c.Constant) else base,
        "API_URL": _address(project, config.api.base_url),
        "SERVICES": {name: _address(project, one) for name, one in services.items()},
        "APP_URLS": [_address(project, one) for one in _app_urls(project)],
        "HEADERS": context.get("extraHTTPHeaders", {}),
        "CREDENTIALS": context.get("httpCredentials"),
        "TIMEOUT": config.action_timeout_ms,
        "BROWSER_PATH": c.helper("env", "BROWSER_PATH", _browser_path(project, out)),
        "TEST_ID_ATTRIBUTE": config.test_id_attribute,
        "TIMEZONE": config.timezone,
        "CONTEXT": _context_options(project, language, context),
        "SESSIONS": _sessions(project, out, files),
        "PICTURES": {"threshold": config.picture_threshold, "pixels": config.picture_max_diff_pixels},
        "APP_FOLDER": _from(out, project.root),
        "WEB_SERVER": _web_server(project),
        "COMMANDS": {name: _commands(getattr(config, name)) for name in ("setup", "reset", "teardown")},
    }
    if language == "typescript":
        constants["RUNNER"] = _runner(project)
    return c.Module("The suite's settings.", {name: c.expr(value) for name, value in constants.items()}, [])


def pytest_options(project: Project) -> str:
    config = project.written
    is_channel = config.browser in ("chrome", "msedge")
    options = [f"--browser{'-channel' * is_channel} {config.browser}"] * (config.browser != "chromium")
    options += [f'--device "{re.sub(r"[^A-Za-z0-9 ()+.-]", "", name)}"' for name in config.devices[:1]]
    options += [
        f"--{flag} {mode}" for flag, mode in (("tracing", config.trace), ("video", config.video)) if mode != "off"
    ]
    return " ".join(options)


def _runner(project: Project) -> c.Code:
    config = project.written
    has_hooks = config.reset or scenario_hooks(config.before_scenario) or scenario_hooks(config.after_scenario)
    is_serial = has_hooks or any(
        "@serial" in one.tags_of(row) for one in project.scenarios() for row in (None, *one.rows)
    )
    is_channel = config.browser in ("chrome", "msedge")
    workers = 1 if is_serial or "{worker" in str(config.base_url) else config.workers
    values: dict[str, JsonValue] = {
        "browser": "chromium" if is_channel else config.browser,
        "channel": config.browser if is_channel else None,
        "devices": [*config.devices],
        "workers": None if workers == "auto" else workers,
        "retries": config.scenario_retries,
        "trace": config.trace,
        "video": config.video,
    }
    return c.expr({key: value for key, value in values.items() if value is not None})


def _web_server(project: Project) -> c.Code:
    if (server := project.written.web_server) is None:
        return c.Constant(None)
    command, url = with_worker(server.command, 0), _address(project, server.url or project.written.base_url)
    return c.expr({"command": command, "url": url, "timeout": server.timeout_ms, "reuse": server.reuse_existing})


def _address(project: Project, address: str | None) -> c.Code:
    """One under the base URL moves with it."""
    base = project.written.base_url
    if address and base and not base.endswith("/") and f"{address}/".startswith(f"{base}/"):
        return c.joined([c.Code("BASE_URL"), setting(address.removeprefix(base))])
    return setting(address) if address else c.Constant(None)


def _app_urls(project: Project) -> list[str]:
    """As in a run: those that the config names or, without any, those in the steps."""
    config = project.written
    services = (one if isinstance(one, str) else one.base_url for one in config.api.services.values())
    named = [url for url in (config.api.base_url, *services, *(config.allowed_origins or ())) if url]
    if named or config.base_url:
        return named
    texts = [*config.pages.values(), *(step.text for scenario in project.scenarios() for step in scenario.steps)]
    return sorted({origin for text in texts for origin in re.findall(r"https?://[\w.:-]+", text)})


def _commands(hook: Hook | None) -> list[str]:
    return [with_worker(one, 0) for one in ([hook] if isinstance(hook, str) else hook or [])]


def _from(out: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, out)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def _browser_path(project: Project, out: Path) -> str:
    named = project.written.browser_path or ""
    return _from(out, project.root / named) if "/" in named and not Path(named).is_absolute() else named


def _resolved(value: JsonValue, project: Project, out: Path, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _resolved(item, project, out, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_resolved(item, project, out) for item in value]
    if key in ("certPath", "keyPath", "pfxPath"):  # a key is not copied about
        return _from(out, project.root / str(value))
    return setting(value) if isinstance(value, str) else value


def _context_options(project: Project, language: Language, context: dict[str, Any]) -> dict[str, object]:
    config = project.written
    options = {"viewport": config.viewport and config.viewport.to_json()}
    for name, field in type(config.context).model_fields.items():
        if name not in ("extra_http_headers", "http_credentials"):  # support/headers keeps these for the app
            key = field.alias or camel(name)
            options[name if language == "python" else key] = context.get(key)
    return {name: value for name, value in options.items() if value}


def _sessions(project: Project, out: Path, files: dict[str, bytes]) -> c.Code:
    config, entries = project.written, {}
    states = {name: one.storage_state for name, one in config.sessions.items() if not one.sign_in}
    for number, (name, state) in enumerate({DEFAULT_SESSION: config.storage_state, **states}.items()):
        if state is None:
            continue
        path = project.root / state
        place = _from(out, path)
        if path.is_file() and not config.setup:  # which may be what writes it
            place = (
                f"sessions/{path.name}" if f"sessions/{path.name}" not in files else f"sessions/{number}-{path.name}"
            )
            files[place] = path.read_bytes()
        entries[name] = place
    return c.expr(entries)
