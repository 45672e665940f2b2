"""What `saffron doctor` looks at: everything that a run needs, without running a scenario."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from saffron.agent.providers.api_keys import ANTHROPIC_KEY, OPENAI_KEY, key_in
from saffron.agent.providers.prices import price_of
from saffron.agent.providers.selection import DEFAULT_MODEL, model_for, provider_of, require
from saffron.browser.executables import NoBrowser
from saffron.browser.install import try_browser, what_to_install
from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.project import settings
from saffron.project.config import CONFIG_FILE
from saffron.project.missing_values import missing_values
from saffron.project.project import Project
from saffron.run.hooks.web_server import answers
from saffron_schema.config import Config


@dataclass(frozen=True)
class Finding:
    topic: str
    level: Literal["ok", "warning", "problem"]
    message: str
    hint: str | None = None


def diagnose(start: Path) -> Iterator[Finding]:
    try:
        project = Project.open(start)
    except SaffronError as error:
        yield Finding("config", "problem", error.message, error.hint)
        yield _browser(Config(), start)
        return
    mask = project.masker().mask
    for each in _findings(project):
        yield replace(each, message=mask(each.message), hint=each.hint and mask(each.hint))


def _findings(project: Project) -> Iterator[Finding]:
    yield from _config(project)
    yield from _features(project)
    yield _browser(project.config, project.root)
    yield _app(project.config)
    yield from _agent(project)


def _config(project: Project) -> Iterator[Finding]:
    if (project.root / CONFIG_FILE).is_file():
        yield Finding("config", "ok", str(project.root / CONFIG_FILE))
    else:
        yield Finding(
            "config", "warning", f"no {CONFIG_FILE} here or above, so the defaults apply", "Run `saffron init`."
        )
    yield from (Finding("config", "warning", warning) for warning in project.warnings)
    yield from (Finding("config", "problem", fault) for fault in settings.faults(project.written, project.env))
    config = project.config
    for state in (config.storage_state, *(session.storage_state for session in config.sessions.values())):
        if state and not (project.root / state).is_file():
            # A setup hook often signs in and writes it.
            yield Finding(
                "config", "warning" if config.setup else "problem", f"the storage state {state} does not exist"
            )


def _features(project: Project) -> Iterator[Finding]:
    features, folder = project.features(), project.relative(project.features_dir)
    errors = [problem for feature in features for problem in feature.problems if problem.severity == "error"]
    errors += project.index.step_files().problems
    if errors:
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        yield Finding("features", "problem", f"{errors[0]}{more}", "`saffron check` lists every problem.")
    elif not features:
        yield Finding("features", "warning", f"no feature file in {folder}/", "`saffron init` writes a first one.")
    else:
        yield Finding("features", "ok", f"{counted(len(project.scenarios()), 'scenario')} in {folder}/")
    missing = (problem.message for each in project.scenarios() for problem in missing_values(project, each, each.rows))
    yield from (Finding("values", "problem", message) for message in dict.fromkeys(missing))


def _browser(config: Config, root: Path) -> Finding:
    try:
        return Finding("browser", "ok", try_browser(config, root))
    except SaffronError as error:
        sent_here = isinstance(error, NoBrowser) and error.hint in (None, "Run `saffron doctor`.")
        return Finding("browser", "problem", error.message, what_to_install(config) if sent_here else error.hint)


def _app(config: Config) -> Finding:
    server = config.web_server
    url = (server and server.url) or config.base_url or config.api.base_url
    if url is None:
        hint = f'Add "baseURL": "http://localhost:3000" to {CONFIG_FILE}, or pass --base-url to `saffron run`.'
        return Finding("app", "warning", "no baseURL is set, so steps must give whole URLs", hint)
    if asyncio.run(answers(url)):
        return Finding("app", "ok", f"{url} answers")
    if server:
        return Finding("app", "ok", f"{url} is not up; a run starts it with `{server.command}`")
    hint = f"Start the app, or correct baseURL. With webServer in {CONFIG_FILE}, a run starts it for you."
    return Finding("app", "problem", f"{url} does not answer", hint)


def _agent(project: Project) -> Iterator[Finding]:
    """No request is sent and no program is run, so a key or a sign-in is not tried out."""
    config, provider = project.config, provider_of(project)
    if config.model_url and provider != "openai":
        yield Finding("agent", "warning", "modelURL is not used", f'Add "provider": "openai" to {CONFIG_FILE}.')
    if provider is None and config.provider == "builtin":
        yield Finding("agent", "ok", "none, as provider is builtin: plain steps are recorded, and others are guessed")
        return
    if provider is None:
        hint = f"For steps in any words, set {ANTHROPIC_KEY}, name a `provider` in {CONFIG_FILE}, or use `saffron mcp`."
        yield Finding("agent", "warning", "none is set up, so a step that is not plain is guessed", hint)
        return
    try:
        found = require(project, provider)
    except SaffronError as error:
        yield Finding("agent", "problem", error.message, error.hint)
        return
    if provider not in ("anthropic", "openai"):
        yield Finding("agent", "ok", f"{provider}: {found}")
        if config.model_options:
            yield Finding("agent", "warning", f"modelOptions are not passed to {provider}")
        if config.max_cost_usd and provider != "claude-code":
            yield Finding("agent", "warning", f"maxCostUsd does not limit {provider}; agentTimeoutMs and maxTurns do")
        return
    default, means = DEFAULT_MODEL, f"{ANTHROPIC_KEY} is set"
    if provider == "openai":
        key = OPENAI_KEY if key_in(project, OPENAI_KEY) else "no key"
        default, means = "the server's model", f"{urlsplit(found).netloc.rpartition('@')[2]}, with {key}"
    recording, healing = (model_for(config, healing=each) or default for each in (False, True))
    yield Finding("agent", "ok", f"{provider}: {means}; {recording} records and {healing} heals")
    for model in dict.fromkeys((recording, healing)):
        if price_of(model, config.prices) is None and (config.max_cost_usd or provider == "anthropic"):
            level: Literal["problem", "warning"] = "problem" if config.max_cost_usd else "warning"
            yield Finding("agent", level, f"the price of {model} is not known", f"Add it to `prices` in {CONFIG_FILE}.")
